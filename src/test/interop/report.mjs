// Opens a report in Chromium: light, dark and narrow. Its content security policy is switched
// off, so that the markup itself is shown to be harmless.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const url = pathToFileURL(process.argv[2]).href;
const executablePath = execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser || command -v google-chrome']).toString().trim();
const browser = await chromium.launch({ executablePath });
const backgrounds = [];
try {
  for (const [colorScheme, width] of [['light', 1000], ['dark', 1000], ['light', 340]]) {
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 800 }, bypassCSP: true });
    const events = [];
    page.on('request', (request) => request.url() === url || events.push(request.url()));
    page.on('dialog', (dialog) => events.push(dialog.message()) && dialog.dismiss());
    await page.goto(url, { waitUntil: 'networkidle' });

    assert.deepEqual(events, []);
    assert.equal(await page.locator('script, img, iframe, object, link, [onerror]').count(), 0);
    for (const href of await page.locator('a').evaluateAll((links) => links.map((link) => link.getAttribute('href')))) {
      assert.ok(href.startsWith('#') ? await page.locator(href).count() === 1 : /^https?:/.test(href), href);
    }
    assert.ok((await page.innerText('#transcript')).includes('<script>alert(1)</script>'));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), 'no sideways scrolling');

    const end = async (selector) => page.locator(selector).evaluate((shape) => shape.getBoundingClientRect().right);
    assert.ok(await end('.agreed .fill') > await end('.agreed line.pass'));
    assert.ok(await end('.borderline .fill') < await end('.borderline line.pass'));
    await page.click('#m11 .reply');
    assert.equal(await page.locator(':target').getAttribute('id'), 'm10');
    backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
} finally {
  await browser.close();
}
assert.notEqual(backgrounds[0], backgrounds[1]);
console.log(`checked ${backgrounds.length} views`);
