import { writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import {
  LAPTOP,
  MARKUP,
  needsChromium,
  newVisitor,
  PHONE,
  submitCredentials,
  withBrowser,
} from '../support/browser.ts';
import { killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import {
  button,
  chatLine,
  clickWorld,
  deathNotice,
  enterGame,
  hint,
  lostConnection,
  MERCHANT,
  nextFrame,
  playerFrame,
  say,
} from '../support/game-page.ts';
import { createGm, play } from '../support/socket-player.ts';

const GRUB = 450;

/** It slams sooner and oftener than the Mire King, and does little other harm. */
const OGRE = `import { defineBehaviour, defineMonster } from 'aushard';

export const ogre = defineMonster({ name: 'Ogre', like: 323, stats: { maxHp: 10_000, minDamage: 1, maxDamage: 1 } });

export default defineBehaviour({
  name: 'ogre',
  monsters: [ogre],
  timers: ['slam'],
  run({ events, timers, act }) {
    for (const boss of events.engaged) timers.slam.every(boss, 1_500);
    for (const boss of timers.slam.fired) act.telegraph(boss, { radius: 600, windUpMs: 1_000, damage: 70 });
  },
});
`;

const browserTest = needsChromium(test);
test.after.each(killShards);

/** A shard with a GM in the human village, and a way for newcomers to join it there. No page may report a fault. */
async function inVillage(work) {
  const data = tempFolder();
  await createGm(data, 'Warden');
  const scripts = tempFolder();
  writeFileSync(`${scripts}/ogre.ts`, OGRE);
  const shard = await startShardProcess(data, ['--behaviours', scripts, '--set', 'world.seed=1']);
  const gm = await play(shard.address, 'Warden');
  await withBrowser(async (browser) => {
    const visitors: { faults: string[] }[] = [];
    const join = async (name: string, viewport = LAPTOP) => {
      const visitor = await newVisitor(browser, shard.site, viewport);
      visitors.push(visitor);
      await submitCredentials(visitor.page, '/signup', name);
      await enterGame(visitor.page, name);
      return visitor.page;
    };
    await work({ shard, gm, join });
    assert.equal(
      visitors.flatMap(({ faults }) => faults),
      [],
    );
  });
}

const seenBy = (gm, name: string) => gm.until(() => gm.model.others('player').find((seen) => seen.name === name));
const meterOf = async (page: Page, name: string) =>
  Number(await playerFrame(page).getByRole('meter', { name }).getAttribute('aria-valuenow'));

browserTest('a newcomer signs up, clicks a monster to death, levels up and loots it', () =>
  inVillage(async ({ gm, join }) => {
    const page: Page = await join('Ann');
    const home = gm.model.positionOf(gm.model.self);
    await gm.talk.command(`/move ${home.x + 1_800},${home.z}`);
    const known = new Set(gm.model.characters.keys());
    await gm.talk.command(`/spawn ${GRUB}`);
    const isPlaced = (seen) => !known.has(seen.cid) && seen.tid === GRUB;
    const { lastMove } = await gm.until(() => gm.model.others('monster').find(isPlaced));
    gm.talk.say('There it is');
    await chatLine(page, 'There it is').waitFor();
    await nextFrame(page);

    await clickWorld(page, { x: lastMove.to.x - home.x, z: lastMove.to.z - home.z - 70 });
    await page.getByRole('region', { name: 'Target' }).getByText('Furrow Grub').waitFor();
    await playerFrame(page).getByText('Level 2').waitFor();
    assert.is(await page.getByRole('meter', { name: 'Experience' }).getAttribute('aria-valuenow'), '2');

    await page.keyboard.press('s');
    const purse = await playerFrame(page)
      .getByText(/^[1-9]\d* gold$/)
      .innerText();
    assert.ok(Number.parseInt(purse, 10) >= 8, `a grub carries at least 8 gold, not ${purse}`);
  }),
);

browserTest('a player buys armour, wears it, sells potions, and runs off from the shop', () =>
  inVillage(async ({ gm, join }) => {
    const page: Page = await join('Bea');
    const bea = await seenBy(gm, 'Bea');
    const home = bea.lastMove.to;
    await gm.talk.command('/level 2 Bea');
    await gm.talk.command('/money 30 Bea');

    await clickWorld(page, MERCHANT);
    await page.getByRole('dialog', { name: '<Merchant> Odile Farrow' }).getByText('Well met, Bea.').waitFor();
    await button(page, 'Trade').click();
    await button(page, 'Buy Militia Hauberk for 24 gold').click();
    await playerFrame(page).getByText('6 gold', { exact: true }).waitFor();
    assert.ok(await button(page, 'Buy Militia Hauberk for 24 gold').isDisabled());
    await button(page, 'Sell').click();
    await button(page, 'Sell Bluecap Tonic ×2 for 4 gold').click();
    await playerFrame(page).getByText('10 gold', { exact: true }).waitFor();

    await clickWorld(page, { x: -1_400, z: -800 });
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    assert.ok(
      bea.lastMove.to.x < home.x - 1_000 && groundDistance(bea.lastMove.to, home) < 1_700,
      'others see the run',
    );

    await button(page, 'Bag').click();
    await button(page, 'Militia Hauberk').click();
    await button(page, 'Equip').click();
    await page.getByRole('group', { name: 'Worn' }).getByLabel('Militia Hauberk').waitFor();
    await gm.until(() => gm.model.inventory(bea.cid).length === 2);
  }),
);

browserTest('two pages chat, markup stays text, and both are told when their connection ends', () =>
  inVillage(async ({ shard, gm, join }) => {
    const [cal, dee]: Page[] = await Promise.all([join('Cal'), join('Dee', PHONE)]);
    await say(cal, MARKUP);
    assert.is(await chatLine(dee, 'Cal').innerText(), `Cal: ${MARKUP}`);
    await say(dee, '/w Cal psst');
    assert.is(await chatLine(cal, 'psst').innerText(), 'Dee to Cal: psst');

    await gm.talk.command(`/kick Cal ${MARKUP}`);
    assert.match(await lostConnection(cal).innerText(), `You were disconnected by a GM: ${MARKUP}`);
    for (const page of [cal, dee]) assert.is(await page.locator('img').count(), 0);
    await button(cal, 'Reconnect').click();
    await cal.getByRole('article', { name: 'Cal' }).waitFor();

    await shard.stop('SIGKILL');
    assert.match(await lostConnection(dee).innerText(), 'no longer connected');
    await button(dee, 'Reconnect').tap();
    await lostConnection(dee).getByText('cannot be reached').waitFor();
  }),
);

browserTest('on a phone, a player sees a boss mark the ground, drinks, dies and is resurrected', () =>
  inVillage(async ({ gm, join }) => {
    const page: Page = await join('Eve', PHONE);
    await gm.talk.command('/level 30 Eve');
    await gm.talk.command('/spawn Ogre');
    gm.talk.say('There it is');
    await chatLine(page, 'There it is').waitFor();
    await button(page, 'Attack').tap();

    // Polled at every frame, as a locator's slower polling could miss a wind-up.
    await page.waitForFunction(() => {
      const field = document.querySelector('canvas');
      const { data } = field.getContext('2d').getImageData(0, field.height / 2, field.width, 1);
      const reddened = data.filter((red, at) => at % 4 === 0 && red > 1.5 * data[at + 1]).length;
      return reddened > 80 && document.querySelector('[role=alert]')?.textContent.includes('red area');
    });
    const eve = await seenBy(gm, 'Eve');
    await gm.until(() => eve.hp < eve.maxHp - 50);
    await playerFrame(page).getByText(`${eve.maxHp} / ${eve.maxHp}`).waitFor({ state: 'detached' });
    await button(page, 'Health potion').tap();
    await button(page, 'Health potion').getByText('5').waitFor();

    await gm.talk.command('/kill Eve');
    await deathNotice(page).waitFor();
    assert.is(await meterOf(page, 'Health'), 0);
    await button(page, 'Resurrect').tap();
    await deathNotice(page).waitFor({ state: 'detached' });
    assert.is(await meterOf(page, 'Health'), eve.maxHp);
    await button(page, 'Health potion').tap();
    await hint(page, 'Your health is already full.').waitFor();
  }),
);

browserTest('a player changes character, is refused a bad or taken name, and deletes one', () =>
  inVillage(async ({ join }) => {
    const page: Page = await join('Fay');
    const backToList = async () => {
      await button(page, 'Menu').click();
      await button(page, 'Change character').click();
    };
    await backToList();
    await button(page, 'New character').click();
    for (const [name, problem] of [
      ['<img src=x>', 'letters, digits'],
      ['warden', 'That name is taken.'],
    ]) {
      await page.getByLabel('Character name').fill(name);
      await button(page, 'Create and play').click();
      await page.getByRole('alert').filter({ hasText: problem }).waitFor();
    }
    await page.getByRole('radio', { name: 'Sorcerer' }).check();
    await enterGame(page, 'Gil');
    await backToList();

    const fay = page.getByRole('article', { name: 'Fay' });
    await fay.getByRole('button', { name: 'Delete' }).click();
    await button(page, 'Delete for good').click();
    await fay.waitFor({ state: 'detached' });
    await page.reload();
    assert.match(await page.getByRole('article').innerText(), /Gil\s+Level 1 Orc Sorcerer/);
    await button(page, 'Log out').click();
    await page.waitForURL('/login');
  }),
);

test.run();
