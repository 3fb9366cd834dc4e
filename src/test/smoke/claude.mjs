#!/usr/bin/env node
// Stands in for Claude Code. It records its arguments, pitches one idea, and gives every candidate a good score.
// It calls no model, because Node cannot open a socket under Wine 8.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

function reply(prompt) {
  const [, seat, phase, candidates] = prompt.match(/<turn seat="(\w+)" phase="(\w+)" .*?candidates="([\d ]*)">/);
  if (phase === 'pitch') return [{ kind: 'pitch', body: `idea-of-${seat} 😀` }];
  if (phase !== 'score') return [];
  return candidates.split(' ').map((seq) => ({ kind: 'vote', body: 'Good.', in_reply_to: Number(seq), score: 90 }));
}

const words = process.argv.slice(2);
if (words[0] === '--version') {
  console.log('99.0.0 (Claude Code)');
} else if (words.includes('auth')) {
  console.log(JSON.stringify({ loggedIn: true }));
} else {
  writeFileSync(join(process.env.SMOKE_ARGUMENTS, `${process.pid}.json`), JSON.stringify({ words }));
  for await (const line of createInterface({ input: process.stdin })) {
    const { message } = JSON.parse(line);
    if (message) {
      console.log(JSON.stringify({ type: 'result', structured_output: { messages: reply(message.content) } }));
    }
  }
}
