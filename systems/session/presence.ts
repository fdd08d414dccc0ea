import { Presence } from '../../components/player.ts';
import { OPEN_WORLD } from '../../components/position.ts';
import type { Admission } from '../../src/contracts/zone.ts';
import {
  addComponent,
  hasComponent,
  instanceOf,
  isAlive,
  markUnsaved,
  NOBODY,
  nameOf,
  positionOf,
  removeComponent,
  resolve,
  retire,
  setPosition,
  spawn,
} from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { stopAttack } from '../combat/attacks.ts';
import { protectResurrected } from '../combat/resurrect.ts';
import { applyHandoff, isBeyondBorder, requestHandoff } from '../handoff/handoff.ts';
import { returnToInstance } from '../instances/returning.ts';
import { newLiveId } from '../items/inventory.ts';
import { openPlaceNear, standAt, teleport } from '../movement/motion.ts';
import { villageOfPlayer } from '../spawning/homes.ts';
import { REGENERATION_MS } from '../stats/regeneration.ts';
import { recomputeStats, refill } from '../stats/stats.ts';
import { ONLY_THE_MAP } from '../visibility/rebuild.ts';
import { connect, isHunted } from './linkdead.ts';
import { POSITION_SAVE_MS } from './position-save.ts';

/** Makes the player's entity. Nobody sees it until its client has loaded the map. */
export function admit(world: World, admission: Admission): void {
  const { Allowance, Chatter, Inventory, Player } = world.components;
  const { now, registry } = world;
  const { profile, state, route, handoff } = admission;
  const player = spawn(world, { kind: 'player', id: profile.id, tid: profile.tid, position: state.position });
  Player.admission[player] = admission;
  Player.statsVersion[player]++;
  connect(world, player, route);
  Chatter.mutedUntil[player] = now + admission.mutedMs;
  Allowance.settledAt[player] = now;
  registry.load(player, state, now);
  if (handoff) registry.applyHandoff(player, now, handoff.fields);
  else registry.loadTimes(player, now, state.cooldowns ?? {});
  Inventory.items[player] = Inventory.items[player].map((item, index) => ({
    ...item,
    liveId: handoff?.liveIds[index] ?? newLiveId(world),
  }));
  recomputeStats(world, player);

  // R-DEATH-6
  if (!isAlive(world, player) && !handoff) {
    world.components.Statuses.list[player] = undefined;
    recomputeStats(world, player);
    refill(world, player);
    setPosition(world, player, villageOfPlayer(world, player));
  }
  returnToInstance(world, player, !handoff && state.hp !== 0);
  // R-TERRAIN-4
  const saved = positionOf(world, player);
  const open = [saved, villageOfPlayer(world, player)].map((place) =>
    openPlaceNear(world, place, instanceOf(world, player)),
  );
  standAt(world, player, open[0] ?? open[1] ?? saved);
  if (handoff && open[0] !== saved) world.events.toSelf(player, { kind: 'placed', at: positionOf(world, player) });
  if (handoff || admission.isResumed) enter(world, player);
  else world.events.toSelf(player, Plain.admitted);
  if (handoff) applyHandoff(world, player, handoff);
}

export function enter(world: World, player: number): void {
  const { Player } = world.components;
  if (world.aoi.reloading.delete(player)) world.aoi.toRebuild.set(player, ONLY_THE_MAP);
  if (Player.presence[player] !== Presence.loading) return;
  Player.presence[player] = Presence.entering;
  // The protection starts now, so that loading the map does not use it up.
  const { handoff, state } = Player.admission[player];
  if (state.hp === 0 && !handoff) protectResurrected(world, player);
  if (!handoff) world.components.Vitals.regenerationTimer.set(player, world.now + REGENERATION_MS);
  world.components.Saved.positionTimer.set(player, world.now + POSITION_SAVE_MS);
  world.aoi.toEnter.push(player);
}

/** By default it stays in its instance if that holds the place, and otherwise goes to the open world. */
export function relocate(world: World, player: number, to: Point, instance = instanceHolding(world, player, to)): void {
  if (instance === OPEN_WORLD && isBeyondBorder(world, to.x, to.z)) return requestHandoff(world, player, { to });
  // This teleport cancels the destination of a pending handoff.
  if (hasComponent(world, player, 'Handoff')) addComponent(world, player, 'Handoff');
  stopAttack(world, player);
  teleport(world, player, to, instance);
  markUnsaved(world, player);
}

function instanceHolding(world: World, player: number, place: Point): number {
  const instance = instanceOf(world, player);
  return instance && world.components.Instance.template[instance].contains(place) ? instance : OPEN_WORLD;
}

/** Refused for a player who is fighting or dead. */
export function requestReturnToLobby(world: World, player: number): void {
  const isFighting = isHunted(world, player) || resolve(world, world.components.Attack.target[player]) !== NOBODY;
  if (!isAlive(world, player) || isFighting) world.events.toSelf(player, Plain.returnRefused);
  else world.reports.push({ kind: 'wantsLobby', playerId: world.components.Identity.id[player] });
}

/** The zone saves the player from `world.retired`. */
export function leave(world: World, player: number): void {
  world.bus.emit({ kind: 'leaving', player });
  removeComponent(world, player, 'Linkdead');
  world.aoi.reloading.delete(player);
  world.components.Player.presence[player] = Presence.gone;
  world.names.delete(nameOf(world, player), player);
  retire(world, player);
}
