import type { Settings } from '../../settings/schema.ts';
import type { LoadResult, Problem } from '../../tables/load.ts';
import { Problems } from '../../tables/problems.ts';
import { checkCrowds, checkLootFloods } from './crowds.ts';
import { checkKitResale, checkShopResale } from './gold.ts';
import { checkLevels, checkStarterMonsters, checkWeapons } from './progress.ts';
import { checkWalls } from './walls.ts';

const CHECKS = [
  checkStarterMonsters,
  checkWeapons,
  checkLevels,
  checkShopResale,
  checkKitResale,
  checkCrowds,
  checkLootFloods,
  checkWalls,
];

/** Content that loads but would spoil a live game. Only warnings, because a script or a GM may make up for it. */
export function findHazards({ content, origins }: LoadResult, settings: Settings): Problem[] {
  const problems = new Problems();
  for (const check of CHECKS) check({ content, origins, settings, problems });
  return problems.warnings();
}
