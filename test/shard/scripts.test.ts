import childProcess from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stop } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groundDistance } from '../../src/client/seen.ts';
import { positionOf } from '../../src/engine/entities.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { countTelegraphs } from '../../systems/combat/telegraphs.ts';
import { gapsOf, range } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { nearestMonster } from '../support/hunting.ts';
import { withShard } from '../support/stepped-shard.ts';

const PATIENT = { 'limits.idle_seconds': 3_600 };

/** `body` is on line 7. */
const system = (name, body, top = '') => `import { defineSystem } from 'aushard';
${top}
export default defineSystem({
  name: '${name}',
  state: { runs: 0 }, timers: ['beat'],
  run({ act, state, timers, clock }: any) {
    ${body}
  },
});
`;

async function withFolder(shard, folder = tempFolder()) {
  const load = shard.scriptsFrom(folder);
  const ann = await shard.join('Ann');
  return {
    folder,
    ann,
    load,
    async save(file, text) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
      await load();
    },
    /** The announcements of the next tick. */
    async heard() {
      ann.model.chat.length = 0;
      await shard.step();
      return ann.model.chat.map(({ text }) => text);
    },
  };
}

test(
  'files are added, edited, renamed and deleted, in TypeScript or JavaScript, with what they import',
  withShard(async (shard) => {
    const { folder, save, load, heard } = await withFolder(shard, join(tempFolder(), 'a földer #1 100%'));
    await save('lib/words.ts', "export const word: string = 'one';");
    await save(
      'a.ts',
      system('a', 'act.announce(`${word} ${++state.runs}`);', "import { word } from './lib/words.js';"),
    );
    assert.equal(await heard(), ['one 2']);
    await save('lib/words.ts', "\uFEFFimport { sep } from 'node:path';\r\nexport const word = `two${sep.length}`;");
    renameSync(join(folder, 'a.ts'), join(folder, 'renamed.ts'));
    await save(
      'deep/b.js',
      "module.exports = require('aushard').defineSystem({ name: 'b', run: ({ act }) => act.announce('b') });",
    );
    for (const ignored of ['a.test.ts', 'types.d.ts', '.#lock.ts', 'notes.txt', 'node_modules/x.js'])
      await save(ignored, 'not code at all');
    assert.equal(await heard(), ['two1 10', 'b']);
    rmSync(join(folder, 'renamed.ts'));
    await load();
    await save('WIDE.TS', Buffer.from(`\uFEFF${system('c', "act.announce('é');")}`, 'utf16le'));
    assert.equal([await heard(), shard.warnings()], [['b', 'é'], []]);
  }),
);

test(
  'a file that does not load leaves the old version running, and is reported by file, line and column',
  withShard(
    async (shard) => {
      const { folder, save, heard } = await withFolder(shard);
      await save('a.ts', system('a', "act.announce('old');"));
      const faults = [
        [system('a', "act.announce('é' + );"), 7, 24, /Unexpected "\)"/],
        [system('a', '', "import './missing.ts';"), 2, 8, /Could not resolve/],
        [system('a', '', "  throw new Error('at the top');"), 2, 9, /Error: at the top/],
        [system('a', '', 'await 0;'), 2, 1, /top-level await is not allowed/],
        [system('a', '', 'setInterval(() => {}, 1);'), 2, 1, /declare a timer/],
        [system('a', '').replace('timers: [', 'timer: ['), 3, 16, /no option timer; did you mean timers/],
        [
          system('a', '', "export const copy = { ...defineSystem({ name: 'b', run() {} }), after: 5 };"),
          0,
          0,
          /defineSystem: after/,
        ],
        [system('a', '', 'for (;;) {}'), 0, 0, /never finished loading/],
      ] as const;
      for (const [text, line, column, expected] of faults) {
        await save('a.ts', text);
        const report = shard.warnings().at(-1);
        assert.equal(
          [report.file, report.line, report.column, await heard()],
          [join(folder, 'a.ts'), line, column, ['old']],
        );
        assert.match(report.problem, expected);
      }
      await save('a.ts', system('a', "act.announce('new');", "import './missing.ts';"));
      await save('missing.ts', '');
      assert.equal([await heard(), shard.warnings().length], [['new'], faults.length + 1]);
    },
    { 'behaviours.timeout_ms': 200 },
  ),
);

test(
  'a throw is logged with its own line, and an endless loop is named and switched off, while the rest run on',
  withShard(
    async (shard) => {
      const { folder, save, heard, ann } = await withFolder(shard);
      for (const name of ['a', 'z']) await save(`${name}.ts`, system(name, `act.announce('${name}');`));
      await save('help.ts', '// A helper.\nexport function fail() {\n  return (undefined as any).x;\n}');
      await save('m.ts', system('m', "act.announce('m'); fail();", "import { fail } from './help.ts';"));
      assert.equal(await heard(), ['a', 'z']);
      const { script, file, line } = shard.warnings()[0];
      assert.equal([script, file, line], ['m', join(folder, 'help.ts'), 3]);

      for (const loop of [
        'for (;;) {}',
        "for (;;) try { act.announce('m'); } catch {}",
        'const again = (): void => { try { again(); } catch { again(); } }; again();',
      ]) {
        await save('m.ts', system('m', `act.announce('m'); ${loop}`));
        assert.match(JSON.stringify(shard.warnings().at(-1)), /"script":"m".*did not return within 200 ms/);
        assert.equal(await heard(), ['a', 'z']);
      }
      await save(
        'm.ts',
        system(
          'm',
          'const [me] = world.query(Monster); for (let n = 0; n < 15_000; n++) act.strikeArea(me, { radius: 2e6, at: { x: 2e6, z: 2e6 } });',
          "import { Monster } from 'aushard';",
        ).replace('{ act,', '{ act, world,'),
      );
      assert.match(shard.warnings().at(-1).problem, /within 200 ms|actions took more than 200 ms/);
      await save('m.ts', system('m', "return Promise.reject(new Error('later'));"));
      assert.match(shard.warnings().at(-1).problem, /run gave a promise/);
      await save('m.ts', system('m', "act.announce('m');"));
      assert.equal([await heard(), ann.channel.ending], [['a', 'z', 'm'], undefined]);
    },
    { 'behaviours.timeout_ms': 200 },
  ),
);

test(
  'an edit with an endless loop falls back to the last good version, and the console names the file',
  withShard(
    async (shard) => {
      const { save, heard } = await withFolder(shard);
      await save('a.ts', system('a', "act.announce('good ' + ++state.runs);"));
      await save('a.ts', system('a', 'for (;;) {}'));
      assert.equal(await heard(), ['good 2']);
      assert.match(shard.warnings().at(-1).msg, /the last good one runs/);
      assert.match(shard.zone.scripts.overview().brokenFiles[0].message, /did not return/);
    },
    { 'behaviours.timeout_ms': 200 },
  ),
);

test(
  'a script with 10,000 strikes a tick is switched off, and its onlookers stay',
  withShard(async (shard) => {
    const { save, ann } = await withFolder(shard);
    const bob = await shard.join('Bob');
    await save(
      'flail.ts',
      `import { defineBehaviour } from 'aushard';
    export default defineBehaviour({ name: 'flail', spawns: ['anchorville_yard_mutt'], run({ monsters, look, act }) {
      const player = look.nearestPlayer(monsters[0], 9000);
      for (let n = 0; n < 10_000; n++) act.strike(monsters[0], player, { damage: 0 });
    } });`,
    );
    await shard.step(5_000);
    const strikes = bob.packets.filter(({ name }) => name === 'action').length;
    assert.equal([strikes, ann.channel.ending, bob.channel.ending], [8_193, undefined, undefined]);
    assert.match(JSON.stringify(shard.warnings()), /"script":"flail".*switched off/);
  }),
);

test(
  'what a script prints is bounded, and the rest is reported once',
  withShard(async (shard) => {
    const { save } = await withFolder(shard);
    const { log } = console;
    let lines = 0;
    console.log = () => lines++;
    await save('a.ts', system('a', "for (let n = 0; n < 10_000; n++) console.log('x'.repeat(100));")).finally(() =>
      Object.assign(console, { log }),
    );
    await shard.step(5_000);
    assert.ok(lines > 300 && lines < 600, `${lines} lines`);
    assert.equal(
      shard.warnings().map(({ problem }) => /console output was dropped/.test(problem)),
      [true],
    );
  }),
);

test(
  "edits load after the compiler's process has died",
  withShard(async (shard) => {
    const { folder, save, heard } = await withFolder(shard);
    const { spawn } = childProcess;
    const compilers = [];
    await stop();
    childProcess.spawn = (...args) => compilers[compilers.push(spawn(...args)) - 1];
    try {
      await save('a.ts', system('a', ''));
      for (const word of ['one', 'two']) {
        const compiler = compilers.at(-1);
        compiler.ref();
        compiler.kill('SIGKILL');
        await once(compiler, 'exit');
        writeFileSync(join(folder, 'b.ts'), system('b', `act.announce('${word}');`));
        await save('a.ts', system('a', `act.announce('${word}');`));
        assert.equal([await heard(), shard.warnings()], [[word, word], []]);
      }
    } finally {
      childProcess.spawn = spawn;
    }
  }),
);

test(
  "a summon pays no experience, and a GM's spawn does",
  withShard(async (shard) => {
    const { save } = await withFolder(shard);
    const gm = await shard.joinAsGm('Gm');
    await save(
      'imps.ts',
      `import { defineBehaviour, defineMonster } from 'aushard';
    export default [
      defineMonster({ name: 'Imp', like: 450, stats: { maxHp: 1, exp: 7, minGold: 9, maxGold: 9 } }),
      defineMonster({ name: 'Witch', like: 450 }),
      defineBehaviour({ name: 'witch', monsters: ['Witch'], run: ({ events, act }) => events.spawned.forEach((me) => act.summon(me, 'Imp')) }),
    ];`,
    );
    const gains = [];
    for (const name of ['Witch', 'Imp']) {
      await gm.type(`/spawn ${name}`);
      const imp = gm.model.others('monster').find((monster) => monster.name === 'Imp' && !monster.dead);
      gm.attack(imp.cid);
      await shard.step(10_000);
      gains.push([imp.dead, shard.world.components.Player.exp[gm.entity], gm.model.groundItems().length > 0]);
    }
    assert.equal(gains, [
      [true, 0, false],
      [true, 7, true],
    ]);
  }),
);

test(
  'a later folder overrides a name, a copy in the same folder is refused, and a forgotten export is pointed out',
  withShard(async (shard) => {
    const [first, second] = [tempFolder(), tempFolder()];
    writeFileSync(join(second, 'mine.ts'), system('a', "act.announce('second');"));
    writeFileSync(join(first, 'a.ts'), system('a', "act.announce('first');"));
    const load = shard.scriptsFrom(first, second);
    const { heard } = await withFolder(shard);
    await load();
    writeFileSync(join(second, 'copy of mine.ts'), system('a', "act.announce('copy');"));
    writeFileSync(join(second, 'shy.ts'), system('shy', '').replace('export default ', ''));
    await load();
    assert.equal(await heard(), ['second']);
    assert.match(
      shard
        .warnings()
        .map(({ problem }) => problem)
        .join('|'),
      /shy\.ts:\d+:\d+: it defines \w+, but exports nothing.*\|.*copy of mine\.ts: the name a is taken/,
    );
  }),
);

test(
  '200 reloads do not change how often a timer fires',
  withShard(async (shard) => {
    const { save, ann } = await withFolder(shard);
    const version = (number) => `import { defineBehaviour } from 'aushard';
    export default defineBehaviour({ name: 'clock', spawns: ['anchorville_yard_mutt'], timers: ['beat'],
      run({ events, timers, look, act, clock }) {
        for (const me of events.spawned) if (look.group(me)[0] === me) timers.beat.every(me, 500);
        for (const me of timers.beat.fired) act.say(me, clock.now + ' ${number}');
      } });`;
    for (const number of range(201)) await save('clock.ts', version(number));
    await shard.step(5_000);
    const beats = ann.model.chat.map(({ text }) => text.split(' ').map(Number));
    assert.equal([gapsOf(beats.map(([time]) => time)), beats.at(-1)[1]], [range(29).map(() => 500), 200]);
  }),
);

test(
  'a defined monster reaches clients as its likeness, with its own name, health and boosted speed',
  withShard(async (shard) => {
    const { save, ann } = await withFolder(shard);
    const ogre = (like) => `import { defineBehaviour, defineMonster } from 'aushard';
    export default [
      defineMonster({ name: 'Ogre', like: ${like}, stats: { maxHp: 900, runSpeed: 1000 }, spawns: [{ at: { x: -475955, z: -66000 } }] }),
      defineBehaviour({ name: 'hasty', monsters: ['Ogre'], run({ events, act }) {
        for (const me of events.engaged) { act.boost(me, { speed: 3 }); act.telegraph(me, { radius: 9, windUpMs: 99, warning: 'Duck!' }); }
      } }),
    ];`;
    const ogresSeenBy = ({ model }) =>
      model
        .others('monster')
        .filter(({ name }) => name === 'Ogre')
        .map(({ tid, maxHp, runSpeed }) => [tid, maxHp, runSpeed]);
    await save('ogre.ts', ogre(450));
    ann.attack(ann.model.others('monster').find(({ name }) => name === 'Ogre').cid);
    await shard.run(ann.until(() => ann.model.chat.some(({ from, text }) => from === 'Ogre' && text === 'Duck!')));
    const gm = await shard.joinAsGm('Gm');
    await gm.type('/spawn Ogre');
    for (const client of [ann, gm])
      assert.equal(ogresSeenBy(client), [
        [450, 900, 300],
        [450, 900, 100],
      ]);
    assert.is(gm.model.others('monster').find(({ name }) => name === 'Furrow Grub').runSpeed, 420);
    await save('ogre.ts', ogre(33));
    assert.equal([ogresSeenBy(ann).map(([tid]) => tid), ann.model.contradictions], [[33, 33], []]);
  }),
);

test(
  'a player who is evicted in the tick of a strike on its area is not struck, and can come back',
  withShard(async (shard) => {
    const { save, ann } = await withFolder(shard);
    await save(
      'thorns.ts',
      `import { defineBehaviour } from 'aushard';
    export default defineBehaviour({ name: 'thorns', spawns: ['anchorville_yard_mutt'], run: ({ monsters, act }) => act.strikeArea(monsters[0], { radius: 5000, damage: 1 }) });`,
    );
    await shard.step(200);
    const { hp } = ann.model.self;
    void shard.realm.presence.evictAccount('Ann-account', 'it was kicked');
    await shard.step();
    await save('thorns.ts', '');
    assert.equal([hp < ann.model.self.maxHp, (await shard.join('Ann')).model.self.hp], [true, hp]);
  }),
);

test(
  'in the starter world every library script is at work, and no monster beside a village attacks first',
  withShard(async (shard) => {
    await shard.scriptsFrom(join(STARTER_CONTENT, 'behaviours'))();
    const attached = shard.logs
      .filter(({ msg, monsters }) => msg === 'behaviour attached' && monsters > 0)
      .map(({ script }) => script);
    const library = [
      'attack-on-sight',
      'blight-mother',
      'call-for-help',
      'cinderwing',
      'flee-when-hurt',
      'gloam-twins',
      'healer',
      'keep-distance',
      'mire-king',
      'patrol',
      'wander',
      'wolf-pack',
    ];
    assert.equal(attached, library);

    const players = [];
    for (const tid of [96, 4, 9, 1724]) players.push(await shard.join(`Race${tid}`, tid));
    for (const client of players) {
      const { self } = client.model;
      const neighbours = client.model
        .others('monster')
        .sort(
          (a, b) => groundDistance(a.lastMove.to, self.lastMove.to) - groundDistance(b.lastMove.to, self.lastMove.to),
        );
      for (const { lastMove } of neighbours) {
        shard.world.commands.push({ kind: 'teleport', playerId: self.cid, to: lastMove.to });
        await shard.step(800);
      }
    }
    assert.equal(
      [players.flatMap(({ packets }) => packets.filter(({ name }) => name === 'action')), shard.warnings()],
      [[], []],
    );
  }, PATIENT),
);

test(
  'whatever a script asks for, in any order, each client sees the world as it is',
  withShard(
    async (shard) => {
      const { save, ann } = await withFolder(shard);
      const chaos = (version) => `import { defineBehaviour, defineMonster, defineSystem, Monster } from 'aushard';
    const misbehave = ({ look, act, random }, me) => {
      const other = random.pick([...look.players(me, 9000), ...look.monsters(me, 900)]);
      const player = random.pick(look.players(me, 9000));
      const near = random.near(look.home(me), 1500);
      random.pick([
        () => act.moveTo(me, near), () => act.chase(me, other), () => act.flee(me, other), () => act.stop(me),
        () => act.setHome(me, near), () => act.target(me, player), () => act.forget(me), () => act.despawn(me),
        () => act.strike(me, player), () => act.strikeArea(me, { radius: 500, damage: 20 }), () => act.heal(other, 30),
        () => act.telegraph(me, { radius: 900, windUpMs: random.between(0, 900) }), () => act.addLoot(me, 190),
        () => act.boost(me, { speed: random.between(0, 3), forMs: 700 }), () => act.spawn('Imp', near, { forMs: 900 }),
        () => act.summon(me, 450, 2), () => { act.summon(me, 'Imp'); act.despawn(me); },
      ])();
    };
    export default [
      defineMonster({ name: 'Imp', like: ${version % 2 ? 33 : 450}, stats: { maxHp: 5 }, spawns: [{ at: { x: -475955, z: -66219 }, count: ${1 + (version % 3)}, respawnSeconds: 0 }] }),
      defineBehaviour({ name: 'chaos', monsters: [450, 'Imp'], takesOver: ${version % 4 === 0}, run(context) {
        const { monsters, events, random } = context;
        for (const me of [...monsters.filter(() => random.chance(0.1)), ...events.died.map(([dead]) => dead)]) misbehave(context, me);
      } }),
      ...['commands', 'combat', 'visibility'].map((after) => defineSystem({ name: 'after-' + after, after, run(context) {
        const me = context.random.pick(context.world.query(Monster).slice(-20));
        if (context.random.chance(0.3)) misbehave(context, me);
      } })),
    ];`;
      let bob = await shard.join('Bob');
      const { components, entityById, aoi, counts } = shard.world;
      for (const round of range(600)) {
        if (round % 50 === 0) await save('chaos.ts', chaos(round / 50));
        if (round % 20 === 10) bob = await shard.join('Bob');
        for (const client of [ann, bob]) {
          if (client.model.self.dead) client.resurrect();
          else client.attack(nearestMonster(client, round % 2 ? 33 : 450)?.cid ?? 0);
        }
        await shard.step(100);
        for (const { model, entity } of [ann, bob]) {
          const ids = [aoi.nonPlayers, aoi.groundItems]
            .flatMap(({ seen }) => seen.of(entity))
            .map((each) => components.Identity.id[each]);
          const known = [...model.others('monster'), ...model.others('npc')].map(({ cid }) => cid);
          assert.equal(
            [new Set([...known, ...model.groundItems().map(({ iid }) => iid)]), model.contradictions],
            [new Set(ids), []],
          );
          for (const seen of model.others('monster')) {
            const monster = entityById.get(seen.cid);
            assert.is(seen.hp, components.Vitals.hp[monster]);
            if (!seen.dead) assert.is(seen.runSpeed, components.Stats.runSpeed[monster] / 10);
            assert.ok(
              groundDistance(model.positionOf(seen), positionOf(shard.world, monster)) < 150,
              'a monster is drawn in the wrong place',
            );
          }
        }
      }
      assert.ok(counts.hits > 50 && counts.monsterIds > 500, JSON.stringify(counts));
      assert.equal(
        shard.warnings().filter(({ level }) => level > 40),
        [],
      );
      await save('chaos.ts', '');
      await shard.step(120_000);
      assert.equal(
        [
          components.Monster.behaviours.some(Boolean),
          components.Monster.takenOver.some(Boolean),
          countTelegraphs(shard.world),
        ],
        [false, false, 0],
      );
    },
    { ...PATIENT, 'limits.ground_items': 2_000 },
  ),
);

test(
  'mistakes stay listed through other reloads until they are mended, and sound files have none',
  withShard(async (shard) => {
    const { save } = await withFolder(shard);
    async function faultsAfter(file, body) {
      await save(file, `import { attach, defineBehaviour, defineMonster, defineSystem } from 'aushard';\n${body}`);
      await shard.step();
      return shard.zone.scripts.overview().faults.map(({ message }) => message);
    }
    const lurker = `export default defineBehaviour({ name: 'lurker', spawns: ['raid'], monsters: ['Ogre'], run() {} });`;
    const ogre = (like) => `export default defineMonster({ name: 'Ogre', like: ${like} });`;
    const [noOgre, noRaid] = ['monster Ogre', 'spawn raid'].map(
      (what) => `it is attached to the ${what}, which does not exist`,
    );
    const badOgre = 'like is 4500, but the tables have no such monster';

    assert.equal(await faultsAfter('lurker.ts', lurker), [noOgre, noRaid]);
    assert.equal(await faultsAfter('ogre.ts', ogre(4500)), [badOgre, noRaid]);
    const raid = `export default defineSystem({ name: 'raid', run({ act, clock }) {
      if (clock.now < 0) act.spawn(450, { x: 0, z: 0 }, { spawn: 'raid' }); } });`;
    assert.equal(await faultsAfter('raid.ts', raid), [badOgre]);
    assert.equal(await faultsAfter('ogre.ts', `${ogre(450)} defineBehaviour({ name: 'roar', run() {} });`), [
      'it defines roar, but does not export it; write export before it',
    ]);
    assert.equal(await faultsAfter('ogre.ts', ogre(450)), []);

    const factory = `import './lurker.ts'; export const make = (name) => defineSystem({ name, run() {} });`;
    const copy = `const base = defineBehaviour({ name: 'base', run() {} }); export default { ...base, name: 'copy' };`;
    const inline = `export default attach(defineBehaviour({ name: 'inline', run() {} }), { monsters: [450] });`;
    for (const body of [factory, copy, inline]) assert.equal(await faultsAfter('sound.ts', body), [], body);
    assert.match((await faultsAfter('sound.ts', `attach('lurker', { monsters: [450] });`)).join(), 'exports nothing');
  }),
);

test.run();
