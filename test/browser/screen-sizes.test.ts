import type { Locator, Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LAPTOP, needsChromium } from '../support/browser.ts';
import { button, openShop, within } from '../support/game-page.ts';
import { GEAR, openTrade, withVillage } from '../support/village.ts';

const SIZES = [{ width: 390, height: 720 }, { width: 375, height: 553 }, { width: 667, height: 330 }, LAPTOP];

/** Whether a click would reach its top and its bottom, without scrolling. */
const isInSight = (target: Locator) =>
  target.evaluate((element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  });

async function seeAtEverySize(page: Page, targets: Locator[]) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    for (const target of targets)
      assert.ok(await isInSight(target), `${String(target)} at ${size.width}×${size.height}`);
  }
}

needsChromium(test)(
  'on a laptop and on phones, every panel keeps its buttons, the chat and the actions in sight',
  withVillage(LAPTOP, async (village) => {
    const { page, bob, command } = village;
    const always = [
      page.getByLabel('Chat message'),
      page.getByRole('log'),
      button(page, 'Health potion'),
      button(page, 'Close'),
    ];
    const seePanel = (...targets: Locator[]) => seeAtEverySize(page, [...always, ...targets]);
    bob.talk.say('Hello');
    for (const name of ['Ann', 'Bob']) for (const tid of GEAR) await command(`/create ${name} ${tid}`);

    await openShop(page);
    await seePanel(button(page, 'Sell'), button(page, /^Buy .* gold$/).nth(2), page.getByText('You have'));
    await button(page, 'Bag').click();
    await button(page, 'Militia Hauberk').click();
    await seePanel(
      button(page, 'Equip'),
      button(page, 'Destroy'),
      button(page, 'Bag 5'),
      button(page, 'Redroot Tonic ×6'),
    );
    await button(page, 'People').click();
    await button(page, 'Ignored').click();
    await seePanel(button(page, 'Ignore'), button(page, 'Friendship'));
    await button(page, 'Menu').click();
    await seePanel(button(page, 'Change character'), button(page, 'Log out'));

    await openTrade(village);
    for (const { iid } of bob.model.inventory().filter(({ tid, slot }) => slot && GEAR.includes(tid)))
      bob.trade.offer(iid);
    for (let offered = 1; offered <= GEAR.length; offered++) {
      await button(page, /^Offer/)
        .first()
        .press('Enter');
      await button(page, /^Take back/)
        .nth(offered - 1)
        .waitFor();
    }
    const [given, got] = [within(page, 'group', 'You give'), within(page, 'group', 'You get')];
    await got.getByText('12 stacks').waitFor();
    await seePanel(
      button(page, 'Lock'),
      button(page, 'Confirm'),
      got.getByText('12 stacks'),
      got.getByRole('listitem').first(),
    );
    for (const offer of [given, got])
      assert.ok(await isInSight(offer.getByRole('listitem').last()), 'a laptop shows all');
    await page.keyboard.press('Escape');

    await button(page, 'Menu').click();
    await button(page, 'Change character').click();
    await seeAtEverySize(page, [button(page, 'Play'), button(page, 'New character')]);
    await button(page, 'New character').click();
    await seeAtEverySize(page, [page.getByLabel('Character name'), button(page, 'Create and play')]);
  }),
);

test.run();
