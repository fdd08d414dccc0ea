import { UsageError } from '../src/base/errors.ts';
import { Random } from '../src/base/random.ts';
import { SETTINGS, type Settings } from '../src/settings/schema.ts';
import type { Content, Point } from '../src/tables/content.ts';
import { huntingGrounds } from './hunting-grounds.ts';
import { withRaidSkills } from './raid.ts';
import { withRocks } from './rocks.ts';
import { benchTables } from './tables.ts';

export const SCENARIO_NAMES = ['field', 'crowd', 'walk', 'launch', 'raid', 'rocks'] as const;
export const isScenarioFile = (scenario: string): boolean => /\.[cm]?[jt]s$/i.test(scenario);

export const FIGHTER_REACTION_MS = 250;
export const TICK_WARM_UP_SECONDS = 60;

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
/** Real tables place monsters in patches, so players go in groups that are small enough to fit one. */
const PLAYERS_PER_GROUND = 40;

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
  /** It fights with the skills of `raid` too. */
  readonly casts?: boolean;
  /** Its own, in place of the scenario's. */
  readonly square?: Square;
}

export interface Scenario {
  readonly content: Content;
  readonly square: Square;
  readonly roles: readonly Role[];
}

export interface Workload {
  /** One of `SCENARIO_NAMES`, or the path of a file. */
  readonly scenario: string;
  readonly players: number;
  readonly monsters: number;
  readonly seed: number;
}

export function defaultMonsters(scenario: string, players: number): number {
  return { crowd: CROWD_MONSTERS, walk: 0, launch: VILLAGE_MONSTERS }[scenario] ?? MONSTERS_PER_PLAYER * players;
}

/** A random stream separate from the world's, so that the world's draws do not repeat the bots'. */
export const randomForBots = (seed: number): Random => new Random(seed + 2 ** 32);

interface GivenTables {
  readonly content: Content;
  readonly village: Point;
}

const fightsIn = (scenario: string, index: number): boolean => scenario !== 'walk' && index % 10 < 3;

/** Builds a built-in scenario. With `given` tables, player density is unchanged, and the monsters are the tables' own. */
export function buildScenario(
  { scenario: name, players, monsters }: Omit<Workload, 'seed'>,
  random: Random,
  given?: GivenTables,
): Scenario {
  if (name === 'raid') {
    if (given)
      throw new UsageError(
        'raid has skills of its own, and so takes no --content; write a scenario file for your tables',
      );
    const { roles, content, square } = buildScenario({ scenario: 'field', players, monsters }, random);
    return { roles: roles.map((role) => ({ casts: role.fights, ...role })), content: withRaidSkills(content), square };
  }
  if (name === 'rocks') {
    if (given) throw new UsageError('rocks has terrain of its own, and so takes no --content; use field');
    return withRocks(buildScenario({ scenario: 'field', players, monsters }, random));
  }
  if (given && name !== 'launch') return amongMonsters(name, players, random, given);
  const centre = given?.village ?? { x: 0, y: 0, z: 0 };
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
    roles: scatter(players, side, side).map((start, index) => ({ start, fights: fightsIn(name, index) })),
    content: benchTables(scatter(monsters, width, depth), name === 'crowd'),
    square: { centre, halfSide: side / 2 },
  };
}

function amongMonsters(name: string, players: number, random: Random, { content, village }: GivenTables): Scenario {
  const wanted = name === 'crowd' ? 1 : Math.max(1, Math.floor(players / PLAYERS_PER_GROUND));
  const sideFor = (groups: number): number => (name === 'crowd' ? CROWD_SIDE : fieldSide(Math.ceil(players / groups)));
  let grounds = huntingGrounds(content, RADIUS, wanted, sideFor(wanted) + RADIUS);
  // A small world has room for fewer groups, which are then larger and need more room still.
  for (let groups = wanted; grounds.length > 0 && grounds.length < groups; ) {
    groups = grounds.length;
    grounds = huntingGrounds(content, RADIUS, groups, sideFor(groups) + RADIUS);
  }
  const centres = grounds.length > 0 ? grounds : [village];
  const halfSide = sideFor(centres.length) / 2;
  const squares = centres.map((centre) => ({ centre, halfSide }));
  const roles = Array.from({ length: players }, (_, index) => {
    const square = squares[Math.floor((index * squares.length) / players)];
    const { x, y, z } = square.centre;
    const start = { x: x + random.between(-halfSide, halfSide), y, z: z + random.between(-halfSide, halfSide) };
    return { start, square, fights: fightsIn(name, index) };
  });
  return { content, roles, square: squares[0] };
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

/** `crowd` keeps everyone in view, so that it measures the cost of sending. */
export const settingsOf = ({ scenario, players }: Workload): Partial<Settings> =>
  ({ crowd: { 'world.players_in_view': players }, raid: { 'monsters.table_ai': true } })[scenario] ?? {};
