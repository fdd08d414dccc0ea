import { UserError } from '../base/errors.ts';
import { type Area, isIn } from '../settings/areas.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content, Point, SpawnPoint } from '../tables/content.ts';

/** Each takes about 1 KB. */
const MAX_PLACED = 2_000_000;

interface Spawning {
  readonly content: Content;
  readonly settings: Settings;
  readonly area?: Area;
}

/** Whether the point lies in this world's part of the map. */
export function isHome({ area }: Pick<Spawning, 'area'>, { x, z }: Pick<Point, 'x' | 'z'>): boolean {
  return !area || isIn(area, x, z);
}

/** R-RATE-2. The rate empties no point, and leaves alone the creatures that nobody can hunt. */
export function placedAt({ count, tid }: SpawnPoint, { content, settings }: Spawning): number {
  if (count === 0 || !content.characters.get(tid)?.attackable) return count;
  return Math.max(1, Math.round(count * settings['rates.spawn_count']));
}

export function countPlaced(spawning: Spawning): number {
  const points = spawning.content.spawnPoints.filter(({ position }) => isHome(spawning, position));
  const total = points.reduce((sum, point) => sum + placedAt(point, spawning), 0);
  if (total > MAX_PLACED)
    throw new UserError(`a world holds up to ${MAX_PLACED} creatures, not ${total}; lower rates.spawn_count`);
  return total;
}
