import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { LAPTOP, needsChromium } from '../support/browser.ts';
import { accept, button, chatLine, hint, roundTrip, say, within } from '../support/game-page.ts';
import { joinBobsGuild, openTrade, type Village, withVillage } from '../support/village.ts';

const BLADE = 11;
/** Of 125 slots, two hold a newcomer's potions. */
const FREE_SLOTS = 123;

needsChromium(test)(
  'the game says what happened',
  withVillage(LAPTOP, async (village) => {
    await nameAllLoot(village);
    await pointOutTradeSlips(village);
    await dropAnIgnoredPlayersInvitations(village);
    await followTheParty(village);
    await followTheGuild(village);
    await refuseToTakeOff(village);
    await pointHomeAndStayPut(village);
  }),
);

async function nameAllLoot({ page, bob, cyd, command }: Village) {
  await command('/money 600 Bob');
  await bob.until(() => bob.model.self.gold === 600);
  for (const gold of [30, 12]) bob.bag.dropGold(gold);
  await cyd.until(() => cyd.model.groundItems().length === 2);
  await roundTrip(page);
  await button(page, 'Loot').click();
  await hint(page, 'Picked up Gold ×42.').waitFor();
}

async function pointOutTradeSlips(village: Village) {
  const { page, bob } = village;
  const alert = (text: string) => page.getByRole('alert').filter({ hasText: text });
  await openTrade(village);
  await page.getByLabel('Gold to give').fill('2000');
  await button(page, 'Lock').click();
  await alert('You have only 792 gold.').waitFor();
  await roundTrip(page);
  assert.equal(bob.model.trade.other, { gold: 0, isLocked: false, isConfirmed: false });

  const potions = bob.model.inventory().find(({ count }) => count === 6);
  bob.trade.offer(potions.iid);
  bob.trade.offerGold(500);
  bob.trade.lock();
  await page.getByLabel('Gold to give').fill('20');
  await button(page, 'Lock').click();
  await bob.until(() => bob.model.trade.other.isLocked && bob.model.trade.other.gold === 20);
  await within(page, 'group', 'You get').getByText('Locked').waitFor();
  assert.is(await page.getByRole('alert').count(), 0);

  bob.trade.unlock();
  bob.trade.offerGold(50);
  bob.trade.takeBack(potions.iid);
  bob.trade.lock();
  await alert('Bob changed the offer: 50 gold instead of 500; took back Redroot Tonic ×6.').waitFor();
  await button(page, 'Close').click();
  await chatLine(page, 'No trade took place.').waitFor();
}

async function dropAnIgnoredPlayersInvitations({ page, cyd }: Village) {
  cyd.party.invite('Ann');
  cyd.friends.ask('Ann');
  await page.getByRole('alertdialog').nth(1).waitFor();
  await button(page, 'People').click();
  await button(page, 'Ignored').click();
  await page.getByLabel('Player’s name').fill('cyd');
  await button(page, 'Ignore').click();
  await chatLine(page, 'You are ignoring Cyd.').waitFor();
  assert.is(await page.getByRole('alertdialog').count(), 0);
  await button(page, 'Close').click();
}

async function followTheParty({ page, bob, cyd }: Village) {
  bob.party.invite('Ann');
  await accept(page, 'Bob invites you to a party.');
  await chatLine(page, 'You have joined Bob’s party.').waitFor();
  bob.party.invite('Cyd');
  await cyd.until(() => cyd.model.party.invitations.open.length);
  cyd.party.accept('Bob');
  await chatLine(page, 'Cyd has joined your party.').waitFor();
  cyd.party.leave();
  await chatLine(page, 'Cyd has left your party.').waitFor();
  bob.party.handOver('Ann');
  await chatLine(page, 'You are now the party’s leader.').waitFor();
}

async function followTheGuild(village: Village) {
  const { page, bob, cyd } = village;
  await joinBobsGuild(village);
  bob.guild.setRank('Ann', 'deputy');
  await chatLine(page, 'You are now a deputy of the guild.').waitFor();
  bob.guild.invite('Cyd');
  await cyd.until(() => cyd.model.guild.invitations.open.length);
  cyd.guild.join('Lanterns');
  await chatLine(page, 'Cyd has joined your guild.').waitFor();
  bob.guild.kick('Cyd');
  await chatLine(page, 'Cyd has left your guild.').waitFor();
  bob.guild.setNotice('Raid at eight');
  await chatLine(page, 'Notice of Lanterns: Raid at eight').waitFor();
  assert.is(await chatLine(page, 'has joined your guild').count(), 1, 'those who were there already are no news');
}

async function refuseToTakeOff({ page, command }: Village) {
  await command(`/create Ann ${BLADE} ${FREE_SLOTS}`);
  await button(page, 'Bag').click();
  await within(page, 'group', 'Worn').getByRole('button').click();
  await button(page, 'Take off').click();
  await hint(page, 'Your bags are full').waitFor();
  await button(page, 'Close').click();
}

async function pointHomeAndStayPut({ page, annCid, bob, cyd }: Village) {
  const home = cyd.model.positionOf(cyd.model.self);
  assert.is(await button(page, /^Village/).count(), 0);
  await say(page, '/invincible');
  await say(page, `/move ${home.x + 20_000},${home.z}`);
  await button(page, 'Village: run west').waitFor();
  await within(page, 'article', 'Bob').getByRole('button').click();
  await button(page, 'Trade').click();
  await hint(page, 'Bob is too far off to trade.').waitFor();

  await say(page, '/summon Cyd');
  await cyd.until(() => groundDistance(cyd.model.positionOf(cyd.model.self), home) > 19_000);
  const ann = await cyd.until(() => cyd.model.characters.get(annCid));
  assert.ok(groundDistance(ann.lastMove.to, home) > 19_000, 'no run has begun');
  await button(page, 'Village: run west').click();
  await cyd.until(() => groundDistance(ann.lastMove.to, home) < 18_000);

  bob.party.leave();
  await chatLine(page, 'Bob has left your party.').waitFor();
  await chatLine(page, 'You are no longer in a party.').waitFor();
}

test.run();
