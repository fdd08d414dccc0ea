// Whose view is scanned in which tick. A scan's cost is in fetching its neighbours' data, so neighbours share a turn.
import { query } from 'bitecs';
import type { World } from '../../src/engine/world.ts';

/** Each player is scanned at least this often. R-VIEW-5 allows 500 ms, and the rest is left for sending. */
const SCAN_MS = 400;
/** Nobody runs far from its neighbours in so few. */
const ROUNDS_PER_DEAL = 4;

const turnsOf = ({ tickMs }: World): number => Math.floor(SCAN_MS / tickMs);

/** For a player who is entering, until the next deal. */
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
    // One that was dealt a later turn cannot wait for it.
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
