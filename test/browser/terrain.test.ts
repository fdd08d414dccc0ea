import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { positionOf } from '../../src/engine/entities.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { Obstacles } from '../../src/terrain/obstacles.ts';
import { needsChromium } from '../support/browser.ts';
import { mapOf, pressForPlayer, seeText } from '../support/console-page.ts';
import { accept, button, clickWorld, enterGame, nextFrame, roundTrip, say, within } from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { play } from '../support/socket-player.ts';
import { starter } from '../support/stepped-shard.ts';

const moveTo = ({ x, z }) => `/move ${Math.round(x)},${Math.round(z)}`;
const playersSeenBy = ({ model }) => model.others('player').map(({ name }) => name);

/** Waits until the minimap or the console's map has a pixel of that colour. */
const seeColour = async (canvas, colour: number) =>
  canvas.page().waitForFunction(
    ([element, wanted]) => {
      const pixels = new DataView(
        element.getContext('2d').getImageData(0, 0, element.width, element.height).data.buffer,
      );
      for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) >>> 8 === wanted) return true;
      return false;
    },
    [await canvas.elementHandle(), colour],
  );
const [WALL, DOOR, PATH] = [0x8b8f98, 0xd08a3c, 0x7dffb0];

/** The tomb north of the gate lies between the two places. `watcher` is told of every leg. */
async function runRoundWall(page, watcher, gate) {
  const [from, by] = [
    { x: gate.x - 800, z: gate.z - 1_100 },
    { x: 700, z: 600 },
  ];
  const goal = { x: from.x + by.x, z: from.z + by.z };
  assert.not.ok(new Obstacles(starter.map.terrain).isClear(from.x, from.z, goal.x, goal.z));
  await say(page, moveTo(from));
  await roundTrip(page);
  await seeColour(page.getByLabel('Minimap'), WALL);
  await nextFrame(page);
  await clickWorld(page, by);
  await watcher.until(() =>
    watcher.model
      .others('player')
      .some(({ name, lastMove: { to } }) => name === 'Ann' && Math.hypot(to.x - goal.x, to.z - goal.z) < 10),
  );
}

needsChromium(test)(
  'a click runs round a wall, a party enters the crypt unseen by another, and the console follows it in',
  withShardPages(
    async ({ shard, asOperator }) => {
      const page = await asOperator();
      await page.goto('/play');
      const joining = ['Bob', 'Cid', 'Dee'].map((name) =>
        play(shard.address, name, { software: 'test', hasQuestUi: true }),
      );
      const [bob, cid, dee] = await Promise.all(joining);
      await enterGame(page, 'Ann');
      await within(page, 'heading', 'Anchorville').waitFor();

      const gate = starter.map.places.get('crypt gate');
      const beside = moveTo({ x: gate.x + 200, z: gate.z });
      for (const player of [bob, cid, dee]) player.talk.say(beside);
      await runRoundWall(page, bob, gate);
      assert.is(shard.roles.zone.world.violations.size, 0);

      bob.party.invite('Ann');
      cid.party.invite('Dee');
      await accept(page, 'Bob invites you to a party.');
      dee.party.accept('Cid');
      await cid.until(() => cid.model.party.members.length === 2);
      await bob.until(() => bob.model.party.members.length === 2);

      cid.talkTo(cid.model.others('npc').find(({ name }) => name.startsWith('<Sexton>')).cid);
      await cid.until(() => cid.model.journal.dialog);
      cid.journal.choose(cid.model.journal.dialog, 0);
      await dee.until(() => dee.model.others('npc').some(({ name }) => name.startsWith('<Lamp-bearer>')));
      await page.keyboard.press('t');
      await button(page, /Go down/).click();
      await within(page, 'heading', 'Sunken Crypt').waitFor();

      // Selecting the next player goes round all who are in sight.
      for (const _ of [1, 2]) {
        await page.keyboard.press('n');
        await seeText(within(page, 'region', 'Target'), 'Bob');
      }
      const { world } = shard.roles.zone;
      const [ann, deeAt] = [bob.model.others('player')[0], positionOf(world, world.entityById.get(dee.model.cid))];
      assert.equal([bob, cid, dee].map(playersSeenBy), [['Ann'], ['Dee'], ['Cid']]);
      assert.equal(positionOf(world, world.entityById.get(ann.cid)), deeAt);

      await page.goto('/console');
      const seeInstance = (hasText) =>
        page.getByLabel('Instance').locator(':checked', { hasText }).waitFor({ state: 'attached' });
      await pressForPlayer(page, 'Dee', 'Show on map');
      await seeInstance(/^sunken-crypt: (Cid, Dee|Dee, Cid); 8 monsters$/);
      await seeText(within(page, 'group', 'Shown on the map'), 'Players 2');
      dee.moveTo({ ...deeAt, z: deeAt.z - 1_600 }, { running: false });
      await seeColour(mapOf(page), PATH);
      await page.getByLabel('Instance').selectOption({ index: 2 });
      await seeInstance('Bob');
      for (const colour of [WALL, DOOR]) await seeColour(mapOf(page), colour);
    },
    { 'gm.move': 0 },
    { behaviourFolders: [join(STARTER_CONTENT, 'behaviours')] },
  ),
);

test.run();
