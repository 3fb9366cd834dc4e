// The host's rooms, jobs and stopped dispatchers, and its pages while it is away.
import assert from 'node:assert/strict';
import { button, inspect, roomyx, see, startHost, visit, web } from './rig.mjs';

let server = await web();
let host;
await visit(server, async (page) => {
  const chat = await page.context().newPage();
  chat.setDefaultTimeout(60_000);
  await chat.goto(`${server.origin}/host/chat/shop`);
  await see(chat, 'This page opens by itself');
  await inspect(chat, 'host-away');
  await page.goto(`${server.origin}/host`);
  await see(page, 'No host is running');
  host = await startHost();
  await chat.getByLabel('Message').waitFor();
  await page.getByRole('link', { name: 'Host', exact: true }).waitFor();
  assert.equal(await page.getByRole('button', { name: 'Start' }).count(), 0);

  roomyx('host', 'send', 'shop', 'PLAN it');
  await see(page.locator('#cron li', { hasText: 'Call the bank' }), /^Once$/);
  await see(page.locator('#cron li', { hasText: 'Sum up the year' }), /^Repeats$/);
  const room = page.locator('#host-rooms li', { hasText: 'Which shelf?' });
  await room.waitFor();
  await see(chat, 'The room has ended.');

  for (const place of [page, chat]) {
    roomyx('host', 'dispatcher', 'stop', 'shop');
    await button(place, 'Start shop').waitFor();
    const word = place === page ? 'overview' : 'chat';
    await chat.getByLabel('Message').fill(`ECHO ${word}`);
    await button(chat, 'Send').click();
    await see(chat, 'The message waits');
    await inspect(place, `stopped-${word}`);
    await button(place, 'Start shop').click();
    await see(chat, `Echo: ${word}`);
    await button(place, 'Start shop').waitFor({ state: 'detached' });
  }

  // The room is in the dispatcher's folder, and so is none of this project's.
  await room.getByRole('link').click();
  await page.getByRole('heading', { name: 'Which shelf?' }).waitFor();
  await page.locator('#answer').waitFor();

  await server.stop();
  server = await web(server.port);
  await page.reload();
  await page.getByRole('heading', { name: 'Which shelf?' }).waitFor();

  await host.stop();
  await see(chat.locator('#offline'), 'No host is running');
  await chat.getByLabel('Message').fill('ECHO back');
  await button(chat, 'Send').click();
  await see(chat.locator('#send'), 'No host is running');
  host = await startHost();
  await chat.waitForFunction(() => !document.body.innerText.includes('No host is running'));
  await button(chat, 'Send').click();
  await see(chat, 'Echo: back');
}).finally(() => Promise.all([host?.stop(), server.stop()]));
