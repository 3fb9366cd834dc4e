// Runs the same scripted debates on this build and on an earlier commit's, in turns, and prints a Markdown table.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { scriptedDebate } from './debate.mjs';
import { describeMachine, dir, figure, median, programs, root, warmUp } from './rig.mjs';

const commit = process.argv[2];
assert.ok(commit, 'Name the commit to compare with.');
execFileSync('git', ['clone', '--quiet', '--no-checkout', root, `${dir}/earlier`]);
execFileSync('git', ['-C', `${dir}/earlier`, 'checkout', '--quiet', '--detach', commit]);
programs.earlier = `${dir}/earlier/bin/roomyx`;
await warmUp('earlier');
await warmUp('ours');

async function compare(label, unit, samples, seats, measure) {
  const values = { ours: [], earlier: [] };
  for (let sample = 0; sample < samples; sample++) {
    for (const side of sample % 2 ? ['ours', 'earlier'] : ['earlier', 'ours']) {
      values[side].push(measure(await scriptedDebate(side, { seats, rounds: 3 })));
    }
  }
  const [ours, earlier] = [median(values.ours), median(values.earlier)];
  console.log(`| ${label} | ${figure(ours)} ${unit} | ${figure(earlier)} ${unit} | ${figure(ours / earlier)} |`);
}

console.log(`${describeMachine()}\n\n| | This build | ${commit} | Ratio |\n|---|---|---|---|`);
await compare('Bytes sent, 3 seats', 'MB', 1, 3, (run) => run.bytes / 1e6);
await compare('Bytes sent, 30 seats', 'MB', 1, 30, (run) => run.bytes / 1e6);
await compare('From the command to the first request', 'ms', 11, 3, (run) => run.firstRequest);
process.exit(0);
