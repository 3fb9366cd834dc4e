// A second review's page says what the command says: what is new, still open, fixed and not read.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { inspect, roomyx, see, visit, web } from './rig.mjs';

const git = (...words) => execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...words]);
const write = (name, statement) => writeFileSync(`${name}.java`, `class ${name} { void run() { ${statement}; } }\n`);

git('init', '-q', '-b', 'main');
git('add', '.');
git('commit', '-qm', 'Begin');
write('Cart', 'CartFault()');
write('Pay', 'PayFault()');
roomyx('review');
write('Cart', 'return');
write('Tax', 'TaxFault()');
writeFileSync('Old.class', Buffer.from([0xca, 0xfe, 0, 0]));
const printed = roomyx('review', '--log', '.roomyx/rooms/logs/second.jsonl');

const server = await web();
await visit(server, async (page) => {
  await page.goto(`${server.origin}/rooms/second`);
  await see(page.locator('.finding', { hasText: 'Tax fails' }), /^new$/);
  await see(page.locator('.finding', { hasText: 'Pay fails' }), /^still open$/);
  await see(page.locator('section', { hasText: 'Fixed since the last review' }), 'Cart fails');
  await see(page.locator('#not-reviewed'), 'Old.class');
  const summary = await page.innerText('#answer');
  for (const line of printed.trim().split('\n\n').at(-1).split('\n')) assert.ok(summary.includes(line), line);
  assert.match(summary, /incomplete/);
  await inspect(page, 'second-review');
  await page.locator('.finding .meta a').first().click();
  await page.locator('.message:target').waitFor();
}).finally(server.stop);
