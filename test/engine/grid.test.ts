import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Position } from '../../components/position.ts';
import { Grid } from '../../src/ecs/grid.ts';
import { ComponentRegistry } from '../../src/ecs/registry.ts';

const EDGE = 2_560_000;
const CAPACITY = 40;

function gridOf(cellSize) {
  const position = new ComponentRegistry({ Position }, { capacity: CAPACITY }).stores.Position;
  const grid = new Grid(position, cellSize);
  const put = (entity, x, z) => {
    position.x[entity] = x;
    position.z[entity] = z;
    grid.put(entity);
  };
  const collect = (x, z, radius) => {
    const count = grid.collect(x, z, 0, radius);
    return Array.from(grid.found.slice(0, count)).sort((a, b) => a - b);
  };
  return { grid, put, collect };
}

/** Crowded round the origin, the map's edges, cell borders, and places that share a cell in a grid that wraps. */
function coordinate(cellSize) {
  const wraps = [128, 256, 512, -512, 1_024].map((cells) => cells * cellSize);
  const offset = fc.oneof(
    fc.integer({ min: -12 * cellSize, max: 12 * cellSize }).map((quarters) => quarters / 4),
    fc.integer({ min: -3, max: 3 }).map((cells) => cells * cellSize),
  );
  return fc
    .tuple(fc.constantFrom(0, 0, 0, 0, 0, 0, EDGE, -EDGE, ...wraps), offset)
    .map(([anchor, by]) => Math.max(-EDGE, Math.min(EDGE, anchor + by)));
}

function matchesBruteForce(cellSize, radius, numRuns) {
  const [x, z] = [coordinate(cellSize), coordinate(cellSize)];
  const change = fc.tuple(fc.integer({ min: 1, max: CAPACITY - 1 }), fc.option(fc.tuple(x, z)));
  const changes = fc.array(change, { minLength: 40, maxLength: 120 });
  const searches = fc.array(fc.tuple(x, z, radius), { minLength: 1, maxLength: 6 });
  const property = fc.property(changes, searches, (edits, circles) => {
    const { grid, put, collect } = gridOf(cellSize);
    const model = new Map();
    for (const [entity, place] of edits) {
      if (place) put(entity, ...place);
      else grid.delete(entity);
      model.set(entity, place);
    }
    for (const [entity, place] of model) assert.is(grid.has(entity), place !== null);
    for (const [centreX, centreZ, reach] of circles) {
      const inside = [...model].filter(([, p]) => p && (p[0] - centreX) ** 2 + (p[1] - centreZ) ** 2 <= reach ** 2);
      assert.equal(
        collect(centreX, centreZ, reach),
        inside.map(([entity]) => entity).sort((a, b) => a - b),
      );
    }
  });
  fc.assert(property, { seed: cellSize, numRuns });
}

for (const cellSize of [250, 4_000, 100_000]) {
  test(`a search of ${cellSize}-unit cells finds what brute force finds, after any moves and removals`, () => {
    const cells = fc.nat(4).map((count) => count * cellSize);
    matchesBruteForce(cellSize, fc.oneof(fc.nat(5 * cellSize), cells), 80);
  });
}

test('a radius near or past the size of the grid finds each entity once', () => {
  const cells = fc.constantFrom(127.5, 255, 255.5, 256, 257, 512, 600, 40_000);
  matchesBruteForce(
    250,
    cells.map((count) => count * 250),
    20,
  );
});

test('the rim of the circle is inside it, also on a cell border', () => {
  const { put, collect } = gridOf(100);
  const rim = [
    [500, 0],
    [-500, 0],
    [0, 500],
    [0, -500],
    [300, 400],
    [-400, -300],
  ];
  for (const [index, [x, z]] of rim.entries()) put(index + 1, x, z);
  assert.equal([collect(0, 0, 500), collect(0, 0, 499.99), collect(500, 0, 0)], [[1, 2, 3, 4, 5, 6], [], [1]]);
});

test('a search can find every entity that there is room for', () => {
  const { put, collect } = gridOf(100);
  for (let entity = 1; entity < CAPACITY; entity++) put(entity, 5, 5);
  assert.is(collect(0, 0, 10).length, CAPACITY - 1);
});

test('the nearest are found in a crowd of any density, after it has moved, and without the marked', () => {
  const place = fc.integer({ min: -2_000, max: 2_000 });
  const scale = fc.constantFrom(0, 0.1, 1, 5);
  fc.assert(
    fc.property(fc.array(fc.tuple(place, place), { minLength: 600, maxLength: 600 }), scale, place, (places, by, x) => {
      const position = { x: new Float32Array(600), z: new Float32Array(600), instance: new Int32Array(600) };
      const grid = new Grid(position, 8_000);
      const away = (entity) => Math.hypot(position.x[entity] - x, position.z[entity]);
      for (const turn of [1, -1]) {
        for (const [entity, [across, along]] of places.entries()) {
          [position.x[entity], position.z[entity]] = [turn * by * across, by * along];
          if (entity % 3 === 1 + turn) grid.delete(entity);
          else grid.put(entity);
        }
        const mark = grid.newMark();
        grid.marks.fill(mark, 0, 100);
        const eligible = [...places.keys()].filter(
          (entity) => entity >= 100 && grid.has(entity) && away(entity) <= 8_000,
        );
        const found = [...grid.found.subarray(0, grid.nearest(x, 0, 0, 8_000, mark, 10))];
        assert.is(new Set(found.filter((entity) => eligible.includes(entity))).size, Math.min(10, eligible.length));
        const leftOut = Math.min(...eligible.filter((entity) => !found.includes(entity)).map(away));
        assert.ok(
          Math.max(...found.map(away)) <=
            Math.max(200, 1.5 * Math.max(leftOut, eligible.map(away).sort((a, b) => a - b)[9] ?? 0)),
        );
      }
    }),
    { numRuns: 40 },
  );
});

test.run();
