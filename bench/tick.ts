import { setImmediate as nextTurn } from 'node:timers/promises';
import { destination, pino } from 'pino';
import { Kind } from '../components/identity.ts';
import { ScriptFolders } from '../src/behaviour/loader/folders.ts';
import { findEntity } from '../src/engine/entities.ts';
import type { TickTimes } from '../src/engine/meter.ts';
import { stateHash } from '../src/engine/state-hash.ts';
import type { World } from '../src/engine/world.ts';
import { ItemOp, item } from '../src/protocol/aupacket/layouts/item.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import type { Settings } from '../src/settings/schema.ts';
import { startProfile } from '../src/shard/profile.ts';
import { assembleRoles, type Roles } from '../src/shard/roles.ts';
import { checkScripts, Gauges } from './gauges.ts';
import { connectPlayers, type Population } from './population.ts';
import { type Measured, summariseTimes, type TickReport } from './report.ts';
import { buildScenario, randomForBots, type Workload } from './scenarios.ts';
import { withScratchFolder } from './scratch-folder.ts';

const WARM_UP_MS = 60_000;

export interface TickBenchOptions extends Workload {
  readonly ticks: number;
}

export interface BenchSetup {
  readonly overrides: Partial<Settings>;
  readonly behaviourFolders: readonly string[];
  /** Where to write a profile of the measured ticks. */
  readonly profile?: string;
}

export type Progress = (step: string) => void;

/** Runs a whole shard, its store included, as fast as it goes, with links in memory in place of sockets. */
export function benchTick(
  options: TickBenchOptions,
  setup: BenchSetup,
  progress: Progress,
): Promise<Measured<TickReport>> {
  const random = randomForBots(options.seed);
  const scenario = buildScenario(options, random);
  const settings = resolveSettings({
    ...setup.overrides,
    'world.seed': options.seed,
    'limits.players': options.players,
    'limits.connections': options.players,
  });
  return withScratchFolder(async (dataFolder) => {
    progress(`building ${options.scenario}: ${options.players} players, ${options.monsters} monsters`);
    const log = pino({ level: 'warn' }, destination(2));
    let world: World | undefined;
    const clock = (): number => world?.now ?? 0;
    const roles = await assembleRoles({
      settings,
      content: scenario.content,
      dataFolder,
      log,
      clock,
      worldPort: () => 0,
    });
    try {
      world = roles.zone.world;
      roles.zone.receive({ kind: 'scripts', changes: await new ScriptFolders(setup.behaviourFolders).changes() });
      checkScripts(roles.zone);
      return await run(roles, await connectPlayers(roles, scenario, random), options, setup, progress);
    } finally {
      await roles.store.close();
    }
  });
}

async function run(
  roles: Roles,
  population: Population,
  options: TickBenchOptions,
  { profile }: BenchSetup,
  progress: Progress,
): Promise<Measured<TickReport>> {
  const { world } = roles.zone;
  const bytesSent = (): number => population.links.reduce((sum, link) => sum + link.bytesReceived, 0);

  async function step(): Promise<TickTimes> {
    for (const bot of population.bots) bot.act();
    const times = roles.tick();
    // A live shard would idle here while lmdb's thread commits. Without waiting, checkpoints would be skipped.
    await roles.zone.checkpoints.answered;
    await nextTurn();
    return times;
  }

  while (!population.bots.every((bot) => bot.isInGame)) {
    await step();
    checkConnected(population);
  }
  progress(`warming up for ${WARM_UP_MS / 1_000} s of game time`);
  for (const until = world.now + WARM_UP_MS; world.now < until; ) await step();

  progress(`measuring ${options.ticks} ticks`);
  const endProfile = await startProfile(profile);
  const [gauges, bytesBefore] = [new Gauges(world), bytesSent()];
  const times: TickTimes[] = [];
  for (let tick = 0; tick < options.ticks; tick++) {
    times.push(await step());
    gauges.afterTick();
  }
  await endProfile();
  checkConnected(population);
  checkScripts(roles.zone);

  const report = {
    ...options,
    ...summariseTimes(times),
    ...gauges.read(bytesSent() - bytesBefore),
    awake: roles.zone.scripts.awakeCounts(),
    stateHash: stateHash(world),
  };

  // A refused pick-up is the witness's own news, which brings with it all that was waiting.
  population.channels[0].send(item, { op: ItemOp.pickUp, iid: 0 });
  await step();
  checkWitness(world, population);
  return { report, times };
}

function checkConnected({ channels }: Population): void {
  const ending = channels.find((channel) => channel.ending)?.ending;
  if (ending) throw new Error(`a benchmark player was dropped: ${ending.message}`);
}

/** Figures count only if the bytes were right: what one player decoded must be what the server thinks it sees. */
function checkWitness(world: World, { witness }: Population): void {
  const player = findEntity(world, witness.cid, Kind.player);
  const expected = world.views.watchers.length[player] + world.views.thingsSeen.length[player];
  const decoded = witness.characters.size - 1 + witness.groundItems().length;
  if (decoded !== expected || witness.contradictions.length > 0) {
    throw new Error(
      `a player decoded ${decoded} entities in view, not ${expected}. ${witness.contradictions.join('; ')}`,
    );
  }
}
