import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { KnownKey } from '../../src/contracts/handoff.ts';
import { positionOf } from '../../src/engine/entities.ts';
import { placeOf, SCALE } from '../../src/protocols/dfc/adapter/places.ts';
import { dfcOn, FIGHTER, lineWith } from '../support/dfc.ts';
import { withShard } from '../support/stepped-shard.ts';

/** A real client's stride, in 33 ms. */
const STRIDE = 2.078125;
const RANGER = { ...FIGHTER, class: 'avatar.classes.RangerFemale' };

const placeIn = (shard, { entity }) => placeOf(positionOf(shard.world, entity));
const updatesOf = (player, kind: string) => player.updates.filter(({ update }) => update === kind);
const stepsOf = (player) => updatesOf(player, 'move').flatMap(({ steps }) => steps);

function assertAt(actual, wanted) {
  const gap = Math.hypot(actual.x - wanted.x, actual.y - wanted.y);
  assert.ok(gap < 0.01, `${actual.x}, ${actual.y} is not ${wanted.x}, ${wanted.y}`);
}

test(
  'zone entry comes in the order that the client needs, with players and nothing else',
  withShard(async (shard) => {
    const knight = await shard.join('Knight');
    const ada = await dfcOn(shard).join('Ada', { looks: RANGER });
    const entry: any[] = ada.heard.slice(ada.heard.findIndex(({ kind }) => kind === 'characterSelected') + 1);
    const kinds = ['groupConnected', 'zoneConnect', 'zoneReady', 'zoneInstance', 'entities', 'entities', 'entities'];
    assert.equal(
      entry.slice(0, 7).map(({ kind }) => kind),
      kinds,
    );
    const appearance = ['create', 'create', 'init', ...Array(8).fill('createComponent'), 'init'];
    assert.equal(
      entry.slice(4, 7).map(({ operations, isConnected }) => [operations.map((o) => o.update ?? o.op), isConnected]),
      [
        [['interval'], false],
        [appearance, true],
        [[...appearance, 'warp', 'spawn', 'control', 'move'], false],
      ],
    );
    const { self, players } = ada.model;
    assert.equal([self.class, self.behaviourId, self.hairColor, self.hitPoints], [RANGER.class, 10, 3, 104]);
    assert.ok(knight.model.others('npc').length > 0);
    assert.is(players.size, 2);
    assertAt(ada.model.find('Knight'), placeIn(shard, knight));
  }),
);

test(
  "a runner at the client's own speed is never warped, and both protocols see it run",
  withShard(async (shard) => {
    const dfc = dfcOn(shard);
    const [ada, bea, knight] = [await dfc.join('Ada'), await dfc.join('Bea'), await shard.join('Knight')];
    const { x, y } = ada.model.self;
    const sent = [];
    for (let ms = 50; ms <= 10_000; ms += 50) {
      let sequence: number;
      while (33 * (sent.length + 1) <= ms) {
        sent.push({ flags: 2, heading: 270, x: x + STRIDE * (sent.length + 1), y });
        sequence = ada.step(sent.at(-1));
      }
      await shard.step();
      assert.is(ada.model.acknowledged, sequence);
      assertAt(ada.model.self, sent.at(-1));
      assert.ok(sent.at(-1).x - placeIn(shard, ada).x < 2 * STRIDE);
    }
    await shard.step(200);
    assert.equal(updatesOf(ada.model.self, 'warp'), []);
    assert.equal(stepsOf(bea.model.find('Ada')), sent);
    assertAt(placeIn(shard, ada), sent.at(-1));
    const { lastMove } = knight.model.others('player').find(({ name }) => name === 'Ada');
    assert.ok(lastMove.running);
    assertAt(placeOf(lastMove.to), sent.at(-1));

    const idle = ada.heard.length;
    await shard.step(150);
    const acknowledgements = ada.heard.slice(idle).map(({ operations }: any) => operations[0].steps[0]);
    assert.equal(
      acknowledgements.map(({ flags, heading }) => [flags, heading]),
      Array(3).fill([3, 270]),
    );
  }),
);

test(
  'a step too far or off the map is warped back and not relayed, and one for another id is ignored',
  withShard(async (shard) => {
    const dfc = dfcOn(shard);
    const [ada, bea] = [await dfc.join('Ada'), await dfc.join('Bea')];
    const start = { x: ada.model.self.x, y: ada.model.self.y };
    for (const [index, jump] of [500, 8_000_000].entries()) {
      const sequence = ada.step({ ...start, x: start.x + jump });
      await shard.step();
      const warps = updatesOf(ada.model.self, 'warp');
      assert.equal([warps.length, warps[index].sequence, ada.model.acknowledged], [index + 1, sequence, sequence]);
      assertAt(warps[index], start);
    }
    const steps = [{ flags: 2, heading: 0, x: start.x + 5, y: start.y }];
    ada.send({ kind: 'move', behaviourId: ada.model.find('Bea').behaviourId, sequence: 9, steps });
    await shard.step(200);
    // Only the last of each is judged, and it is where the player stands.
    ada.step({ ...start, x: start.x + 500 }, start);
    ada.step({ ...start, x: start.x + 5 });
    ada.step(start);
    await shard.step(200);
    assert.is(updatesOf(ada.model.self, 'warp').length, 2);
    for (const player of [ada, bea]) assertAt(placeIn(shard, player), start);
    assert.ok(stepsOf(bea.model.find('Ada')).every(({ x }) => x <= start.x + 5));
    assert.equal(
      [...shard.world.violations.values()].map(({ name, corrected, refused }) => [name, corrected, refused]),
      [['Ada', 1, 2]],
    );
  }),
);

test(
  "another protocol's trip is shown as steps of the client's own length, also to one who comes midway",
  withShard(async (shard) => {
    const dfc = dfcOn(shard);
    const [ada, knight] = [await dfc.join('Ada'), await shard.join('Knight')];
    const from = positionOf(shard.world, knight.entity);
    const to = { ...from, x: from.x + 1_800 };
    knight.moveTo(to);
    await shard.step(3_100);
    const steps = stepsOf(ada.model.find('Knight'));
    assertAt(steps.at(-1), placeOf(to));
    assert.equal([...new Set(steps.map(({ flags, heading }) => `${flags} ${heading}`))], ['2 270', '1 270']);
    assert.ok(Math.abs(steps.length - 1_800 / SCALE / STRIDE) <= 2, `${steps.length} steps`);

    const far = { ...to, z: to.z + 6_000 };
    knight.moveTo(far);
    const bea = await dfc.join('Bea');
    await shard.step(10_100);
    assert.ok(stepsOf(bea.model.find('Knight')).length > 10);
    for (const { model } of [ada, bea]) assertAt(model.find('Knight'), placeOf(far));
  }),
);

test(
  'a teleport warps, those out of sight leave, and their ids are used again',
  withShard(async (shard) => {
    const dfc = dfcOn(shard);
    const [ada, bea] = [await dfc.join('Ada', { gmLevel: 3 }), await dfc.join('Bea')];
    const [{ x, z }, { behaviourId }] = [positionOf(shard.world, ada.entity), bea.model.find('Ada')];
    ada.say(`/move ${x + 950},${z}`);
    await shard.run(ada.until(() => updatesOf(ada.model.self, 'warp').length));
    for (const seen of [ada.model.self, bea.model.find('Ada')]) assertAt(seen, placeOf({ x: x + 950, y: 0, z }));
    ada.say('/move 1000,1000', 'world');
    await shard.run(bea.until(() => !bea.model.find('Ada')));
    assert.is(ada.model.players.size, 1);
    await shard.join('Knight');
    assert.is(bea.model.find('Knight').behaviourId, behaviourId);
  }),
);

test(
  'a player who dies is told, and wakes in the village',
  withShard(async (shard) => {
    const [ada, gm] = [await dfcOn(shard).join('Ada'), await shard.joinAsGm('Gm')];
    const home = placeIn(shard, ada);
    for (const deaths of [1, 2]) {
      ada.step({ x: home.x + 50, y: home.y });
      await shard.step(1_000);
      await gm.type('/kill Ada');
      await shard.step(100);
      assert.is(ada.model.chat.filter(({ text }: any) => text.includes('You have died')).length, deaths);
      assert.is(ada.model.self.hitPoints, 128);
      assertAt(updatesOf(ada.model.self, 'warp')[deaths - 1], home);
    }
  }),
);

test(
  'a rebuilt view shows everyone once, and puts the player in its place',
  withShard(async (shard) => {
    const dfc = dfcOn(shard);
    const [ada] = [await dfc.join('Ada'), await shard.join('Knight')];
    const before = ada.model.find('Knight');
    const playerId = shard.world.components.Identity.id[ada.entity];
    shard.zone.submitClusterCommand({ kind: 'rebuildView', playerId, known: new Map([[KnownKey.self, 0]]) });
    await shard.step(100);
    assert.equal([ada.ending, ada.model.players.size], [undefined, 2]);
    assert.is.not(ada.model.find('Knight'), before);
    assertAt(updatesOf(ada.model.self, 'warp')[0], placeIn(shard, ada));
  }),
);

test(
  "an account's packets are logged without its key",
  withShard(async (shard) => {
    const [dfc, gm] = [dfcOn(shard), await shard.joinAsGm('Gm')];
    const key = await dfc.key('Ada');
    await gm.type('/packetlog Ada-account');
    const ada = await dfc.join('Ada');
    ada.sendByRoute({ kind: 'logIn', key });
    ada.say('hello');
    await shard.run(ada.until(() => lineWith(ada, 'hello')));
    const logged = shard.logs.filter(({ msg }) => msg === 'packet').map(({ from, packet }) => `${from} ${packet}`);
    for (const wanted of ['client logIn', 'client chat', 'server line', 'server entities'])
      assert.ok(logged.includes(wanted), wanted);
    assert.not.ok(logged.includes('server malformed'));
    assert.not.match(JSON.stringify(shard.logs), `${key}`);
  }),
);

test.run();
