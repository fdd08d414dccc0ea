// Scripts' saved data, commands and logs on a real store, and between zones.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { replay } from '../../bench/replay/replay.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { backUp } from '../../src/roles/realm/backups/backup.ts';
import { restoreBackup } from '../../src/roles/realm/backups/restore.ts';
import { ScriptFolders } from '../../src/scripting/loader/folders.ts';
import { tempFolder } from '../support/folders.ts';
import { historyOf } from '../support/ledger.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { starter, steppedShard, withShard } from '../support/stepped-shard.ts';

const VISITS = `import { defineCommand, defineComponent, defineResource, defineSystem } from 'aushard';
export const Visits = defineComponent({ name: 'visits', fields: { count: 0 }, saved: true });
const Total = defineResource({ name: 'total', fields: { count: 0, best: Infinity }, saved: true });
export const visit = defineCommand({
  name: 'visit', level: 0, help: 'Counts',
  run({ player, world, act, log }) {
    if (!world.has(player, Visits)) world.add(player, Visits);
    act.give(player, { gold: 5 });
    log.warn({ level: 7 }, 'visited');
    act.tell(player, 'Visit ' + ++world.get(player, Visits).count + ' of ' + ++world.resource(Total).count);
  },
});
export const spin = defineCommand({ name: 'spin', run({ player, world, act }) {
  world.get(player, Visits).count += 100;
  act.give(player, { gold: 100 });
  for (;;);
} });
const doorman = (name, home) => defineSystem({ name, home, saved: true, state: { entered: 0, arrived: 0, left: 0 },
  run({ events, state }) { for (const kind in state) state[kind] += events[kind].length; },
});
export default [doorman('everywhere'), doorman('eastern', { x: 0, z: 0 })];`;

function folderWith(text) {
  const folder = tempFolder();
  writeFileSync(join(folder, 'visits.ts'), text);
  return folder;
}

test('saved data outlives a restart, a broken script and a restore, and what was paid is in the ledger', async () => {
  const [dataFolder, backup] = [tempFolder(), join(tempFolder(), 'a.backup')];
  async function visit(text, folder = dataFolder) {
    const shard = await steppedShard({}, { dataFolder: folder });
    await shard.scriptsFrom(folderWith(text))();
    const ann = await shard.join('Ann');
    const [gold, [line]] = [ann.model.self.gold, await ann.type('/visit')];
    const paid = ann.model.self.gold - gold;
    await shard.stop();
    return `${line} for ${paid}`;
  }
  assert.is(await visit(VISITS), 'Visit 1 of 1 for 5');
  assert.is(await visit(`${VISITS} {`), 'Unknown command. Type /help for a list. for 0');
  await backUp(dataFolder, backup);
  const restored = tempFolder();
  await restoreBackup(backup, restored);
  assert.is(await visit(VISITS, restored), 'Visit 2 of 2 for 5');
});

test(
  'a command is in /help, the ledger, the log and the console, and one that is stopped leaves nothing',
  withShard(
    async (shard) => {
      await shard.scriptsFrom(folderWith(VISITS))();
      const ann = await shard.join('Ann');
      assert.equal(await ann.type('/help visit'), ['/visit - Counts']);
      await ann.type('/visit');
      const gold = ann.model.self.gold;
      assert.equal(await ann.type('/spin'), ['That did not work. The fault has been logged.']);
      assert.equal(await ann.type('/spin'), ['That is out of order for a moment.']);
      assert.equal([await ann.type('/visit'), ann.model.self.gold - gold], [['Visit 2 of 2'], 5]);

      const { level, script, data } = shard.logs.find(({ msg }) => msg === 'visited');
      assert.equal([level, script, data], [40, '/visit', { level: 7 }]);
      const { cause, other, change } = historyOf(shard, 'Ann').at(-1);
      assert.equal([cause, other, change], ['script', '/visit', 5]);
      const stateOf = (wanted) =>
        shard.zone.scripts.overview().scripts.find(({ name }) => name === wanted).states[0].state;
      assert.equal(
        [stateOf('total'), stateOf('everywhere')],
        [
          { count: 2, best: 'Infinity' },
          { entered: 1, arrived: 0, left: 0 },
        ],
      );
    },
    { 'behaviours.timeout_ms': 100 },
  ),
);

test(
  'a file whose component another has ousted is told which, and works again once that is put right',
  withShard(async (shard) => {
    const folder = folderWith(VISITS);
    const [load, path] = [shard.scriptsFrom(folder), join(folder, 'rival.ts')];
    await load();
    const ann = await shard.join('Ann');
    async function rival(name, fields) {
      writeFileSync(
        path,
        `import { defineCommand, defineComponent } from 'aushard';
        const Own = defineComponent({ name: '${name}', fields: { ${fields} }, saved: true });
        export default defineCommand({ name: 'rival', run({ player, world, reply }) { reply('' + world.has(player, Own)); } });`,
      );
      await load();
      await ann.type('/rival');
    }
    await ann.type('/visit');
    const remedies = [() => rival('visits', 'count: 0'), () => rival('others', 'n: 0'), () => (rmSync(path), load())];
    for (const [index, remedy] of remedies.entries()) {
      await rival('visits', 'count: 0, best: 0');
      assert.equal(await ann.type('/visit'), ['That did not work. The fault has been logged.']);
      await remedy();
      assert.equal(await ann.type('/visit'), [`Visit ${index + 2} of ${index + 2}`]);
      await shard.step(5_000);
    }
    assert.match(shard.logs.find(({ problem }) => problem).problem, /rival\.ts defines the component visits otherwise/);
  }),
);

test('a replay has the saved data, the wall time and the run that was stopped', async () => {
  const folder = folderWith(`${VISITS}
    export const pay = defineCommand({ name: 'pay', run({ player, world, act, clock }) {
      const { count } = world.get(player, Visits);
      act.give(player, { gold: 7 * count + 100 * world.resource(Total).count + (clock.unixMs % 9_973) });
      if (++world.get(player, Visits).count > 2) for (;;);
    } });`);
  const [dataFolder, file] = [tempFolder(), join(tempFolder(), 'a.rec')];
  const journal = new Recorder(file, [], pino({ level: 'silent' }));
  let world;
  const typing = (lines) => async (shard) => {
    world = shard.world;
    await shard.scriptsFrom(folder)();
    const ann = await shard.join('Ann');
    for (const line of lines) ann.talk.say(line);
    await shard.step(500);
  };
  await withShard(typing(['/visit']), {}, { dataFolder })();
  await withShard(typing(['/pay', '/pay']), { 'behaviours.timeout_ms': 100 }, { dataFolder, journal })();
  journal.finish(world);
  const { report } = await replay(file, { loadContent: () => starter, overrides: {}, verify: true }, () => {});
  assert.equal([report.matches, report.timedOut], [true, ['/pay']]);
});

test("a player's data follows a handoff, each zone has its own state, and a system with a home runs in one, and moves with its state", async () => {
  const cluster = await steppedCluster({ 'cluster.zones': ['west: x < -474000', 'east: x >= -474000'] });
  const folder = folderWith(VISITS);
  let changes = await new ScriptFolders([folder]).changes();
  const load = (name) => cluster.zones[name].zone.receive({ kind: 'scripts', changes });
  try {
    ['west', 'east'].forEach(load);
    const ann = await cluster.joinAsGm('Ann');
    const type = async (line) => {
      const reply = await cluster.run(ann.talk.command(line));
      await cluster.step(1_000);
      return reply;
    };
    assert.is(await type('/visit'), 'Visit 1 of 1');
    await type('/move -470000,-66219');
    assert.equal([cluster.zonesOf(ann), await type('/visit')], [['east'], 'Visit 2 of 1']);
    await cluster.startZone('west');
    load('west');
    await type('/move -478000,-66219');
    assert.is(await type('/visit'), 'Visit 3 of 2');
    const doormen = cluster.store.savedStates().filter(([key]) => key.includes('system'));
    assert.equal(Object.fromEntries(doormen), {
      'east/system everywhere': '{"entered":0,"arrived":1,"left":0}',
      'west/system everywhere': '{"entered":1,"arrived":1,"left":0}',
      'system eastern': '{"entered":0,"arrived":1,"left":0}',
    });

    // The west began before this second arrival was saved.
    for (const line of ['/move -470000,-66219', '/move -478000,-66219']) await type(line);
    writeFileSync(join(folder, 'visits.ts'), VISITS.replace('{ x: 0, z: 0 }', '{ x: -478000, z: 0 }'));
    changes = await new ScriptFolders([folder]).changes();
    ['west', 'east'].forEach(load);
    for (const line of ['/move -470000,-66219', '/move -478000,-66219']) await type(line);
    assert.is(cluster.store.scriptStates.get('system eastern'), '{"entered":0,"arrived":3,"left":0}');
  } finally {
    await cluster.stop();
  }
});

test.run();
