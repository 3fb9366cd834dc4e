// The form for a new room: it keeps every field, shows every refusal, says what a start will take, and runs what is selected.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { button, inspect, roomyx, runCases, see, snapshot, visit, web } from './rig.mjs';

const git = (...words) => execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...words]);
git('init', '--quiet', '--initial-branch=main');
writeFileSync('.gitignore', '.roomyx\n');
for (const name of ['first.txt', 'large.txt']) {
  writeFileSync(name, 'A fact of the case. '.repeat(name === 'large.txt' ? 25_000 : 1));
  git('add', '.');
  git('commit', '--quiet', '--message', name);
}
mkdirSync('src');
writeFileSync('src/Pay.java', 'class Pay {\n    int average(int total, int count) {\n        return total / count;\n    }\n}\n');

const server = await web();
await visit(server, async (page) => {
  const question = page.getByRole('textbox', { name: 'Question' });
  const uploads = page.getByLabel('Upload text files');
  const estimate = page.getByRole('region', { name: 'Before you start' });
  const toggle = (name) => page.locator('summary', { hasText: new RegExp(`^${name}`) }).click();
  const seat = (number) => page.getByRole('group', { name: `Seat ${number}` });
  const file = (name, bytes, filler = 'a') => ({ name, mimeType: 'text/plain', buffer: Buffer.alloc(bytes, filler) });

  async function openEmpty(path) {
    await page.goto(server.origin);
    await page.evaluate(() => sessionStorage.clear());
    await page.goto(server.origin + path);
    if (path === '/new') await question.fill('Which queue?');
  }

  /** Fills a section in, closes it and sends the form, which must then show the refusal on the screen. */
  const refusal = (section, fill, words) => async () => {
    await openEmpty('/new');
    await toggle(section);
    await fill();
    await toggle(section);
    await button(page, 'Ask the room').click();
    const alert = page.getByRole('alert').filter({ hasText: words });
    await alert.waitFor();
    const { y } = await alert.boundingBox();
    assert.ok(y >= 0 && y < page.viewportSize().height, 'the refusal is off the screen');
    assert.doesNotMatch(await page.innerText('main'), /--|stdin/);
    assert.equal(await page.locator('[aria-invalid]:focus').count(), 1);
    assert.equal(await question.inputValue(), 'Which queue?');
    await snapshot(page, `refused-${section}`);
  };

  await page.setViewportSize({ width: 360, height: 740 });
  await runCases(page, {
    'too large an upload': refusal('Context', () => uploads.setInputFiles(file('big.txt', 5 << 20)), /Upload text files: .*1 MiB.*big.txt/),
    'uploads that are too large together': refusal('Context', () => uploads.setInputFiles([file('a.txt', 700_000), file('b.txt', 700_000)]), /Upload text files: .*1 MiB/),
    'an upload that is too large beside a named file': refusal('Context', async () => {
      await page.getByLabel('Files or folders').fill('large.txt');
      await uploads.setInputFiles(file('a.txt', 700_000));
    }, /Upload text files: .*1 MiB/),
    'an upload that only the server stops': refusal('Context', () => page.evaluate(() => document.addEventListener('htmx:configRequest', ({ detail }) => {
      detail.formData.append('uploads', new File([new Uint8Array(2_500_000)], 'grown.txt'));
    })), /Upload text files: .*1 MiB/),
    'an empty upload': refusal('Context', () => uploads.setInputFiles(file('blank.txt', 0)), 'Upload text files: blank.txt is empty'),
    'a bound that the browser refuses': refusal('Bounds', () => page.getByLabel('Most rounds').fill('0'), 'Most rounds: '),
    'a bound that the run refuses': refusal('Bounds', () => page.getByLabel('Most tokens').fill('5'), /which need \d+ in “Most tokens”/),
    'a seat without a name': refusal('Seats', () => seat(4).getByLabel('Played by').selectOption('outside'), 'Seat 4: Give it a name'),

    'every field through a reload': async () => {
      await openEmpty('/new');
      for (const section of ['Options', 'Context', 'Seats', 'Bounds']) await toggle(section);
      await page.getByLabel('The only candidates').fill('Postgres\nRedis');
      await uploads.setInputFiles(file('load.txt', 10));
      await seat(3).getByLabel('Name').fill('');
      await seat(4).getByLabel('Name').fill('Legal');
      await seat(4).getByLabel('Played by').selectOption('outside');
      await page.getByLabel('Quick').check();
      await page.getByLabel('Most dollars').fill('0.5');
      const values = () => page.locator('form.new').evaluate((form) => [...new FormData(form)].filter(([name]) => !['request', 'uploads'].includes(name)));
      const typed = await values();
      await page.reload();
      assert.deepEqual(await values(), typed);
      await page.locator('[name=maxCost]:focus').waitFor();
      await page.getByRole('link', { name: 'Review' }).click();
      await page.getByRole('link', { name: 'Question' }).click();
      await see(page, 'Choose load.txt again');
      assert.deepEqual(await values(), typed);
      await inspect(page, 'restored');
      await uploads.setInputFiles(file('load.txt', 10));
      await page.getByText('Choose load.txt again').waitFor({ state: 'detached' });
    },
    'the estimate, and the question before a large run': async () => {
      await openEmpty('/new');
      await toggle('Context');
      await page.getByLabel('Files or folders').fill('large.txt');
      await see(estimate, /^Expected: .*/m.exec(roomyx('ask', 'Which queue?', '--context', 'large.txt', '--dry-run'))[0]);
      await see(estimate, 'builder: openai:scripted');
      await button(page, 'Ask the room').click();
      await see(page, 'over a million tokens. Go ahead?');
      await inspect(page, 'large');
      await question.fill('Which other queue?');
      await button(page, 'Go ahead').waitFor({ state: 'hidden' });
      await button(page, 'Ask the room').click();
      await button(page, 'Go ahead').click();
      await page.getByRole('heading', { name: 'Which other queue?' }).waitFor();
    },
    'a range is typed, and then the branch is selected': async () => {
      await openEmpty('/new/review');
      await page.getByLabel('The range', { exact: true }).fill('HEAD~1..HEAD');
      await page.getByLabel('This branch').check();
      await button(page, 'Start the review').click();
      await page.waitForURL(/rooms/);
      assert.equal(await page.locator('h1').innerText(), 'Review the changes against main');
      await page.locator('.finding summary', { hasText: 'Dismiss' }).click();
      await page.getByLabel('Why it is no fault').fill('The caller checks it.');
      await page.locator('.state.ended').waitFor();
      await page.reload();
      assert.equal(await page.locator('.finding textarea:focus').inputValue(), 'The caller checks it.');
    },
    'the estimate of a review follows what is selected': async () => {
      await openEmpty('/new/review');
      await page.getByLabel('The range', { exact: true }).fill('nowhere');
      await see(estimate, 'Give “The range” a commit');
      await page.getByLabel('What is staged').check();
      await see(estimate, 'There is nothing to review');
      await page.getByLabel('Whole files').check();
      await page.getByLabel('Only these files').fill('first.txt');
      await see(estimate, 'It reviews first.txt');
      await see(page, 'This range is not reviewed');
      await inspect(page, 'review-estimate');
    },
  });
}).finally(server.stop);
