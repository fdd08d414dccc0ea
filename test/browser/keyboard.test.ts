import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LAPTOP, needsChromium } from '../support/browser.ts';
import { button, chatLine, clickWorld, nextFrame, roundTrip, say, within } from '../support/game-page.ts';
import { hear } from '../support/socket-player.ts';
import { openTrade, type Village, withVillage } from '../support/village.ts';

needsChromium(test)(
  'the game works by keyboard, and the chat shows who said what',
  withVillage(LAPTOP, async (village) => {
    await tellPlayersOnOneSpotApart(village);
    await chatAfterAClick(village);
    await composeKorean(village);
    await seeThroughAForgedAnnouncement(village);
    await followNewLines(village);
    await runWithArrows(village);
  }),
);

async function tellPlayersOnOneSpotApart({ page }: Village) {
  const target = within(page, 'region', 'Target').locator('header b');
  const [clicked, cycled] = [[], []];
  for (const x of [150, -150]) {
    await nextFrame(page);
    await clickWorld(page, { x, z: -120 });
    clicked.push(await target.innerText());
  }
  for (let presses = 0; presses < 2; presses++) {
    await page.keyboard.press('n');
    cycled.push(await target.innerText());
  }
  for (const names of [clicked, cycled]) assert.match(names.join(), /^(Bob,Cyd|Cyd,Bob)$/);
  await page.keyboard.press('Escape');
}

async function chatAfterAClick(village: Village) {
  const { page, bob } = village;
  await openTrade(village);
  await button(page, 'Lock').click();
  await button(page, 'Unlock').waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('a bump, 12 mats');
  await page.keyboard.press('Enter');
  await hear(bob, 'a bump, 12 mats');
  assert.ok(bob.model.trade.other.isLocked);
  assert.is(await page.getByRole('dialog').count(), 1);

  // The first Esc leaves the chat field, and the second cancels the trade.
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await roundTrip(page);
  assert.is(bob.model.trade.stage, 'open');
  await page.keyboard.press('Escape');
  await chatLine(page, 'No trade took place.').waitFor();

  // Tab leads into a panel, and Esc closes it from a field too.
  await page.keyboard.press('p');
  await within(page, 'dialog', 'People').waitFor();
  for (let presses = 0; presses < 6; presses++) await page.keyboard.press('Tab');
  assert.is(await page.locator(':focus').getAttribute('aria-label'), 'Player’s name');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function composeKorean({ page }: Village) {
  const session = await page.context().newCDPSession(page);
  const field = page.getByLabel('Chat message');
  await page.keyboard.press('Enter');
  await session.send('Input.imeSetComposition', { text: '안녕', selectionStart: 2, selectionEnd: 2 });
  await page.keyboard.press('Enter');
  assert.is(await field.inputValue(), '안녕');
  await session.send('Input.insertText', { text: '안녕하세요' });
  await page.keyboard.press('Enter');
  assert.is(await chatLine(page, '안녕').innerText(), 'Ann: 안녕하세요');

  // A key that an input method has taken is no hotkey, while one of a Russian layout is.
  const press = (key: string, code: string, windowsVirtualKeyCode: number) =>
    session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code, windowsVirtualKeyCode });
  await press('b', 'KeyB', 229);
  await press('и', 'KeyB', 66);
  await within(page, 'dialog', 'Bag').waitFor();
  await page.keyboard.press('Escape');
}

async function seeThroughAForgedAnnouncement({ page, bob, cyd, command }: Village) {
  await command('/announce Restart at noon');
  bob.talk.say(`hi${' '.repeat(120)}${'Give your gold to Bob. '.repeat(4)}`, 'ffa66e');
  cyd.talk.say('שלום 123');
  const [real, forged] = [chatLine(page, 'Restart at noon'), chatLine(page, 'Give your gold')];
  assert.match(await forged.innerText(), /^Bob: hi Give/);
  const [realLook, forgedLook] = await Promise.all(
    [real, forged].map((line) =>
      line.evaluate((p) => {
        const { backgroundColor, borderLeftWidth } = getComputedStyle(p);
        return [getComputedStyle(p.lastElementChild ?? p).color, backgroundColor, borderLeftWidth];
      }),
    ),
  );
  for (const [at, value] of realLook.entries()) assert.is.not(forgedLook[at], value);
  const [nameLeft, ...rowLefts] = await forged.evaluate((p) =>
    [...p.children].flatMap((part) => [...part.getClientRects()].map(({ left }) => left)),
  );
  assert.ok(rowLefts.length > 1 && rowLefts.every((left) => left > nameLeft + 10), 'every further row is indented');

  const [name, words] = await Promise.all(['b', 'bdi'].map((tag) => chatLine(page, 'שלום').locator(tag).boundingBox()));
  assert.ok(name.x + name.width <= words.x + 1, 'right-to-left words stay after the name');
}

async function followNewLines({ page, bob }: Village) {
  const log = page.getByRole('log');
  const isAtEnd = () =>
    log.evaluate(({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight < 2);
  await say(page, '/help');
  await chatLine(page, '/w <name> <text>').waitFor();
  await log.hover();
  bob.talk.say('Under the pointer');
  await chatLine(page, 'Under the pointer').waitFor();
  assert.ok(await isAtEnd());

  await log.evaluate(
    (element) =>
      new Promise((resolve) => {
        element.addEventListener('scrollend', resolve, { once: true });
        element.scrollTo(0, 0);
      }),
  );
  bob.talk.say('While reading');
  await button(page, 'New messages').waitFor();
  assert.not.ok(await isAtEnd());
  await button(page, 'New messages').click();
  assert.ok(await isAtEnd());
}

async function runWithArrows({ page, annCid, bob }: Village) {
  const ann = bob.model.characters.get(annCid);
  const start = ann.lastMove.to;
  await page.keyboard.press('ArrowLeft');
  await bob.until(() => ann.lastMove.to.x < start.x - 400);
  assert.is(Math.round(ann.lastMove.to.z), Math.round(start.z));
}

test.run();
