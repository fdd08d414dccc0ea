// Whose view is scanned in which tick. Nearby players are scanned in the same tick, so that they share cache lines.
import { query } from 'bitecs';
import type { World } from '../../src/engine/world.ts';

/** Each player is scanned at least this often. R-VIEW-5 allows 500 ms, and the rest is left for sending. */
const SCAN_MS = 400;
/** Turns are assigned again after this many rounds, in which no player gets far from its neighbours. */
const ROUNDS_PER_DEAL = 4;

const turnsOf = ({ tickMs }: World): number => Math.floor(SCAN_MS / tickMs);

/** Returns an entering player a turn, until turns are next assigned. */
export function giveTurn(world: World, player: number): void {
  world.aoi.scanTurn[player] = player % turnsOf(world);
  world.aoi.scannedAt[player] = world.tick;
}

/** In map order, and valid until the next call. */
export function playersDue(world: World): Float64Array {
  const { tick, aoi } = world;
  const { scannedAt, scanOrder, scanTurn } = aoi;
  const players = query(world, [world.components.Player]);
  const turns = turnsOf(world);
  if (tick % (ROUNDS_PER_DEAL * turns) === 0) {
    scanOrder.set(players);
    for (const [rank, player] of sortByCell(world, players.length).entries())
      scanTurn[player] = Math.floor((rank * turns) / players.length);
  }

  const turn = tick % turns;
  let count = 0;
  for (const player of players) {
    // A player whose turn was moved later must not go unscanned for more than a round.
    if (scanTurn[player] !== turn && tick - scannedAt[player] < turns) continue;
    scannedAt[player] = tick;
    scanOrder[count++] = player;
  }
  return sortByCell(world, count);
}

/** The first `count` players of `scanOrder`. */
function sortByCell({ capacity, components, aoi }: World, count: number): Float64Array {
  const { x, z } = components.Position;
  const order = aoi.scanOrder.subarray(0, count);
  for (let at = 0; at < count; at++) order[at] += aoi.nonPlayers.cellAt(x[order[at]], z[order[at]]) * capacity;
  order.sort();
  for (let at = 0; at < count; at++) order[at] %= capacity;
  return order;
}
