// Another server on 127.0.0.1, which the browser visits. It replays all that it is sent, and its page tries to use ours.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { roomyx, see, visit, web } from './rig.mjs';

const GOAL = 'The confidential question';
const log = '.roomyx/rooms/logs/private.jsonl';
const COMMANDS = '/rooms/private/commands';
const COMMAND = 'kind=constraint&body=planted';
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };
const PAGES = ['/', '/rooms/private', '/rooms/private/decision', '/rooms/private/events', '/rooms/private/export/md', '/new', '/host', '/enter'];

const received = [];
const neighbour = createServer(({ headers }, response) => {
  received.push(headers);
  response.setHeader('Content-Type', 'text/html').end('<!doctype html><title>Neighbour</title><p>Next door');
});
await once(neighbour.listen(0, '127.0.0.1'), 'listening');
const nextDoor = `http://127.0.0.1:${neighbour.address().port}`;

roomyx('room', 'new', log, '--roster', 'ann:Ann,bo:Bo', '--goal', GOAL);
roomyx('room', 'append', log, '--from', 'ann', '--body', `See [the preview](${nextDoor}/preview).`);
const server = await web();

/** Sends recorded headers from outside the browser, as if they came from our own page. */
async function replay(recorded, path, headers, body) {
  const forged = { ...recorded, host: new URL(server.origin).host, origin: server.origin, 'sec-fetch-site': 'same-origin', ...headers };
  const [response] = await once(request(server.origin + path, { method: body ? 'POST' : 'GET', headers: forged }).end(body), 'response');
  assert.notEqual(response.headers['content-type'], 'text/event-stream');
  return { status: response.statusCode, cookies: response.headers['set-cookie'], body: await text(response) };
}

await visit(server, async (page) => {
  await page.getByRole('link', { name: GOAL }).click();
  await page.locator('#messages').getByRole('link', { name: 'the preview' }).evaluate((link) => location.assign(link.href));
  await see(page, 'Next door');
  for (const path of PAGES) await page.goto(nextDoor + path);

  assert.ok(received.length > PAGES.length);
  const shell = (await replay({}, '/', { accept: 'text/html' })).body;
  for (const recorded of received) {
    for (const path of PAGES) {
      for (const accept of ['text/html', '*/*']) {
        const { status, cookies, body } = await replay(recorded, path, { accept });
        assert.ok(status === 401 || body === shell || body === '', `${path} gave ${status}: ${body.slice(0, 200)}`);
        assert.ok(!body.includes(GOAL) && !cookies, path);
      }
    }
    assert.equal((await replay(recorded, COMMANDS, FORM, COMMAND)).status, 401);
  }
  assert.deepEqual(received.filter(({ cookie, authorization, referer }) => cookie || authorization || referer?.startsWith(server.origin)), []);

  // In a tab of its own, since the browser complains of what it blocks.
  const theirs = await page.context().newPage();
  await theirs.goto(nextDoor);
  const room = `${server.origin}/rooms/private`;
  assert.equal(await theirs.evaluate(() => localStorage.length), 0);
  for (const headers of [{}, { Authorization: 'Bearer guess' }]) {
    await assert.rejects(theirs.evaluate(([url, sent]) => fetch(url, { credentials: 'include', headers: sent }), [room, headers]), /Failed to fetch/);
  }
  await theirs.evaluate(([url, headers, body]) => fetch(url, { method: 'POST', mode: 'no-cors', credentials: 'include', headers, body }), [server.origin + COMMANDS, FORM, COMMAND]);

  const blocked = theirs.waitForEvent('console', (line) => line.text().includes('frame-ancestors'));
  await theirs.evaluate((src) => document.body.append(Object.assign(document.createElement('iframe'), { src })), room);
  await blocked;

  // A window that it opens is ours alone, and a wrong secret does not shut it out.
  const opening = page.context().waitForEvent('page');
  await theirs.evaluate((url) => void (window.opened = open(url)), `${server.origin}/enter?key=guess&to=/rooms/private`);
  await (await opening).getByRole('heading', { name: GOAL }).waitFor();
  await theirs.waitForFunction(() => window.opened.closed);

  // An address whose path names another server does not lead the token there.
  await theirs.goto(server.origin + nextDoor.replace('http:', ''));
  assert.ok(received.every((headers) => !headers.authorization && !headers['access-control-request-headers']));
  assert.doesNotMatch(roomyx('room', 'commands', log), /planted/);
}).finally(() => Promise.all([server.stop(), neighbour.close()]));
