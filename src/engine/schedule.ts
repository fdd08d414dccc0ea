import { findRepeated } from '../base/repeated.ts';
import type { Meter } from '../ecs/meter.ts';
import { removeRetired } from './entities.ts';
import type { World } from './world.ts';

/** A synchronous step of the tick. Time and chance come from the world. */
export interface System {
  readonly name: string;
  /** Returns the number of things that it handled. */
  readonly run: (world: World) => number;
}

function beginTick(world: World): number {
  const removed = world.retired.length;
  removeRetired(world);
  world.events.clear();
  world.reports.length = 0;
  world.bus.clear();
  world.pathfinder.beginRound();
  world.tick++;
  world.now = world.tick * world.tickMs;
  return removed;
}

/** Returns the function that advances a world by one tick: the systems in their order, each timed under its name. */
export function schedule(systems: readonly System[], meter: Meter): (world: World) => void {
  const all: System[] = [{ name: 'cleanup', run: beginTick }, ...systems];
  const twice = findRepeated(all.map(({ name }) => name));
  if (twice) throw new Error(`two systems are named ${twice}`);

  const steps = all.map(({ name, run }) => meter.timed(name, (world: World) => meter.count(run(world))));
  return (world) => {
    for (const step of steps) step(world);
  };
}
