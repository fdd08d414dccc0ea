// Instances on a real store, with clients that object to anything that contradicts what they were told.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { replay } from '../../bench/replay/replay.ts';
import { instanceOf, positionOf } from '../../src/engine/entities.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { ScriptFolders } from '../../src/scripting/loader/folders.ts';
import { tempFolder } from '../support/folders.ts';
import { drawMap, tile } from '../support/maps.ts';
import { RECONNECTING, resume } from '../support/reconnecting.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { starter, withShard } from '../support/stepped-shard.ts';

const ENTRANCE = { x: -3_000, y: 1, z: 0 };
const content = { ...starter, map: drawMap('####### #a.D.m# #.##### #.#####') };

const VAULT = `import { defineCommand, defineInstance, defineMonster, defineNpc, defineSystem } from 'aushard';
export const rat = defineMonster({ name: 'Rat', like: 450, stats: { maxHp: 1 }, loot: [{ item: 721 }] });
export const ghost = defineNpc({ name: 'Ghost', like: 584, at: { x: 1_000, z: 600 }, greeting: 'Boo.' });
export const vault = defineInstance({
  name: 'Vault', area: { from: { x: 0, z: 0 }, to: { x: 2_800, z: 1_600 } },
  start: { x: 600, z: 600 }, entrance: ${JSON.stringify(ENTRANCE)}, monsters: [{ what: rat, at: { x: 2_200, z: 600 } }],
});
const command = (name, run) => defineCommand({ name, run });
export default [
  command('in', ({ player, look, act }) => { for (const member of look.party(player)) act.enterInstance(member, vault); }),
  command('out', ({ player, act }) => act.leaveInstance(player)),
  command('open', ({ player, act }) => act.openDoor('door', player)),
  command('end', ({ player, look, act }) => act.closeInstance(look.instance(player))),
  command('look', ({ player, look, reply }) => reply(JSON.stringify([
    look.isOpen('door', player), look.sees(player, 'm'), look.reaches(player, 'm'),
    look.monsters(player, 9_000).length, look.players(look.position(player), 9_000).length,
  ]))),
];`;

function vaultFolder() {
  const folder = tempFolder();
  writeFileSync(join(folder, 'vault.ts'), VAULT);
  return folder;
}

const namesSeen = ({ model }, kind) => model.others(kind).map(({ name }) => name);
const entityOf = ({ world }, { model }) => world.entityById.get(model.cid);

const inVault = (body, settings = {}, options = {}) =>
  withShard(
    async (shard) => {
      await shard.scriptsFrom(vaultFolder())();
      const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
      await body({ shard, ann, bob, open: () => shard.world.components.Instance.all.size });
      assert.equal([ann.model.contradictions, bob.model.contradictions, shard.warnings()], [[], [], []]);
    },
    settings,
    { content, ...options },
  );

async function killRat(shard, player) {
  await player.type('/open');
  player.attack(player.model.others('monster')[0].cid);
  for (let ms = 0; player.model.groundItems().length === 0; ms += 500) {
    assert.ok(ms < 20_000);
    await shard.step(500);
  }
}

test(
  'R-INSTANCE-2, R-INSTANCE-3: two copies have their own players, monsters, NPCs, doors, loot and speech, and leave nothing behind',
  inVault(async ({ shard, ann, bob, open }) => {
    const { counts, entityById } = shard.world;
    const before = [entityById.size, counts.summons, counts.groundItems];
    for (const player of [ann, bob]) await player.type('/in');
    const [first, second] = [ann, bob].map(({ model }) => model.others('monster').map(({ cid }) => cid));
    assert.equal([open(), first.length, first[0] === second[0]], [2, 1, false]);
    assert.equal([namesSeen(ann, 'player'), namesSeen(ann, 'npc')], [[], ['Ghost']]);

    await killRat(shard, ann);
    await ann.type('/s Mine!');
    assert.equal(await ann.type('/look'), ['[true,true,true,0,1]']);
    assert.equal(await bob.type('/look'), ['[false,false,false,1,1]']);
    assert.equal([bob.model.groundItems().length, bob.model.chat.filter(({ text }) => text === 'Mine!')], [0, []]);

    await ann.type('/end');
    // Out of the area, by the gap in the wall.
    bob.moveTo({ ...tile(1, 6), y: 1 });
    await shard.step(5_000);
    assert.equal([open(), entityById.size, counts.summons, counts.groundItems], [0, ...before]);
    assert.equal(
      [ann.entity, bob.entity].map((entity) => positionOf(shard.world, entity).z),
      [ENTRANCE.z, tile(1, 6).z],
    );
    assert.equal(
      [namesSeen(ann, 'player'), namesSeen(ann, 'monster'), ann.model.groundItems().length],
      [['Bob'], [], 0],
    );
  }),
);

test(
  'R-INSTANCE-1: a party shares one copy, which lasts while any of them is in it',
  inVault(async ({ shard, ann, bob, open }) => {
    ann.party.invite('Bob');
    await shard.step(200);
    bob.party.accept('Ann');
    await shard.step(200);
    await ann.type('/in');
    await ann.type('/open');
    await ann.type('/out');
    assert.equal([open(), await bob.type('/look')], [1, ['[true,true,true,1,1]']]);
    await ann.type('/in');
    assert.equal([open(), await bob.type('/look')], [1, ['[true,true,true,1,2]']]);
  }),
);

test(
  'R-INSTANCE-1: at the limit a player is told, and stays',
  inVault(
    async ({ shard, ann, bob, open }) => {
      await ann.type('/in');
      assert.equal(await bob.type('/in'), ['Vault is full. Try again in a while.']);
      assert.equal([open(), instanceOf(shard.world, bob.entity), shard.world.limitHits.instances], [1, 0, 1]);
    },
    { 'limits.instances': 1 },
  ),
);

test(
  'R-INSTANCE-4, R-INSTANCE-5: a player is saved at the entrance, returns after a logout, and stands outside once the copy has ended',
  inVault(
    async ({ shard, ann, open }) => {
      await ann.type('/in');
      await ann.type('/open');
      assert.equal(JSON.parse(shard.store.states.get(ann.model.cid)).position, ENTRANCE);
      await ann.close();
      await shard.step(30_000);
      const back = await shard.join('Ann');
      assert.equal([positionOf(shard.world, back.entity).x, await back.type('/look')], [600, ['[true,true,true,1,1]']]);
      await back.close();
      await shard.step(61_000);
      assert.equal([open(), positionOf(shard.world, (await shard.join('Ann')).entity)], [0, ENTRANCE]);
    },
    { 'limits.idle_seconds': 600 },
  ),
);

test('R-INSTANCE-4: a client that reconnects is still inside, and it all replays', async () => {
  const file = join(tempFolder(), 'a.rec');
  const journal = new Recorder(file, [], pino({ level: 'silent' }));
  let world;
  async function play({ shard, ann, bob }) {
    world = shard.world;
    for (const player of [ann, bob]) await player.type('/in');
    await killRat(shard, ann);
    await bob.close();
    await shard.step(2_000);
    const back = await resume(shard, bob);
    assert.equal([instanceOf(world, entityOf(shard, back)) > 0, namesSeen(back, 'monster')], [true, ['Rat']]);
  }
  await inVault(play, RECONNECTING, { journal })();
  journal.finish(world);
  const { report } = await replay(file, { loadContent: () => content, overrides: {}, verify: true }, () => {});
  assert.is(report.matches, true);
});

test("R-INSTANCE-6: in a cluster a copy is in its entrance's zone, wherever its area or the player is", async () => {
  const cluster = await steppedCluster({
    'cluster.zones': ['west: x < -100000', 'middle: x >= -100000 x < -1000', 'east: x >= -1000'],
    'cluster.border_margin': 200,
  });
  try {
    const changes = await new ScriptFolders([vaultFolder()]).changes();
    for (const { zone } of Object.values(cluster.zones)) zone.receive({ kind: 'scripts', changes });
    const ann = await cluster.joinAsGm('Ann');
    const type = async (line) => {
      ann.talk.say(line);
      await cluster.step(2_000);
      return [
        cluster.zonesOf(ann)[0],
        namesSeen(ann, 'monster'),
        cluster.zones.middle.zone.world.components.Instance.all.size,
      ];
    };
    assert.equal(await type('/in'), ['middle', ['Rat'], 1]);
    assert.equal(await type('/move 1000,1000'), ['middle', ['Rat'], 1]);
    assert.equal(await type('/move 50000,0'), ['east', [], 0]);
    assert.equal([ann.model.contradictions, cluster.errors], [[], []]);
  } finally {
    await cluster.stop();
  }
});

test.run();
