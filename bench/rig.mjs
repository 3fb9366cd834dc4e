// What the benchmark runs on: the two programs, generated logs, an MCP client and a terminal.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
const modules = path.join(root, 'src/test/interop/node_modules');
const bunPackages = fs.existsSync(modules) ? fs.readdirSync(`${modules}/@oven`) : [];
const bun = bunPackages.sort().map((name) => `${modules}/@oven/${name}/bin`).find((bin) => fs.existsSync(`${bin}/bun`));

export const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'roomyx-bench-')));
export const programs = { ours: path.join(root, 'bin/roomyx'), original: `${modules}/.bin/roomyx` };
export const env = { PATH: [bun, process.env.PATH].filter(Boolean).join(':'), HOME: dir, LANG: 'C.UTF-8', JAVA_HOME: process.env.JAVA_HOME ?? '' };
const children = new Set();
process.on('SIGINT', () => process.exit(1));
process.on('exit', () => {
  children.forEach(kill);
  spawnSync('tmux', ['-S', `${dir}/tmux`, 'kill-server']);
  fs.rmSync(dir, { recursive: true, force: true });
});

export async function until(condition, limitMs = 120_000, stepMs = 2) {
  const deadline = performance.now() + limitMs;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error('timed out');
    await sleep(stepMs);
  }
}

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function run(side, ...args) {
  return execFileSync(programs[side], args, { cwd: dir, env, stdio: 'pipe', maxBuffer: 1 << 28 }).toString();
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const figure = (value) => (value >= 100 ? Math.round(value) : Number(value.toPrecision(2)));

export function describeMachine() {
  const java = execFileSync(env.JAVA_HOME ? `${env.JAVA_HOME}/bin/java` : 'java', ['--version']).toString().split('\n')[0];
  return `${os.availableParallelism()} cores of ${os.cpus()[0].model}, ${Math.round(os.totalmem() / 2 ** 30)} GiB, ${os.type()}, ${java}`;
}

/** Builds the jar if need be, and waits for the launcher's caches. */
export async function warmUp(side = 'ours') {
  execFileSync(programs[side], ['--version'], { env: { ...process.env, XDG_CACHE_HOME: `${dir}/.cache` }, stdio: ['ignore', 'ignore', 'inherit'] });
  const caches = `${dir}/.cache/roomyx`;
  await until(() => fs.readdirSync(caches).every((key) => fs.existsSync(`${caches}/${key}/server.jsa`)), 180_000, 100);
}

export function line(seq, body = `Message ${seq} weighs the options. `.padEnd(140, 'and goes on ')) {
  return `${JSON.stringify({ type: 'message', seq, from: ['ann', 'bo', 'cy'][seq % 3], body })}\n`;
}

/** A new log of about 200 bytes a message, with no index. */
export function newLog(name, messages) {
  const file = path.join(dir, `${name}.jsonl`);
  fs.rmSync(`${file}.idx`, { force: true });
  const goal = { version: 1, goal_statement: 'Bench', criteria: '', threshold: { fail_below: 60, pass_at_or_above: 80 } };
  const roster = ['ann', 'bo', 'cy'].map((id) => ({ id, name: id }));
  fs.writeFileSync(file, `${JSON.stringify({ type: 'state', goal_contract: goal, roster })}\n`);
  for (let seq = 1; seq <= messages; seq += 10_000) {
    fs.appendFileSync(file, Array.from({ length: Math.min(10_000, messages - seq + 1) }, (_, i) => line(seq + i)).join(''));
  }
  return file;
}

/** Starts a program in a process group of its own, since the npm package's launcher has a child. */
export function start(side, ...args) {
  const child = spawn(programs[side], args, { cwd: dir, env, detached: true, stdio: ['pipe', 'pipe', 'ignore'] });
  children.add(child);
  return child;
}

export function kill(child) {
  if (children.delete(child) && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
}

export async function firstOutput(child) {
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit').then(() => Promise.reject(new Error('exited')))]);
  return output.toString();
}

/** The resident memory of a process group, in MB. */
export function memory(child) {
  const rows = execFileSync('ps', ['-A', '-o', 'pgid=,rss=']).toString().trim().split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  return rows.filter(([group]) => group === child.pid).reduce((sum, [, rss]) => sum + rss, 0) / 1024;
}

export const initialize = {
  jsonrpc: '2.0', id: 0, method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
};

/** A keep-alive MCP client. It returns a function that calls a tool. */
export async function connect(url, credentials = {}) {
  const agent = new http.Agent({ keepAlive: true });
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...credentials };
  const post = (message) => new Promise((resolve, reject) => {
    http.request(url, { method: 'POST', agent, headers }, async (response) => {
      if (response.headers['mcp-session-id']) headers['mcp-session-id'] = response.headers['mcp-session-id'];
      resolve(Buffer.concat(await response.toArray()).toString());
    }).on('error', reject).end(JSON.stringify(message));
  });
  await post(initialize);
  await post({ jsonrpc: '2.0', method: 'notifications/initialized' });
  return async (name, args = {}) => {
    const body = await post({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } });
    const { result } = JSON.parse(body.slice(body.indexOf('{')));
    if (result.isError) throw new Error(result.content[0].text);
    return JSON.parse(result.content[0].text);
  };
}

let servers = 0;

/** Serves a log, and returns once a first tool call has been answered. */
export async function serve(side, log) {
  const child = start(side, 'serve', log, '--port', '0', '--registry', `registry-${servers++}.json`);
  const [url] = (await firstOutput(child)).match(/http:\S+/);
  const call = await connect(url);
  await call('room.get_state');
  return { child, url, call };
}

/** The time from starting a server on a new log until its first answer. */
export async function serverStart(side, messages) {
  const log = newLog(`${side}-start`, messages);
  let server;
  const elapsed = await timed(async () => { server = await serve(side, log); });
  kill(server.child);
  await sleep(300);
  return elapsed;
}

/** The time from starting `mcp --stdio` until it has answered `initialize`. */
export const stdioStart = (side) => timed(async () => {
  const child = start(side, 'mcp', '--stdio');
  child.stdin.write(`${JSON.stringify(initialize)}\n`);
  assert.match(await firstOutput(child), /roomyx-management/);
  kill(child);
});

const tmux = (...args) => execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', `${dir}/tmux`, ...args], { cwd: dir, env, stdio: 'pipe' }).toString();
let sessions = 0;

/** Opens a terminal UI in tmux. */
export function terminal(side, ...args) {
  const session = `s${sessions++}`;
  if (sessions === 1) tmux('new-session', '-d', '-s', 'keep-the-server', 'cat');
  tmux('new-session', '-d', '-s', session, '-x', '120', '-y', '40', programs[side], 'client', ...args);
  return {
    keys: (...keys) => tmux('send-keys', '-t', session, ...keys),
    shows: (text, limitMs) => until(() => tmux('capture-pane', '-p', '-t', session).includes(text), limitMs),
    close: () => spawnSync('tmux', ['-S', `${dir}/tmux`, 'kill-session', '-t', session]),
  };
}
