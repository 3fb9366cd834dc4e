// Nothing that is typed into a room's page is lost, and nothing that was sent comes back.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { button, enter, inspect, killRoom, openRoom, runCases, see, snapshot, visit, web, writtenRoom } from './rig.mjs';

const [room, other] = [writtenRoom('first'), writtenRoom('second')];
for (const each of [room, other]) {
  each.score(each.pitch('ann', 'Postgres'), ['bo', 'cy'], 90);
  each.score(each.pitch('bo', 'Redis'), ['ann', 'cy'], 70);
}

const server = await web();
await visit(server, async (page) => {
  const veto = page.locator('#candidate-1').getByLabel('Why it is ruled out');
  const steer = page.locator('#say-body');
  const unsent = page.getByRole('complementary', { name: 'Not sent' });

  /** Types a text, and leaves the caret before its last word. */
  async function type(field, text) {
    await field.fill(text);
    await field.evaluate((box, caret) => box.setSelectionRange(caret, caret), text.lastIndexOf(' '));
  }
  async function assertTyping(field, text) {
    const found = await field.evaluate((box) => [box.value, box === document.activeElement && box.checkVisibility(), box.selectionStart]);
    assert.deepEqual(found, [text, true, text.lastIndexOf(' ')]);
  }
  async function typeVeto(text) {
    if (!(await veto.isVisible())) await page.locator('#candidate-1 summary').click();
    await type(veto, text);
  }

  await runCases(page, {
    'a veto while the cards are reordered, and through a reload': async () => {
      await openRoom(page, server.origin + room.path);
      await typeVeto('We are leaving');
      for (const [score, place] of [[55, 'last'], [95, 'first']]) {
        room.score(1, ['bo', 'cy'], score);
        await page.locator(`.cards > #candidate-1:${place}-child`).waitFor();
        await assertTyping(veto, 'We are leaving');
      }
      await page.reload();
      await assertTyping(veto, 'We are leaving');
    },
    'drafts stay with their room': async () => {
      await page.getByText('Add a constraint').click();
      await page.getByLabel('What every candidate must meet').fill('No new servers');
      await page.locator('#say-to').selectOption('bo');
      await openRoom(page, server.origin + other.path);
      assert.deepEqual(await page.locator('textarea').evaluateAll((all) => all.filter(({ value }) => value).length), 0);
      await openRoom(page, server.origin + room.path);
      assert.equal(await page.getByLabel('What every candidate must meet').inputValue(), 'No new servers');
      assert.equal(await page.locator('#say-to').inputValue(), 'bo');
    },
    'a veto whose card is ruled out from elsewhere': async () => {
      await page.setViewportSize({ width: 360, height: 740 });
      await typeVeto('It is too slow');
      room.veto(1);
      await assertTyping(unsent.getByLabel('Veto Postgres'), 'It is too slow');
      await page.keyboard.type(' very');
      await snapshot(page, 'unsent-phone');
      await page.reload();
      assert.equal(await unsent.getByRole('textbox').inputValue(), 'It is too very slow');
      await inspect(page, 'unsent');
      await button(unsent, 'Discard').click();
      await page.reload();
      assert.equal(await unsent.count(), 0);
    },
    'a send with an expired token, and words typed while the next is under way': async () => {
      await openRoom(page, server.origin + other.path);
      await type(steer, 'First thought.');
      await page.evaluate(() => localStorage.setItem('roomyx-token', '1.00'));
      await steer.press('Control+Enter');
      await see(page.locator('#say'), 'not let in');
      await assertTyping(steer, 'First thought.');
      await page.reload();
      await enter(page, `${server.link}&to=${other.path}`);
      await page.route('**/commands', async (route) => {
        await steer.press('End');
        await page.keyboard.type(' Second thought.');
        await route.continue();
      });
      await steer.press('Control+Enter');
      await see(page.locator('#pending'), 'First thought.');
      await page.locator('#say:not([aria-busy])').waitFor();
      assert.equal(await steer.inputValue(), 'Second thought.');
      await page.reload();
      assert.equal(await steer.inputValue(), 'Second thought.');
    },
    'the steer box of a room that is deleted': async () => {
      await type(steer, 'One more thing');
      rmSync(other.log);
      await assertTyping(unsent.getByRole('textbox'), 'One more thing');
    },
    'the pitch of an outside seat whose run dies': async () => {
      await page.goto(`${server.origin}/new`);
      await page.getByRole('textbox', { name: 'Question' }).fill('Which cache?');
      await page.locator('summary', { hasText: /^Seats/ }).click();
      await page.getByRole('group', { name: 'Seat 1' }).getByLabel('Played by').selectOption('outside');
      await button(page, 'Ask the room').click();
      const pitch = page.locator('[id^=turn-]').getByLabel('Your words');
      await type(pitch, 'Keep it in memory');
      await page.waitForLoadState();
      await page.reload();
      await assertTyping(pitch, 'Keep it in memory');
      await killRoom();
      await assertTyping(unsent.getByLabel('Your turn as'), 'Keep it in memory');
      await button(page.locator('#interrupted'), 'Continue').click();
      await unsent.waitFor({ state: 'hidden' });
      assert.equal(await pitch.inputValue(), 'Keep it in memory');
      await button(page, 'Stop').click();
      await pitch.waitFor({ state: 'hidden' });
      await page.goBack();
      assert.equal(await page.getByRole('textbox', { name: 'Question' }).inputValue(), '', 'what was sent has come back');
    },
  });
}).finally(server.stop);
