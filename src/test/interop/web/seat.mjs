// A person holds a seat through a whole room, and then a review is started and read.
import assert from 'node:assert/strict';
import { LINK, button, inspect, see, serve, visit } from './rig.mjs';

const server = await serve(LINK, 'demo', '--web', '--no-open');
await visit(server, async (page) => {
  await see(page, 'Choose the job queue');
  await see(page.locator('.cards'), 'A jobs table in Postgres');

  await page.goto(`${server.origin}/new`);
  await page.getByRole('textbox', { name: 'Question' }).fill('Which job queue?');
  await page.locator('summary', { hasText: /^Seats/ }).click();
  await page.getByRole('group', { name: 'Seat 1' }).getByLabel('Played by').selectOption('outside');
  await button(page, 'Ask the room').click();

  const turn = page.locator('[id^=turn-]');
  const phases = new Set();
  for (;;) {
    await turn.or(page.locator('.state.ended')).first().waitFor();
    if ((await turn.count()) === 0) break;
    const form = await turn.elementHandle();
    const phase = /: (\w+),/.exec(await turn.locator('h2').innerText())[1];
    const rows = await turn.locator('fieldset').all();
    for (const row of rows) {
      await row.getByLabel('Your words').fill(`My ${phase}, typed by hand`);
      if (phase !== 'pitch') await row.getByLabel('Score').fill('90');
    }
    if (phase === 'score' && !phases.has(phase)) await inspect(page, 'turn');
    phases.add(phase);
    await button(turn, 'Hand it in').click();
    await form.waitForElementState('hidden');
  }
  assert.ok(['pitch', 'score', 'vote'].every((phase) => phases.has(phase)), [...phases].join());
  await see(page.locator('#messages'), 'My vote, typed by hand');

  await page.goto(`${server.origin}/new/review`);
  await page.getByLabel('Only these files').fill('src/Pay.java');
  await inspect(page, 'new-review');
  await button(page, 'Start the review').click();
  await see(page, 'Every part has been read');
  await see(page.locator('.finding figure'), 'total / count');
  await inspect(page, 'review');
  await page.locator('.finding summary').click();
  await page.getByLabel('Why it is no fault').fill('The count is checked by the caller.');
  await button(page, 'Dismiss it').click();
  await page.getByRole('heading', { name: 'Dismissed', exact: true }).waitFor();
  await inspect(page, 'dismissed');
  await button(page, 'Restore').click();
  await page.getByRole('heading', { name: 'Dismissed', exact: true }).waitFor({ state: 'detached' });
}).finally(server.stop);

const asking = await serve(LINK, 'ask', 'Which cache?', '--quick', '--web', '--no-open');
await visit(asking, async (page) => {
  await page.getByRole('heading', { name: 'Which cache?' }).waitFor();
  await page.locator('#answer').waitFor();
  while (!asking.output().includes('Ctrl-C.')) await page.waitForTimeout(100);
}).finally(async () => assert.equal(await asking.stop(), 0));
