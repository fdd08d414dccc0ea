import type { Random } from '../src/engine/random.ts';
import { SETTINGS } from '../src/settings/schema.ts';
import type { Content, Point } from '../src/tables/content.ts';
import { benchTables } from './tables.ts';

export const SCENARIO_NAMES = ['field', 'crowd'] as const;
export type ScenarioName = (typeof SCENARIO_NAMES)[number];

const RADIUS = SETTINGS['world.view_radius'].fallback;
const VIEW_AREA = Math.PI * RADIUS ** 2;
const CROWD_SIDE = 5_600;
const CROWD_MONSTERS = 50;
const MONSTERS_PER_PLAYER = 10;
const PLAYERS_IN_VIEW = 27.5;
/** Within the radius itself. Players who move keep more in view, out to the leaving radius, and so see about 115. */
const MONSTERS_IN_RADIUS = 100;

export interface Scenario {
  readonly content: Content;
  /** Players start, and click, within this of the origin on X and Z. */
  readonly halfSide: number;
  readonly starts: readonly Point[];
}

export function defaultMonsters(name: ScenarioName, players: number): number {
  return name === 'crowd' ? CROWD_MONSTERS : MONSTERS_PER_PLAYER * players;
}

export function buildScenario(name: ScenarioName, players: number, monsters: number, random: Random): Scenario {
  const scatter = (count: number, width: number, depth: number): Point[] =>
    Array.from({ length: count }, () => ({
      x: random.between(-width / 2, width / 2),
      y: 0,
      z: random.between(-depth / 2, depth / 2),
    }));

  const side = name === 'crowd' ? CROWD_SIDE : fieldSide(players);
  // A margin all round, so that players at the edge see as many monsters as the rest.
  const depth = name === 'crowd' ? side : side + 3 * RADIUS;
  const width = name === 'crowd' ? side : Math.max(depth, (monsters * VIEW_AREA) / MONSTERS_IN_RADIUS / depth);
  return {
    starts: scatter(players, side, side),
    content: benchTables(scatter(monsters, width, depth), name === 'crowd'),
    halfSide: side / 2,
  };
}

/** The side of the square in which each player sees `PLAYERS_IN_VIEW` others on average, edges allowed for. */
export function fieldSide(players: number): number {
  const chanceInView = (side: number): number => {
    const r = RADIUS / side;
    return Math.PI * r ** 2 - (8 / 3) * r ** 3 + r ** 4 / 2;
  };
  let side = RADIUS;
  while ((players - 1) * chanceInView(side) > PLAYERS_IN_VIEW) side += 100;
  return side;
}
