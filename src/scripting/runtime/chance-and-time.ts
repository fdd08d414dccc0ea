import type { Random } from '../../base/random.ts';
import { HOUR_MS, shownTimeMs, unixMsOf } from '../../engine/clock.ts';
import type { World } from '../../engine/world.ts';
import type { Clock, Random as ScriptRandom } from '../api/context.ts';
import { instanceAt, placeIn, pointOf } from './handles.ts';

export function createRandom(world: World, random: Random): ScriptRandom {
  return {
    fraction: () => random.fraction(),
    between: (min, max) => random.between(min, max),
    whole: (min, max) => random.whole(min, max),
    chance: (share) => random.fraction() < share,
    pick: (items) => items[random.below(items.length)],
    near(where, radius) {
      const { x, y, z } = pointOf(world, where);
      const [angle, distance] = [random.between(0, 2 * Math.PI), radius * Math.sqrt(random.fraction())];
      const point = { x: x + distance * Math.cos(angle), y, z: z + distance * Math.sin(angle) };
      return placeIn(world, point, instanceAt(world, where));
    },
  };
}

export function createClock(world: World): Clock {
  return {
    get now() {
      return world.now;
    },
    get unixMs() {
      return unixMsOf(world);
    },
    get hour() {
      return (shownTimeMs(world) / HOUR_MS) % 24;
    },
    get day() {
      return Math.floor(shownTimeMs(world) / (24 * HOUR_MS));
    },
  };
}
