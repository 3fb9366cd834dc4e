// Tries the limits of docs/security.md from both sides, under a cap on memory and time. It fails if one does not hold.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { scriptedModel } from './debate.mjs';
import { dir, env, figure, programs, warmUp } from './rig.mjs';

const MIB = 1 << 20;
const HEAP = '-Xmx256m';
const PATIENCE_MS = 120_000;
const ASK = ['ask', 'Which?', '--quick'];
const ANSWERED = /The run stopped \((merged|scored)\)/;
const REVIEWED = /^0 findings in/m;

const prose = (size) => 'A line of forty characters, and no more\n'.repeat(Math.ceil(size / 40)).slice(0, size);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const numbered = (count, content) => Object.fromEntries(many(count, (index) => [`src/f${index}.txt`, content]));
const pitch = (body) => JSON.stringify({ messages: [{ kind: 'pitch', body }] });
const pitching = (text) => ({ args: ASK, replyTo: ({ phase }) => (phase === 'pitch' ? text : undefined) });
const reviewing = (files, replyTo) => ({ args: ['review'], files, replyTo });

/** A review of one file, in which every seat reports a finding that quotes all of it. */
function quoting(size) {
  const finding = { kind: 'finding', file: 'a.txt', line: 1, severity: 'major', quote: prose(size), body: 'It is wrong.' };
  return reviewing({ 'a.txt': prose(size) }, ({ phase }) => (phase === 'find' ? JSON.stringify({ messages: [finding] }) : undefined));
}

/** Each limit has its name, a trial for a size, the two sizes, and what the output must say at each. */
const LIMITS = [
  ['A context file', (size) => ({ args: [...ASK, '--context', 'c.txt'], files: { 'c.txt': prose(size) } }), MIB - 100, MIB + 1, ANSWERED, /limit of 1 MiB/],
  ['A context folder', (count) => ({ args: [...ASK, '--context', 'src'], files: numbered(count, prose(1_000)) }), 1_030, 1_050, ANSWERED, /limit of 1 MiB/],
  ['Piped context', (size) => ({ args: [...ASK, '--context', '-'], stdin: prose(size) }), MIB - 100, MIB + 1, ANSWERED, /limit of 1 MiB/],
  ['A persona', (size) => ({ args: [...ASK, '--roster', 'a,b,c', '--persona', 'a=p.md'], files: { 'p.md': prose(size) } }), MIB, MIB + 1, ANSWERED, /limit of 1 MiB/],
  ['Options', (count) => ({ args: [...ASK, ...many(count, (index) => `--option=Plan ${index}`)] }), 50, 51, ANSWERED, /50/],
  ['A roster', (count) => ({ args: [...ASK, '--roster', many(count, (index) => `s${index}`).join()] }), 500, 501, ANSWERED, /limit of 500/],
  ['The characters of a reply', (size) => pitching(pitch('Redis').padStart(size, prose(40))), 1_000_000, 1_000_001, ANSWERED, /longer than 1000000/],
  ['The messages of a reply', (count) => pitching(JSON.stringify({ messages: many(count, (index) => ({ kind: 'pitch', body: `Plan ${index}` })) })), 200, 201, ANSWERED, /more than 200/],
  ['The body of a message', (size) => pitching(pitch('x'.repeat(size))), 50_000, 50_001, ANSWERED, /50,?000/],
  ["A model's response", (size) => pitching('x'.repeat(size)), 8 * MIB - 100, 8 * MIB + 1, /longer than 1000000/, /limit of 8 MiB/],
  ['The files of a review', (count) => reviewing(numbered(count, 'one line\n')), 2_000, 2_001, REVIEWED, /limit is 2000/],
  ['A reviewed file', (size) => reviewing({ 'a.txt': prose(size), 'b.txt': 'small\n' }), 4 * MIB, 4 * MIB + 1, /2 files/, /larger than 4 MiB/],
  ['The bytes of a review', (size) => reviewing(numbered(8, prose(size / 8))), 16 * MIB - 80, 16 * MIB + 80, REVIEWED, /limit of 16 MiB/],
  ['The lines of a review', (count) => reviewing(numbered(2, 'x\n'.repeat(count / 2))), 500_000, 500_002, REVIEWED, /limit of 500,000 lines/],
  ['The lines of a review, far past the limit', (count) => reviewing(numbered(4, 'x\n'.repeat(count / 4))), 400, 8_000_000, REVIEWED, /limit of 500,000 lines/],
  ['A reviewed line', (size) => reviewing({ 'a.txt': 'x;'.repeat(size / 2), 'b.txt': 'small\n' }), 50_000, 50_002, /2 files/, /more than 50000/],
  ['A quote', quoting, 5_000, 5_001, /It is wrong\. \[#\d+, confirmed/, /It is wrong\. \[#\d+, no place/],
];

/** Runs roomyx in a new repository that holds the files, and returns all that it printed. */
async function attempt({ args, files = {}, stdin = '', replyTo }) {
  const cwd = fs.mkdtempSync(path.join(dir, 'trial-'));
  execFileSync('git', ['init', '--quiet'], { cwd, env });
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.org', 'commit', '--quiet', '--allow-empty', '-m', 'start'], { cwd, env });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), content);
  }
  const model = await scriptedModel({ replyTo });
  const started = performance.now();
  const child = spawn(programs.ours, [...args, '--yes', '--agent', 'openai:bench'], { cwd, env: { ...env, ROOMYX_JAVA_OPTS: HEAP }, timeout: PATIENCE_MS, killSignal: 'SIGKILL' });
  // A refusal comes before all the input has been read.
  child.stdin.on('error', () => {}).end(stdin);
  const [out, err] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, 'close')]);
  model.close();
  return { output: Buffer.concat([...out, ...err]).toString(), seconds: (performance.now() - started) / 1e3 };
}

async function cell(trial, expected) {
  const { output, seconds } = await attempt(trial);
  if (expected.test(output) && !/OutOfMemory|out of memory|unexpectedly/.test(output)) return `${figure(seconds)} s`;
  process.exitCode = 1;
  console.error(`Expected ${expected} in: ${output.slice(0, 400)}\n...\n${output.slice(-600)}`);
  return `fails after ${figure(seconds)} s`;
}

await warmUp();
console.log('| Limit | Just below | Just above |\n|---|---|---|');
for (const [name, trial, below, above, works, isRefused] of LIMITS.filter(([label]) => label.includes(process.argv[2] ?? ''))) {
  console.log(`| ${name} | ${await cell(trial(below), works)} | ${await cell(trial(above), isRefused)} |`);
}
process.exit();
