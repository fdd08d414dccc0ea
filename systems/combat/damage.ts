import type { SkillUse } from '../../components/casting.ts';
import type { ThreatEntry } from '../../components/monster.ts';
import {
  areEnemies,
  endLife,
  handleOf,
  isMonster,
  isPlayer,
  markUnsaved,
  NOBODY,
  resolve,
} from '../../src/engine/entities.ts';
import type { GameEvent } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { Death, Origin } from '../../src/engine/world-events.ts';
import type { DamageParts } from '../../src/tables/effects.ts';
import { State } from '../../src/tables/effects.ts';
import { canFightBack, canReach, isCutOff } from '../ai/reach.ts';
import { addThreat } from '../ai/threat.ts';
import { apportion } from '../loot/apportion.ts';
import { removeStates } from '../statuses/statuses.ts';
import { standDown } from './attacks.ts';
import type { HitOutcome } from './messages.ts';

/** What fits in a hit packet. */
export const MAX_DAMAGE = 2 ** 31 - 1;

export interface Damage {
  readonly target: number;
  /** After the target's defence and resistances. It is 0 for a hit that failed. */
  readonly amount: number;
  /** What `amount` is made of. Without it, all is physical. */
  readonly parts?: DamageParts;
  /** On top of `amount`. No boost changes it. */
  readonly trueAmount?: number;
  /** A creature. Without one, nobody gains threat or is credited with a kill. */
  readonly source?: number;
  /** What clients show. */
  readonly cause: HitOutcome;
  /** The default is an attack. */
  readonly origin?: Origin;
  /** The skill that has landed, or the TID of the one whose status it is. */
  readonly skill?: SkillUse;
  readonly skillTid?: number;
  /** It leaves 1 HP. */
  readonly sparesLife?: boolean;
}

export const sumOf = (parts: DamageParts): number => parts.reduce((sum, part) => sum + part, 0);

/** The one path by which a hit, landed or not, reaches a living creature. Returns what became of it. */
export function damage(world: World, hit: Damage): HitOutcome {
  const { Monster, Player, Vitals } = world.components;
  const { target, source = NOBODY, origin = 'attack', skill, trueAmount = 0 } = hit;
  const isHarmful = hit.amount + trueAmount > 0;
  const provokes =
    (isHarmful || skill !== undefined) &&
    source !== NOBODY &&
    isMonster(world, target) &&
    areEnemies(world, source, target);
  // R-AI-7. The hit that starts a fight always lands.
  const isEvaded =
    provokes &&
    origin !== 'script' &&
    Monster.threat[target] &&
    !canReach(world, target, source) &&
    !canFightBack(world, target);
  // R-PATH-2: but from where the monster has no path to, it cannot kill.
  const isSpared = provokes && origin !== 'script' && !Monster.threat[target] && isCutOff(world, target, source);
  const amount = isEvaded ? 0 : Math.min(amountTaken(world, hit), isSpared ? Vitals.hp[target] - 1 : MAX_DAMAGE);
  const outcome = isEvaded ? 'evaded' : isHarmful && amount === 0 ? 'blocked' : hit.cause;

  // Even a hit that did nothing keeps the monster in the fight.
  if (provokes) addThreat(world, target, source, Math.max(1, amount));
  if (isPlayer(world, source)) Player.lastFightAt[source] = world.now;
  if (isPlayer(world, target)) Player.lastFightAt[target] = world.now;
  if (amount === 0 && origin === 'status') return outcome;

  const hp = Math.max(0, Vitals.hp[target] - amount);
  if (amount > 0) {
    Vitals.hp[target] = hp;
    world.counts.hits++;
    markUnsaved(world, target);
    world.bus.emit({ kind: 'damaged', target, sourceHandle: handleOf(world, source), amount, origin });
  }
  if (hp === 0) kill(world, target, source, { amount, origin, skillTid: skill?.tid ?? hit.skillTid });
  const parts = hit.parts && (amount === hit.amount ? hit.parts : apportion(amount, hit.parts));
  const event = { kind: 'struck', attacker: source, outcome, damage: amount, hp, origin, parts, skill } as const;
  if (skill && outcome === 'blocked') tellOnlyTheTwo(world, source, target, event);
  else world.events.toAll(target, event);
  if (amount > 0 && hp > 0) removeStates(world, target, State.asleep);
  return outcome;
}

function tellOnlyTheTwo(world: World, source: number, target: number, event: GameEvent): void {
  const audience = [
    isPlayer(world, target) ? [target] : [],
    world.aoi.watchers.has(target, source) ? [source] : [],
  ].flat();
  world.events.toPlayers(audience, target, event);
}

/** After the target's boosts and its health floor. */
function amountTaken(world: World, { target, amount, trueAmount = 0, sparesLife }: Damage): number {
  const { Statuses, Vitals } = world.components;
  const floor = Math.max(Statuses.floorHp[target], sparesLife ? 1 : 0);
  const taken = Math.min(MAX_DAMAGE, Math.round(amount * Statuses.damageTaken[target] + trueAmount));
  return floor === 0 ? taken : Math.min(taken, Math.max(0, Vitals.hp[target] - floor));
}

/** Takes effect at once, so that nothing later in this tick strikes the victim or is struck by it. */
export function kill(world: World, victim: number, killer: number, hit?: Death['hit']): void {
  const [victimHandle, killerHandle] = [handleOf(world, victim), handleOf(world, killer)];
  const threat = world.components.Monster.threat[victim];
  const earner = isPlayer(world, killer) ? killer : chiefPlayerIn(world, threat);
  world.components.Vitals.hp[victim] = 0;
  markUnsaved(world, victim);
  endLife(world, victim);
  standDown(world, victim);
  world.bus.emit({ kind: 'killed', victim, killer, earner, hit, victimHandle, killerHandle, threat });
}

/** R-FACTION-3: the player with the most threat, if players have at least half of it. Else guards would farm for them. */
function chiefPlayerIn(world: World, threat: readonly ThreatEntry[] = []): number {
  const totalOf = (entries: readonly ThreatEntry[]): number => entries.reduce((sum, entry) => sum + entry.damage, 0);
  const players = threat.filter(({ attacker }) => isPlayer(world, resolve(world, attacker)));
  if (players.length === 0 || 2 * totalOf(players) < totalOf(threat)) return NOBODY;
  return resolve(world, players.reduce((most, next) => (next.damage > most.damage ? next : most)).attacker);
}
