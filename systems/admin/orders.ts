// What GM commands do to the world (R-GM, R-RATE-1).

import { query } from 'bitecs';
import { Presence } from '../../components/player.ts';
import type { LedgerReason } from '../../src/contracts/ledger.ts';
import type { Order, OrderFailure, OrderOutcome, PlayerOrder } from '../../src/contracts/orders.ts';
import type { SavedState } from '../../src/contracts/realm.ts';
import { findInGame, instanceOf, isAlive, markUnsaved, NOBODY, positionOf } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { GOLD_TID, type ItemStack } from '../../src/tables/content.ts';
import type { Effect } from '../../src/tables/effects.ts';
import { State } from '../../src/tables/effects.ts';
import { NO_GOODS } from '../../src/tables/quest.ts';
import { announce, tell } from '../chat/speech.ts';
import { kill } from '../combat/damage.ts';
import { findShortfall, giveGoods } from '../items/exchange.ts';
import { isLocked, setGold } from '../items/inventory.ts';
import { lockInventory, unlockInventory } from '../items/lock.ts';
import { halt } from '../movement/motion.ts';
import { relocate } from '../session/presence.ts';
import { grantSkill } from '../skills/training.ts';
import { deliverNotification } from '../social/notifications.ts';
import { addGroup, dismiss, findTemplate, hasRoomForSummons, isSummoned } from '../spawning/monsters.ts';
import { refill, setLevel } from '../stats/stats.ts';
import { addStatus, removeStates } from '../statuses/statuses.ts';

const SPAWN_SCATTER = 400;
const INVINCIBILITY: Effect = { key: '/invincible', states: State.protected, outlastsDeath: true };

/** Undefined when it was done. */
type Failure = OrderFailure | undefined;

export function carryOut(world: World, order: Exclude<Order, { kind: 'command' }>): OrderOutcome {
  if (order.kind === 'announce') announce(world, order.text);
  else if (order.kind === 'saveEveryone') saveEveryone(world);
  else if (order.kind === 'news') deliverNotification(world, order.playerIds, order.news);
  else if (order.kind === 'setRate') world.rates[order.rate] = order.value;
  else if (order.kind === 'setTime') world.unixMsAtZero = order.unixMsAtZero;
  else if (order.kind === 'setSavedStates') setSavedStates(world, order.states);
  else if (order.kind !== 'emptyQueue') {
    const player = findInGame(world, order.playerId);
    return player === NOBODY ? 'absent' : (applyTo(world, player, order) ?? 'done');
  }
  return 'done';
}

function setSavedStates({ savedStates, unsavedStates }: World, states: readonly SavedState[]): void {
  for (const [key, json] of states) if (!unsavedStates.has(key)) savedStates.set(key, json);
}

function saveEveryone(world: World): void {
  const { Player } = world.components;
  for (const player of query(world, [Player]))
    if (Player.presence[player] !== Presence.gone) markUnsaved(world, player);
}

function applyTo(world: World, player: number, order: PlayerOrder): Failure {
  const { Position } = world.components;
  if (isLocked(world, player) && ['setGold', 'give', 'moveTo', 'moveToPlayer'].includes(order.kind)) return 'absent';
  switch (order.kind) {
    case 'tell':
      for (const line of order.lines) tell(world, player, line);
      break;
    case 'moveTo':
      relocate(world, player, { ...order.place, y: order.place.y ?? Position.y[player] });
      break;
    case 'moveToPlayer':
      return moveToPlayer(world, player, order.otherId);
    case 'mute':
      mute(world, player, order.ms, order.reason);
      break;
    case 'kill':
      if (!isAlive(world, player)) return 'already-dead';
      kill(world, player, NOBODY);
      break;
    case 'setInvincible':
      if (order.isOn) addStatus(world, player, { effect: INVINCIBILITY });
      else removeStates(world, player, State.protected);
      break;
    case 'setSpeed':
      setSpeed(world, player, order.factor);
      break;
    case 'setLevel':
      changeLevel(world, player, order.level);
      break;
    case 'learn':
      return grantSkill(world, player, order);
    case 'setGold':
      setGold(world, player, order.gold, { cause: 'gm', other: order.by });
      break;
    case 'give':
      return giveAll(world, player, order.gift, { cause: 'gm', other: order.by });
    case 'lock':
      return lockInventory(world, player, order.lock);
    case 'unlock':
      unlockInventory(world, player, order);
      break;
    case 'spawn':
      return spawnAround(world, player, order.monster, order.count);
    case 'despawn':
      despawnInView(world, player);
  }
  return undefined;
}

/** R-GM-7 */
function mute(world: World, player: number, ms: number, reason = ''): void {
  world.components.Chatter.mutedUntil[player] = world.now + ms;
  const terms = `You are muted for ${Math.ceil(ms / 60_000)} min${reason ? `: ${reason}` : '.'}`;
  tell(world, player, ms > 0 ? terms : 'You may speak again.');
}

function moveToPlayer(world: World, player: number, otherId: number): Failure {
  const other = findInGame(world, otherId);
  if (other === NOBODY) return 'absent';
  relocate(world, player, positionOf(world, other), instanceOf(world, other));
  return undefined;
}

/** R-GM-10 */
function setSpeed(world: World, player: number, factor: number): void {
  // Clients work out a move from one speed, so none may span the change.
  halt(world, player);
  addStatus(world, player, { effect: { key: '/speed', factors: { speed: factor }, outlastsDeath: true } });
}

/** R-GM-14. A dead player is resurrected on the spot, as its HP is refilled. */
function changeLevel(world: World, player: number, level: number): void {
  const { Player, Stats } = world.components;
  const wasAlive = isAlive(world, player);
  const rises = level > Stats.level[player];
  Player.exp[player] = 0;
  setLevel(world, player, level);
  refill(world, player);
  markUnsaved(world, player);
  world.events.toAll(player, wasAlive ? Plain.statsChanged : Plain.resurrected);
  if (!rises) return;
  world.events.toAll(player, Plain.levelledUp);
  world.bus.emit({ kind: 'levelled', player, level });
}

/** R-GM-12: all or nothing. */
function giveAll(world: World, player: number, gift: ItemStack, why: LedgerReason): Failure {
  if (gift.tid !== GOLD_TID && !world.content.items.has(gift.tid)) return 'unknown-item';
  const goods = gift.tid === GOLD_TID ? { ...NO_GOODS, gold: gift.count } : { ...NO_GOODS, items: [gift] };
  if (findShortfall(world, player, NO_GOODS, goods)) return 'no-room';
  giveGoods(world, player, goods, why);
  return undefined;
}

function spawnAround(world: World, player: number, monster: number | string, count: number): Failure {
  const template = findTemplate(world, monster);
  if (!template) return 'unknown-monster';
  if (!hasRoomForSummons(world, count)) return 'too-many';
  addGroup(world, {
    template,
    centre: positionOf(world, player),
    instance: instanceOf(world, player),
    radius: SPAWN_SCATTER,
    count,
  });
  return undefined;
}

function despawnInView(world: World, player: number): void {
  const { nonPlayers, radius } = world.aoi;
  // With those that a full view leaves out.
  const near = nonPlayers.found.subarray(0, nonPlayers.collectAround(player, radius));
  for (const monster of new Set([...nonPlayers.seen.of(player), ...near]))
    if (isSummoned(world, monster)) dismiss(world, monster);
}
