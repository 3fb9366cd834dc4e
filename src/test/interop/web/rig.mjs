// What the browser scenarios share: a running `roomyx web`, a page in Chromium, and the checks that every page must pass.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';

const launcher = process.argv[2];
const axe = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const roomyx = (...words) => execFileSync(launcher, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

/** Starts a command that keeps running, and waits for it to print an address. */
export async function serve(pattern, ...words) {
  const child = spawn(launcher, words, { stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  let output = '';
  const link = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text;
        const found = pattern.exec(output);
        if (found) resolve(found[1]);
      });
    }
    exited.then(() => reject(new Error(output)));
  });
  const stop = async () => {
    child.kill('SIGINT');
    return (await exited)[0];
  };
  return { link, origin: new URL(link).origin, port: new URL(link).port, pid: child.pid, stop, output: () => output };
}

export const LINK = /roomyx web is at (\S+)\n/;
export const web = (port = '0') => serve(LINK, 'web', '--no-open', '--port', port);

export function launchChromium() {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser || command -v google-chrome']).toString().trim();
  return chromium.launch({ executablePath });
}

/** Follows a link, and waits until its secret has left the address bar. */
export async function enter(page, link) {
  await page.goto(link, { waitUntil: 'commit' });
  await page.waitForURL((url) => url.pathname !== '/enter');
}

const textOf = async (page) => (await page.innerText('body')).replace(/\s+/g, ' ').slice(0, 1500);

/** Runs a scenario on a page that has followed the link. It fails if a script fails, a dialog opens, or anything is loaded from elsewhere. */
export async function visit(server, scenario) {
  const browser = await launchChromium();
  const page = await (await browser.newContext({ viewport: { width: 1600, height: 1000 } })).newPage();
  const troubles = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (line) => /Content Security Policy|htmx:(?!sendError|timeout|afterRequest|responseError|sendAbort)/.test(line.text()) && troubles.push(line.text()));
  page.on('request', (request) => request.url().startsWith('http://127.0.0.1:') || troubles.push(request.url()));
  page.on('dialog', (dialog) => (dialog.type() === 'confirm' ? dialog.accept() : troubles.push(dialog.message()) && dialog.dismiss()));
  try {
    await enter(page, server.link);
    await scenario(page);
    assert.deepEqual(troubles, []);
  } catch (failure) {
    console.error(failure.message.slice(0, 700), page.url(), troubles, await textOf(page));
    throw failure;
  } finally {
    await browser.close();
  }
}

/** Checks the page with axe-core and for sideways scrolling, wide and light, and narrow and dark. With SCREENSHOTS set, it saves both there. */
export async function inspect(page, name) {
  for (const [colorScheme, width] of [['dark', 360], ['light', 1600]]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 1000 });
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}.png`, fullPage: true });
    await page.evaluate(axe);
    const violations = await page.evaluate(async () => (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`));
    assert.deepEqual(violations, [], `${name} at ${width}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} scrolls sideways at ${width}`);
  }
}

export const button = (scope, name) => scope.getByRole('button', { name }).first();
export const see = (scope, text) => scope.getByText(text).first().waitFor();
export const startHost = () => serve(/ready at (\S+)\n/, 'host', 'serve');

/** Clicks a button of a request for approval as a person does: with the request in view and pointed at, once the button works. */
export async function answer(card, name) {
  await card.locator('h2').hover();
  await card.locator('pre').evaluate((detail) => detail.scrollTo(0, detail.scrollHeight));
  await card.locator('.hint').hover();
  await card.getByRole('button', { name, disabled: false }).click();
}

/** Runs named cases one after the other, and then fails with all that have failed. */
export async function runCases(page, cases) {
  const failures = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE_MILLIS ?? 30_000));
  for (const [name, run] of Object.entries(cases)) {
    await run().catch(async (failure) => failures.push(`${name}: ${failure.message.slice(0, 400)}\n${await textOf(page)}`));
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  }
  failures.forEach((failure) => console.error(failure));
  assert.equal(failures.length, 0, `${failures.length} of ${Object.keys(cases).length} cases have failed`);
}

/** Creates a room of Ann, Bo and Cy that no run holds, and returns the means to write its log. */
export function writtenRoom(name) {
  const log = `.roomyx/rooms/logs/${name}.jsonl`;
  roomyx('room', 'new', log, '--roster', 'ann:Ann,bo:Bo,cy:Cy', '--goal', 'Which queue?');
  let seq = 0;
  const append = (...messages) => {
    appendFileSync(log, messages.map((message) => `${JSON.stringify({ type: 'message', seq: ++seq, ...message })}\n`).join(''));
    return seq;
  };
  return {
    log,
    path: `/rooms/${name}`,
    pitch: (from, title) => append({ from, kind: 'pitch', body: `**${title}**\n\n${`${title} keeps every job. `.repeat(6)}` }),
    score: (pitch, voters, score) => append(...voters.map((from) => ({ from, kind: 'vote', in_reply_to: pitch, score, body: 'Judged.' }))),
    veto: (pitch) => append({ from: 'owner', kind: 'status', in_reply_to: pitch, body: 'No.', command: { id: 'cmd-5a3c19e0', kind: 'veto' } }),
    notes: (count) => append(...Array.from({ length: count }, (_, index) => ({ from: 'ann', body: `note ${index}` }))),
  };
}

/** Kills the process of the room that runs, once it has listed itself in the registry. */
export async function killRoom() {
  const file = '.roomyx/rooms/registry.json';
  const listed = () => existsSync(file) && JSON.parse(readFileSync(file, 'utf8')).rooms[0];
  while (!listed()) await new Promise((resolve) => setTimeout(resolve, 100));
  process.kill(listed().pid, 'SIGKILL');
}

/** Opens a room's page with its debate and its record unfolded. */
export async function openRoom(page, address) {
  await page.goto(address);
  for (const id of ['debate', 'record']) {
    const summary = page.locator(`#${id}:not([open]) > summary`);
    if (await summary.count()) await summary.dispatchEvent('click');
  }
}

/** Saves what is on the screen, if SCREENSHOTS is set. */
export const snapshot = async (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
