import { setImmediate as nextTurn } from 'node:timers/promises';
import { destination, pino } from 'pino';
import { UserError } from '../src/base/errors.ts';
import { assembleRoles, type OtherGateways, type Roles } from '../src/deploy/roles.ts';
import type { TickTimes } from '../src/ecs/meter.ts';
import type { World } from '../src/engine/world.ts';
import { ScriptFolders } from '../src/scripting/loader/folders.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import type { Settings } from '../src/settings/schema.ts';
import type { Content } from '../src/tables/content.ts';
import type { ScenarioFile } from './custom/scenario-file.ts';
import { checkScripts } from './gauges.ts';
import { loadScenario } from './load-scenario.ts';
import { connectPlayers, type Population } from './population.ts';
import { countdown, type Progress } from './progress.ts';
import { randomForBots, settingsOf, TICK_WARM_UP_SECONDS, type Workload } from './scenarios.ts';
import { withScratchFolder } from './scratch-folder.ts';
import { sendResurrectedBack } from './swarm/server-setup.ts';

export interface ShardSetup {
  readonly overrides: Partial<Settings>;
  readonly behaviourFolders: readonly string[];
  /** Tables to play on, in place of the generated ones. */
  readonly content?: Content;
  readonly otherGateways?: OtherGateways;
}

export interface WarmShard {
  readonly roles: Roles;
  readonly population: Population;
  readonly step: () => Promise<TickTimes>;
}

/** A whole shard and its store, with in-memory links in place of sockets, after its bots have played for `warmUp` seconds. */
export async function withWarmShard<Result>(
  workload: Workload & { readonly warmUp?: number },
  setup: ShardSetup,
  progress: Progress,
  use: (shard: WarmShard) => Promise<Result>,
): Promise<Result> {
  const random = randomForBots(workload.seed);
  const settings = resolveSettings({
    ...settingsOf(workload),
    ...setup.overrides,
    'world.seed': workload.seed,
    'limits.players': workload.players,
    'limits.connections': workload.players,
  });
  const { scenario, file } = await loadScenario(workload, random, settings, setup.content);
  return withScratchFolder(async (dataFolder) => {
    const monsters = setup.content ? "the tables'" : workload.monsters;
    progress(`building ${workload.scenario}: ${workload.players} players, ${monsters} monsters`);
    let population: Population | undefined;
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
      population = await connectPlayers(roles, scenario, random, file);
      const shard = { roles, population, step: stepper(roles, population, file) };
      await warmUp(shard, workload.warmUp ?? TICK_WARM_UP_SECONDS, progress);
      return await use(shard);
    } finally {
      // Ends the clients' timers.
      for (const link of population?.links ?? []) link.close();
      await roles.store.close();
    }
  });
}

function stepper(roles: Roles, population: Population, file?: ScenarioFile): WarmShard['step'] {
  return async () => {
    for (const bot of population.bots) bot.act();
    const times = roles.tick();
    if (file) sendResurrectedBack(roles.zone, population.starts);
    // A live shard would idle here while lmdb's thread commits. Without waiting, checkpoints would be skipped.
    await roles.zone.checkpoints.answered;
    await nextTurn();
    file?.check();
    return times;
  };
}

async function warmUp({ roles, population, step }: WarmShard, seconds: number, progress: Progress): Promise<void> {
  const { world } = roles.zone;
  while (!population.bots.every((bot) => bot.isInGame)) {
    await step();
    checkConnected(population);
  }
  const show = countdown(progress, `warming up for ${seconds} s of game time`, 1_000 * seconds);
  for (const since = world.now; world.now < since + 1_000 * seconds; show(world.now - since)) await step();
}

export function checkConnected({ channels }: Population): void {
  const ending = channels.find((channel) => channel.ending)?.ending;
  if (ending) throw new UserError(`a benchmark player was dropped: ${ending.message}`);
}
