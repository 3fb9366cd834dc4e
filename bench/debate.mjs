// Runs a room against a scripted model, and measures it from the model's side.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { env, start, timed } from './rig.mjs';

export const QUESTION = 'Which job queue for billing?';
const FILLER = ' It weighs the options.';
export const text = (opening, length) => opening.padEnd(length, FILLER);

/** Finds what `text` has written, where a prompt quotes it. Its last filler may be cut short. */
const cutFillers = [...FILLER].map((_, index) => FILLER.slice(0, -index - 1)).join('|');
export const SCRIPTED_TEXT = new RegExp(`\\w+(?: \\d+)?\\.(?:${FILLER})+(?:${cutFillers})`, 'g');

/** Every seat revises in every round, challenges two candidates and answers all. Only the last round's scores pass. */
function reply({ seat, phase, round, subjects, prompt }, rounds) {
  const each = (seqs, message) => seqs.map((seq) => ({ in_reply_to: seq, ...message }));
  switch (phase) {
    case 'pitch': {
      const own = [...prompt.matchAll(/(\d+) \(yours\)/g)].at(-1);
      return [{ kind: 'pitch', body: text(`Idea ${round}.`, 2_000), in_reply_to: own ? Number(own[1]) : null }];
    }
    case 'challenge': {
      const first = (Number(seat.slice(1)) || 0) % subjects.length;
      return each([...subjects.slice(first), ...subjects.slice(0, first)].slice(0, 2), { kind: 'challenge', body: text('But.', 600) });
    }
    case 'answer': return each(subjects, { kind: 'answer', body: text('Because.', 600) });
    case 'score': return each(subjects, { kind: 'vote', body: text('Fair.', 400), score: round === rounds ? 90 : 60 + 2 * round })
      .map((ballot) => ({ ...ballot, score: ballot.score - (ballot.in_reply_to === 1 ? 0 : 1) }));
    case 'brief': return ['reason', 'risk', 'next_step'].flatMap((kind) => each(subjects, { kind, body: text('Mind.', 200) }));
    case 'merge': return [{ kind: 'pitch', body: text('Merged.', 2_000) }, ...['correction', 'reason', 'risk'].flatMap((kind) => each(subjects, { kind, body: text('Mind.', 200) }))];
    case 'find': return [];
    default: return each(subjects, { kind: 'vote', body: text('Yes.', 400), vote: round === rounds ? 'yes' : 'no', score: 90 });
  }
}

/** A message's content is a string, or a list of parts. */
export const contentOf = ({ content }) => (Array.isArray(content) ? content.map((part) => part.text).join('') : content);

/** Answers with one object, or with events if the request asks for a stream. */
function send(response, content, usage, stream) {
  if (!stream) return response.setHeader('content-type', 'application/json').end(JSON.stringify({ choices: [{ message: { content } }], usage }));
  response.setHeader('content-type', 'text/event-stream');
  const event = (choice) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
  for (const piece of content.match(/.{1,500}/gsu) ?? []) event({ delta: { content: piece } });
  event({ delta: {}, finish_reason: 'stop' });
  if (usage) response.write(`data: ${JSON.stringify({ choices: [], usage })}\n\n`);
  return response.end('data: [DONE]\n\n');
}

/**
 * Starts a Chat Completions endpoint, at which `script` gives the reply to a prompt and a model's name. The result counts the
 * calls, the bytes of their bodies and the replies' characters. `steps` is the longest chain of calls in which each began
 * after the one before was answered, so it needs a delay that is longer than it takes to start the calls of one step.
 * `usageOf` may give the usage to report for a request's bytes and its reply.
 */
export async function chatEndpoint(script, { delayMs = 0, onRequest = () => {}, usageOf = () => undefined }) {
  const model = { calls: 0, steps: 0, bytes: 0, replyChars: 0 };
  const server = http.createServer(async (request, response) => {
    const step = model.steps + 1;
    const bytes = Buffer.concat(await request.toArray());
    const body = JSON.parse(bytes);
    onRequest(body);
    model.calls++;
    model.bytes += bytes.length;
    const content = script(body.messages.map(contentOf).join('\n'), body.model);
    if (delayMs) await sleep(delayMs);
    model.replyChars += content.length;
    model.steps = Math.max(model.steps, step);
    send(response, content, usageOf(bytes, content), body.stream);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}/v1`, close: () => server.close() });
}

/**
 * Starts an endpoint that plays every seat, and points the programs at it. It goes by the prompt, and never by the schema.
 * `replyTo` may give the text for a turn in place of the script's. The result also has the time of each phase's first request.
 */
export async function scriptedModel({ rounds = 1, replyTo = () => undefined, ...options } = {}) {
  const phaseStarts = new Map();
  const model = await chatEndpoint((prompt) => {
    const [, seat, phase, round, subjects] = [...prompt.matchAll(/seat="([\w-]+)" phase="(\w+)" round="(\d+)" candidates="([\d ]*)"/g)].at(-1);
    if (!phaseStarts.has(round + phase)) phaseStarts.set(round + phase, performance.now());
    const turn = { seat, phase, round: Number(round), subjects: subjects.split(' ').filter(Boolean).map(Number), prompt };
    return replyTo(turn) ?? JSON.stringify({ messages: reply(turn, rounds) });
  }, options);
  env.OPENAI_BASE_URL = model.url;
  return Object.assign(model, { phaseStarts });
}

async function finish(side, ...args) {
  const child = start(side, ...args, '--agent', 'openai:bench');
  child.stdin.end();
  child.stdout.resume();
  assert.deepEqual(await once(child, 'exit'), [0, null]);
}

let logs = 0;

/**
 * Returns the bytes of all request bodies, the time from the command to the first request, and the time from each phase's
 * first request to the next phase's. Times are in ms.
 */
export async function scriptedDebate(side, { seats, rounds, delayMs = 0 }) {
  const model = await scriptedModel({ rounds, delayMs });
  const roster = Array.from({ length: seats }, (_, index) => `s${index}`).join();
  const started = performance.now();
  await finish(side, 'run', `debate-${logs++}.jsonl`, '--goal', 'Bench', '--roster', roster, '--max-rounds', `${rounds}`);
  model.close();
  assert.ok(model.phaseStarts.has(`${rounds}vote`), 'every round is held');
  const times = [...model.phaseStarts.values()];
  return { bytes: model.bytes, firstRequest: times[0] - started, phases: times.slice(1).map((time, index) => time - times[index]) };
}

/** Asks the default seats a question, and returns what the model counted, with the time from the command to its end. */
export async function scriptedAsk(flags, script, side = 'ours') {
  const model = await scriptedModel(script);
  const elapsed = await timed(() => finish(side, 'ask', QUESTION, ...flags));
  model.close();
  return { ...model, elapsed };
}
