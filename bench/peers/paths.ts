// Times aushard's path-finding and two libraries' on the same chases. Run it with `npm run paths`.

import createGraph from 'ngraph.graph';
import { aStar } from 'ngraph.path';
import { Path } from 'rot-js';
import { Random } from '../../src/base/random.ts';
import { Obstacles } from '../../src/terrain/obstacles.ts';
import { Extent, Pathfinder } from '../../src/terrain/pathfinder.ts';
import { centreOf, MAP_TILES, Tile, tileOf } from '../../src/terrain/terrain.ts';
import { buildMaze } from '../maze.ts';

const [ROOMS, TARGETS, CHASERS_EACH, ROUNDS] = [100, 100, 20, 15];

type Cell = readonly [x: number, z: number];

const random = new Random(1);
const terrain = buildMaze(ROOMS, random);
const first = tileOf(0);
const isOpen = (x: number, z: number): boolean => terrain.tileAt(x, z) === Tile.open;
const roomNear = (room: number): number => Math.min(ROOMS - 1, Math.max(0, room + random.whole(-3, 3)));
const chases = Array.from({ length: TARGETS }, () => {
  const [x, z] = [random.below(ROOMS), random.below(ROOMS)];
  const chasers = Array.from({ length: CHASERS_EACH }, (): Cell => [first + 2 * roomNear(x), first + 2 * roomNear(z)]);
  return { target: [first + 2 * x, first + 2 * z] as Cell, chasers };
});

const graph = createGraph<Cell>();
const idOf = ([x, z]: Cell): number => z * MAP_TILES + x;
for (let z = first; z < first + 2 * ROOMS; z++)
  for (let x = first; x < first + 2 * ROOMS; x++) {
    if (!isOpen(x, z)) continue;
    graph.addNode(idOf([x, z]), [x, z]);
    for (const next of [[x - 1, z] as const, [x, z - 1] as const])
      if (isOpen(...next)) graph.addLink(idOf(next), idOf([x, z]));
  }
const onGraph = aStar(graph, {
  heuristic: ({ data: a }, { data: b }) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]),
});

/** Each returns how many chasers it found a way for. */
const CONTENDERS: Record<string, () => number> = {
  aushard() {
    const [pathfinder, obstacles] = [new Pathfinder(), new Obstacles(terrain)];
    const spotOf = ([x, z]: Cell): { x: number; z: number } => ({ x: centreOf(x), z: centreOf(z) });
    const finds = (from: Cell, to: Cell): boolean =>
      pathfinder.nextStop(obstacles, spotOf(from), spotOf(to), Extent.far) !== 'none';
    return chases.flatMap(({ target, chasers }) => chasers.filter((chaser) => finds(chaser, target))).length;
  },
  'ngraph.path': () =>
    chases.flatMap(({ target, chasers }) => chasers.filter((one) => onGraph.find(idOf(one), idOf(target)).length > 0))
      .length,
  'rot-js': () =>
    chases.flatMap(({ target, chasers }) => {
      // Its `Dijkstra` can be shared, but loses paths when it is resumed for another chaser.
      const search = new Path.AStar(...target, isOpen, { topology: 4 });
      return chasers.filter((chaser) => {
        let steps = 0;
        search.compute(...chaser, () => steps++);
        return steps > 0;
      });
    }).length,
};

const times = Object.keys(CONTENDERS).map((): number[] => []);
for (let round = 0; round < ROUNDS; round++)
  for (const [index, [name, run]] of Object.entries(CONTENDERS).entries()) {
    const startedAt = performance.now();
    if (run() !== TARGETS * CHASERS_EACH) throw new Error(`${name} missed a path`);
    times[index].push(performance.now() - startedAt);
  }
for (const [index, name] of Object.keys(CONTENDERS).entries())
  console.log(`${name}: ${times[index].sort((a, b) => a - b)[ROUNDS >> 1].toFixed(1)} ms`);
