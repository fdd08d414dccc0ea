// What a client is sent of skills. Codes are written as numbers, so that a wrong constant in the codec shows.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { monsterSkillIdOf } from '../../components/skills.ts';
import { skill, skillMaster, uiStatus } from '../../src/protocols/aupacket/codec/layouts/skill.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { villageOf } from '../../systems/session/villages.ts';
import { beginCast } from '../../systems/skills/casting.ts';
import { arenaContent, at } from '../support/arena-content.ts';
import { BUFF, CURSE, HIT, PASSIVE, skillsOf, TARGET } from '../support/arena-skills.ts';
import { KNIGHT, label, withShard } from '../support/stepped-shard.ts';

const [SLASH, HASTE, SNARE, HEAL, GUARD, WARD, BLAST, STUN] = [1, 2, 3, 4, 5, 6, 7, 8];
/** A skill for each `special_status` is at this TID plus its number. */
const STATES = 100;
const STATE_BITS = {
  1: 0x1n,
  2: 0x2n,
  3: 0x4n,
  4: 0x8n,
  5: 0x10n,
  6: 0x20n,
  7: 0x40n,
  8: 0x80n,
  9: 0x1_8000_0000n,
  10: 0x200n,
  12: 0x2000_0000n,
  13: 0x4000_0000n,
  14: 0x8000_0000n,
  15: 0x1_0000_0000n,
  16: 0x2_0000_0000n,
  17: 0x4_0000_0000n,
  20: 0x100_0000_0000n,
  21: 0x200_0000_0000n,
  22: 0x400_0000_0000n,
  23: 0x2000_0000_0000n,
  24: 0x800_0000_0000n,
  25: 0x1000_0000_0000n,
};
const SOLD = { require_class_knight: 1, require_point: 1, skill_cost: 80 };
const ELEMENTS = {
  damage_magic: 1,
  damage_water: 2,
  damage_fire: 3,
  damage_earth: 4,
  damage_air: 5,
  damage_poison: 6,
  damage_thunder: 7,
  damage_ice: 8,
};

const village = villageOf(resolveSettings(), 1);
const near = (x: number) => at(village.x + x, village.z, village.y);
const content = arenaContent({
  sword: { minDamage: 100, maxDamage: 100 },
  growth: { str: 0, maxHp: 1_000, maxMp: 100 },
  monsters: [
    { ...TARGET, home: near(200), isRanged: true },
    { ...TARGET, home: near(-200), maxHp: 1 },
  ],
  npcs: [{ position: near(100), functions: [{ function: 25, value: 0 }], teaches: { race: 1, class: 1 } }],
  skills: [
    ...skillsOf({
      [SLASH]: [
        { ...HIT, requirement: 1 },
        { ...SOLD, ...ELEMENTS, damage_a: 1, cost_mp: 10, cast_time: 500, recast_time: 4_000 },
        { skill_upgrade_cost: 20, require_point: 1 },
        { skill_upgrade_cost: 20, require_level: 9 },
      ],
      [HASTE]: [BUFF, { ...SOLD, require_level: 2, duration: 2_000, '%atk_speed': 18, '+skill_cast': 5 }],
      [SNARE]: [
        { ...CURSE, special_status: 3 },
        ...[-50, -60].map((percent) => ({ duration: 2_000, dot_dmg_poison: 9, '%movement': percent })),
      ],
      [HEAL]: [
        { ...BUFF, range: 2 },
        { ...SOLD, require_class_knight: 0, require_class_wizard: 1, cost_mp: 101, '+hp': 5 },
        { '+hp': 5 },
      ],
      [GUARD]: [
        PASSIVE,
        {
          '+hit_rate': 1,
          '+evade_rate': 2,
          '+dodge_rate': 3,
          '+skill_delay': 4,
          '+physical_resistance': 5,
          '+physical_block': 6,
          '+skill_block': 7,
          '+def_point_thunder': 8,
          '+dmg_min_air': 9,
          '+dmg_max_air': 10,
        },
      ],
      [WARD]: [
        { ...BUFF, requirement: 3 },
        { duration: 1_000, '+str': 1 },
      ],
      [STUN]: [{ ...CURSE, special_status: 1 }, { stun_time: 500 }],
      [BLAST]: [
        { ...HIT, range: 304 },
        { area_r: 3, damage_a: 1 },
      ],
      ...Object.fromEntries(
        Object.keys(STATE_BITS).map((number) => [
          STATES + Number(number),
          [{ ...BUFF, special_status: Number(number) }, { duration: 100 }],
        ]),
      ),
    }).values(),
  ],
});
const TRAINER = { kind: 3, sourceId: 0x4000_0001, function: 25 };
const ref = (id: number) => ({ kind: 3, id });

/** `character:1 factors`, for an update. */
const labelOf = (packet) =>
  label(packet) === 'character:1' ? `character:1 ${Object.keys(packet.fields).slice(2).join()}` : label(packet);
const isAboutSkills = ({ name }) => name !== 'action' && name !== 'move';

/** Ann is a GM who knows `tids`, and Bea looks on. */
const withAnn = (tids: number[], body) =>
  withShard(
    async (shard) => {
      const [ann, bea] = [await shard.joinAsGm('Ann'), await shard.join('Bea')];
      for (const tid of tids)
        shard.world.commands.push({
          kind: 'order',
          serial: 0,
          order: { kind: 'learn', playerId: ann.model.cid, tid, level: 1 },
        });
      await shard.step();
      /** What each of the two is sent in the next `ms`, but for attacks and moves. */
      const during = async (act?: () => unknown, ms = 50) => {
        for (const { packets } of [ann, bea]) packets.length = 0;
        act?.();
        await shard.step(ms);
        return [ann, bea].map(({ packets }) => packets.filter(isAboutSkills));
      };
      const [monster, prey] = ann.model
        .others('monster')
        .map(({ cid }) => cid)
        .sort((a, b) => a - b);
      const idOf = (tid) => ann.model.skills.find(tid).skillId;
      await body({ shard, ann, bea, cid: ann.model.cid, monster, prey, during, idOf });
      assert.equal([ann.model.contradictions, bea.model.contradictions], [[], []]);
    },
    { 'limits.chat_burst': 1_000 },
    { content },
  );

test(
  'R-SKILL-1: world entry lists Normal Attack and the known skills, the points, a first shortcut bar and a safe region',
  withAnn([SLASH], async ({ shard, ann, bea, cid, idOf }) => {
    await ann.type('/level 5');
    const { packets } = await shard.join('Ann');
    const fieldsOf = (wanted) => packets.find((packet) => label(packet) === wanted).fields;
    const { skills } = fieldsOf('view:2');
    const factors = { dirt: { skillLevel: 1, skillPoints: 1, skillExp: 0 } };
    assert.equal(
      skills,
      [222, SLASH].map((tid) => ({ op: 0, skillId: idOf(tid), owner: ref(cid), factors, tid, status: 0 })),
    );
    assert.is(new Set([idOf(222), idOf(SLASH), bea.model.skills.find(222).skillId]).size, 3);
    const own = fieldsOf('character:0').factors;
    assert.equal([own.dirt, own.result.dirt], [{ skillPoints: 4 }, { skillPoints: 4 }]);
    const slots = [{ kind: 7, id: idOf(222) }, ...Array(49).fill({})];
    const potions = { hpPotionTid: 190, mpPotionTid: 193, showHelmet: 1, hpPercent: 50, mpPercent: 50 };
    assert.equal(fieldsOf('uiStatus:0'), { op: 0, cid, slots, ...potions });
    assert.equal(fieldsOf('pvp:0'), { op: 0, cid, wins: 0, losses: 0, mode: 1, status: 0 });
    const trainer = packets.find(({ fields }) => fields.character?.cid === TRAINER.sourceId);
    assert.equal(trainer.fields.events, [{ event: TRAINER, data: { race: 1, class: 1 } }]);
  }),
);

test(
  'a client that speaks UTF-8 is told at world entry what is left of a cooldown',
  withAnn([SLASH], async ({ shard, ann }) => {
    shard.world.components.Casting.readyAt[ann.entity] = new Map([[SLASH, shard.world.now + 60_000]]);
    await shard.run(ann.close());
    const { skills, clock } = (await shard.enter(await shard.ticket('Ann'), { software: 'test/1' })).model;
    const leftMs = skills.readyAtMs.get(SLASH) - clock();
    assert.ok(leftMs > 50_000 && leftMs <= 60_000, `${leftMs} ms are left`);
  }),
);

test(
  'R-SKILL-3, R-SKILL-4: a trainer answers with gold and points, the skill, and then the result',
  withAnn([], async ({ ann, cid, during, idOf }) => {
    const ask = async (fields) =>
      (await during(() => ann.channel.send(skillMaster, { event: TRAINER, cid, ...fields })))[0];
    for (const line of ['/level 3', '/money 100']) await ann.type(line);
    assert.equal((await ask({ op: 4 }))[0].fields, { op: 5, event: TRAINER, cid, result: 0 });

    const learned = await ask({ op: 1, skillTid: SLASH });
    assert.equal(learned.map(labelOf), ['character:1 factors,money', 'skill:0', 'skillMaster:6']);
    assert.equal([learned[0].fields.money, learned[0].fields.factors.dirt.skillPoints], [20n, 2]);
    assert.equal(learned[2].fields, { op: 6, event: TRAINER, cid, skillTid: SLASH, result: 0 });

    const skillId = idOf(SLASH);
    const [paid, ...raised] = (await ask({ op: 2, skillId })).slice(-3).map(({ fields }) => fields);
    assert.equal([paid.money, paid.factors.dirt.skillPoints], [0n, 1]);
    assert.equal(raised, [
      { op: 2, skillId, owner: ref(cid), factors: { dirt: { skillLevel: 2, skillPoints: 2, skillExp: 0 } } },
      { op: 3, event: TRAINER, cid, skillId, result: 0 },
    ]);
  }),
);

test(
  'R-SKILL-3, R-SKILL-4: the two answers number their refusals differently, and an upgrade blames gold only for gold',
  withAnn([SLASH], async ({ shard, ann }) => {
    const learn = (tid) => shard.run(ann.skills.learn(TRAINER.sourceId, tid));
    const upgrade = () => shard.run(ann.skills.upgrade(TRAINER.sourceId, SLASH));
    assert.equal(
      [await learn(SLASH), await learn(HASTE), await learn(HEAL), await learn(999), await upgrade()],
      [2, 4, 5, 1, 2],
    );
    await ann.type('/level 2');
    assert.equal([await learn(HASTE), await upgrade()], [1, 1]);
    await ann.type(`/learn ${SLASH} 2`);
    assert.equal([await learn(HASTE), await upgrade()], [3, 5]);
    assert.match(ann.model.chat.at(-1).text, /level is too low/);
  }),
);

test(
  'R-SKILL-7: a cast is its cost, op 7 with the times after cast speed, and op 8 with each part of the damage',
  withAnn([SLASH, HASTE], async ({ ann, cid, monster, during, idOf }) => {
    await during(() => ann.skills.cast(HASTE));
    const [own, seen] = await during(() => ann.skills.cast(SLASH, monster), 500);
    assert.equal([own.map(labelOf), own[0].fields.factors.result.points.mp], [['character:1 factors', 'skill:7'], 90]);
    const about = { skillId: idOf(SLASH), owner: ref(cid), tid: SLASH };
    const begun = { kind: 1, target: ref(monster), position: near(200), castMs: 475, durationMs: 0, cooldownMs: 4_000 };
    assert.equal(
      [own[1].fields, seen],
      [{ op: 7, ...about, action: { ...begun, level: 1, queueResult: 1 } }, [own[1]]],
    );

    const [landed, landedSeen] = await during();
    const points = { hp: 1e6 - 173, mp: 35 };
    const parts = {
      damageNormal: -101,
      damageMagic: -2,
      damageWater: -4,
      damageFire: -6,
      damageEarth: -8,
      damageAir: -10,
      damagePoison: -12,
      damageLightning: -14,
      damageIce: -16,
    };
    const factors = { result: { points: { ...points, ...parts } }, points };
    const action = { kind: 2, target: ref(monster), factors, level: 1, queueResult: 1, extraEffect: 0 };
    assert.equal([landed.map(({ fields }) => fields), landedSeen], [[{ op: 8, ...about, action }], landed]);
  }),
);

test(
  'R-SKILL-8: an area is one op 7, on the caster if it names nobody, and an op 8 for each target, before any death',
  withAnn([BLAST], async ({ ann, cid, monster, prey, during }) => {
    const [, seen] = await during(() =>
      ann.channel.send(skill, { op: 7, skillId: ann.model.skills.find(BLAST).skillId }),
    );
    assert.equal(seen.map(labelOf), ['skill:7', 'skill:8', 'skill:8', 'character:1 actionStatus']);
    const [begun, ...results] = seen.slice(0, 3).map(({ fields }) => fields.action);
    assert.equal(
      [begun.target, begun.position, results.map(({ target }) => target.id).sort((a, b) => a - b)],
      [ref(cid), near(0), [monster, prey]],
    );
  }),
);

test(
  'R-SKILL-5: a refusal is an op 7 to the caster alone',
  withAnn([SLASH, HASTE, HEAL, WARD], async ({ ann, bea, cid, monster, during, idOf }) => {
    const refused = async (kind, tid, targetCid = 0, skillId = idOf(tid)) =>
      assert.equal(
        await during(() => ann.channel.send(skill, { op: 7, skillId, action: { target: ref(targetCid) } })),
        [[{ name: 'skill', fields: { op: 7, skillId, owner: ref(cid), tid, action: { kind } } }], []],
      );
    await refused(7, SLASH, bea.model.cid);
    await refused(8, WARD);
    await refused(10, HEAL);
    await refused(6, 0, monster, bea.model.skills.find(222).skillId + 1);
    await during(() => ann.skills.cast(SLASH, monster));
    await refused(15, SLASH, monster);
    await refused(6, HASTE);
  }),
);

test(
  'R-STATUS-1, R-STATUS-2: an effect starts, is outranked, is replaced, hurts and ends, for all who see its bearer',
  withAnn([SNARE], async ({ ann, bea, monster, during, idOf }) => {
    await ann.type(`/learn ${SNARE} 2 Bea`);
    const [, started] = await during(() => ann.skills.cast(SNARE, monster));
    assert.equal(started.map(labelOf), [
      'skill:7',
      'skill:8',
      'skill:4',
      'character:1 factors',
      'character:1 specialStatus',
    ]);
    const [begun, result, added, slowed, marked] = started.map(({ fields }) => fields);
    const points = { hp: 1e6, mp: 35 };
    assert.equal([begun.action.durationMs, result.action.factors], [2_000, { result: { points }, points }]);
    const about = { skillId: idOf(SNARE), owner: ref(monster) };
    assert.equal(added, { op: 4, ...about, buffs: [{ skillTid: SNARE, durationMs: 2_000n, casterTid: KNIGHT }] });
    assert.equal([slowed.factors.result.status.runSpeed, marked.specialStatus], [1_925, 4n]);

    const [replaced] = await during(() => bea.skills.cast(SNARE, monster));
    assert.equal(replaced.map(labelOf), ['skill:7', 'skill:8', 'skill:5', 'skill:4', 'character:1 factors']);
    assert.equal(replaced[2].fields, { op: 5, ...about, buffs: [{ skillTid: SNARE }] });
    const [, outranked] = await during(() => ann.skills.cast(SNARE, monster));
    assert.equal(
      outranked.map(({ fields }) => fields.action.kind),
      [1, 2, 5],
    );

    const [, rest] = await during(undefined, 2_000);
    const update = 'character:1 factors';
    assert.equal(rest.map(labelOf), [update, update, 'skill:5', update, 'character:1 specialStatus']);
    const { hp } = rest[0].fields.factors.points;
    assert.equal(rest[0].fields.factors, {
      result: { points: { hp, mp: 35, damagePoison: -9 } },
      points: { hp, mp: 35 },
    });
    assert.equal([rest[3].fields.factors.result.status.runSpeed, rest[4].fields.specialStatus], [3_850, 0n]);
  }),
);

test(
  'R-SKILL-11, R-SKILL-12: a friendly skill has no op 8, and a passive is only factors',
  withAnn([HASTE], async ({ ann, bea, during }) => {
    await ann.type(`/learn ${HEAL} 2`);
    const [, healed] = await during(() => ann.skills.cast(HEAL, bea.model.cid));
    assert.equal([healed.map(labelOf), healed[1].fields.cid], [['skill:7', 'character:1 factors'], bea.model.cid]);
    const [, hasted] = await during(() => ann.skills.cast(HASTE));
    assert.equal(hasted.map(labelOf), ['skill:7', 'skill:4', 'character:1 factors']);
    const [, ended] = await during(undefined, 2_000);
    const speeds = (packets) =>
      (({ speed, skillCast }) => [speed, skillCast])(packets.at(-1).fields.factors.result.attack);
    assert.equal(
      [speeds(hasted), speeds(ended)],
      [
        [83, 5],
        [71, 0],
      ],
    );

    await ann.type(`/learn ${GUARD}`);
    const { attack, damage, defense } = ann.packets.findLast(({ fields }) => fields.factors?.result).fields.factors
      .result;
    assert.equal(
      [
        attack.hitRate,
        attack.evadeRate,
        attack.dodgeRate,
        attack.skillDelay,
        defense.rate,
        defense.points.lightning,
        damage.min.air,
        damage.max.air,
      ],
      [1, 2, 3, 4, { physical: 5, physicalBlock: 6, skillBlock: 7 }, 8, 9, 10],
    );
    assert.is(ann.packets.filter((packet) => label(packet) === 'skill:4').length, 0);
  }),
);

test(
  "R-SKILL-13: an attack's packet has its elemental part, and a dodged one has result 8",
  withAnn([GUARD], async ({ shard, ann, cid, monster }) => {
    shard.world.random.fraction = () => 0.025;
    ann.attack(monster);
    await shard.step(1_000);
    const [own, answer] = [cid, monster].map(
      (attacker) => ann.packets.find(({ fields }) => fields.attackerCid === attacker && fields.result).fields,
    );
    const { damageNormal, damageAir, hp } = own.factors.result.points;
    assert.equal([own.result, damageNormal, damageAir, hp, answer.result], [5, -100, -18, 1e6 - 118, 8]);
  }),
);

test(
  "R-STATUS-5: a slow sends its bearer's move again, and a stun a stop",
  withAnn([], async ({ shard, ann, bea, cid, monster, during }) => {
    const { world } = shard;
    const movesAfter = async (tid) => {
      beginCast(world, world.entityById.get(monster), { skillId: monsterSkillIdOf(tid), tid, level: 1 }, ann.entity);
      await during();
      return bea.packets
        .filter(({ name, fields }) => name === 'move' && fields.cid === cid)
        .map(({ fields }) => fields);
    };
    await during(() => ann.moveTo(near(3_000)), 200);
    assert.equal(
      (await movesAfter(SNARE)).map(({ destination }) => destination),
      [near(3_000)],
    );
    assert.equal(
      (await movesAfter(STUN)).map(({ moveFlags }) => moveFlags),
      [0x0c],
    );
  }),
);

test(
  'R-STATUS-5: each state has its bits in specialStatus',
  withAnn(
    Object.keys(STATE_BITS).map((number) => STATES + Number(number)),
    async ({ ann, during }) => {
      for (const [number, bits] of Object.entries(STATE_BITS)) {
        const [, seen] = await during(() => ann.skills.cast(STATES + Number(number)), 150);
        assert.equal(
          seen.flatMap(({ fields }) => fields.specialStatus ?? []),
          [bits, 0n],
          `state ${number}`,
        );
      }
    },
  ),
);

test(
  'R-STATUS-6: a bearer comes into view with its state and the time left, and enters the world with a hostile effect',
  withAnn([SNARE], async ({ shard, ann, cid, monster, during }) => {
    await during(() => ann.skills.cast(SNARE, monster));
    const endsAt = shard.world.now + 2_000;
    const { packets } = await shard.join('Cat');
    const index = packets.findIndex(({ fields }) => fields.character?.cid === monster);
    const [{ character }, { op, owner, buffs }] = packets.slice(index).map(({ fields }) => fields);
    assert.equal(
      [character.specialStatus, character.factors.result.status.runSpeed, op, owner],
      [4n, 1_925, 4, ref(monster)],
    );
    assert.ok(buffs[0].durationMs < 2_000 && buffs[0].durationMs >= endsAt - shard.world.now);

    beginCast(
      shard.world,
      shard.world.entityById.get(monster),
      { skillId: monsterSkillIdOf(SNARE), tid: SNARE, level: 1 },
      ann.entity,
    );
    await shard.step();
    const entry = (await shard.enter(await shard.ticket('Ann'), { bits: 32 })).packets;
    const inGame = entry.slice(entry.findIndex((packet) => label(packet) === 'charManager:7'));
    assert.equal(inGame.slice(1, 4).map(label), ['skill:4', 'uiStatus:0', 'pvp:0']);
    assert.equal(
      [inGame[1].fields.owner, entry.find((packet) => label(packet) === 'character:0').fields.specialStatus],
      [ref(cid), 4n],
    );
  }),
);

test(
  'R-SKILL-14: the bar is kept without an answer, and comes back with new ids, in 40 slots for the 32-bit client',
  withAnn([SLASH], async ({ shard, ann, cid, during, idOf }) => {
    const requests = [
      { op: 1, index: 0 },
      { op: 1, index: 39, slot: { kind: 5, id: ann.model.inventory()[0].iid } },
      { op: 1, index: 40, slot: { kind: 7, id: idOf(SLASH) } },
      { op: 1, hpPotionTid: 7, mpPercent: 0 },
      { op: 3, showHelmet: 0 },
    ];
    assert.equal(await during(() => requests.forEach((fields) => ann.channel.send(uiStatus, { cid, ...fields }))), [
      [],
      [],
    ]);
    for (const [bits, count] of [
      [32, 40],
      [64, 50],
    ]) {
      const { packets, model } = await shard.enter(await shard.ticket('Ann'), { bits });
      const slots = Array(50)
        .fill({})
        .toSpliced(39, 2, { kind: 5, id: model.inventory()[0].iid }, { kind: 7, id: idOf(SLASH) });
      const options = { hpPotionTid: 7, mpPotionTid: 193, showHelmet: 0, hpPercent: 50, mpPercent: 0 };
      assert.equal(packets.find(({ name }) => name === 'uiStatus').fields, {
        op: 0,
        cid,
        slots: slots.slice(0, count),
        ...options,
      });
    }
  }),
);

test(
  '/learn gives any skill of the tables at any of its levels, for nothing, and only a GM can',
  withAnn([], async ({ ann, bea }) => {
    const known = ({ model }) => [...model.skills.known.values()].map(({ tid, level }) => [tid, level]);
    for (const line of [
      `/learn ${HEAL}`,
      `/learn ${SLASH} 3`,
      `/learn ${SLASH} 2`,
      `/learn ${SNARE} Bea`,
      `/learn ${HEAL} 2 Bea`,
    ])
      assert.match((await ann.type(line))[0], /knows skill/, line);
    for (const line of ['/learn 999', `/learn ${SLASH} 4`, `/learn ${SLASH} 0`, `/learn ${GUARD} 1 Nobody`, '/learn'])
      assert.not.match((await ann.type(line))[0], /knows skill/, line);
    await bea.type(`/learn ${GUARD}`);
    assert.equal(known(ann), [
      [222, 1],
      [HEAL, 1],
      [SLASH, 2],
    ]);
    assert.equal(known(bea), [
      [222, 1],
      [SNARE, 1],
      [HEAL, 2],
    ]);
  }),
);

test(
  'R-CHAR-8: the 32-bit client sends no keepalive, and is not disconnected for standing still',
  withShard(
    async (shard) => {
      const [narrow, wide] = [await shard.enter(await shard.ticket('Ann'), { bits: 32 }), await shard.join('Bea')];
      await shard.step(7_000);
      assert.equal([narrow.channel.ending, wide.channel.ending !== undefined], [undefined, true]);
    },
    { 'limits.idle_seconds': 5 },
    { content },
  ),
);

test.run();
