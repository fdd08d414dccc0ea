import type { Settings } from '../../src/settings/schema.ts';
import type { Point } from '../../src/tables/content.ts';

const VILLAGE_BY_RACE = ['villages.human', 'villages.orc', 'villages.moon_elf', 'villages.dragon_scion'] as const;

/** R-CHAR-5. A race with no village of its own uses the human one. */
export function villageOf(settings: Settings, race: number): Point {
  const [x, y, z] = settings[VILLAGE_BY_RACE[race - 1] ?? 'villages.human'];
  return { x, y, z };
}
