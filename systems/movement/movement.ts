import type { System } from '../../src/engine/schedule.ts';
import { unitsPerSecond, updateCell } from './motion.ts';

/** Often enough to keep most movers in memory order, though some set off and arrive in every tick. */
const TICKS_PER_SORT = 4;

/** R-MOVE-3: advances everyone on a move along its straight line. Arriving tells nobody, as clients work it out too. */
export const movement: System = {
  name: 'movement',
  run(world) {
    const { Motion, Position } = world.components;
    const { movers } = Motion;
    if (world.tick % TICKS_PER_SORT === 0) movers.sort();
    for (let index = movers.size - 1; index >= 0; index--) {
      const mover = movers.members[index];
      const length = Motion.length[mover];
      const step = (unitsPerSecond(world, mover, Motion.running[mover] === 1) * world.tickMs) / 1_000;
      const covered = Math.min(length, Motion.covered[mover] + step);
      Motion.odometer[mover] += covered - Motion.covered[mover];
      Motion.covered[mover] = covered;

      const share = covered === length ? 1 : covered / length;
      Position.x[mover] = Motion.fromX[mover] + (Motion.toX[mover] - Motion.fromX[mover]) * share;
      Position.y[mover] = Motion.fromY[mover] + (Motion.toY[mover] - Motion.fromY[mover]) * share;
      Position.z[mover] = Motion.fromZ[mover] + (Motion.toZ[mover] - Motion.fromZ[mover]) * share;
      updateCell(world, mover);
      if (covered === length) movers.delete(mover);
    }
    return movers.size;
  },
};
