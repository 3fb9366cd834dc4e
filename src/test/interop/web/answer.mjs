// An answered room: what comes first, what is on request, and one true state after each change of the owner's.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { button, inspect, roomyx, see, visit, web } from './rig.mjs';

const LOGS = '.roomyx/rooms/logs';
const log = `${LOGS}/queue.jsonl`;
const printed = roomyx('ask', 'Which job queue should billing use?\n\n- We are four.\n- We run Postgres.', '--log', log);

const server = await web();
const room = `${server.origin}/rooms/queue`;
await visit(server, async (page) => {
  const isOpen = (id) => page.locator(id).evaluate((part) => part.open);
  const steer = async (title, fields, action) => {
    const form = page.locator('#steer details', { hasText: title });
    if (!(await form.evaluate((part) => part.open))) await form.locator('summary').click();
    for (const [label, value] of Object.entries(fields)) await form.getByLabel(label).fill(value);
    await button(form, action).click();
  };
  const exportAdr = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'ADR' }).click()]);
    return readFileSync(await download.path(), 'utf8');
  };

  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(room);
  const text = await page.locator('#answer-text').boundingBox();
  assert.ok(text.y + text.height < 640, 'the answer needs scrolling');
  const lines = printed.split('\n---\n')[1].trim().split('\n').map((line) => line.slice(2));
  assert.deepEqual(await page.locator('#answer-notes li').allInnerTexts(), lines);
  assert.deepEqual([await isOpen('#debate'), await isOpen('#record')], [false, false]);
  await inspect(page, 'answer');
  await page.locator('#answer .kicker a').click();
  await page.locator('.message:target').waitFor();
  const adr = await exportAdr();
  assert.match(adr, /use\?\n\n- We are four\.\n- We run Postgres\./);
  assert.doesNotMatch(adr, /the status|#\d/);

  const before = readFileSync(log, 'utf8');
  await steer('Move the bar', { 'Pass at': '850' }, 'Move it');
  await see(page.locator('#move-bar'), 'The pass mark 850 is off the scale of 0 to 100');
  await steer('Move the bar', { 'Pass at': '8' }, 'Move it');
  await see(page.locator('#move-bar'), 'must be from 0 to the pass mark, 8.');
  await steer('Move the bar', { 'Pass at': '', 'Fail below': '90' }, 'Move it');
  await see(page.locator('#move-bar'), 'The fail mark 90 must be from 0 to the pass mark');
  assert.equal(readFileSync(log, 'utf8'), before);

  await steer('Move the bar', { 'Pass at': '99', 'Fail below': '' }, 'Move it');
  await see(page.locator('#answer-notes'), 'the pass mark is 99');
  await page.locator('#steered').waitFor();
  assert.doesNotMatch(await page.innerText('.side'), /has agreed/);
  await steer('Move the bar', { 'Pass at': '80' }, 'Move it');
  await page.locator('#steered').waitFor({ state: 'detached' });
  await steer('Add a seat', { 'Its name': 'Counsel' }, 'Add it');
  await see(page.locator('#answer-notes'), '3 of 4 seats backed it');
  await page.locator('#steered').waitFor();

  await steer('Add a constraint', { 'What every candidate': 'It must run on one machine.' }, 'Constrain');
  await see(page.locator('#no-answer'), 'scores and votes are void');
  await page.goto(room);
  assert.doesNotMatch(await page.locator('.side, #decision').allInnerTexts().then(String), /has agreed|No candidate stands/);
  assert.equal(await page.locator('.card .score.void').count(), 4);
  assert.equal(await page.locator('.card .score:not(.void), #chart').count(), 0);
  await see(page.locator('#messages'), '(void)');
  await inspect(page, 'void');
  assert.match(await exportAdr(), /status: proposed.*It must run on one machine.*are void/s);
  assert.match(roomyx('rooms', 'history'), /Scores void/);
  await page.goto(server.origin);
  await see(page, 'Scores void');

  await page.goto(room);
  await page.locator('#debate > summary').click();
  writeFileSync('hold', '');
  await button(page.locator('#steered'), 'Continue').click();
  await page.locator('.card').first().waitFor();
  rmSync('hold');
  await see(page.locator('#answer-notes'), 'All 4 seats backed it');
  await see(page.locator('.side'), 'The room has agreed.');
  assert.equal(await isOpen('#debate'), true, 'the end of the run has closed the debate');
  await page.reload();
  await page.locator('.card').first().waitFor();

  writeFileSync('hold', '');
  await steer('Fork into a new room', { 'The new question': 'And for the nightly reports?' }, 'Ask it');
  await page.getByRole('heading', { name: 'And for the nightly reports?' }).waitFor();
  await see(page.locator('#pitching'), 'thinking');
  await see(page.locator('.seats'), 'Counsel');
  // The button is pressed before the page's scripts have arrived.
  let sendScript;
  const pressed = new Promise((resolve) => (sendScript = resolve));
  await page.route('**/htmx.min.js', (route) => pressed.then(() => route.continue()));
  await page.getByRole('link', { name: 'Delete this room' }).click();
  await see(page, 'The room is running');
  await button(page, 'Stop').click();
  sendScript();
  await button(page, 'Delete it').waitFor();
  await see(page.locator('#files'), /nightly.*jsonl\.seats$/);
  await inspect(page, 'delete');
  await button(page, 'Delete it').click();
  await page.waitForURL(`${server.origin}/`);
  assert.equal(await page.locator('.rooms li').count(), 1);
  assert.deepEqual(readdirSync(LOGS).filter((name) => name.includes('nightly')), []);
}).finally(() => {
  rmSync('hold', { force: true });
  return server.stop();
});
