// The way back to the nearest village.
import { groundDistance } from '../../../../client/seen.ts';
import type { Vec3 } from '../../../../protocols/aupacket/codec/fields.ts';
import type { Game } from './game.ts';

/** Clockwise from the top of the screen. */
export const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
/** Nearer than this, the villagers are in sight. */
const MIN_DISTANCE = 2_500;

/** From 0 to 1, clockwise from the top of the screen. */
export function turnsTowards(from: Vec3, to: Pick<Vec3, 'x' | 'z'>): number {
  return (Math.atan2(to.x - from.x, from.z - to.z) / (2 * Math.PI) + 1) % 1;
}

export function villageOf({ tables, position }: Game): Vec3 {
  const villages = tables.villages.map(([x, y, z]) => ({ x, y, z }));
  return villages.sort((a, b) => groundDistance(position, a) - groundDistance(position, b))[0];
}

/** Returns an index into `COMPASS`, or undefined in the village or in an instance. */
export function bearingOfVillage(game: Game): number | undefined {
  const [from, to] = [game.position, villageOf(game)];
  if (game.model.map.instanceName || groundDistance(from, to) < MIN_DISTANCE) return undefined;
  return Math.round(turnsTowards(from, to) * COMPASS.length) % COMPASS.length;
}
