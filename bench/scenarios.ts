import { Random } from '../src/base/random.ts';
import { SETTINGS } from '../src/settings/schema.ts';
import type { Content, Point } from '../src/tables/content.ts';
import { benchTables } from './tables.ts';

export const SCENARIO_NAMES = ['field', 'crowd', 'walk', 'launch'] as const;
export type ScenarioName = (typeof SCENARIO_NAMES)[number];

export const FIGHTER_REACTION_MS = 250;

const RADIUS = SETTINGS['world.view_radius'].fallback;
const VIEW_AREA = Math.PI * RADIUS ** 2;
const CROWD_SIDE = 5_600;
const CROWD_MONSTERS = 50;
const VILLAGE_RADIUS = 2_000;
const VILLAGE_MONSTERS = 300;
const MONSTERS_PER_PLAYER = 10;
const PLAYERS_IN_VIEW = 27.5;
/** Counted within the view radius. Moving players keep monsters in view a little beyond it, and so see about 115. */
const MONSTERS_IN_RADIUS = 100;

/** Where players start and click. */
export interface Square {
  readonly centre: Point;
  readonly halfSide: number;
  /** Only the circle inside it counts. */
  readonly isRound?: boolean;
}

export interface Role {
  readonly start: Point;
  /** A player that does not fight only clicks to move. */
  readonly fights: boolean;
}

export interface Scenario {
  readonly content: Content;
  readonly square: Square;
  readonly roles: readonly Role[];
}

export interface Workload {
  readonly scenario: ScenarioName;
  readonly players: number;
  readonly monsters: number;
  readonly seed: number;
}

export function defaultMonsters(name: ScenarioName, players: number): number {
  return { field: MONSTERS_PER_PLAYER * players, crowd: CROWD_MONSTERS, walk: 0, launch: VILLAGE_MONSTERS }[name];
}

/** A random stream separate from the world's, so that the world's draws do not repeat the bots'. */
export const randomForBots = (seed: number): Random => new Random(seed + 2 ** 32);

/**
 * With `given` tables, player density is unchanged, and the monsters are those that the tables place round `centre`.
 */
export function buildScenario(
  { scenario: name, players, monsters }: Omit<Workload, 'seed'>,
  random: Random,
  given?: { readonly content: Content; readonly centre: Point },
): Scenario {
  const centre = given?.centre ?? { x: 0, y: 0, z: 0 };
  const scatter = (count: number, width: number, depth: number): Point[] =>
    Array.from({ length: count }, () => ({
      x: centre.x + random.between(-width / 2, width / 2),
      y: centre.y,
      z: centre.z + random.between(-depth / 2, depth / 2),
    }));

  if (name === 'launch') {
    const side = Math.sqrt((monsters * VIEW_AREA) / MONSTERS_IN_RADIUS);
    return {
      roles: Array.from({ length: players }, () => ({ start: centre, fights: false })),
      content: given?.content ?? benchTables(scatter(monsters, side, side), false),
      square: { centre, halfSide: VILLAGE_RADIUS, isRound: true },
    };
  }
  const side = name === 'crowd' ? CROWD_SIDE : fieldSide(players);
  // A margin all round, so that players at the edge see as many monsters as the rest.
  const depth = name === 'crowd' ? side : side + 3 * RADIUS;
  const width = name === 'crowd' ? side : Math.max(depth, (monsters * VIEW_AREA) / MONSTERS_IN_RADIUS / depth);
  return {
    roles: scatter(players, side, side).map((start, index) => ({ start, fights: name !== 'walk' && index % 10 < 3 })),
    content: given?.content ?? benchTables(scatter(monsters, width, depth), name === 'crowd'),
    square: { centre, halfSide: side / 2 },
  };
}

export const nextClickMs = (random: Random): number => random.between(1_000, 2_000);

export function nextDestination(random: Random, { x, y, z }: Point, { centre, halfSide, isRound }: Square): Point {
  const isOutside = (to: Point): boolean =>
    (isRound ? Math.hypot : Math.max)(Math.abs(to.x - centre.x), Math.abs(to.z - centre.z)) > halfSide;
  // A script or a teleport may have moved the player so far outside the square that no click would land inside it.
  if (isOutside({ x, y, z })) return centre;
  for (;;) {
    const angle = random.between(0, 2 * Math.PI);
    const distance = random.between(600, 2_400);
    const destination = { x: x + distance * Math.cos(angle), y, z: z + distance * Math.sin(angle) };
    if (!isOutside(destination)) return destination;
  }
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
