import type { Settings } from '../../src/settings/schema.ts';
import type { Content, Point } from '../../src/tables/content.ts';

const VILLAGE_BY_RACE = ['villages.human', 'villages.orc', 'villages.moon_elf', 'villages.dragon_scion'] as const;

/** R-CHAR-5. A race with no village of its own uses the human one. */
export const villageKeyOf = (race: number): (typeof VILLAGE_BY_RACE)[number] =>
  VILLAGE_BY_RACE[race - 1] ?? 'villages.human';

export function villageOf(settings: Settings, race: number): Point {
  const [x, y, z] = settings[villageKeyOf(race)];
  return { x, y, z };
}

/** R-TERRAIN-3: the nearest resurrection point for its race in the region that it is bound to, or else its race's village. */
export function boundVillageOf(
  { content, settings }: { readonly content: Content; readonly settings: Settings },
  race: number,
  { boundTo, position }: { readonly boundTo?: string; readonly position: Point },
): Point {
  const distanceOf = ({ x, z }: Point): number => Math.hypot(x - position.x, z - position.z);
  const points = content.resurrectionPoints
    .filter((point) => point.region === boundTo && (point.race === 0 || point.race === race))
    .map((point) => point.position);
  return points.sort((a, b) => distanceOf(a) - distanceOf(b)).at(0) ?? villageOf(settings, race);
}
