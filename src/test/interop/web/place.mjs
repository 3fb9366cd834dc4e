// What is being read stays put, and stays selected. The pages turn the browser's own scroll anchoring off, as it is in Safari.
import assert from 'node:assert/strict';
import { button, openRoom, runCases, snapshot, visit, web, writtenRoom } from './rig.mjs';

const server = await web();
await visit(server, async (page) => {
  const center = (target) => target.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  const select = (target) => target.evaluate((element) => getSelection().setBaseAndExtent(element.firstChild, 2, element.firstChild, 14));
  const selected = () => page.evaluate(() => getSelection().toString());

  async function assertStays(target, change) {
    const before = await target.boundingBox();
    await change();
    assert.ok(await target.isVisible(), 'it is hidden');
    const after = await target.boundingBox();
    assert.ok(Math.abs(after.y - before.y) <= 2 && Math.abs(after.x - before.x) <= 2, `it has moved by ${after.x - before.x}, ${after.y - before.y}`);
  }

  /** Has the room's next refresh bring a page that `edit` has changed, and waits for it. */
  async function refreshWith(room, edit) {
    await page.route('**/decision', async (route) => route.fulfill({ contentType: 'text/html', body: edit(await (await route.fetch()).text()).replace('id="goal"', 'id="goal" data-edited') }));
    room.notes(1);
    await page.locator('[data-edited]').waitFor();
  }

  const casesAt = (width, height) => {
    const room = writtenRoom(`at-${width}`);
    const card = page.locator('#candidate-1 .excerpt');
    return {
      [`a pitch while the chart and more cards arrive, at ${width}`]: async () => {
        await page.setViewportSize({ width, height });
        room.pitch('ann', 'Postgres');
        await openRoom(page, server.origin + room.path);
        const pitch = page.locator('#m1 .prose');
        await center(pitch);
        await assertStays(pitch, async () => {
          room.pitch('bo', 'Redis');
          room.pitch('cy', 'Kafka');
          room.score(1, ['bo', 'cy'], 90);
          room.score(2, ['ann', 'cy'], 70);
          await page.locator(`#m${room.score(3, ['ann', 'bo'], 60)}`).waitFor();
          await page.locator('#chart .series').nth(2).waitFor();
        });
        await snapshot(page, `held-${width}`);
        if (width > 360) return;
        await button(page, '↑').click();
        assert.ok((await page.locator('#answer').boundingBox()).y >= 0);
      },
      [`a selected card while it falls to the last place, at ${width}`]: async () => {
        await center(card);
        await select(card);
        const text = await selected();
        await assertStays(card, async () => {
          room.score(1, ['bo', 'cy'], 55);
          await page.locator('.cards > #candidate-1:last-child').waitFor();
        });
        assert.equal(await selected(), text);
        await page.evaluate(() => getSelection().removeAllRanges());
      },
      [`a card while the cards are folded away and all below them goes, at ${width}`]: async () => {
        await center(card);
        await assertStays(card, () => refreshWith(room, (html) => html
          .replace(/<section id="candidates"[^]*?<\/section>/, '<details><summary>Folded</summary>$&</details>')
          .replace(/<section id="chart"[^]*?<\/section>/, '')));
      },
      [`a selected paragraph of the answer while others come before it, at ${width}`]: async () => {
        await openRoom(page, server.origin + room.path);
        const paragraph = page.locator('#answer p', { hasText: 'keeps every job' });
        await center(paragraph);
        await select(paragraph);
        const text = await selected();
        await assertStays(paragraph, () => refreshWith(room, (html) => html.replace(/<p>[^<]*keeps every job/, `${'<p>Something new.</p>'.repeat(5)}$&`)));
        assert.equal(await selected(), text);
      },
    };
  };
  await runCases(page, {
    ...casesAt(1600, 1000),
    ...casesAt(360, 740),
    'news that comes while the first refresh is under way': async () => {
      const room = writtenRoom('busy');
      await page.route('**/decision', async (route) => {
        const response = await route.fetch();
        await page.locator(`#m${room.pitch('ann', 'Late idea')}`).waitFor({ state: 'attached' });
        await route.fulfill({ response });
      }, { times: 1 });
      await page.goto(server.origin + room.path);
      await page.locator('.card', { hasText: 'Late idea' }).waitFor({ state: 'attached' });
    },
  });
}).finally(server.stop);
