// From an empty project to an answer, and then all that the owner can do with it. The model waits while the file "hold" exists.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { button, inspect, see, visit, web } from './rig.mjs';

const server = await web();
await visit(server, async (page) => {
  assert.equal(page.url(), `${server.origin}/`);
  await see(page, 'Ready to take a seat');
  await inspect(page, 'empty');

  await page.getByRole('link', { name: 'Ask your first question' }).click();
  await page.getByRole('textbox', { name: 'Question' }).fill('Which job queue should billing use?');
  for (const section of await page.locator('summary').all()) await section.click();
  await page.getByLabel('Files or folders').fill('../secret.txt');
  await button(page, 'Ask the room').click();
  await see(page, 'outside the project');
  assert.equal(await page.getByRole('textbox', { name: 'Question' }).inputValue(), 'Which job queue should billing use?');
  await inspect(page, 'new');
  await page.getByLabel('Files or folders').fill('');
  await page.getByLabel('Upload text files').setInputFiles({ name: 'load.txt', mimeType: 'text/plain', buffer: Buffer.from('\ufeff900 invoices a day\r\n') });
  writeFileSync('hold', '');
  await button(page, 'Ask the room').dblclick();

  await see(page, 'Round 1, pitch');
  await see(page, 'thinking');
  await inspect(page, 'thinking');
  await button(page, 'Pause').click();
  await see(page, 'Paused in round 1');
  await button(page, 'Resume').click();
  await button(page, 'Pause').waitFor();
  await button(page, 'Stop').click();
  await see(page, 'It was ended by hand');
  await button(page, 'Continue').click();
  await see(page, 'thinking');

  process.kill(JSON.parse(await registered()).rooms[0].pid, 'SIGKILL');
  rmSync('hold');
  await page.getByLabel('Speak to the room').or(page.getByLabel('Ask a follow-up')).fill('half a thought');
  await see(page, 'This room has stopped short');
  await inspect(page, 'failed');
  await button(page, 'Continue').click();
  await see(page.locator('#answer'), 'Agreed.');
  await see(page, 'The room has agreed.');
  assert.equal(await page.getByLabel('Ask a follow-up').inputValue(), 'half a thought');
  assert.equal(readdirSync('.roomyx/rooms/logs').filter((name) => name.endsWith('.jsonl')).length, 1);
  await page.getByLabel('Ask a follow-up').fill('');
  await page.getByText('What changed from the best draft').click();
  await see(page.locator('#changes ins'), 'Each charge carries');
  await inspect(page, 'done');

  const room = page.url();
  await page.locator('#why > summary').click();
  await page.locator('#answer .points a').first().click();
  await page.locator('.message:target').waitFor();
  await page.locator('.card h3 a').first().click();
  await see(page, 'Its thread');
  await inspect(page, 'thread');
  await page.goBack();
  await button(page, 'Compare side by side').click();
  await page.locator('.columns table').waitFor();
  await inspect(page, 'compare');
  await page.goto(room);

  const question = page.locator('[id^=question-]');
  await question.getByRole('textbox').fill('About 900 a day.');
  await page.keyboard.press('Enter');
  await question.waitFor({ state: 'detached' });
  await see(page, 'Your follow-up has been answered');
  await page.getByLabel('Ask a follow-up').fill('What would it cost?');
  await page.getByLabel('To', { exact: true }).selectOption('advocate');
  await page.getByLabel('Ask a follow-up').press('Control+Enter');
  await page.locator('#follow-up', { hasText: /What would it cost.*reply-of-advocate/s }).waitFor();
  await page.locator('.state.ended').waitFor();

  const first = page.locator('.card', { hasText: 'Postgres, with idempotency keys' });
  const third = page.locator('.card', { hasText: 'A hosted workflow service' });
  if (!(await first.isVisible())) await page.locator('#debate > summary').click();
  await first.locator('summary').click();
  await first.getByRole('textbox').fill('We are leaving Postgres.');
  await button(first, 'Rule it out').click();
  await see(first, 'vetoed');
  await button(third, 'Accept').click();
  await see(page.locator('#answer'), 'Chosen by the owner.');
  await page.getByText('Move the bar').click();
  await page.getByLabel('Pass at').fill('-5');
  await button(page, 'Move it').click();
  await page.locator('#move-bar .feedback:not(:empty)').waitFor();
  await page.getByLabel('Pass at').fill('95');
  await button(page, 'Move it').click();
  await see(page, 'bar 95');
  await page.getByText('Add a seat').click();
  await page.getByLabel('Its name').fill('Legal counsel');
  await button(page, 'Add it').click();
  await see(page.locator('.seats'), 'Legal counsel');

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'ADR' }).click();
  assert.match(readFileSync(await (await download).path(), 'utf8'), /hosted workflow/);

  await page.getByRole('link', { name: 'Rooms' }).click();
  await see(page, 'Chosen');
  await inspect(page, 'list');
}).finally(server.stop);

/** The registry, once the room's process has listed itself there. */
async function registered() {
  for (;;) {
    const file = '.roomyx/rooms/registry.json';
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    if (text && JSON.parse(text).rooms.length > 0) return text;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}
