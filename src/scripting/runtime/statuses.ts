// Turns scripts' statuses into the engine's effects.

import { isInvulnerable, isPresent } from '../../../systems/combat/targets.ts';
import { skillStatus } from '../../../systems/skills/landing.ts';
import { effectsOf } from '../../../systems/spawning/monsters.ts';
import { findExcess } from '../../../systems/statuses/boosts.ts';
import type { NewStatus } from '../../../systems/statuses/statuses.ts';
import { addStatus, MAX_STATUSES } from '../../../systems/statuses/statuses.ts';
import { handleOf, isAlive, isMonster, isPlayer, NOBODY, resolve } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Effect } from '../../tables/effects.ts';
import { noDamage, State } from '../../tables/effects.ts';
import type { Skill, SkillLevel } from '../../tables/skill.ts';
import type { StatusOptions } from '../api/act.ts';
import { defineStatus, type Status } from '../api/status.ts';
import { checkCount, checkMs, reject } from './checks.ts';

const DEFAULT_PERIOD_MS = 1_000;

export const statusKey = (status: Status | number): string =>
  typeof status === 'number' ? `skill ${status}` : `status ${status?.name}`;

const effects = new WeakMap<Status, Effect>();

function effectOf(status: Status): Effect {
  const { name, maxStacks, damage = 0, heal = 0, everyMs = DEFAULT_PERIOD_MS, modifiers, stats, healthFloor } = status;
  const states =
    (status.stun ? State.stunned : 0) |
    (status.root ? State.rooted : 0) |
    (status.fear ? State.fleeing | State.afraid : 0) |
    (status.silence ? State.silenced : 0) |
    (status.untargetable ? State.untargetable : 0);
  const { damageTaken = 1, ...wanted } = modifiers ?? {};
  const weakens =
    damageTaken > 1 ||
    Object.values(wanted).some((factor) => factor < 1) ||
    Object.values(stats ?? {}).some((points) => points < 0);
  // One that makes its bearer untargetable is a phase of a boss, even if it also holds it still.
  const isHostile = status.hostile ?? (!status.untargetable && (damage > 0 || states !== 0 || weakens));
  return {
    key: statusKey(status),
    name,
    skillTid: status.looksLike,
    isHostile,
    isDispellable: status.dispellable ?? isHostile,
    maxStacks,
    points: stats && { ...stats },
    factors: modifiers && { ...modifiers },
    states,
    healthFloor,
    periodMs: damage + heal > 0 ? everyMs : undefined,
    damage: damage > 0 ? noDamage().with(0, damage) : undefined,
    healing: heal,
  };
}

/** It may have been copied with `...` and changed since it was defined. */
function checkedEffectOf(status: Status): Effect {
  if (status?.definition !== 'status') reject('the status is neither one from defineStatus nor the TID of a skill');
  try {
    const effect = effects.get(status) ?? effectOf(defineStatus(status));
    effects.set(status, effect);
    return effect;
  } catch (error) {
    return reject((error as Error).message);
  }
}

export function checkSkill(world: World, tid: unknown, level: unknown): [Skill, SkillLevel] {
  const skill = world.content.skills.get(tid as number) ?? reject(`there is no skill ${String(tid)}`);
  const row = skill.levels[checkCount('level', level, skill.levels.length) - 1];
  return [skill, row ?? reject('level is 0, but levels count from 1')];
}

export function checkStatusKey(world: World, status: Status | number): string {
  if (typeof status === 'number') checkSkill(world, status, 1);
  else checkedEffectOf(status);
  return statusKey(status);
}

/** Checks now, and returns what gives the status to a bearer from a caster, who may be `NOBODY`. */
export function planStatus(
  world: World,
  script: string,
  status: Status | number,
  { forMs, stacks = 1, level = 1 }: Omit<StatusOptions, 'from'> = {},
): (bearer: number, caster: number) => void {
  const own = { stacks: checkCount('stacks', stacks, 255) || reject('stacks is 0; use removeStatus') };
  const timing = forMs === undefined ? {} : { forMs: checkMs('forMs', forMs), statesMs: forMs };
  if (typeof status !== 'number') {
    const given = { effect: checkedEffectOf(status), forMs: status.forMs, script, ...own, ...timing };
    return (bearer, caster) => give(world, bearer, { caster, ...given });
  }
  const [skill, row] = checkSkill(world, status, level);
  const effect = (skill.kind !== 'passive' && row.effect) || reject(`the skill ${skill.name} leaves no effect`);
  return (bearer, caster) => give(world, bearer, { ...skillStatus(world, caster, bearer, effect, row), ...timing });
}

function give(world: World, bearer: number, status: NewStatus & { readonly caster?: number }): void {
  const { effect, caster = NOBODY } = status;
  if (!isPresent(world, bearer) || (effect.isHostile && isInvulnerable(world, bearer))) return;
  const excess = isMonster(world, bearer) && findExcess(world, bearer, effect);
  if (excess) reject(excess);
  // Nothing would ever end it.
  const isEndless = status.forMs === undefined && !world.components.Monster.threat[caster];
  if (isEndless && effect.isHostile && isPlayer(world, bearer))
    reject(`${effect.name} is hostile, so on a player it needs forMs, or to be from a monster that is in a fight`);
  // A corpse's fight is over, so it could never end what it gave.
  const lastsForGood = status.forMs === undefined && isMonster(world, caster) && caster !== bearer;
  if (lastsForGood && !isAlive(world, caster)) reject('a dead monster can give only a status that has forMs');
  if (addStatus(world, bearer, status) === 'full' && isMonster(world, bearer))
    reject(`a creature bears ${MAX_STATUSES} statuses at most`);
  if (!lastsForGood) return;
  const own = effectsOf(world, caster);
  const others = own.afflicted.filter((handle) => ![NOBODY, bearer].includes(resolve(world, handle)));
  own.afflicted = [...others, handleOf(world, bearer)];
}
