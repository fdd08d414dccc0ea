import { setImmediate as nextTurn } from 'node:timers/promises';
import { destination, pino } from 'pino';
import { assembleRoles, type OtherGateways, type Roles } from '../src/deploy/roles.ts';
import type { TickTimes } from '../src/ecs/meter.ts';
import type { World } from '../src/engine/world.ts';
import { ScriptFolders } from '../src/scripting/loader/folders.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import type { Settings } from '../src/settings/schema.ts';
import { checkScripts } from './gauges.ts';
import { connectPlayers, type Population } from './population.ts';
import { buildScenario, randomForBots, type Workload } from './scenarios.ts';
import { withScratchFolder } from './scratch-folder.ts';

const WARM_UP_MS = 60_000;

export type Progress = (step: string) => void;

export interface ShardSetup {
  readonly overrides: Partial<Settings>;
  readonly behaviourFolders: readonly string[];
  readonly otherGateways?: OtherGateways;
}

export interface WarmShard {
  readonly roles: Roles;
  readonly population: Population;
  readonly step: () => Promise<TickTimes>;
}

/** A whole shard and its store, with in-memory links in place of sockets, after its bots have played for a minute. */
export function withWarmShard<Result>(
  workload: Workload,
  setup: ShardSetup,
  progress: Progress,
  use: (shard: WarmShard) => Promise<Result>,
): Promise<Result> {
  const random = randomForBots(workload.seed);
  const scenario = buildScenario(workload, random);
  const settings = resolveSettings({
    ...setup.overrides,
    'world.seed': workload.seed,
    'limits.players': workload.players,
    'limits.connections': workload.players,
  });
  return withScratchFolder(async (dataFolder) => {
    progress(`building ${workload.scenario}: ${workload.players} players, ${workload.monsters} monsters`);
    let world: World | undefined;
    const roles = await assembleRoles({
      settings,
      content: scenario.content,
      dataFolder,
      log: pino({ level: 'warn' }, destination(2)),
      clock: () => world?.now ?? 0,
      portOf: () => 0,
      otherGateways: setup.otherGateways,
    });
    try {
      world = roles.zone.world;
      roles.zone.receive({ kind: 'scripts', changes: await new ScriptFolders(setup.behaviourFolders).changes() });
      checkScripts(roles.zone);
      return await use(await warmUp(roles, await connectPlayers(roles, scenario, random), progress));
    } finally {
      await roles.store.close();
    }
  });
}

async function warmUp(roles: Roles, population: Population, progress: Progress): Promise<WarmShard> {
  const { world } = roles.zone;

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
  return { roles, population, step };
}

export function checkConnected({ channels }: Population): void {
  const ending = channels.find((channel) => channel.ending)?.ending;
  if (ending) throw new Error(`a benchmark player was dropped: ${ending.message}`);
}
