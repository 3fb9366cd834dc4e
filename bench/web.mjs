// The benchmark of `roomyx web`. It works in a scratch project and home, and prints a table.
import { appendFileSync, copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { roomyx, visit, web } from '../src/test/interop/web/rig.mjs';

const home = mkdtempSync(join(tmpdir(), 'roomyx-bench-'));
const logs = join(home, 'project/.roomyx/rooms/logs');
mkdirSync(logs, { recursive: true });
process.env.XDG_CACHE_HOME ??= join(process.env.HOME, '.cache');
process.env.HOME = home;
process.chdir(join(home, 'project'));

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const line = (seq) => `${JSON.stringify({ type: 'message', seq, from: seq % 2 ? 'ann' : 'bo', body: `Note ${seq}. ${'Some words of a debate. '.repeat(8)}` })}\n`;
const report = (what, figure) => console.log(`| ${what} | ${figure} |`);

/** The sample room, followed by notes up to this many messages. */
function room(name, messages) {
  const log = join(logs, `${name}.jsonl`);
  copyFileSync(join(logs, 'sample.jsonl'), log);
  const sample = readFileSync(log, 'utf8').trim().split('\n').length - 1;
  appendFileSync(log, Array.from({ length: messages - sample }, (_, index) => line(sample + 1 + index)).join(''));
  return log;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianOf(count, work) {
  const times = [];
  for (let round = 0; round < count; round++) times.push(await timed(work));
  return median(times);
}

roomyx('demo', '--keep', join(logs, 'sample.jsonl'));
const small = room('small', 200);
room('large', 100_000);
const server = await web();
await visit({ link: server.link.replace(/$/, '&to=/rooms/small') }, async (page) => {
  console.log('| What | Measured |\n|---|---|');
  const open = (name, shown) => async () => {
    await page.goto(`${server.origin}/rooms/${name}`);
    await page.locator(shown).waitFor();
  };
  await medianOf(5, open('small', '#answer'));
  const firstTime = await timed(open('large', '#answer'));
  const [smallTime, largeTime] = [await medianOf(11, open('small', '#answer')), await medianOf(11, open('large', '#answer'))];
  report('Opening a room of 200 messages', `${smallTime.toFixed(0)} ms`);
  report('Opening one of 100,000', `${largeTime.toFixed(0)} ms, or ${(largeTime / smallTime).toFixed(2)} times that`);
  report('The same for the first time, with no index', `${firstTime.toFixed(0)} ms, or ${(firstTime / smallTime).toFixed(1)} times that`);

  await open('small', '#answer')();
  const delays = [];
  for (let seq = 201; seq <= 241; seq++) {
    await sleep(100 + Math.random() * 50);
    await page.evaluate((id) => {
      window.seen = new Promise((resolve) => new MutationObserver(() => document.getElementById(id) && resolve(Date.now())).observe(document.getElementById('messages'), { childList: true }));
    }, `m${seq}`);
    const start = Date.now();
    appendFileSync(small, line(seq));
    delays.push((await page.evaluate(() => window.seen)) - start);
  }
  report('From an append to the page', `${median(delays)} ms`);

  const headers = await page.evaluate(async () => (await import('/assets/token.js')).authorization());
  const threads = () => Number(/Threads:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1]);
  const before = threads();
  const streams = [];
  for (let count = 0; count < 50; count++) {
    streams.push(await new Promise((resolve) => get(`${server.origin}/rooms/small/events`, { agent: false, headers }, resolve)));
  }
  report('Threads before and with 50 more open streams', `${before} and ${threads()}`);
  streams.forEach((stream) => stream.destroy());

  for (let count = 3; count < 1000; count++) copyFileSync(join(logs, 'sample.jsonl'), join(logs, `room-${count}.jsonl`));
  const list = async () => {
    await page.goto(server.origin);
    await page.getByText('1000 rooms').waitFor();
  };
  const cold = await timed(list);
  report('Listing 1,000 rooms', `${(await medianOf(11, list)).toFixed(0)} ms, and ${cold.toFixed(0)} ms the first time`);
}).finally(async () => {
  await server.stop();
  rmSync(home, { recursive: true });
});
