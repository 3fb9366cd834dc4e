// Runs a room of six against a scripted model, and times its phases from the model's side.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { env, start } from './rig.mjs';

function reply(phase, round, subjects, rounds) {
  if (phase === 'pitch') return round === 1 ? [{ kind: 'pitch', body: 'An idea. '.repeat(40) }] : [];
  const ballot = { score: { kind: 'vote', score: round === rounds ? 90 : 60 + round }, vote: { kind: 'vote', vote: 'yes' } }[phase];
  return subjects.slice(0, ballot ? undefined : 2).map((seq) => ({ kind: phase, body: 'A reason. '.repeat(20), in_reply_to: seq, ...ballot }));
}

/** The time from each phase's first request to the next one's, in ms. */
export async function phaseTimes(delayMs, rounds) {
  const starts = new Map();
  const model = http.createServer(async (request, response) => {
    const prompt = JSON.parse(Buffer.concat(await request.toArray())).messages.at(-1).content;
    const [, phase, round, subjects] = prompt.match(/phase="(\w+)" round="(\d+)" candidates="([\d ]*)"/);
    if (!starts.has(round + phase)) starts.set(round + phase, performance.now());
    if (delayMs) await sleep(delayMs);
    const messages = reply(phase, Number(round), subjects.split(' ').filter(Boolean).map(Number), rounds);
    response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify({ messages }) } }] }));
  }).listen(0, '127.0.0.1');
  await once(model, 'listening');
  env.OPENAI_BASE_URL = `http://127.0.0.1:${model.address().port}/v1`;
  const run = start('ours', 'run', `debate-${delayMs}.jsonl`, '--goal', 'Bench', '--roster', 'a,b,c,d,e,f', '--agent', 'openai:bench', '--max-rounds', `${rounds}`);
  run.stdout.resume();
  assert.deepEqual(await once(run, 'exit'), [0, null]);
  model.close();
  const times = [...starts.values()];
  return times.slice(1).map((time, index) => time - times[index]);
}
