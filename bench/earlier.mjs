// Compares this build with an earlier commit's, in turns, as rows of a Markdown table.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describeMachine, dir, figure, median, programs, root, warmUp } from './rig.mjs';

export const SIDES = ['ours', 'earlier'];

/** Builds both, and prints the head of the table. */
export async function prepare(commit) {
  assert.ok(commit, 'Name the commit to compare with.');
  execFileSync('git', ['clone', '--quiet', '--no-checkout', root, `${dir}/earlier`]);
  execFileSync('git', ['-C', `${dir}/earlier`, 'checkout', '--quiet', '--detach', commit]);
  programs.earlier = `${dir}/earlier/bin/roomyx`;
  await warmUp('earlier');
  await warmUp('ours');
  console.log(`${describeMachine()}\n\n| | This build | ${commit} | Ratio |\n|---|---|---|---|`);
}

/** Prints the medians of `samples` calls of `measure` for each side, which swap who goes first. */
export async function compare(label, unit, samples, measure) {
  const values = { ours: [], earlier: [] };
  for (let sample = 0; sample < samples; sample++) {
    for (const side of sample % 2 ? SIDES : SIDES.toReversed()) values[side].push(await measure(side));
  }
  const [ours, earlier] = [median(values.ours), median(values.earlier)];
  console.log(`| ${label} | ${figure(ours)} ${unit} | ${figure(earlier)} ${unit} | ${Number((ours / earlier).toPrecision(ours < earlier ? 2 : 3))} |`);
}
