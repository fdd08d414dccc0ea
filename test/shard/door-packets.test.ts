// What clients and the console are told of doors and instances.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MAP_WORDS } from '../../src/contracts/inspector.ts';
import { inspectZones } from '../../src/deploy/cluster/realm/inspector.ts';
import { ScriptFolders } from '../../src/scripting/loader/folders.ts';
import { readAreas } from '../../src/settings/areas.ts';
import { MAX_DOORS } from '../../src/terrain/doors.ts';
import { tileOf } from '../../src/terrain/terrain.ts';
import { RECONNECTING, resume } from '../support/reconnecting.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { starter, withShard } from '../support/stepped-shard.ts';
import { vaultFolder } from '../support/vault.ts';

const content = { ...starter, map: undefined };
const DRAWING = { software: 'test', drawsDoors: true };
const joinDrawing = async (shard, name) => shard.enter(await shard.ticket(name), DRAWING);
const gateAt = ({ model }) => [model.map.instanceName, model.map.doors.at(tileOf(1_400), tileOf(1_000))?.isOpen];
const prefixesOf = ({ packets }) =>
  packets.splice(0).flatMap(({ fields }) => fields.prefix?.match(/AC.(doors|open)/)?.[1] ?? []);

test(
  'a client knows the doors of its own instance, also after a reconnect, and one that did not ask is sent none',
  withShard(
    async (shard) => {
      await shard.scriptsFrom(vaultFolder())();
      const [ann, bob] = [await joinDrawing(shard, 'Ann'), await joinDrawing(shard, 'Bob')];
      const cid = await shard.enter(await shard.ticket('Cid'), { software: 'test' });
      await ann.type('/in');
      await ann.type('/open');
      assert.equal(
        [gateAt(ann), gateAt(bob)],
        [
          ['Vault', true],
          [undefined, false],
        ],
      );
      await ann.type('/out');
      assert.equal(gateAt(ann), [undefined, false]);

      await ann.close();
      await bob.type('/open');
      assert.equal(
        [gateAt(ann), gateAt(bob)],
        [
          [undefined, false],
          [undefined, true],
        ],
      );
      await resume({ ...shard, options: { ...shard.options, ...DRAWING } }, ann);
      assert.equal([gateAt(ann), prefixesOf(cid)], [[undefined, true], []]);
    },
    RECONNECTING,
    { content },
  ),
);

test(
  'a full set of doors arrives on a reload, and many that move in one tick make one message',
  withShard(
    async (shard) => {
      const folder = vaultFolder(`import { defineCommand, defineDoor } from 'aushard';
        export const doors = Array.from({ length: ${MAX_DOORS} }, (_, n) =>
          defineDoor({ name: 'd' + n, from: { x: 400 * n, z: 0 }, to: { x: 400 * n, z: 0 } }));
        export default defineCommand({ name: 'open', run({ player, act }) {
          for (const n of [0, 9, 999]) act.openDoor(doors[n], player);
        } });`);
      const [ann, reload] = [await joinDrawing(shard, 'Ann'), shard.scriptsFrom(folder)];
      await reload();
      await shard.step(200);
      prefixesOf(ann);
      await ann.type('/open');
      const doors = [...ann.model.map.doors.byName.values()];
      assert.equal(
        [doors.length, doors.filter(({ isOpen }) => isOpen).map(({ tileX }) => tileX - tileOf(0)), prefixesOf(ann)],
        [MAX_DOORS, [0, 9, 999], ['open']],
      );
      writeFileSync(join(folder, 'vault.ts'), "export { defineDoor } from 'aushard';");
      await reload();
      await shard.step(200);
      assert.is(ann.model.map.doors.byName.size, 0);
    },
    {},
    { content },
  ),
);

test('in a cluster, doors follow a handoff, and the console shows one instance at a time', async () => {
  const plan = ['west: x < -100000', 'middle: x >= -100000 x < 20000', 'east: x >= 20000'];
  const cluster = await steppedCluster({ 'cluster.zones': plan, 'cluster.border_margin': 200 });
  Object.assign(cluster.options, DRAWING);
  try {
    const changes = await new ScriptFolders([vaultFolder()]).changes();
    for (const { zone } of Object.values(cluster.zones)) zone.receive({ kind: 'scripts', changes });
    const zones = Object.entries(cluster.zones).map(([name, { zone }]) => ({
      name,
      call: (_, asked) => zone.inspector.ask(asked.name, asked.request),
    }));
    const registry: any = { all: () => zones, named: (wanted) => zones.find(({ name }) => name === wanted) };
    const inspect = inspectZones(registry, readAreas(plan), () => undefined);
    const ask = (name, request): any => cluster.run(inspect(name, request));
    async function idsIn(instance, from = 0) {
      const { words, next } = await ask('map', { from, instance });
      return [...words.filter((_, at) => at % MAP_WORDS === 0), ...(next ? await idsIn(instance, next) : [])];
    }
    const type = (player, line) => Promise.all([player.talk.say(line), cluster.step(2_000)]);

    const [ann, bob] = [await cluster.joinAsGm('Ann'), await cluster.joinAsGm('Bob')];
    for (const player of [ann, bob]) await type(player, '/in');
    await type(ann, '/open');
    const { instance } = await ask('entity', { id: ann.model.cid });
    const { doors, instances, instanceCount } = await ask('layout', { instance });
    assert.equal(
      [instanceCount, instances[0], doors.filter(({ name }) => name === 'gate').map(({ isOpen }) => isOpen)],
      [2, { number: instance, name: 'Vault', zone: 'middle', players: 1, playerNames: ['Ann'], monsters: 1 }, [true]],
    );
    assert.equal(new Set(await idsIn(instance)), new Set(ann.model.characters.keys()));
    assert.equal([gateAt(ann), (await idsIn(0)).includes(ann.model.cid)], [['Vault', true], false]);

    await type(ann, '/move 50000,0');
    assert.equal([cluster.zonesOf(ann), gateAt(ann), await idsIn(instance)], [['east'], [undefined, false], []]);
    assert.equal([(await idsIn(0)).includes(ann.model.cid), cluster.errors], [true, []]);
  } finally {
    await cluster.stop();
  }
});

test.run();
