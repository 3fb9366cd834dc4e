// Runs a room against a scripted model, and measures it from the model's side.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { env, start } from './rig.mjs';

const text = (start, length) => start.padEnd(length, ' It weighs the options.');

/** Every seat revises in every round, challenges two candidates and answers all. Only the last round's scores pass. */
function reply({ seat, phase, round, subjects, prompt }, rounds) {
  const each = (seqs, message) => seqs.map((seq) => ({ in_reply_to: seq, ...message }));
  switch (phase) {
    case 'pitch': {
      const own = prompt.match(/(\d+) \(yours\)/);
      return [{ kind: 'pitch', body: text(`Idea ${round}.`, 2_000), in_reply_to: own ? Number(own[1]) : null }];
    }
    case 'challenge': {
      const first = Number(seat.slice(1)) % subjects.length;
      return each([...subjects.slice(first), ...subjects.slice(0, first)].slice(0, 2), { kind: 'challenge', body: text('But.', 600) });
    }
    case 'answer': return each(subjects, { kind: 'answer', body: text('Because.', 600) });
    case 'score': return each(subjects, { kind: 'vote', body: text('Fair.', 400), score: round === rounds ? 90 : 60 + round });
    case 'brief': return ['reason', 'risk', 'next_step'].flatMap((kind) => each(subjects, { kind, body: text('Mind.', 200) }));
    default: return each(subjects, { kind: 'vote', body: text('Yes.', 400), vote: 'yes' });
  }
}

let logs = 0;

/**
 * Returns the bytes of all request bodies, the time from the command to the first request, and the time from each phase's
 * first request to the next phase's. Times are in ms.
 */
export async function scriptedDebate(side, { seats, rounds, delayMs = 0 }) {
  const phaseStarts = new Map();
  let bytes = 0;
  const model = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    bytes += body.length;
    const prompt = JSON.parse(body).messages.at(-1).content;
    const [, seat, phase, round, subjects] = prompt.match(/seat="(\w+)" phase="(\w+)" round="(\d+)" candidates="([\d ]*)"/);
    if (!phaseStarts.has(round + phase)) phaseStarts.set(round + phase, performance.now());
    if (delayMs) await sleep(delayMs);
    const turn = { seat, phase, round: Number(round), subjects: subjects.split(' ').filter(Boolean).map(Number), prompt };
    response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify({ messages: reply(turn, rounds) }) } }] }));
  }).listen(0, '127.0.0.1');
  await once(model, 'listening');
  env.OPENAI_BASE_URL = `http://127.0.0.1:${model.address().port}/v1`;
  const roster = Array.from({ length: seats }, (_, index) => `s${index}`).join();
  const started = performance.now();
  const run = start(side, 'run', `debate-${logs++}.jsonl`, '--goal', 'Bench', '--roster', roster, '--agent', 'openai:bench', '--max-rounds', `${rounds}`);
  run.stdout.resume();
  assert.deepEqual(await once(run, 'exit'), [0, null]);
  model.close();
  assert.ok(phaseStarts.has(`${rounds}vote`), 'every round is held');
  const times = [...phaseStarts.values()];
  return { bytes, firstRequest: times[0] - started, phases: times.slice(1).map((time, index) => time - times[index]) };
}
