import { obstaclesOf } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { tileOf } from '../../src/terrain/terrain.ts';
import { unitsPerSecond, updateCell } from './motion.ts';

/** Often enough to keep most movers in memory order, though some set off and arrive in every tick. */
const TICKS_PER_SORT = 4;

const isNewTile = (fromX: number, fromZ: number, x: number, z: number): boolean =>
  tileOf(fromX) !== tileOf(x) || tileOf(fromZ) !== tileOf(z);

/** R-MOVE-3: advances everyone on a move along its straight line. Arriving tells nobody, as clients work it out too. */
export const movement: System = {
  name: 'movement',
  run(world) {
    const { Motion, Position } = world.components;
    const { movers } = Motion;
    const hasObstacles = world.obstacles !== undefined;
    if (world.tick % TICKS_PER_SORT === 0) movers.sort();
    for (let index = movers.size - 1; index >= 0; index--) {
      const mover = movers.members[index];
      const length = Motion.length[mover];
      const step = (unitsPerSecond(world, mover, Motion.running[mover] === 1) * world.tickMs) / 1_000;
      const covered = Math.min(length, Motion.covered[mover] + step);
      Motion.odometer[mover] += covered - Motion.covered[mover];
      Motion.covered[mover] = covered;

      const share = covered === length ? 1 : covered / length;
      const x = Math.fround(Motion.fromX[mover] + (Motion.toX[mover] - Motion.fromX[mover]) * share);
      const z = Math.fround(Motion.fromZ[mover] + (Motion.toZ[mover] - Motion.fromZ[mover]) * share);
      // The line is clear, but rounding can put a point of it just inside a wall that it grazes.
      if (
        !hasObstacles ||
        !isNewTile(Position.x[mover], Position.z[mover], x, z) ||
        obstaclesOf(world, mover)?.isOpenAt(x, z)
      ) {
        Position.x[mover] = x;
        Position.z[mover] = z;
      }
      Position.y[mover] = Motion.fromY[mover] + (Motion.toY[mover] - Motion.fromY[mover]) * share;
      updateCell(world, mover);
      if (covered === length && !Motion.onPath.has(mover)) movers.delete(mover);
    }
    return movers.size;
  },
};
