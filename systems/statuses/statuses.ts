// Starts and ends statuses (R-STATUS).

import { isSaved, type Status } from '../../components/statuses.ts';
import { roundHalfUp } from '../../src/base/rounding.ts';
import { hasState, isMonster, isPlayer, markUnsaved, NOBODY, positionOf } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { Effect } from '../../src/tables/effects.ts';
import { STOPS_MOVES, State } from '../../src/tables/effects.ts';
import { happens } from '../combat/chance.ts';
import { awayFrom, forceMove, halt, unitsPerSecond } from '../movement/motion.ts';
import { takePath } from '../movement/paths.ts';
import { recomputeAndShowStats, statusesOf } from '../stats/stats.ts';

export const MAX_STATUSES = 32;
const FOREVER = Number.POSITIVE_INFINITY;
/** Fear that has no end drives its bearer as far as this much running does. */
const MAX_FLIGHT_MS = 30_000;

export interface NewStatus {
  readonly effect: Effect;
  /** The default is for good. */
  readonly forMs?: number;
  /** How long its states last. The default is `forMs`, and at 0 they do not take. */
  readonly statesMs?: number;
  /** Added to those of the status that it replaces. The default is 1. */
  readonly stacks?: number;
  /** Multiplies its damage over time. */
  readonly scale?: number;
  readonly caster?: number;
  readonly skillId?: number;
  readonly script?: string;
}

const replaces = (effect: Effect, old: Effect): boolean =>
  effect.key === old.key || (effect.family !== undefined && effect.family === old.family);

/** R-STATUS-2 */
const outranks = (old: Effect, effect: Effect): boolean =>
  old.key === effect.key ? (old.level ?? 0) > (effect.level ?? 0) : (old.rank ?? 0) > (effect.rank ?? 0);

const hasModifiers = (effect: Effect): boolean =>
  Boolean(effect.points ?? effect.percent ?? effect.factors ?? effect.fixed ?? effect.healthFloor);
const isOnlyStates = (effect: Effect): boolean => !hasModifiers(effect) && effect.periodMs === undefined;

/** Any outcome but `added` has changed nothing. */
export function addStatus(world: World, bearer: number, given: NewStatus): 'added' | 'outranked' | 'full' | 'resisted' {
  const { Identity, Stats } = world.components;
  const {
    effect,
    forMs = FOREVER,
    statesMs = forMs,
    stacks = 1,
    scale = 1,
    caster = NOBODY,
    skillId = 0,
    script,
  } = given;
  const replaced = statusesOf(world, bearer).filter((old) => replaces(effect, old.effect));
  const others = statusesOf(world, bearer).filter((old) => !replaced.includes(old));
  if (replaced.some((old) => outranks(old.effect, effect))) return 'outranked';
  // The engine's own have no name and no script. They always take, and leave the others their room.
  const isCounted = (one: { effect: Effect; script?: string }): boolean =>
    (one.effect.name ?? one.script) !== undefined;
  if (isCounted(given) && others.filter(isCounted).length >= MAX_STATUSES) return 'full';

  let states = statesMs > 0 ? (effect.states ?? 0) : 0;
  if (states & State.stunned && happens(world, Stats.secondary[bearer].stunResistance)) states &= ~State.stunned;
  if (effect.states && states === 0 && (isOnlyStates(effect) || forMs === 0)) return 'resisted';

  const until = world.now + Math.max(forMs, states === 0 ? 0 : statesMs);
  const renewed = script === undefined ? undefined : replaced[0];
  const allStacks = Math.min(effect.maxStacks ?? 1, stacks + (renewed?.stacks ?? 0));
  const status: Status = {
    effect,
    until: isOnlyStates(effect) && states !== 0 ? world.now + statesMs : until,
    stacks: allStacks,
    states,
    statesUntil: states === 0 ? FOREVER : world.now + statesMs,
    // A script's status keeps its beat, or renewing it often would put the damage off for ever.
    nextAt: Math.min(renewed?.nextAt ?? FOREVER, world.now + (effect.periodMs ?? FOREVER)),
    damage: effect.damage?.map((part) => part && allStacks * Math.max(1, roundHalfUp(part * scale))),
    casterId: Identity.id[caster],
    casterTid: Identity.tid[caster],
    skillId,
    script,
    endsWithFight: until === FOREVER && caster !== bearer && isMonster(world, caster),
  };
  setStatuses(world, bearer, status.until > world.now ? [...others, status] : others);
  if (states & State.fleeing) runInFear(world, bearer);
  return 'added';
}

export function removeStatuses(world: World, bearer: number, isRemoved: (status: Status) => unknown): void {
  const statuses = statusesOf(world, bearer);
  if (statuses.some(isRemoved))
    setStatuses(
      world,
      bearer,
      statuses.filter((status) => !isRemoved(status)),
    );
}

export function removeStates(world: World, bearer: number, states: number): void {
  if (hasState(world, bearer, states)) removeStatuses(world, bearer, (status) => status.states & states);
}

/** For a death or a reset (R-STATUS-1). */
export function clearStatuses(world: World, bearer: number): void {
  removeStatuses(world, bearer, ({ effect }) => !effect.outlastsDeath);
}

/** The one place where the list changes. Clients are told in the order that the game's own expects. */
export function setStatuses(world: World, bearer: number, statuses: readonly Status[]): void {
  const { list, states } = world.components.Statuses;
  const [before, statesBefore] = [statusesOf(world, bearer), states[bearer]];
  list[bearer] = statuses.length > 0 ? statuses : undefined;
  const removed = before.filter((status) => !statuses.includes(status));
  const added = statuses.filter((status) => !before.includes(status));
  for (const status of removed) announce(world, bearer, 'statusRemoved', status);
  for (const status of added) announce(world, bearer, 'statusAdded', status);
  scheduleStatuses(world, bearer);
  const changesStats = ({ effect }: Status): boolean => hasModifiers(effect);
  const hasStates = statesBefore !== 0 || added.some((status) => status.states);
  if (hasStates || removed.some(changesStats) || added.some(changesStats)) recomputeAndShowStats(world, bearer);

  const [gained, lost] = [states[bearer] & ~statesBefore, statesBefore & ~states[bearer]];
  if ((gained | lost) & ~State.protected) world.events.toAll(bearer, Plain.statesChanged);
  if (gained & STOPS_MOVES || lost & State.fleeing) halt(world, bearer);
  if (lost & STOPS_MOVES) runInFear(world, bearer);
  if (gained) world.bus.emit({ kind: 'statesGained', creature: bearer, states: gained });
}

function announce(world: World, bearer: number, kind: 'statusAdded' | 'statusRemoved', status: Status): void {
  if (isSaved(status)) markUnsaved(world, bearer);
  if (status.effect.name !== undefined) world.events.toAll(bearer, { kind, status });
}

const dueAtOf = ({ until, nextAt, states, statesUntil }: Status): number =>
  Math.min(until, nextAt, states === 0 ? FOREVER : statesUntil);

export function scheduleStatuses(world: World, bearer: number): void {
  let dueAt = FOREVER;
  for (const status of statusesOf(world, bearer)) dueAt = Math.min(dueAt, dueAtOf(status));
  if (dueAt === FOREVER) world.components.Statuses.timer.cancel(bearer);
  else world.components.Statuses.timer.set(bearer, dueAt);
}

/** Sets one who is afraid running from whoever caused that, unless something else holds it. */
export function runInFear(world: World, bearer: number): void {
  const fear = statusesOf(world, bearer).findLast(({ states }) => states & State.fleeing);
  if (!fear || hasState(world, bearer, STOPS_MOVES & ~State.fleeing)) return;
  const ms = Math.min(fear.statesUntil - world.now, MAX_FLIGHT_MS);
  const from = positionOf(world, world.entityById.get(fear.casterId) ?? bearer);
  const aim = awayFrom(world, bearer, from, (unitsPerSecond(world, bearer, true) * ms) / 1_000);
  if (isPlayer(world, bearer)) forceMove(world, bearer, aim, true);
  else takePath(world, bearer, aim, true);
}
