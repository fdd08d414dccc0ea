import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MARKUP, needsChromium, PHONE } from '../support/browser.ts';
import {
  accept,
  BESIDE_CHIEF,
  button,
  chatLine,
  clickWorld,
  enterGame,
  nextFrame,
  playerFrame,
  say,
  within,
} from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';

const GRUB = 450;

async function enter(page: Page, label: string, text: string) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press('Enter');
}

/** Both begin on the same spot. Ann, who is a GM, sees Bob beside her and clicks on him. */
async function meet({ asOperator, asNewcomer }): Promise<Page[]> {
  const [ann, bob] = await Promise.all([asOperator(), asNewcomer('bob', PHONE)]);
  await ann.goto('/play');
  await Promise.all([enterGame(ann, 'Ann'), enterGame(bob, 'Bob')]);
  await say(bob, 'Here I am');
  await chatLine(ann, 'Here I am').waitFor();
  await nextFrame(ann);
  await clickWorld(ann, { x: 150, z: -120 });
  return [ann, bob];
}

needsChromium(test)(
  'two players trade, hunt as a party, share a guild, and become friends',
  withShardPages(async (scene) => {
    const [ann, bob] = await meet(scene);
    await trade(ann, bob);
    await huntTogether(ann, bob);
    await shareGuild(ann, bob);
    await befriendAndIgnore(ann, bob);
  }),
);

async function trade(ann: Page, bob: Page) {
  await say(ann, '/money 100');
  await playerFrame(ann).getByText('100 gold').waitFor();
  await button(ann, 'Trade').click();
  await accept(bob, 'Ann wants to trade.');
  await button(bob, 'Offer Bluecap Tonic ×2').click();
  await within(ann, 'group', 'You get').getByText('Bluecap Tonic ×2').waitFor();
  await ann.getByLabel('Gold to give').fill('40');
  await button(ann, 'Lock').click();
  await within(bob, 'group', 'You get').getByText('40 gold').waitFor();
  assert.ok(await button(ann, 'Confirm').isDisabled());
  await button(bob, 'Lock').click();
  for (const page of [ann, bob]) await button(page, 'Confirm').click();
  await playerFrame(ann).getByText('60 gold').waitFor();
  await playerFrame(bob).getByText('40 gold').waitFor();
  await button(ann, 'Mana potion').getByText('4').waitFor();
  await button(bob, 'Mana potion').getByText('0').waitFor();
}

async function huntTogether(ann: Page, bob: Page) {
  await button(ann, 'Invite to party').click();
  await accept(bob, 'Ann invites you to a party.');
  await within(bob, 'article', 'Ann').getByRole('img', { name: 'Leader' }).waitFor();
  await say(bob, '/p Ready');
  assert.is(await chatLine(ann, 'Ready').innerText(), '[Party] Bob: Ready');
  for (const page of [ann, bob]) await button(page, 'People').click();
  await button(ann, 'Free').click();
  await bob.getByRole('button', { name: 'Free', pressed: true, disabled: true }).waitFor();

  await say(ann, `/spawn ${GRUB}`);
  await chatLine(ann, 'Ann placed 1').waitFor();
  await say(ann, 'There it is');
  await chatLine(ann, 'There it is').waitFor();
  await button(ann, 'Attack').click();
  await bob.locator('[aria-label=Experience][role=meter]:not([aria-valuenow="0"])').waitFor();
  await button(bob, 'Loot').click();
  await playerFrame(bob).getByText('40 gold').waitFor({ state: 'detached' });
  await button(ann, 'Leave').click();
  await within(bob, 'region', 'Your party').waitFor({ state: 'detached' });
  for (const page of [ann, bob]) await button(page, 'Close').click();
}

async function shareGuild(ann: Page, bob: Page) {
  await say(ann, `/move ${BESIDE_CHIEF}`);
  await chatLine(ann, 'Ann is at').waitFor();
  await say(ann, 'Good day');
  await chatLine(ann, 'Good day').waitFor();
  await button(ann, 'Talk').click();
  await button(ann, 'Found a guild').click();
  await ann.getByLabel('Name, in letters').fill('Lanterns');
  await enter(ann, 'Password', 'wick');
  await enter(ann, 'New notice', MARKUP);
  await button(bob, 'People').click();
  await button(bob, 'Guild').click();
  await enter(bob, 'Guild’s name', 'lanterns');
  await within(ann, 'group', 'Bob').getByText('Asks to join').click();
  await button(ann, 'Reject: Bob').click();
  await bob.getByText('You are in no guild.').waitFor();
  await enter(ann, 'Player’s name', 'Bob');
  await accept(bob, 'Ann invites you to the guild Lanterns.');
  await within(ann, 'group', 'Bob').getByText('Member').click();
  await within(bob, 'dialog', 'People').getByText(MARKUP).waitFor();
  await button(ann, 'Make deputy: Bob').click();
  await within(bob, 'group', 'Bob').getByText('Deputy').waitFor();
  await button(ann, 'Disband').click();
  await enter(ann, 'Guild’s password', 'flame');
  await chatLine(ann, 'That is not the guild’s password.').waitFor();
  await button(ann, 'Disband').click();
  await enter(ann, 'Guild’s password', 'wick');
  await bob.getByText('You are in no guild.').waitFor();
}

async function befriendAndIgnore(ann: Page, bob: Page) {
  for (const page of [ann, bob]) await button(page, 'Friends').click();
  await enter(bob, 'Player’s name', 'ann');
  await accept(ann, 'Bob wants to be your friend.');
  await within(bob, 'group', 'Ann').getByRole('img', { name: 'Online' }).click();
  await button(bob, 'Remove: Ann').click();
  await button(bob, 'Ignored').click();
  await enter(bob, 'Player’s name', 'Ann');
  await chatLine(bob, 'You are ignoring Ann.').waitFor();
  await say(ann, '/w Bob Hello?');
  await chatLine(ann, 'Bob is blocking whispers.').waitFor();
}

test.run();
