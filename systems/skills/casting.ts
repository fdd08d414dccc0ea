// A cast, from the request until it lands (R-SKILL-5 to R-SKILL-7).

import type { Cast, SkillUse } from '../../components/casting.ts';
import { handleOf, isMonster, isPlayer, markUnsaved, NOBODY, positionOf, resolve } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { ENDS_ON_ATTACKING } from '../../src/tables/effects.ts';
import type { Skill } from '../../src/tables/skill.ts';
import { levelOf } from '../../src/tables/skill.ts';
import { standDown, startAttack, stopAttack, windUp } from '../combat/attacks.ts';
import { noteViolation } from '../session/violations.ts';
import { removeStates } from '../statuses/statuses.ts';
import { findRefusal, friendlyTarget, isFairTarget, isInReach, skillReach } from './cast-rules.ts';
import { landSkill } from './landing.ts';
import type { CastRefusal } from './messages.ts';
import { findSkill } from './training.ts';

/** Begins the casts of players who have come into reach, and lands those whose time has come. */
export const casts: System = {
  name: 'casts',
  run(world) {
    const { approaching, cast, landTimer } = world.components.Casting;
    for (let index = approaching.size - 1; index >= 0; index--) closeIn(world, approaching.members[index]);
    const due = landTimer.takeDue(world.tick);
    for (const caster of due) {
      // An earlier cast of this tick may have killed or stunned it.
      const landing = cast[caster];
      cast[caster] = undefined;
      if (landing) landSkill(world, caster, landing);
    }
    return approaching.size + due.length;
  },
};

function refuse(world: World, player: number, { skillId, tid }: Omit<SkillUse, 'level'>, reason: CastRefusal): void {
  world.events.toSelf(player, { kind: 'castRefused', skillId, tid, reason });
}

export function requestCast(
  world: World,
  player: number,
  { skillId, targetId }: { skillId: number; targetId: number },
): void {
  const use = findSkill(world, player, skillId);
  if (use) return tryCast(world, player, use, world.entityById.get(targetId) ?? NOBODY);
  noteViolation(world, player, 'refused');
  refuse(world, player, { skillId, tid: 0 }, 'failed');
}

function tryCast(world: World, player: number, use: SkillUse, named: number): void {
  const skill = world.content.skills.get(use.tid);
  if (!skill) return refuse(world, player, use, 'failed');
  const level = levelOf(skill, use.level);
  const refusal = findRefusal(world, player, skill, level);
  if (refusal) return refuse(world, player, use, refusal);
  if (!skill.isHostile) return beginCast(world, player, use, friendlyTarget(world, player, named, skill, level));

  if (!isFairTarget(world, player, named) || !world.aoi.nonPlayers.seen.has(player, named))
    return skill.shape === 'aroundCaster'
      ? beginCast(world, player, use, NOBODY)
      : refuse(world, player, use, 'badTarget');
  // As the column holds it, or rounding could leave the player short of it for ever.
  const reach = Math.fround(skillReach(world, player, named, skill, level));
  if (isInReach(world, player, named, reach)) return beginCast(world, player, use, named);

  const { approaching, cast } = world.components.Casting;
  cast[player] = castOf(world, use, named);
  approaching.add(player);
  startAttack(world, player, named, reach);
}

/** The combat system runs the player closer. A move or another target ends that, and with it the cast. */
function closeIn(world: World, player: number): void {
  const { Attack, Casting } = world.components;
  const cast = Casting.cast[player] as Cast;
  const target = resolve(world, cast.target);
  const isOnItsWay = Attack.target[player] === cast.target && Attack.followsAt[player] > 0;
  if (target !== NOBODY && isOnItsWay && !isInReach(world, player, target, Attack.followsAt[player])) return;

  Casting.approaching.delete(player);
  Casting.cast[player] = undefined;
  if (!isOnItsWay) return;
  standDown(world, player);
  tryCast(world, player, cast, target);
}

function castOf(world: World, { skillId, tid, level }: SkillUse, target: number): Cast {
  const { x, z } = world.components.Position;
  return {
    skillId,
    tid,
    level,
    target: target === NOBODY ? 0 : handleOf(world, target),
    aim: { x: x[target], z: z[target] },
  };
}

const shortened = (ms: number, percent: number): number =>
  Math.min(2 ** 32 - 1, Math.floor((ms * (100 - Math.min(100, percent))) / 100));

/** It checks nothing. The skill is in the tables, and the caster is free to cast. */
export function beginCast(world: World, caster: number, use: SkillUse, target: number): void {
  const { Casting, Stats, Vitals } = world.components;
  const skill = world.content.skills.get(use.tid) as Skill;
  const level = levelOf(skill, use.level);
  const castMs = shortened(level.castMs, Stats.secondary[caster].castSpeed);
  const cooldownMs = Math.max(castMs, shortened(level.cooldownMs, Stats.secondary[caster].cooldownSpeed));

  if (Casting.approaching.has(caster)) stopAttack(world, caster);
  Casting.approaching.delete(caster);
  if (skill.isHostile) removeStates(world, caster, ENDS_ON_ATTACKING);
  windUp(world, caster, world.now + castMs);
  Casting.cast[caster] = castOf(world, use, target);
  Casting.landTimer.set(caster, world.now + castMs);
  (Casting.readyAt[caster] ??= new Map()).set(use.tid, world.now + cooldownMs);

  if (isPlayer(world, caster)) {
    Vitals.mp[caster] -= level.mp;
    markUnsaved(world, caster);
    world.events.toSelf(caster, Plain.statsChanged);
  }
  const shown = target || caster;
  world.events.toAll(caster, {
    kind: 'castBegun',
    skill: use,
    target: shown,
    at: positionOf(world, shown),
    castMs,
    durationMs: level.durationMs,
    cooldownMs,
  });
}

/** Ends a cast or an approach, with no refund. */
export function loseCast(world: World, caster: number): void {
  const { Attack, Casting } = world.components;
  const cast = Casting.cast[caster];
  if (!cast) return;
  if (Casting.approaching.has(caster)) stopAttack(world, caster);
  else if (Attack.busyUntil[caster] === Casting.landTimer.dueAt[caster]) Attack.busyUntil[caster] = 0;
  Casting.cast[caster] = undefined;
  Casting.approaching.delete(caster);
  Casting.landTimer.cancel(caster);
  if (isPlayer(world, caster)) refuse(world, caster, cast, 'failed');
}

/** Behaviours hear of this one. */
export function interruptCast(world: World, caster: number): void {
  const name = world.content.skills.get(world.components.Casting.cast[caster]?.tid ?? 0)?.name;
  if (name !== undefined && isMonster(world, caster)) world.bus.emit({ kind: 'interrupted', monster: caster, name });
  loseCast(world, caster);
}
