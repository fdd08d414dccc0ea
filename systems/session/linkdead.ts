// R-CHAR-10: hanging up is no way out of a fight.

import { query } from 'bitecs';
import { NO_SEAT } from '../../components/connection.ts';
import { Presence } from '../../components/player.ts';
import type { Route } from '../../src/contracts/realm.ts';
import { addComponent, hasComponent, isAlive, removeComponent, resolve } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { refusalsOf, tellRealm } from '../social/social-state.ts';

const CALM_MS = 10_000;
const MAX_LINKDEAD_MS = 60_000;

/** Finds the linkdead players who may leave. Their zone takes them out before the next tick. */
export const linkdead: System = {
  name: 'linkdead',
  run(world) {
    const { Identity, Linkdead, Player } = world.components;
    const players = query(world, [Linkdead]);
    for (const player of players) {
      if (isHunted(world, player)) Linkdead.lastHuntedAt[player] = world.now;
      const calmMs = world.now - Math.max(Linkdead.lastHuntedAt[player], Player.lastFightAt[player]);
      if (calmMs >= CALM_MS || world.now - Linkdead.since[player] >= MAX_LINKDEAD_MS)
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
  return (
    hasComponent(world, player, 'Linkdead') || world.now - lastFightAt[player] < CALM_MS || isHunted(world, player)
  );
}

export function goLinkdead(world: World, player: number): void {
  world.bus.emit({ kind: 'disconnected', player });
  removeComponent(world, player, 'Connection');
  // The player stays in events' audiences, so its packets need a seat that leads nowhere.
  world.components.Connection.seat[player] = NO_SEAT;
  world.aoi.reloading.delete(player);
  addComponent(world, player, 'Linkdead');
  world.components.Linkdead.since[player] = world.now;
}

export function connect(world: World, player: number, { dialect, seat }: Route): void {
  addComponent(world, player, 'Connection');
  world.components.Connection.seat[player] = seat;
  world.components.Connection.dialect[player] = dialect;
}

/** It stays open to attack while the new client loads the map. */
export function takeOver(world: World, player: number, route: Route): void {
  const { Chatter, Player, Social } = world.components;
  Player.admission[player] = { ...Player.admission[player], route };
  connect(world, player, route);
  // A new client starts with all of its refusal options off.
  Chatter.blocksWhispers[player] = 0;
  Social.refuses[player] = [];
  tellRealm(world, player, { kind: 'refuses', refuses: refusalsOf(world, player) });
  removeComponent(world, player, 'Linkdead');
  world.aoi.reloading.add(player);
  world.aoi.toRebuild.set(player, new Map());
}
