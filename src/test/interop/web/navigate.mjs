// What a browser does by itself still works, although a navigation gets only the shell: history, tabs, downloads, and being shut out.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { button, enter, inspect, roomyx, see, visit, web } from './rig.mjs';

const log = '.roomyx/rooms/logs/notes.jsonl';
const append = (seq) => appendFileSync(log, `${JSON.stringify({ type: 'message', seq, from: 'ann', body: `note ${seq}` })}\n`);
roomyx('room', 'new', log, '--roster', 'ann:Ann,bo:Bo', '--goal', 'Which 咖啡?');
for (let seq = 1; seq <= 80; seq++) append(seq);

let server = await web();
const room = `${server.origin}/rooms/notes`;
await visit({ link: `${server.link}&to=/rooms/notes#m40` }, async (page) => {
  const isScrolledTo = (top) => page.waitForFunction((wanted) => Math.abs(scrollY - wanted) <= 1, top, { polling: 100 });
  assert.equal(page.url(), `${room}#m40`);
  await page.waitForFunction(() => Math.abs(document.querySelector('#m40:target')?.getBoundingClientRect().top) < 50);
  assert.equal(await page.title(), 'Which 咖啡? · roomyx');
  assert.equal(await page.evaluate(() => document.compatMode), 'CSS1Compat');
  await page.goBack();
  assert.equal(page.url(), 'about:blank', 'the link is still in the history');

  await page.goto(room);
  await page.evaluate(() => scrollTo(0, 2000));
  await page.reload();
  await isScrolledTo(2000);
  await page.evaluate(() => location.assign('/new'));
  await page.locator('#question:focus').waitFor();
  await page.locator('summary', { hasText: /^Seats/ }).click();
  const playedBy = page.getByRole('group', { name: 'Seat 1', includeHidden: true }).getByLabel('Played by');
  await playedBy.selectOption('outside');
  await page.goBack();
  await isScrolledTo(2000);
  append(81);
  await page.locator('#m81').waitFor();
  await page.goForward();
  await page.waitForFunction((select) => select.value === 'outside', await playedBy.elementHandle());

  await page.goto(server.origin);
  await page.getByLabel('Search goals and answers').fill('咖啡');
  await button(page, 'Search').click();
  await page.waitForURL(/\?q=/);
  const opening = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Which 咖啡?' }).click({ button: 'middle' });
  const tab = await opening;
  await tab.locator('#m81').waitFor();
  await tab.close();

  const assertDownloads = async (name, action) => {
    const [download] = await Promise.all([page.waitForEvent('download'), action()]);
    assert.equal(download.suggestedFilename(), name);
    assert.match(readFileSync(await download.path(), 'utf8'), /Which 咖啡\?/);
  };
  await assertDownloads('notes.md', () => page.goto(`${room}/export/md`));
  await inspect(page, 'exported');
  await page.goto(`${room}/export/pdf`);
  await see(page, 'This cannot be shown');
  await page.goto(`${room}/events`);
  await see(page, 'This cannot be shown');
  await page.goto(room);
  const exportLink = page.getByRole('link', { name: 'HTML' });
  await assertDownloads('notes.html', () => exportLink.click());
  assert.equal(page.url(), room);

  await server.stop();
  await exportLink.click();
  await see(page.locator('#toast'), 'cannot be reached');
  rmSync('../.roomyx/web.key');
  server = await web(server.port);
  await see(page.locator('#offline'), 'This browser is not let in');
  await exportLink.click();
  await see(page.locator('#toast'), 'This browser is not let in');
  await page.reload();
  await page.getByRole('heading', { name: 'This browser is not let in yet' }).waitFor();
  await enter(page, server.link);
  await see(page, 'Which 咖啡?');
}).finally(() => server.stop());
