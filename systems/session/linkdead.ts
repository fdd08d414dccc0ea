// R-CHAR-10: hanging up is no way out of a fight. R-RECONNECT-1: a client that has dropped may come back.

import { query } from 'bitecs';
import { NO_SEAT } from '../../components/connection.ts';
import { Presence } from '../../components/player.ts';
import type { Route } from '../../src/contracts/realm.ts';
import { addComponent, hasComponent, isAlive, removeComponent, resolve } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { refusalsOf, tellRealm } from '../social/social-state.ts';
import { knownTo } from '../visibility/known.ts';
import { Away, noteMissed, resuming } from '../visibility/missed.ts';

const CALM_MS = 10_000;
const MAX_LINKDEAD_MS = 60_000;

/** Finds the linkdead players who may leave. Their zone takes them out before the next tick. */
export const linkdead: System = {
  name: 'linkdead',
  run(world) {
    const { Identity, Linkdead, Player } = world.components;
    const players = query(world, [Linkdead]);
    if (players.length + world.aoi.toRebuild.size > 0) noteMissed(world);
    for (const player of players) {
      if (isHunted(world, player)) Linkdead.lastHuntedAt[player] = world.now;
      const calmMs = world.now - Math.max(Linkdead.lastHuntedAt[player], Player.lastFightAt[player]);
      const isFree = calmMs >= CALM_MS || world.now - Linkdead.since[player] >= MAX_LINKDEAD_MS;
      if (isFree && world.now >= Linkdead.waitsUntil[player])
        world.reports.push({ kind: 'linkdeadEnded', playerId: Identity.id[player] });
    }
    return players.length;
  },
};

/** Whether a monster is attacking it, or closing in to. */
export function isHunted(world: World, player: number): boolean {
  const { components, aoi } = world;
  for (let index = 0; index < aoi.nonPlayers.seen.length[player]; index++) {
    const nonPlayer = aoi.nonPlayers.seen.at(player, index);
    const strikes = components.Attack.attackers.has(nonPlayer) && components.Attack.followsAt[nonPlayer] === 0;
    if (strikes && resolve(world, components.Attack.target[nonPlayer]) === player) return true;
  }
  return false;
}

export function isInCombat(world: World, player: number): boolean {
  const { lastFightAt, presence } = world.components.Player;
  if (presence[player] !== Presence.inGame || !isAlive(world, player)) return false;
  const lastHuntedAt = hasComponent(world, player, 'Linkdead')
    ? world.components.Linkdead.lastHuntedAt[player]
    : Number.NEGATIVE_INFINITY;
  return world.now - Math.max(lastHuntedAt, lastFightAt[player]) < CALM_MS || isHunted(world, player);
}

/** For one who is linkdead already, it only changes the wait for its client. */
export function goLinkdead(world: World, player: number, waitMs: number): void {
  const { Linkdead } = world.components;
  if (!hasComponent(world, player, 'Linkdead')) disconnect(world, player);
  Linkdead.waitsUntil[player] = world.now + waitMs;
}

function disconnect(world: World, player: number): void {
  const known = new Away(knownTo(world, player));
  world.bus.emit({ kind: 'disconnected', player });
  removeComponent(world, player, 'Connection');
  // The player stays in events' audiences, so its packets need a seat that leads nowhere.
  world.components.Connection.seat[player] = NO_SEAT;
  world.aoi.reloading.delete(player);
  addComponent(world, player, 'Linkdead');
  world.components.Linkdead.since[player] = world.now;
  world.components.Linkdead.known[player] = known;
}

export function connect(world: World, player: number, { dialect, seat }: Route): void {
  addComponent(world, player, 'Connection');
  world.components.Connection.seat[player] = seat;
  world.components.Connection.dialect[player] = dialect;
}

/** A client that has reconnected goes on at once. For a new one, the player stays open to attack while it loads the map. */
export function takeOver(world: World, player: number, route: Route): void {
  const { Chatter, Linkdead, Player, Social } = world.components;
  Player.admission[player] = { ...Player.admission[player], route };
  connect(world, player, route);
  const known = Linkdead.known[player];
  removeComponent(world, player, 'Linkdead');
  if (route.isResuming) return void world.aoi.toRebuild.set(player, resuming(known));

  // A new client starts with all of its refusal options off.
  Chatter.blocksWhispers[player] = 0;
  Social.refuses[player] = [];
  tellRealm(world, player, { kind: 'refuses', refuses: refusalsOf(world, player) });
  world.aoi.reloading.add(player);
  world.aoi.toRebuild.set(player, new Map());
}
