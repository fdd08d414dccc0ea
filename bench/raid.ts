// The skills of the `raid` scenario.

import { skillIdOf } from '../components/skills.ts';
import type { Channel } from '../src/client/channel.ts';
import type { KnownSkill } from '../src/contracts/schemas/characters.ts';
import { ObjectKind, SkillOp, skill as skillPacket } from '../src/protocols/aupacket/codec/layouts/skill.ts';
import type { Content } from '../src/tables/content.ts';
import type { MonsterAi, Skill } from '../src/tables/skill.ts';
import { buildSkill } from '../src/tables/skill-effects.ts';

type Numbers = Record<string, number>;

const skill = (tid: number, name: string, spec: Numbers, row: Numbers): Skill =>
  buildSkill(tid, name, { numbers: spec, hasUnread: false }, [{ numbers: row, hasUnread: false }], false);

const HIT = { attribute: 1, target: 1, melee_attack: 101, range: 202 };
const TIMES = { cost_mp: 1, cast_time: 1_000, recast_time: 8_000 };

const FIGHTERS_SKILLS = [
  skill(1, 'Sweep', { ...HIT, range: 1304 }, { ...TIMES, damage_a_PERCENT: 50, damage_fire: 3, area_r: 4 }),
  skill(2, 'Rend', HIT, { ...TIMES, duration: 6_000, dot_dmg_a: 4, '%movement': -20 }),
  skill(
    3,
    'War Cry',
    { attribute: 10, target: 100, range: 1 },
    { ...TIMES, recast_time: 24_000, duration: 20_000, '%atk_speed': 18, '+hit_rate': 5 },
  ),
];
const SPIT = skill(4, 'Spit', HIT, { ...TIMES, range: 6, damage_poison: 3, duration: 4_000, dot_dmg_poison: 2 });
const CHILL = skill(5, 'Chill', {}, { duration: 4_000, skill_rate: 20, '%atk_speed': -15 });

const AI_TID = 1;
const AI: MonsterAi = {
  attacks: true,
  isFixed: false,
  sight: { range: 0, sparesLevelsAbove: 0 },
  skills: [SPIT, CHILL].map(({ tid }) => ({ tid, level: 1, fromHealth: 1, usesPerLife: 2 ** 31 - 1 })),
  hate: { race: 0, racePercent: 100, class: 0, classPercent: 100 },
  summons: { tids: [], count: 0 },
  followers: { tids: [], count: 0, min: 0, perLife: 0 },
  pinchTid: 0,
};

export const KNOWN_IN_RAID: readonly KnownSkill[] = FIGHTERS_SKILLS.map(({ tid }) => ({ tid, level: 1 }));

/** The same tables, with skills for fighters and monsters, and the MP to keep casting. */
export function withRaidSkills(content: Content): Content {
  return {
    ...content,
    growth: new Map([...content.growth].map(([tid, rows]) => [tid, rows.map((row) => ({ ...row, maxMp: 10_000 }))])),
    skills: new Map([...FIGHTERS_SKILLS, SPIT, CHILL].map((one) => [one.tid, one])),
    monsterAi: new Map([[AI_TID, AI]]),
    spawnPoints: content.spawnPoints.map((point) => ({ ...point, aiTid: AI_TID })),
  };
}

/** Has a fighter cast each of its skills as soon as it is ready. */
export class Rotation {
  private readonly readyAtMs = FIGHTERS_SKILLS.map(() => 0);
  private freeAtMs = 0;

  cast(channel: Channel, cid: number, targetCid: number, nowMs: number): void {
    const index = this.readyAtMs.findIndex((atMs) => atMs <= nowMs);
    if (index < 0 || nowMs < this.freeAtMs) return;
    const { castMs, cooldownMs } = FIGHTERS_SKILLS[index].levels[0];
    // The margin allows for running into reach.
    this.freeAtMs = nowMs + castMs + 1_000;
    this.readyAtMs[index] = nowMs + cooldownMs + 1_000;
    const action = { kind: 0, target: { kind: ObjectKind.character, id: targetCid } };
    channel.send(skillPacket, { op: SkillOp.cast, skillId: skillIdOf(cid, index), action });
  }
}
