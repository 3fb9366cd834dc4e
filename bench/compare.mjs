// Measures the speed and memory of this build and of an earlier commit's, and prints a Markdown table.
import assert from 'node:assert/strict';
import { scriptedAsk } from './debate.mjs';
import { compare, prepare, SIDES } from './earlier.mjs';
import { memoryWithRooms } from './host.mjs';
import { kill, memory, newLog, run, serve, serverStart, stdioStart, timed } from './rig.mjs';

const MESSAGES = 1_000_000;

await prepare(process.argv[2]);
const logs = Object.fromEntries(SIDES.map((side) => [side, newLog(side, 100)]));
await compare('`room append`', 'ms', 201, (side) => timed(() => assert.match(run(side, 'room', 'append', logs[side], '--from', 'ann', '--body', 'hello'), /^Appended/)));
await compare('Stdio start to the `initialize` reply', 'ms', 61, stdioStart);
await compare('Server start to the first answer, 1k', 'ms', 31, (side) => serverStart(side, 1_000));

await compare('`ask --quick`, on a model that answers at once', 'ms', 15, async (side) => (await scriptedAsk(['--quick'], {}, side)).elapsed);

const servers = {};
const tail = async (side) => assert.equal((await servers[side].call('room.get_transcript', { since_seq: MESSAGES - 10 })).messages.length, 10);
for (const side of SIDES) {
  servers[side] = await serve(side, newLog(side, MESSAGES));
  for (const deadline = performance.now() + 3_000; performance.now() < deadline;) await tail(side);
}
await compare('Tail call, 1M', 'ms', 501, (side) => timed(() => tail(side)));
await compare('Server memory, 1M', 'MB', 1, (side) => memory(servers[side].child));
SIDES.forEach((side) => kill(servers[side].child));

await compare('Memory of a host with five running rooms', 'MB', 1, (side) => memoryWithRooms(side, 5));
process.exit(0);
