import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertWithin } from '../support/arena.ts';
import { json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { createGm, play } from '../support/socket-player.ts';
import { label } from '../support/stepped-shard.ts';
import { lines, writeFolder } from '../tables/folders.ts';

const [DUAL_SLASH, SPEED_ATTACK, WATER_SPOUT, VIPER_CHILL] = [1, 4, 20, 193];
const [MAGE, BOAR, WATER_VIPER, LIZARDMAN] = [6, 11, 117, 296];
const WAIT_MS = 30_000;

/** A nest far from all else. One viper, provoked, would take ten seconds on average to land its effect. */
const NEST = {
  'aidatatable.txt': lines('TID|Skill1|PreemptiveType|PreemptiveRange', `999999|${VIPER_CHILL};1|1|10`),
  'spawndatatable.txt': lines('Name|MobTID|TotalMobCount|MobAITID', `nest|${WATER_VIPER}|12|999999`),
  'spawninstancetable.txt': lines('Name|Position|Radius', 'nest|2000000,0,2000000|100'),
};

const withTables = needsReference(test, 'tables');
test.after.each(killShards);

/** A GM, only to skip the walking, levelling and saving up. */
async function pupil(address: string, name: string, level: number, tid?: number) {
  const packets = [];
  const client = await play(address, name, { onPacket: (packet) => packets.push(packet) }, tid);
  const { model, talk, skills } = client;
  for (const line of [`/level ${level}`, '/money 5000', '/invincible 1']) await talk.command(line);
  const next = (isWanted) => {
    const from = packets.length;
    return client.until(() => packets.slice(from).find(isWanted), WAIT_MS);
  };
  const nextOf = (op, skillTid) =>
    next(
      (packet) =>
        label(packet) === `skill:${op}` &&
        packet.fields.owner.id === model.cid &&
        (packet.fields.tid ?? packet.fields.buffs[0].skillTid) === skillTid,
    );
  return {
    client,
    packets,
    nextOf,
    own: () =>
      packets.findLast(({ fields }) => fields.cid === model.cid && fields.factors?.result?.attack).fields.factors
        .result,
    async learn(skillTid: number, trainerAt: string) {
      await talk.command(`/move ${trainerAt}`);
      const trainer = await client.until(() =>
        model.others('npc').find(({ teaches }) => teaches?.class === model.self.class),
      );
      assert.is(await skills.learn(trainer.cid, skillTid), 0);
    },
    async spawn(monsterTid: number, x: number) {
      await talk.command(`/move ${x},1900000`);
      await talk.command(`/spawn ${monsterTid}`);
      return client.until(() => model.others('monster').find((monster) => monster.tid === monsterTid));
    },
    /** Gives the packets of its beginning and of its landing. */
    cast(skillTid: number, targetCid = 0) {
      skills.cast(skillTid, targetCid);
      return Promise.all([nextOf(7, skillTid), nextOf(targetCid ? 8 : 4, skillTid)]);
    },
  };
}

const KNIGHTS_TRAINER = '-480850,-62232';
const MAGES_TRAINER = '-481626,-66937';

async function dualSlash(address: string) {
  const { client, packets, learn, spawn, cast } = await pupil(address, 'Ann', 4);
  await learn(DUAL_SLASH, KNIGHTS_TRAINER);
  const boar = await spawn(BOAR, 1_800_000);
  const [begun, landed] = await cast(DUAL_SLASH, boar.cid);
  const { castMs, cooldownMs } = begun.fields.action;
  assert.equal([client.model.self.gold, castMs, cooldownMs], [4_920, 1_450, 7_450]);
  // From the packets, since she may regenerate during the cast.
  const [before, after] = packets
    .slice(0, packets.indexOf(begun))
    .filter(({ fields }) => fields.cid === client.model.cid && fields.factors)
    .slice(-2)
    .map(({ fields }) => fields.factors.points.mp);
  assert.is(before - after, 10);
  const { hp, damageNormal } = landed.fields.action.factors.result.points;
  assertWithin(-damageNormal, 33, 38);
  assert.is(hp, boar.maxHp + damageNormal);
}

async function waterSpout(address: string) {
  const { client, packets, learn, spawn, cast } = await pupil(address, 'Bea', 16, MAGE);
  await learn(WATER_SPOUT, MAGES_TRAINER);
  const lizardman = await spawn(LIZARDMAN, 1_900_000);
  const [, landed] = await cast(WATER_SPOUT, lizardman.cid);
  // Or her attacks would kill it before the last of the damage.
  client.stop();
  const { damageNormal, damageWater } = landed.fields.action.factors.result.points;
  assertWithin(-damageNormal, 68, 100);
  assert.is(damageWater, -9);
  await client.until(() => packets.some((packet) => label(packet) === 'skill:5'), WAIT_MS);
  const overTime = packets.flatMap(
    ({ fields }) => (fields.cid === lizardman.cid && fields.factors?.result.points.damageWater) || [],
  );
  assert.equal(overTime, Array(6).fill(-63));
}

async function speedAttack(address: string) {
  const { client, own, learn, spawn, cast, nextOf } = await pupil(address, 'Cat', 16);
  for (const tid of [DUAL_SLASH, SPEED_ATTACK]) await learn(tid, KNIGHTS_TRAINER);
  const boar = await spawn(BOAR, 2_000_000);
  const speedBecomes = (speed) => client.until(() => own().attack.speed === speed, WAIT_MS);
  await speedBecomes(71);
  await cast(SPEED_ATTACK);
  await speedBecomes(83);
  assert.is((await cast(DUAL_SLASH, boar.cid))[0].fields.action.castMs, 1_377);
  const chilled = nextOf(4, VIPER_CHILL);
  for (const line of ['/invincible 0', '/move 2000000,2000000']) await client.talk.command(line);
  await chilled;
  await speedBecomes(73);
}

withTables(
  "R-SKILL-12, R-STATUS-3: on the game's own tables, Dual Slash, Water Spout and Speed Attack give their worked numbers",
  async () => {
    const data = tempFolder();
    for (const name of ['Ann', 'Bea', 'Cat']) await createGm(data, name);
    const folders = [referencePath('tables'), writeFolder(NEST)].flatMap((folder) => ['--content', folder]);
    const settings = ['world.seed=1', 'rates.exp=0', 'monsters.table_ai=true', 'limits.chat_burst=100'].flatMap(
      (setting) => ['--set', setting],
    );
    const shard = await startShardProcess(data, [...folders, ...settings]);
    await Promise.all([dualSlash, waterSpout, speedAttack].map((example) => example(shard.address)));
    assert.is(await shard.stop(), 0);
  },
);

withTables("R-SKILL-12: of the game's own skills, 70% of players' and 92% of monsters' work wholly", async () => {
  const { players, monsters } = (await json('content', 'check', referencePath('tables'))).skills;
  const total = ({ wholly, partly, notAtAll }) => wholly + partly + notAtAll;
  assert.is(total(players), 376);
  assertWithin(players.wholly / total(players), 0.7, 1, "players' share");
  assertWithin(monsters.wholly / total(monsters), 0.92, 1, "monsters' share");
});

test.run();
