// What a skill does when it lands (R-SKILL-8 to R-SKILL-12).

import type { Cast, SkillUse } from '../../components/casting.ts';
import { monsterSkillIdOf } from '../../components/skills.ts';
import { roundHalfUp } from '../../src/base/rounding.ts';
import type { Spot } from '../../src/base/shape.ts';
import { circle, headingTo, type Shape, stepFrom } from '../../src/base/shape.ts';
import {
  distanceTo,
  hasState,
  isAlive,
  isMonster,
  isUnattended,
  NOBODY,
  positionOf,
  resolve,
} from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { DamageParts, Effect } from '../../src/tables/effects.ts';
import { noDamage, State } from '../../src/tables/effects.ts';
import type { Skill, SkillLevel } from '../../src/tables/skill.ts';
import { levelOf } from '../../src/tables/skill.ts';
import { startAttack } from '../combat/attacks.ts';
import { happens } from '../combat/chance.ts';
import { damage, sumOf } from '../combat/damage.ts';
import { afterDefence, afterResistance, MAX_PROTECTION, rollDamage } from '../combat/hits.ts';
import { enemiesIn, isPresent } from '../combat/targets.ts';
import { membersHere } from '../social/parties.ts';
import { effectsOf } from '../spawning/monsters.ts';
import { heal } from '../stats/stats.ts';
import { isEndedBy } from '../statuses/dispel.ts';
import type { NewStatus } from '../statuses/statuses.ts';
import { addStatus, removeStatuses } from '../statuses/statuses.ts';
import { isFairTarget, isInReach } from './cast-rules.ts';

/** A target that has got farther away than this during the cast, or behind a wall, escapes it. */
const MAX_LANDING_DISTANCE = 5_000;

interface Landing {
  readonly caster: number;
  readonly use: SkillUse;
  readonly skill: Skill;
  readonly level: SkillLevel;
}

export function landSkill(world: World, caster: number, cast: Cast): void {
  const skill = world.content.skills.get(cast.tid) as Skill;
  const landing = { caster, use: cast, skill, level: levelOf(skill, cast.level) };
  const chosen = resolve(world, cast.target);
  const isValid = skill.isHostile ? isFairTarget(world, caster, chosen) : isPresent(world, chosen);
  const named = isValid && isInReach(world, caster, chosen, MAX_LANDING_DISTANCE) ? chosen : NOBODY;
  if (!skill.isHostile) {
    for (const ally of alliesReached(world, landing, named)) help(world, landing, ally);
    return;
  }

  for (const enemy of enemiesReached(world, landing, named, cast)) harm(world, landing, enemy);
  if (isMonster(world, caster)) effectsOf(world, caster).struckAt = world.now;
  else if (isAlive(world, named) && !isUnattended(world, caster) && world.aoi.nonPlayers.seen.has(caster, named))
    startAttack(world, caster, named);
}

function alliesReached(world: World, { caster, skill, level }: Landing, named: number): number[] {
  if (skill.shape !== 'party') return named === NOBODY ? [] : [named];
  const isReached = (member: number): boolean =>
    member !== caster && isAlive(world, member) && isInReach(world, caster, member, level.radius);
  return [caster, ...membersHere(world, caster).filter(isReached)];
}

function areaOf(world: World, { caster, skill, level }: Landing, aim: Spot): Shape | undefined {
  const at = positionOf(world, caster);
  if (level.radius === 0 || skill.shape === 'target') return undefined;
  if (skill.shape !== 'box') return circle(skill.shape === 'aroundCaster' ? at : aim, level.radius);
  return level.width > 0 ? { ...circle(at, level.radius), heading: headingTo(at, aim), width: level.width } : undefined;
}

/** The one that was named, and then the nearest to the area's centre. */
function enemiesReached(world: World, landing: Landing, named: number, { aim }: Cast): number[] {
  const first = named === NOBODY ? [] : [named];
  const area = areaOf(world, landing, named === NOBODY ? aim : positionOf(world, named));
  if (!area) return first;
  const { x, z } = area.width > 0 ? stepFrom(area, area.heading, area.radius / 2) : area;
  const others = enemiesIn(world, landing.caster, area).filter((enemy) => enemy !== named);
  others.sort((a, b) => distanceTo(world, a, x, z) - distanceTo(world, b, x, z));
  return [...first, ...others].slice(0, landing.level.maxTargets);
}

function help(world: World, landing: Landing, ally: number): void {
  const { maxHp, maxMp } = world.components.Stats;
  const { healing } = landing.level;
  applyEffects(world, landing, ally);
  if (!healing) return;
  const amountOf = (points: number, percent: number, max: number): number =>
    Math.max(0, points + Math.floor((max * percent) / 100));
  heal(
    world,
    ally,
    amountOf(healing.hp, healing.hpPercent, maxHp[ally]),
    amountOf(healing.mp, healing.mpPercent, maxMp[ally]),
  );
  world.events.toAll(ally, Plain.statsChanged);
}

function harm(world: World, landing: Landing, target: number): void {
  const { caster: source, use: skill, level } = landing;
  const blockChance = level.isBlockable
    ? Math.min(MAX_PROTECTION, world.components.Stats.secondary[target].skillBlock)
    : 0;
  if (hasState(world, target, State.skillProof) || happens(world, blockChance))
    return void damage(world, { target, amount: 0, source, cause: 'blocked', origin: 'skill', skill });

  const parts = rollHit(world, source, target, level);
  const outcome = damage(world, { target, amount: sumOf(parts), parts, source, cause: 'hit', origin: 'skill', skill });
  if (outcome !== 'evaded' && isAlive(world, target)) applyEffects(world, landing, target);
}

/** R-SKILL-9: the share of its damage that a skill keeps against a higher level. */
export function keptAgainst(world: World, caster: number, target: number): number {
  const { level } = world.components.Stats;
  return Math.max(20, 100 - 5 * Math.max(0, level[target] - level[caster])) / 100;
}

function rollHit(world: World, caster: number, target: number, { hit }: SkillLevel): DamageParts {
  const kept = keptAgainst(world, caster, target);
  const parts = noDamage();
  for (const { type, points, percent } of hit) {
    const withRoll = (roll: number): number => ((roll * (100 + percent)) / 100 + points) * kept;
    if (type === 0) parts[0] = Math.max(1, afterDefence(world, target, withRoll(rollDamage(world, caster))));
    else if (!hasState(world, target, State.elementProof)) {
      const range = world.components.Stats.secondary[caster].elementalDamage.find(
        ({ element }) => element === type - 1,
      );
      const roll = range ? world.random.between(range.min, range.max) : 0;
      parts[type] = Math.max(1, roundHalfUp(afterResistance(world, target, type - 1, withRoll(roll))));
    }
  }
  return parts;
}

function applyEffects(world: World, { caster, use, skill, level }: Landing, target: number): void {
  if (skill.dispel) removeStatuses(world, target, isEndedBy(skill.dispel));
  if (!level.effect) return;
  const statesTake = !level.effect.states || level.chance >= 100 || happens(world, level.chance);
  const status = skillStatus(world, caster, target, level.effect, level);
  if (
    addStatus(world, target, { ...status, skillId: use.skillId, statesMs: statesTake ? level.stateMs : 0 }) ===
    'outranked'
  )
    world.events.toAll(target, { kind: 'effectOutranked', skill: use, caster });
}

/** A skill's effect, as `caster` leaves it on `target`. */
export function skillStatus(
  world: World,
  caster: number,
  target: number,
  effect: Effect,
  { durationMs, stateMs }: SkillLevel,
): NewStatus {
  const scale = caster === NOBODY ? 1 : keptAgainst(world, caster, target);
  return {
    effect,
    forMs: durationMs,
    statesMs: stateMs,
    scale,
    caster,
    skillId: monsterSkillIdOf(effect.skillTid ?? 0),
  };
}
