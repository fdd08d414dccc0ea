// Skills, cooldowns and statuses in the store and in recordings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withRaidSkills } from '../../bench/raid.ts';
import { replay } from '../../bench/replay/replay.ts';
import { stateHash } from '../../src/engine/state-hash.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { arenaContent, at } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { effectsShown, RECONNECTING, resume, Tid } from '../support/reconnecting.ts';
import { afflict } from '../support/statuses.ts';
import { withShard } from '../support/stepped-shard.ts';

test(
  'over a logout a cooldown runs on, a hostile status stands still and a friendly one ends',
  withShard(async (shard) => {
    const ann = await shard.joinAsGm('Ann');
    await ann.type(`/learn ${Tid.battleTempo}`);
    ann.skills.cast(Tid.battleTempo);
    await shard.step(1_000);
    const { Casting } = shard.world.components;
    const readyAt = Casting.readyAt[ann.entity].get(Tid.battleTempo);
    afflict(shard.world, ann.model.cid, Tid.pommelKnock);
    await shard.step();
    await ann.close();
    await shard.step(10_000);
    assert.equal(checkStore(shard.store).problems, []);

    const back = await shard.join('Ann');
    const { cid, skills } = back.model;
    const lateMs = Casting.readyAt[back.entity].get(Tid.battleTempo) - readyAt;
    assert.ok(lateMs >= 0 && lateMs <= 200, `${lateMs}`);
    assert.equal([effectsShown(back), skills.isHeld(cid)], [[Tid.pommelKnock], true]);
    await shard.step(2_000);
    assert.equal([effectsShown(back), skills.isHeld(cid)], [[], false]);
  }),
);

for (const hasTableAi of [false, true]) {
  test(`casts, statuses and reconnects replay to the same state, monsters.table_ai ${hasTableAi}, and no key is recorded`, async () => {
    const [REND, WAR_CRY, SPIT] = [2, 3, 4];
    const monsters = [{ maxHp: 1e6, minDamage: 1, maxDamage: 1, home: at(100) }];
    const content = withRaidSkills(arenaContent({ monsters }));
    const file = join(tempFolder(), 'fight.rec');
    const journal = new Recorder(file, [], pino({ level: 'silent' }));
    const settings = { 'villages.human': [0, 0, 0], 'monsters.table_ai': hasTableAi, 'behaviours.timeout_ms': 60_000 };
    const keys = [];
    let world;

    async function fight(shard) {
      world = shard.world;
      const ann = await shard.joinAsGm('Ann');
      const { model } = ann;
      const { cid } = model.others('monster')[0];
      for (const tid of [WAR_CRY, REND]) {
        await ann.type(`/learn ${tid}`);
        ann.skills.cast(tid, cid);
        await shard.step(1_500);
      }
      assert.is(model.skills.statusesOf(cid).length, 1);
      for (let ms = 0; ms < 10_000 && !effectsShown(ann).includes(SPIT); ms += 500) await shard.step(500);
      assert.is(effectsShown(ann).includes(SPIT), hasTableAi);
      keys.push(model.reconnectKey);
      await ann.close();
      await shard.step(1_000);
      const back = await resume(shard, ann);
      keys.push(model.reconnectKey);
      await resume(shard, back);
      // A new client, which takes it over in the fight.
      await shard.join('Ann');
      await shard.step(1_000);
    }
    await withShard(fight, { ...RECONNECTING, ...settings }, { content, journal })();
    journal.finish(world);

    const { report } = await replay(file, { loadContent: () => content, overrides: {}, verify: true }, () => {});
    assert.equal([report.matches, report.isWhole, report.stateHash], [true, true, stateHash(world)]);
    const recorded = readFileSync(file, 'latin1');
    assert.match(recorded, '"reconnectKey":1');
    for (const key of keys) assert.not.match(recorded, new RegExp(`:${key}\\b`));
  });
}

test.run();
