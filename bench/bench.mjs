// Measures roomyx and the npm package in turns, checks every answer, and prints a Markdown table of medians.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { scriptedDebate } from './debate.mjs';
import { measureHost } from './host.mjs';
import { connect, describeMachine, figure, kill, line, median, memory, newLog, run, serve, serverStart, stdioStart, terminal, timed, warmUp } from './rig.mjs';

const SIDES = ['ours', 'original'];
const SIZES = { '1k': 1_000, '100k': 100_000, '1M': 1_000_000 };

/** Takes `rounds` samples from each side, swapping who goes first. A side that fails is shown as failing. */
async function compare(label, unit, rounds, sample, sides = SIDES) {
  const samples = Object.fromEntries(sides.map((side) => [side, []]));
  for (let round = 0; round < rounds; round++) {
    for (const side of round % 2 ? sides.toReversed() : sides) {
      try {
        samples[side]?.push(await sample(side, round));
      } catch (error) {
        if (side === 'ours') throw error;
        samples[side] = null;
      }
    }
  }
  const cell = (side) => (side in samples ? (samples[side] ? `${figure(median(samples[side]))} ${unit}` : 'fails') : '-');
  const ratio = samples.original ? Number((median(samples.ours) / median(samples.original)).toPrecision(2)) : '-';
  console.log(`| ${label} | ${cell('ours')} | ${cell('original')} | ${ratio} |`);
}

async function commands() {
  const sizes = { small: 100, ...SIZES };
  const logs = {};
  for (const [size, messages] of Object.entries(sizes)) {
    logs[size] = Object.fromEntries(SIDES.map((side) => [side, newLog(`${side}-${size}`, messages)]));
    run('ours', 'room', 'state', logs[size].ours);
  }
  const append = (side, size) => timed(() => assert.match(run(side, 'room', 'append', logs[size][side], '--from', 'ann', '--body', 'hello'), /^Appended/));
  const delta = (size) => timed(() => assert.match(run('ours', 'room', 'delta', logs[size].ours, '--for', 'bo'), /hello/));
  for (const size of Object.keys(sizes)) {
    await compare(`\`room append\`, ${size}`, 'ms', sizes[size] > 1_000 ? 5 : 21, (side) => append(side, size));
  }
  await compare('`room delta` against its append, small', 'ms', 21, (side) => (side === 'ours' ? delta('small') : append(side, 'small')));
  await compare('Our append on 1M, against ours on small', 'ms', 21, (side) => append('ours', side === 'ours' ? '1M' : 'small'));
  await compare('Our delta on 1M, against ours on small', 'ms', 21, (side) => delta(side === 'ours' ? '1M' : 'small'));
}

async function callsPerSecond(url, messages) {
  const clients = await Promise.all(Array.from({ length: 16 }, () => connect(url)));
  const deadline = performance.now() + 2_000;
  let made = 0;
  const elapsed = await timed(() => Promise.all(clients.map(async (call) => {
    for (; performance.now() < deadline; made++) await call('room.get_transcript', { since_seq: messages - 10 });
  })));
  return made / (elapsed / 1000);
}

async function calls() {
  for (const [size, messages] of Object.entries(SIZES)) {
    const servers = {};
    for (const side of SIDES) servers[side] = await serve(side, newLog(side, messages));
    const rounds = { '1k': 101, '100k': 61, '1M': 7 }[size];
    const tail = async (side) => assert.equal((await servers[side].call('room.get_transcript', { since_seq: messages - 10 })).messages.length, 10);
    const delta = async (side) => assert.equal((await servers[side].call('room.get_delta_for', { agent_id: 'ann' })).messages.length, messages % 3);
    for (const side of SIDES) {
      for (const deadline = performance.now() + 3_000; performance.now() < deadline;) await tail(side).then(() => delta(side));
    }
    await compare(`Tail call, ${size}`, 'ms', rounds, (side) => timed(() => tail(side)));
    await compare(`Delta call, ${size}`, 'ms', rounds, (side) => timed(() => delta(side)));
    if (size !== '1M') await compare(`Calls with 16 clients, ${size} (more is better)`, '/s', 3, (side) => callsPerSecond(servers[side].url, messages));
    await compare(`Server memory, ${size}`, 'MB', 1, (side) => memory(servers[side].child));
    SIDES.forEach((side) => kill(servers[side].child));
  }
}

async function starts() {
  for (const [size, messages] of Object.entries(SIZES)) {
    await compare(`Server start to first answer, ${size}`, 'ms', size === '1M' ? 3 : 5, (side) => serverStart(side, messages));
  }
  await compare('Stdio start to `initialize` reply', 'ms', 15, stdioStart);
}

async function latency() {
  const logs = Object.fromEntries(SIDES.map((side) => [side, newLog(`${side}-live`, 100)]));
  const servers = {};
  for (const side of SIDES) servers[side] = await serve(side, logs[side]);
  const seqs = { ours: 100, original: 100 };
  await compare('Append to a waiting call', 'ms', 41, async () => {
    const waiting = servers.ours.call('room.wait', { since_seq: seqs.ours });
    await sleep(30 + Math.random() * 20);
    fs.appendFileSync(logs.ours, line(++seqs.ours));
    return timed(async () => assert.equal((await waiting).messages.length, 1));
  }, ['ours']);
  const screens = Object.fromEntries(SIDES.map((side) => [side, terminal(side, '--connect', servers[side].url)]));
  for (const side of SIDES) await screens[side].shows(`Message ${seqs[side]} `);
  await compare('Append to screen', 'ms', 21, async (side, round) => {
    await sleep(Math.random() * 1000);
    fs.appendFileSync(logs[side], line(++seqs[side], `arrival-${round}-here`));
    return timed(() => screens[side].shows(`arrival-${round}-here`, 10_000));
  });
  SIDES.forEach((side) => screens[side].close() && kill(servers[side].child));
}

async function viewing() {
  for (const [size, messages] of Object.entries(SIZES)) {
    const log = newLog('view', messages);
    await compare(`Open in the terminal UI, ${size}`, 'ms', size === '1k' ? 5 : 1, async (side) => {
      const screen = terminal(side, '--open', log);
      return timed(() => screen.shows('weighs the options', 30_000)).finally(screen.close);
    });
  }
  const screen = terminal('ours', '--open', newLog('view', SIZES['1M']));
  await screen.shows('Message 1 ');
  const step = (keys, text) => timed(() => {
    screen.keys(...keys);
    return screen.shows(text);
  });
  await compare('Jump between both ends, 1M', 'ms', 10, (_, round) => (round % 2 ? step(['g'], 'Message 1 ') : step(['G'], 'Message 1000000 ')), ['ours']);
  const searching = step(['/message 999000 ', 'Enter'], 'Message 999000 ');
  await screen.shows('searching');
  await compare('A key during a search, 1M', 'ms', 6, (_, round) => step(['?'], round % 2 ? 'searching' : 'Ctrl-U'), ['ours']);
  await compare('Search to the far end, 1M', 'ms', 1, () => searching, ['ours']);
  screen.close();
}

async function dispatch() {
  const instant = await scriptedDebate('ours', { seats: 6, rounds: 6 });
  const slow = await scriptedDebate('ours', { seats: 6, rounds: 2, delayMs: 1_000 });
  await compare('A phase of 6 seats, model answering at once', 'ms', 1, () => median(instant.phases), ['ours']);
  await compare('A phase of 6 seats, model taking 1 s', 'ms', 1, () => median(slow.phases), ['ours']);
}

async function host() {
  const { memory: resident, times } = await measureHost();
  await compare('Host: from a message to its turn, p95', 'ms', 1, () => times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)], ['ours']);
  await compare('Host: memory with 20 dispatchers and 200 teammates', 'MB', 1, () => resident, ['ours']);
}

const sections = { commands, calls, starts, latency, viewing, dispatch, host };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
chosen.forEach((name) => assert.ok(name in sections, `The sections are ${Object.keys(sections).join(', ')}.`));
await warmUp();
console.log(`${describeMachine()}\n`);
console.log('| | roomyx | npm package | Ratio |\n|---|---|---|---|');
for (const name of chosen) await sections[name]();
process.exit(0);
