// Measures what an answer takes on a scripted model, and roomyx's own share of its time.
import { scriptedAsk } from './debate.mjs';
import { describeMachine, figure, median, warmUp } from './rig.mjs';

const SLOW_CALL_MS = 5_000;
const FORMS = {
  '`ask --quick`': [['--quick'], 1],
  '`ask`': [[], 1],
  '`ask`, with a fault to mend': [[], 2],
  '`ask` with three `--option`s': [['--option', 'Redis', '--option', 'Postgres', '--option', 'SQS'], 1],
};

await warmUp();
console.log(`${describeMachine()}\n`);
console.log("| | Calls | Steps | Sent | Received | roomyx's own time | At 5 s a call | roomyx's share |\n|---|---|---|---|---|---|---|---|");
for (const [label, [flags, rounds]] of Object.entries(FORMS)) {
  const times = [];
  for (let sample = 0; sample < 5; sample++) times.push((await scriptedAsk(flags, { rounds })).elapsed);
  const slow = await scriptedAsk(flags, { rounds, delayMs: SLOW_CALL_MS });
  const steps = slow.phaseStarts.size;
  const share = (slow.elapsed - steps * SLOW_CALL_MS) / slow.elapsed;
  const cells = [label, slow.calls, steps, `${figure(slow.bytes / 1e3)} KB`, `${figure(slow.replyChars / 1e3)} KB`,
    `${figure(median(times) / 1e3)} s`, `${figure(slow.elapsed / 1e3)} s`, `${figure(100 * share)}%`];
  console.log(`| ${cells.join(' | ')} |`);
}
process.exit(0);
