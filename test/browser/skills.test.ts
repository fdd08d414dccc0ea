import { writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { contains } from '../../src/base/shape.ts';
import { WIDE_ZOOM } from '../../src/web/pages/play/scene/camera.ts';
import { LAPTOP, needsChromium, newVisitor, PHONE, submitCredentials, withBrowser } from '../support/browser.ts';
import { tempFolder } from '../support/folders.ts';
import { button, enterGame, hint, nextFrame, playerFrame, roundTrip, say, within } from '../support/game-page.ts';
import { play } from '../support/socket-player.ts';
import { withVillage } from '../support/village.ts';
import { withWebShard } from '../support/web-shard.ts';

const [POMMEL_KNOCK, MEND] = [7, 611];
const BESIDE_TRAINER = '-475705,-65100';

/** It marks one area of each kind to the sides of Ann, and a harmless one around her. */
const PAINTER = `import { defineBehaviour, defineMonster, defineStatus } from 'aushard';

export const painter = defineMonster({ name: 'Painter', like: 457, stats: { maxHp: 10_000, minDamage: 1, maxDamage: 1 } });
const Smeared = defineStatus({ name: 'Smeared', maxStacks: 5, damage: 1, forMs: 60_000 });

export default defineBehaviour({
  name: 'painter',
  monsters: [painter],
  run({ events, look, act }) {
    for (const boss of events.engaged) {
      const player = look.enemies(boss, 2_000).find((enemy) => look.name(enemy) === 'Ann');
      const { x, z } = look.position(player);
      const at = (dx, dz) => ({ x: x + dx, z: z + dz });
      const slow = { windUpMs: 60_000, damage: 1, silent: true, interruptible: true };
      act.addStatus(player, Smeared, { stacks: 3 });
      act.telegraph(boss, { ...slow, shape: 'ring', at: at(0, 0), innerRadius: 1_000, radius: 1_300 });
      act.telegraph(boss, { ...slow, shape: 'cone', at: at(1_500, -300), toward: at(2_500, 700), radius: 1_000, degrees: 60 });
      act.telegraph(boss, { ...slow, shape: 'line', at: at(-1_600, 600), toward: at(-2_400, -600), length: 1_400, width: 300 });
      act.telegraph(boss, { ...slow, at: at(0, 0), radius: 800, harmless: true, damage: undefined });
      act.telegraph(boss, { at: at(1_800, -1_100), radius: 300, windUpMs: 100, lingerMs: 60_000, damage: 1, silent: true });
    }
  },
});
`;

const browserTest = needsChromium(test);
const skillBar = (page: Page) => within(page, 'navigation', 'Skill bar');
const onBar = (page: Page, name: string) => skillBar(page).getByRole('button', { name });
const targetFrame = (page: Page) => within(page, 'region', 'Target');

browserTest(
  'a player learns a skill from a trainer, casts it from the bar, moves it, and heals a friend on a phone',
  withVillage(LAPTOP, async ({ page, bob, command }) => {
    await say(page, `/move ${BESIDE_TRAINER}`);
    await page.getByRole('log').getByText('Ann is at').waitFor();
    await button(page, 'Talk').click();
    const lesson = within(page, 'listitem', 'Battle Tempo');
    assert.match(await lesson.innerText(), /\+15% attack speed for 30 s\.[^]*Needs level 3/);
    assert.ok(await button(page, 'Learn: Battle Tempo').isDisabled());
    assert.is(await page.getByText('Ember Dart').count(), 0, 'a mage’s skill');
    await command('/level 3 Ann');
    await button(page, 'Learn: Battle Tempo').click();
    await page.getByText('You have 2 skill points and 660 gold').waitFor();
    await lesson.getByText('Needs level 6').waitFor();
    await page.keyboard.press('Escape');

    await page.keyboard.press('4');
    // Polled at every frame, as a locator's slower polling could miss the cast.
    await page.waitForFunction(() => document.querySelector('[role=progressbar]')?.ariaLabel === 'Battle Tempo');
    assert.match(await playerFrame(page).getByRole('button', { name: 'Battle Tempo' }).innerText(), /^(30|2\d)s$/);
    assert.match(await onBar(page, 'Battle Tempo').getByRole('timer').innerText(), /^4\ds$/);
    await onBar(page, 'Battle Tempo').click();
    await hint(page, 'Battle Tempo is not ready yet.').waitFor();

    await command(`/learn ${MEND} 1 Ann`);
    assert.is(await onBar(page, 'Mend').getAttribute('aria-keyshortcuts'), '5');
    await page.setViewportSize(PHONE);
    await button(page, 'Skills').tap();
    await button(page, /^Mend Rank 1/).tap();
    await button(page, 'Slot 4').tap();
    await button(page, /^Battle Tempo Rank 1/).tap();
    assert.is(await button(page, 'Slot 5').getAttribute('aria-pressed'), 'true', 'the two have swapped');
    await button(page, 'Take off the bar').tap();
    await button(page, 'Close').tap();

    await page.keyboard.press('n');
    const name = await targetFrame(page).locator('header b').innerText();
    const [friend] = [bob.model.self, ...bob.model.others('player')].filter((player) => player.name === name);
    const heard = bob.channel.next('skill', ({ tid }) => tid === MEND);
    await onBar(page, 'Mend').tap();
    assert.is((await heard).action.target.id, friend.cid);

    await page.reload();
    await button(page, 'Play').tap();
    assert.is(await onBar(page, 'Mend').getAttribute('aria-keyshortcuts'), '4');
    assert.is(await onBar(page, 'Battle Tempo').count(), 0);
  }),
);

/** The tint of the canvas at each of these offsets from the player, in world units. */
async function tintsAt(page: Page, offsets: { x: number; z: number }[]) {
  await nextFrame(page);
  return page.evaluate(
    ({ spots, zoom }) => {
      const field = document.querySelector('canvas');
      const { data, width, height } = field.getContext('2d').getImageData(0, 0, field.width, field.height);
      return spots.map(({ x, z }) => {
        const at = 4 * (Math.round(height / 2 + z * zoom) * width + Math.round(width / 2 + x * zoom));
        const [red, green, blue] = data.subarray(at);
        return red > 1.25 * green ? 'red' : blue > 0.85 * green ? 'blue' : 'none';
      });
    },
    { spots: offsets, zoom: WIDE_ZOOM },
  );
}

const scripts = tempFolder();
writeFileSync(`${scripts}/painter.ts`, PAINTER);

browserTest(
  'each shape is drawn where it strikes, only a harmful one warns, and a stun clears all but the pool',
  withWebShard(
    (shard) =>
      withBrowser(async (browser) => {
        const { page, faults } = await newVisitor(browser, shard.site);
        await submitCredentials(page, `/setup/${shard.roles.realm.web.openSetup()}`, 'operator');
        const witness = await play(shard.address, 'Bob', { software: 'test/1' });
        await page.goto('/play');
        await enterGame(page, 'Ann');
        for (const line of ['/level 20', `/learn ${POMMEL_KNOCK}`, '/spawn Painter']) await say(page, line);
        await witness.until(() => witness.model.others('monster').find(({ name }) => name === 'Painter'));
        await roundTrip(page);
        await button(page, 'Attack').click();
        await witness.until(() => witness.model.dangers().length === 5);
        await targetFrame(page).getByRole('progressbar', { name: 'Winding up' }).waitFor();
        await playerFrame(page).getByRole('button', { name: 'Smeared ×3 (hostile)' }).waitFor();

        const dangers = witness.model.dangers();
        const ann = witness.model.positionOf(witness.model.others('player')[0]);
        const grid = Array.from({ length: 56 * 32 }, (_, at) => ({
          x: 100 * (at % 56) - 2_750,
          z: 100 * Math.floor(at / 56) - 1_550,
        }));
        const dangerAt = grid.map(({ x, z }) => dangers.find((danger) => contains(danger, ann.x + x, ann.z + z)));
        /** For each area, and then for the ground outside them: its tint, if most of it has one. Figures hide some. */
        const seenTints = async () => {
          const tints = await tintsAt(page, grid);
          return [...dangers, undefined].map((danger) => {
            const inside = tints.filter((_, at) => dangerAt[at] === danger);
            const share = danger ? 0.6 : 0.95;
            return inside.find((tint) => inside.filter((other) => other === tint).length > share * inside.length);
          });
        };
        assert.equal(await seenTints(), ['red', 'red', 'red', 'blue', 'red', 'none']);
        assert.is(await page.getByRole('alert').count(), 0, 'in the ring’s hole and in a harmless circle');

        await onBar(page, 'Pommel Knock').click();
        await targetFrame(page).getByRole('button', { name: 'Pommel Knock (hostile)' }).waitFor();
        assert.equal(await seenTints(), ['none', 'none', 'none', 'none', 'red', 'none']);
        await say(page, `/move ${Math.round(dangers[4].x)},${Math.round(dangers[4].z)}`);
        await page.getByRole('alert').getByText('Get out of the red area!').waitFor();
        assert.equal(faults, []);
      }),
    { 'world.seed': 1 },
    { behaviourFolders: [scripts] },
  ),
);

test.run();
