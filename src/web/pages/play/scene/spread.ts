// Players may share a spot, as every newcomer does. They are shown side by side, so that each can be seen and clicked.
import { groundDistance, type SeenCharacter } from '../../../../client/seen.ts';
import type { WorldModel } from '../../../../client/world-model.ts';
import type { Spot } from './camera.ts';

/** About the width of a figure. */
const GAP = 150;
/** Further off is beyond the edge of most screens. */
const MAX_DISTANCE = 4_000;
/** A larger crowd overlaps anyway. */
const MAX_SPREAD = 40;
/** Offsets from a player's true position at which to show the player, in order of preference. */
const OFFSETS: readonly Spot[] = [0, 1.5, -1.5].flatMap((row) =>
  [0, 1, -1, 2, -2].map((column) => ({ x: column * GAP, z: row * GAP })),
);

const overlap = (a: Spot, b: Spot): boolean => Math.abs(a.x - b.x) < GAP - 1 && Math.abs(a.z - b.z) < GAP;

/** Returns where to show the players who stand still. The player's own character is always shown where it is. */
export function spreadPlayers(model: WorldModel): Map<SeenCharacter, Spot> {
  const places = new Map<SeenCharacter, Spot>();
  const taken: Spot[] = [];
  const centre = model.positionOf(model.self);
  for (const seen of [model.self, ...model.others('player')]) {
    const at = model.positionOf(seen);
    const isStanding = groundDistance(at, seen.lastMove.to) === 0;
    if (!isStanding || groundDistance(at, centre) > MAX_DISTANCE) continue;
    const place = OFFSETS.map(({ x, z }) => ({ x: at.x + x, z: at.z + z })).find(
      (spot) => !taken.some((other) => overlap(spot, other)),
    );
    places.set(seen, place ?? at);
    if (taken.push(place ?? at) === MAX_SPREAD) break;
  }
  return places;
}
