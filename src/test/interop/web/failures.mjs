// Runs that the page starts and that fail: each says why, also after a reload, and can be tried again.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { button, inspect, roomyx, see, visit, web } from './rig.mjs';

const log = '.roomyx/rooms/logs/queue.jsonl';
const largeLog = '.roomyx/rooms/logs/large.jsonl';
roomyx('ask', 'Which job queue?', '--quick', '--log', log);
const timesSaid = (words) => readFileSync(log, 'utf8').split(words).length - 1;

const server = await web();
await visit(server, async (page) => {
  const notice = page.locator('#unanswered');
  const ask = async (words) => {
    await page.getByLabel('Ask a follow-up').fill(words);
    await button(page, 'Send').click();
  };
  const retry = async (failed) => {
    rmSync('fail', { force: true });
    await button(failed, 'Try again').click();
    await failed.waitFor({ state: 'detached' });
    await page.locator('.state.ended').waitFor();
    assert.equal(await page.locator('.notice').count(), 0);
  };
  await page.goto(`${server.origin}/rooms/queue`);

  writeFileSync('fail', '401');
  await ask('What would it cost?');
  await see(notice, '401');
  await page.reload();
  await see(notice, '401');
  await see(page.locator('#answer'), 'Merged.');
  await inspect(page, 'unanswered');
  await retry(notice);
  await see(page.locator('#follow-up'), 'reply-of-advocate');
  assert.equal(timesSaid('What would it cost?'), 1);

  writeFileSync('fail', '401');
  await page.getByRole('textbox', { name: /^Your answer to/ }).fill('About 900.');
  await page.keyboard.press('Enter');
  await see(notice, '401');
  await retry(notice);

  writeFileSync('fail', '400 sceptic');
  await ask('How long?');
  await see(notice, 'lacks some replies');
  await see(notice, 'Sceptic is absent');
  await retry(notice);
  await see(page.locator('#follow-up'), 'reply-of-sceptic');

  writeFileSync('hold', '');
  await ask('Is it safe?');
  await see(page.locator('.seats'), 'thinking');
  assert.equal(await page.locator('.part[open]').count(), 0, 'a follow-up has opened the debate');
  const leases = '.roomyx/rooms/writers';
  const lease = readdirSync(leases).find((name) => name.endsWith('.json'));
  process.kill(JSON.parse(readFileSync(`${leases}/${lease}`, 'utf8')).pid, 'SIGKILL');
  rmSync('hold');
  await see(notice, 'Its runner has died');
  await retry(notice);
  await see(page.locator('#answer'), 'Merged.');

  writeFileSync('fail', '401');
  await button(page, 'Continue').click();
  await see(page.locator('#failed'), '401');
  await page.reload();
  await retry(page.locator('#failed'));
  await see(page.locator('#answer'), 'Agreed.');

  writeFileSync('large.txt', 'A fact of the case. '.repeat(25_000));
  writeFileSync('fail', '401');
  assert.throws(() => roomyx('ask', 'Which cache?', '--context', 'large.txt', '--yes', '--log', largeLog), /401/);
  rmSync('fail');
  await page.goto(`${server.origin}/rooms/large`);
  assert.equal(await page.getByRole('button', { name: 'Go ahead' }).count(), 0);
  await button(page, 'Continue').click();
  await see(page, 'over a million tokens');
  await inspect(page, 'consent');
  await button(page, 'Go ahead').click();
  await see(page.locator('.side'), 'The room has agreed.');
}).finally(() => {
  rmSync('hold', { force: true });
  return server.stop();
});
