// Seeded properties of terrain, on random maps near the origin and at the map's edge, where floats are coarse.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { stateHash } from '../../src/engine/state-hash.ts';
import { Obstacles } from '../../src/terrain/obstacles.ts';
import { findPath } from '../../src/terrain/pathfinder.ts';
import { Blocks, tileOf } from '../../src/terrain/terrain.ts';
import { displace, knockBack } from '../../systems/ai/script-actions.ts';
import { flee, steerTo } from '../../systems/ai/steering.ts';
import { addThreat } from '../../systems/ai/threat.ts';
import { setDoor } from '../../systems/movement/doors.ts';
import { Arena, range, TOUGH } from '../support/arena.ts';
import { drawMap, tile } from '../support/maps.ts';
import { fuzz } from '../support/seeded.ts';

const maps = (maxSide) =>
  fc.record({
    seed: fc.nat(),
    side: fc.integer({ min: 6, max: maxSide }),
    blocked: fc.constantFrom(0.1, 0.3, 0.4),
    from: fc.constantFrom(0, -2_560_000, 2_480_000),
  });

/** Walled all round. */
function build({ seed, side, blocked, from }, hasDoor = false) {
  const random = new Random(seed);
  const signAt = (x, z) => {
    if (Math.min(x, z) === 0 || Math.max(x, z) === side - 1) return '#';
    if (x === 1 && z === 1) return '.';
    return hasDoor && x === 3 && z === 3 ? 'D' : random.fraction() < blocked ? '#~'[random.below(2)] : '.';
  };
  const rows = range(side).map((z) =>
    range(side)
      .map((x) => signAt(x, z))
      .join(''),
  );
  // Often on a tile's very edge or corner.
  const coordinate = () =>
    Math.fround(
      from + (random.below(3) === 0 ? 400 * random.whole(1, side - 2) : random.between(400, 400 * (side - 1) - 1)),
    );
  return {
    rows,
    random,
    map: drawMap(rows.join(' '), from),
    anywhere: () => ({ x: coordinate(), y: 0, z: coordinate() }),
  };
}

function floodFrom(rows, x, z) {
  const reached = new Set([`${x} ${z}`]);
  for (const key of reached) {
    const [atX, atZ] = key.split(' ').map(Number);
    for (const [dx, dz] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ])
      if (rows[atZ + dz][atX + dx] === '.') reached.add(`${atX + dx} ${atZ + dz}`);
  }
  return reached;
}

/** By sampling, and so independently of the code that traces lines. It forgives a graze of under a unit. */
function crosses(obstacles, a, b) {
  const steps = Math.ceil(Math.hypot(b.x - a.x, b.z - a.z) / 7);
  return range(steps).some((step) => {
    const [x, z] = [a.x + ((b.x - a.x) * step) / steps, a.z + ((b.z - a.z) * step) / steps];
    return [-1, 1].every((dx) =>
      [-1, 1].every((dz) => obstacles.blocks(tileOf(x + dx), tileOf(z + dz), Blocks.walking)),
    );
  });
}

test('a path is found exactly when a flood fill finds one, and crosses nothing', () => {
  const found = new Set();
  fuzz(
    fc.property(maps(120), (given) => {
      const { rows, map, anywhere } = build(given);
      const obstacles = new Obstacles(map.terrain);
      const cellOf = ({ x, z }) => [tileOf(x) - tileOf(given.from), tileOf(z) - tileOf(given.from)];
      const [start, ...goals] = range(12)
        .map(anywhere)
        .filter(({ x, z }) => obstacles.isOpenAt(x, z));
      if (!start) return;
      const reached = floodFrom(rows, ...(cellOf(start) as [number, number]));
      for (const goal of goals) {
        const path = findPath(obstacles, start, goal);
        found.add(path !== undefined);
        assert.is(path !== undefined, reached.has(cellOf(goal).join(' ')));
        for (const [index, stop] of (path ?? []).entries())
          assert.not(crosses(obstacles, path[index - 1] ?? start, stop));
        assert.is(
          obstacles.hasSight(start.x, start.z, goal.x, goal.z),
          obstacles.hasSight(goal.x, goal.z, start.x, start.z),
        );
      }
    }),
    120,
  );
  assert.is(found.size, 2);
});

/** Plays at random, checks every creature after every step, and gives the state's hash. */
function play(given) {
  const { map, random, anywhere } = build(given, true);
  const monsters = range(6).map((index) => ({
    home: anywhere(),
    radius: 300,
    maxHp: 1e6,
    range: index % 2 ? 170 : 1_200,
  }));
  const arena = new Arena({ map, monsters, growth: TOUGH, settings: { 'world.seed': given.seed } });
  const { world } = arena;
  const players = range(3).map(() => arena.join(anywhere()));
  const everyone = [...players, ...arena.monsters];
  const pick = (list) => list[random.below(list.length)];
  const nudged = ({ x, z }) => ({ x: x + random.between(-500, 500), y: 0, z: z + random.between(-500, 500) });
  /** `allowed` may cross a wall: by a teleport, or by a claim that turns a corner. */
  function watching(work, allowed?) {
    const before = everyone.map(({ position }) => position);
    const told = world.events.length;
    work();
    const events = range(world.events.length).slice(world.tick === lastTick ? told : 0);
    lastTick = world.tick;
    const placed = events
      .filter((index) => world.events.events[index].kind === 'placed')
      .map((index) => world.events.subjects.items[index]);
    for (const [index, one] of everyone.entries()) {
      assert.ok(world.obstacles.isOpenAt(one.position.x, one.position.z), 'it is inside a wall');
      // A monster that is leashed, or has no way home, is put there.
      const isPutHome = index >= players.length && placed.includes(one.entity) && work === step;
      if (allowed !== 'all' && allowed !== one && !isPutHome)
        assert.not(crosses(world.obstacles, before[index], one.position), 'it crossed a wall');
    }
  }
  let lastTick = world.tick;
  const step = () => arena.step();
  for (let ticks = 0; ticks < 400; ticks++) {
    const [player, monster] = [pick(players), pick(arena.monsters)];
    const deed = random.below(30);
    if (deed === 0) player.runTo(anywhere());
    if (deed === 1) player.runTo(anywhere(), { claim: nudged(player.position) });
    if (deed === 2) player.attack(monster);
    if (deed === 3) addThreat(world, monster.entity, player.entity, 50);
    if (deed === 4) steerTo(world, monster.entity, anywhere(), true);
    if (deed === 5) flee(world, monster.entity, player.position, 1_500);
    if (deed === 6) watching(() => knockBack(world, pick(everyone).entity, anywhere(), 900));
    if (deed === 7) watching(() => displace(world, pick(everyone).entity, anywhere()), 'all');
    if (deed === 8) watching(() => setDoor(world, map.doors[0], 0, random.below(2) === 0), 'all');
    watching(step, deed === 1 ? player : undefined);
  }
  return stateHash(world);
}

test('nobody is ever inside a wall or crosses one, and the same seed gives the same world', () => {
  fuzz(
    fc.property(maps(16), (given) => assert.is(play(given), play(given))),
    25,
  );
});

test('a monster that is sent somewhere arrives whenever a flood fill can', () => {
  fuzz(
    fc.property(maps(40), (given) => {
      const { rows, map, random } = build(given);
      const reached = [...floodFrom(rows, 1, 1)];
      const goal = tile(
        ...(reached[random.below(reached.length)].split(' ').map(Number) as [number, number]),
        given.from,
      );
      const arena = new Arena({ map, monsters: [{ home: tile(1, 1, given.from), runSpeed: 40_000 }] });
      const [worm] = arena.monsters;
      steerTo(arena.world, worm.entity, goal, true);
      arena.until(() => worm.position.x === goal.x && worm.position.z === goal.z);
    }),
    25,
  );
});

test.run();
