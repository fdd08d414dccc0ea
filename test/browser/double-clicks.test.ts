import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needsChromium } from '../support/browser.ts';
import { doubleClick } from '../support/double-click.ts';
import { button, chatLine, enterGame, openShop, playerFrame, roundTrip, within } from '../support/game-page.ts';
import { joinBobsGuild, type Village, withVillage } from '../support/village.ts';

const question = (page: Page, title: string) => within(page, 'alertdialog', title);
const goldOf = (page: Page) => playerFrame(page).locator('.gold').innerText();

needsChromium(test)(
  'a double click or tap does one thing',
  withVillage({ width: 390, height: 720 }, async (village) => {
    await sellOneStackAndBuyItBack(village);
    await acceptOneInvitation(village);
    await stopAtDestroy(village);
    await stopAtGuildQuestions(village);
    await closeWithoutRunning(village);
    await stopAtDelete(village);
  }),
);

async function sellOneStackAndBuyItBack({ page }: Village) {
  await openShop(page);
  await button(page, 'Sell').click();
  for (const [device, gapMs] of [
    ['mouse', 50],
    ['mouse', 400],
    ['touch', 50],
    ['touch', 400],
  ] as const) {
    await doubleClick(button(page, /^Sell .* gold$/).first(), device, gapMs);
    await roundTrip(page);
    assert.is(await button(page, /^Sell .* gold$/).count(), 1, `${device}, ${gapMs} ms`);
    assert.is.not(await goldOf(page), '750 gold');
    await button(page, 'Buy back').click();
    await button(page, /^Buy back \w+ Tonic ×\d for \d+ gold$/).click();
    await page.getByText('There is nothing to buy back.').waitFor();
    await playerFrame(page).getByText('750 gold').waitFor();
    await button(page, 'Sell').click();
  }

  // A double click buys one. A click half a second later buys another, as does every press of Enter.
  await button(page, 'Buy').click();
  const buy = button(page, 'Buy Redroot Tonic for 6 gold');
  await doubleClick(buy, 'mouse', 150);
  await buy.click();
  for (let presses = 0; presses < 3; presses++) await buy.press('Enter');
  await roundTrip(page);
  assert.is(await goldOf(page), '720 gold');
  await page.keyboard.press('Escape');
}

async function acceptOneInvitation({ page, bob, cyd }: Village) {
  for (const player of [bob, cyd]) player.friends.ask('Ann');
  await button(page, 'Accept').nth(1).waitFor();
  await doubleClick(button(page, 'Accept').first(), 'touch', 200);
  await chatLine(page, 'is now your friend').waitFor();
  assert.is(await button(page, 'Accept').count(), 1);
  await button(page, 'Decline').click();
}

async function stopAtDestroy({ page }: Village) {
  const destroy = question(page, 'Destroy Bluecap Tonic ×2?');
  await button(page, 'Bag').click();
  await button(page, 'Bluecap Tonic ×2').click();
  await doubleClick(button(page, 'Destroy'), 'mouse', 120);
  await destroy.waitFor();
  await page.keyboard.press('Escape');
  await destroy.waitFor({ state: 'detached' });

  await button(page, 'Destroy').press('Enter');
  assert.is(await destroy.locator(':focus').innerText(), 'Cancel');
  await button(page, 'Cancel').click();
  await destroy.waitFor({ state: 'detached' });
  assert.is(await page.locator(':focus').innerText(), 'Destroy');

  // In one task with the dialog's opening, so that no delay can make the answer a considered one.
  await button(page, 'Destroy').evaluate(async (opener: HTMLElement) => {
    opener.click();
    await Promise.resolve();
    document.querySelector<HTMLElement>('dialog [type=submit]').click();
  });
  assert.ok(await destroy.isVisible());
  await button(page, 'Destroy for good').click();
  await button(page, 'Mana potion').getByText('0').waitFor();
  await button(page, 'Close').click();
}

async function stopAtGuildQuestions(village: Village) {
  const { page, bob } = village;
  await joinBobsGuild(village);
  await button(page, 'People').click();
  await button(page, 'Guild').click();
  await doubleClick(button(page, 'Leave the guild'), 'touch', 300);
  await question(page, 'Leave Lanterns?').getByText('Cancel').click();

  bob.guild.setRank('Ann', 'master');
  await button(page, 'Disband').waitFor();
  await within(page, 'group', 'Bob').getByText('Deputy').first().click();
  await doubleClick(button(page, 'Make master: Bob'), 'mouse', 300);
  await question(page, 'Make Bob the master?').waitFor();
  assert.is(await button(page, 'Disband').count(), 1);
  await button(page, 'Hand over for good').click();
  await button(page, 'Leave the guild').click();
  await button(page, 'Leave for good').click();
  await page.getByText('You will leave when a leader agrees, or a day after you asked.').waitFor();
}

/** The second click of a double click on × falls on the ground, where it must not start a run. */
async function closeWithoutRunning({ page, annCid, bob }: Village) {
  let moves = 0;
  bob.channel.listeners.add(({ name, fields }) => name === 'move' && fields.cid === annCid && moves++);
  await page.setViewportSize({ width: 1_280, height: 800 });
  await doubleClick(button(page, 'Close'), 'mouse', 100);
  await roundTrip(page);
  assert.is(moves, 0);
  await page.mouse.dblclick(540, 400);
  await bob.until(() => moves > 0);
  await page.setViewportSize({ width: 390, height: 720 });
}

async function stopAtDelete({ page }: Village) {
  const backToList = async () => {
    await button(page, 'Menu').click();
    await button(page, 'Change character').click();
  };
  await backToList();
  await button(page, 'New character').press('Enter');
  await page.getByRole('radio', { name: 'Scion' }).check();
  await enterGame(page, 'Eve');
  await backToList();
  const eve = within(page, 'article', 'Eve');
  assert.is(await eve.locator('small').innerText(), 'Level 1 Dragon Scion');
  for (const gapMs of [80, 400]) {
    await doubleClick(eve.getByText('Delete'), 'touch', gapMs);
    assert.is(await question(page, 'Delete Eve?').locator(':focus').innerText(), 'Keep');
    await page.keyboard.press('Escape');
    await question(page, 'Delete Eve?').waitFor({ state: 'detached' });
  }
  await page.reload();
  await eve.waitFor();
}

test.run();
