// Runs the same scripted debates on this build and on an earlier commit's, and prints a Markdown table.
import { scriptedDebate } from './debate.mjs';
import { compare, prepare } from './earlier.mjs';

const debate = (side, seats) => scriptedDebate(side, { seats, rounds: 3 });

await prepare(process.argv[2]);
await compare('Bytes sent, 3 seats', 'MB', 1, async (side) => (await debate(side, 3)).bytes / 1e6);
await compare('Bytes sent, 30 seats', 'MB', 1, async (side) => (await debate(side, 30)).bytes / 1e6);
await compare('From the command to the first request', 'ms', 11, async (side) => (await debate(side, 3)).firstRequest);
process.exit(0);
