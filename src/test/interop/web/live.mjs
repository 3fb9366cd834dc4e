// A room that someone else writes: nothing moves, nothing is lost or doubled, and what agents write stays text.
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { button, inspect, roomyx, see, visit, web } from './rig.mjs';

const log = '.roomyx/rooms/logs/long.jsonl';
const HOSTILE = '<img src=x onerror=alert(1)> <b hx-get="/demo" hx-trigger="load">b</b> [x](javascript:alert(1))';
let seq = 0;
const append = (message) => appendFileSync(log, `${JSON.stringify({ type: 'message', seq: ++seq, from: 'ann', ...message })}\n`);
const notes = (count) => Array.from({ length: count }, () => append({ body: `note ${seq + 1}` }));

roomyx('room', 'new', log, '--roster', 'ann:Ann,bo:<i>Bo</i>,cy:Cy', '--goal', `${HOSTILE} ${'A long question. '.repeat(20)}`);
notes(150);
append({ kind: 'pitch', body: `${HOSTILE}\n\n${'x'.repeat(400)}\n\n|${'wide|'.repeat(40)}\n|${'-|'.repeat(40)}\n\n\`\`\`\n${'code '.repeat(90)}\n\`\`\`` });

let server = await web();
await visit(server, async (page) => {
  const shown = () => page.locator('#messages > .message').evaluateAll((all) => all.map((message) => Number(message.id.slice(1))));
  const topOf = (selector) => page.locator(selector).evaluate((element) => Math.round(element.getBoundingClientRect().top));
  await page.goto(`${server.origin}/rooms/long`);
  await see(page.locator('#messages'), '<img src=x onerror=alert(1)>');
  assert.equal(await page.locator('main img, main [onerror], main b[hx-get], a[href^=javascript], .byline i').count(), 0);
  await inspect(page, 'long');

  await page.getByLabel('Speak to the room').fill('half a thought');
  await page.locator('#m100').evaluate((message) => message.scrollIntoView());
  const before = await topOf('#m100');
  append({ from: 'cy', kind: 'pitch', body: 'Another idea' });
  for (const from of ['ann', 'bo']) append({ from, kind: 'vote', in_reply_to: 152, score: 90, body: 'good' });
  await page.locator('#answer').waitFor();
  await see(page, '3 new');
  assert.ok(Math.abs((await topOf('#m100')) - before) <= 1, 'what is being read has moved');

  await server.stop();
  await see(page, 'The connection to roomyx is lost');
  await button(page, 'Send').click();
  await see(page, 'Your text is kept');
  notes(250);
  server = await web(server.port);
  await page.locator(`#m${seq}`).waitFor();
  await page.getByText('The connection to roomyx is lost').waitFor({ state: 'detached' });
  await button(page, 'Show earlier messages').click();
  await page.locator('#m1').waitFor();
  assert.deepEqual(await shown(), Array.from({ length: seq }, (_, index) => index + 1));
  await button(page, 'Send').click();
  await see(page.locator('#pending'), 'say: half a thought');

  await page.goto(`${server.origin}/rooms/long?at=20#m20`);
  await page.locator('#m20:target').waitFor();
  await button(page, 'Show later messages').click();
  await page.locator('#m200').waitFor();
  await page.getByLabel('Search the messages').fill('NOTE 33');
  await button(page, 'Filter').click();
  await page.waitForURL(/q=NOTE/);
  append({ body: 'note 33 again' });
  append({ body: 'something else' });
  await page.locator(`#m${seq - 1}`).waitFor();
  assert.equal((await shown()).length, 12);

  await page.goto(`${server.origin}/rooms/nowhere`);
  await inspect(page, 'not-found');
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${server.origin}/rooms/long`);
  await see(page, 'not let in');
  await inspect(page, 'locked');
}).finally(() => server.stop());
