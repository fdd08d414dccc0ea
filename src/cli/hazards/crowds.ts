// Checks for content that would put more in one player's view than a client can handle.
import { quote } from '../../tables/problems.ts';
import type { HazardContext } from './review.ts';

/** The densest place in the original game has about 110. */
const MAX_CREATURES_IN_VIEW = 2_000;
const MAX_GROUND_ITEMS_PER_KILL = 100;
const CERTAIN = 100_000;

/** Counts creatures in grid squares small enough to be wholly visible from their centre. */
export function checkCrowds({ content, origins, settings, problems }: HazardContext): void {
  const side = settings['world.view_radius'];
  const crowds = new Map<string, number>();
  for (const point of content.spawnPoints) {
    const { name, position, radius, count } = point;
    const square = `${Math.floor(position.x / side)} ${Math.floor(position.z / side)}`;
    const before = crowds.get(square) ?? 0;
    const after = before + count * Math.min(1, (side / (2 * radius)) ** 2);
    crowds.set(square, after);
    if (before > MAX_CREATURES_IN_VIEW || after <= MAX_CREATURES_IN_VIEW) continue;
    problems.warn(
      origins.placeOf(point),
      `${quote(name)} brings more than ${MAX_CREATURES_IN_VIEW} creatures into one player's view; lower TotalMobCount or spread them out`,
    );
  }
}

export function checkLootFloods({ content, origins, problems }: HazardContext): void {
  for (const [monster, drops] of content.ownDrops) {
    let groundItems = 0;
    for (const { tid, min, max, rate } of drops) {
      groundItems += (rate / CERTAIN) * Math.ceil((min + max) / 2 / (content.items.get(tid)?.stack ?? 1));
    }
    if (groundItems <= MAX_GROUND_ITEMS_PER_KILL) continue;
    problems.warn(
      origins.placeOf(drops[0]),
      `MonsterTID ${monster} leaves about ${Math.round(groundItems)} piles a kill, which soon fills limits.ground_items; lower Max or Rate, or raise the items' Stack`,
    );
  }
}
