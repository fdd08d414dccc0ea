// A client's own way round obstacles, against a real shard.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Hunter } from '../../bench/hunter.ts';
import { Random } from '../../src/base/random.ts';
import { Runner } from '../../src/client/runner.ts';
import { positionOf } from '../../src/engine/entities.ts';
import { Obstacles } from '../../src/terrain/obstacles.ts';
import { findPath } from '../../src/terrain/pathfinder.ts';
import { range } from '../support/arena.ts';
import { drawMap, tile } from '../support/maps.ts';
import { starter, withShard } from '../support/stepped-shard.ts';

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

const onMap = (drawing, body) => {
  const map = drawMap(drawing);
  return withShard(
    async (shard) => {
      const ann = await shard.joinAsGm('Ann');
      await ann.type(`/move ${tile(1, 1).x},${tile(1, 1).z}`);
      ann.packets.length = 0;
      const obstacles = new Obstacles(map.terrain);
      const runner = new Runner({ client: ann, obstacles });
      function runFor(ms) {
        for (let ticks = 0; ticks < ms / 50; ticks++) {
          shard.advance();
          runner.update();
        }
      }
      const moves = () => ann.packets.filter(({ name, fields }) => name === 'move' && fields.cid === ann.model.cid);
      await body({ shard, ann, obstacles, runner, runFor, moves, at: () => positionOf(shard.world, ann.entity) });
    },
    { 'limits.idle_seconds': 3_600 },
    { content: { ...starter, map } },
  );
};

const chance = new Random(7);
const rowOf = (z) => range(20).map((x) => (x + z > 4 && chance.fraction() < 0.28 ? '#' : '.'));

test(
  'clicks among rocks arrive with no word from the server, though it is a step behind or ahead',
  onMap(
    range(20)
      .map((z) => rowOf(z).join(''))
      .join(' '),
    ({ shard, ann, obstacles, runner, runFor, moves, at }) => {
      const { clock } = ann.model;
      let skewMs = 0;
      // As if each request took another time to arrive.
      ann.model.clock = () => clock() + skewMs;
      const anywhere = () => obstacles.nearestOpen({ x: chance.below(8_000), z: chance.below(8_000) });
      let detours = 0;
      for (const _ of range(40)) {
        runner.runTo(anywhere());
        runFor(chance.below(2_000));
        const goal = anywhere();
        const path = findPath(obstacles, at(), goal);
        if (!path) continue;
        detours += Number(path.length > 2);
        runner.runTo(goal);
        for (let ticks = 0; ticks < 1_000 && apart(at(), goal) > 1; ticks++) {
          runFor(50);
          skewMs = chance.below(100);
        }
        assert.ok(apart(at(), goal) <= 1);
      }
      assert.equal([detours > 20, moves(), shard.world.violations.size], [true, [], 0]);
    },
  ),
);

test(
  'a click that just clears a corner arrives, though the server has the player a step behind',
  onMap('.... ..#. ....', ({ ann, runner, runFor, moves, at }) => {
    runner.runTo({ x: 600, z: 830 });
    runFor(100);
    // The client is there, and the server is still beside the wall.
    const { clock } = ann.model;
    ann.model.clock = () => clock() + 5_000;
    runner.runTo({ x: 3_000, z: 830 });
    runFor(10_000);
    assert.equal([at().x, moves()], [3_000, []]);
  }),
);

test(
  'a goal beyond one search is reached, and one that is walled in is run at as far as the wall',
  onMap('..#..... ..#.###. ..#.#.#. ....###.', ({ runner, runFor, moves, at }) => {
    runner.runTo(tile(200, 1));
    runFor(200_000);
    assert.equal([apart(at(), tile(200, 1)), runner.goal], [0, undefined]);
    runner.runTo(tile(5, 2));
    runFor(200_000);
    assert.equal([Math.round(at().x), runner.goal, moves()], [2_820, undefined, []]);
  }),
);

test(
  'a key stops at a wall or slides along it, and a teleport ends a run',
  onMap('..#. ..#. ..#. ..#. ....', async ({ ann, runner, runFor, moves, at }) => {
    runner.step(500, 0);
    runFor(2_000);
    assert.equal([at().x, at().z], [780, 600]);
    runner.step(500, 500);
    runFor(2_000);
    assert.equal([at().x, at().z, moves()], [780, 1_100, []]);

    runner.runTo(tile(3, 0));
    await ann.type('/move -5000,0');
    runFor(5_000);
    assert.is(at().x, -5_000);
  }),
);

test(
  'a bot finds the way out of a pen to its hunting ground',
  onMap('####### #...... #.##### #.....# #######', async ({ shard, ann, at }) => {
    const { cid } = ann.model;
    const point = { ...starter.spawnPoints[0], position: tile(3, 8), radius: 0 };
    const options = { world: shard.world, random: new Random(1), channel: ann.channel, cid, botIds: new Set([cid]) };
    const hunter = new Hunter({ ...options, grounds: [{ point, level: 1, distance: 0 }] });
    for (let ticks = 0; ticks < 400; ticks++) {
      hunter.act();
      shard.advance();
    }
    assert.is(apart(at(), point.position), 0);
  }),
);

test.run();
