import { startProfile } from '../src/deploy/profile.ts';
import type { TickTimes } from '../src/ecs/meter.ts';
import { findEntity } from '../src/engine/entities.ts';
import { countPlaced } from '../src/engine/spawn-counts.ts';
import { stateHash } from '../src/engine/state-hash.ts';
import type { World } from '../src/engine/world.ts';
import { ItemOp, item } from '../src/protocols/aupacket/codec/layouts/item.ts';
import { checkScripts, Gauges } from './gauges.ts';
import type { Population } from './population.ts';
import { countdown, type Progress } from './progress.ts';
import { type Measured, summariseTimes, type TickReport } from './report.ts';
import type { Workload } from './scenarios.ts';
import { checkConnected, type ShardSetup, type WarmShard, withWarmShard } from './warm-shard.ts';

export interface TickBenchOptions extends Workload {
  readonly ticks: number;
  /** In seconds of game time. */
  readonly warmUp: number;
}

export interface BenchSetup extends Omit<ShardSetup, 'otherGateways'> {
  /** Where to write a profile of the measured ticks. */
  readonly profile?: string;
}

/** Times a shard without sockets, stepped as fast as it goes. */
export function benchTick(
  options: TickBenchOptions,
  setup: BenchSetup,
  progress: Progress,
): Promise<Measured<TickReport>> {
  return withWarmShard(options, setup, progress, (shard) => measure(shard, options, setup, progress));
}

async function measure(
  { roles, population, step }: WarmShard,
  options: TickBenchOptions,
  { content, profile }: BenchSetup,
  progress: Progress,
): Promise<Measured<TickReport>> {
  const { world } = roles.zone;
  const bytesSent = (): number => population.links.reduce((sum, link) => sum + link.bytesReceived, 0);

  const show = countdown(progress, `measuring ${options.ticks} ticks`, options.ticks);
  const endProfile = await startProfile(profile);
  const [gauges, bytesBefore] = [new Gauges(world), bytesSent()];
  const times: TickTimes[] = [];
  for (let tick = 0; tick < options.ticks; tick++) {
    times.push(await step());
    gauges.afterTick();
    show(times.length);
  }
  await endProfile();
  checkConnected(population);
  checkScripts(roles.zone);

  const report = {
    ...options,
    monsters: content ? countPlaced(world) : options.monsters,
    ...summariseTimes(times),
    ...gauges.read(bytesSent() - bytesBefore),
    awake: roles.zone.scripts.awakeCounts(),
    stateHash: stateHash(world),
  };

  // A refused pick-up is answered at once, which also flushes every packet still queued for the witness.
  population.channels[0].send(item, { op: ItemOp.pickUp, iid: 0 });
  await step();
  checkWitness(world, population);
  return { report, times };
}

/** Figures count only if the bytes were right: what one player decoded must be what the server thinks it sees. */
function checkWitness(world: World, { witness }: Population): void {
  const player = findEntity(world, witness.cid, 'Player');
  const expected = world.aoi.viewOf(player).length;
  const decoded = witness.characters.size - 1 + witness.groundItems().length;
  if (decoded !== expected || witness.contradictions.length > 0) {
    throw new Error(
      `a player decoded ${decoded} entities in view, not ${expected}. ${witness.contradictions.join('; ')}`,
    );
  }
}
