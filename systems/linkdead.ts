// R-CHAR-10: hanging up is no way out of a fight.
import { NO_SEAT, Presence } from '../components/player.ts';
import { isAlive, nameOf, resolve } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import type { World } from '../src/engine/world.ts';
import type { Route } from '../src/messages/realm.ts';
import { standDown } from './actions/attacks.ts';
import { refusalsOf, tellRealm } from './actions/ties.ts';
import { cancelTrade } from './actions/trades.ts';

const CALM_MS = 10_000;
const MAX_LINKDEAD_MS = 60_000;

/** Finds the linkdead players who may leave. Their zone takes them out before the next tick. */
export const linkdead: System = {
  name: 'linkdead',
  run(world) {
    const { Identity, Player } = world.components;
    for (const [player, state] of world.linkdead) {
      if (isHunted(world, player)) state.lastInFightAt = world.now;
      const calmMs = world.now - Math.max(state.lastInFightAt, Player.lastFightAt[player]);
      if (calmMs >= CALM_MS || world.now - state.since >= MAX_LINKDEAD_MS)
        world.reports.push({ kind: 'linkdeadEnded', playerId: Identity.id[player] });
    }
    return world.linkdead.size;
  },
};

/** Whether a monster is attacking it, or closing in to. */
export function isHunted(world: World, player: number): boolean {
  const { attackers, components, views } = world;
  for (let index = 0; index < views.thingsSeen.length[player]; index++) {
    const thing = views.thingsSeen.at(player, index);
    const strikes = attackers.has(thing) && components.Attack.followsAt[thing] === 0;
    if (strikes && resolve(world, components.Attack.target[thing]) === player) return true;
  }
  return false;
}

export function isInCombat(world: World, player: number): boolean {
  const { lastFightAt, presence } = world.components.Player;
  if (presence[player] !== Presence.inGame || !isAlive(world, player)) return false;
  return world.linkdead.has(player) || world.now - lastFightAt[player] < CALM_MS || isHunted(world, player);
}

export function goLinkdead(world: World, player: number): void {
  cancelTrade(world, player, `${nameOf(world, player)} has left`);
  standDown(world, player);
  world.components.Player.seat[player] = NO_SEAT;
  world.crossings.delete(player);
  world.views.reloading.delete(player);
  world.linkdead.set(player, { since: world.now, lastInFightAt: Number.NEGATIVE_INFINITY });
}

/** It stays open to attack while the new client loads the map. */
export function takeOver(world: World, player: number, route: Route): void {
  const { Chatter, Player, Social } = world.components;
  Player.admission[player] = { ...Player.admission[player], route };
  Player.seat[player] = route.seat;
  Player.dialect[player] = route.dialect;
  // A new client believes that it refuses nothing.
  Chatter.blocksWhispers[player] = 0;
  Social.refuses[player] = [];
  tellRealm(world, player, { kind: 'refuses', refuses: refusalsOf(world, player) });
  world.linkdead.delete(player);
  world.views.reloading.add(player);
  world.views.toRebuild.set(player, new Map());
}
