import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { query } from 'bitecs';
import { destination, pino } from 'pino';
import { Kind } from '../components/identity.ts';
import { ScriptFolders } from '../src/behaviour/loader/folders.ts';
import { findEntity } from '../src/engine/entities.ts';
import type { TickTimes } from '../src/engine/meter.ts';
import { Random } from '../src/engine/random.ts';
import { stateHash } from '../src/engine/state-hash.ts';
import type { World } from '../src/engine/world.ts';
import { UserError } from '../src/messages/errors.ts';
import { describeScriptProblem } from '../src/messages/scripts.ts';
import { ItemOp, item } from '../src/protocol/aupacket/layouts/item.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import type { Settings } from '../src/settings/schema.ts';
import { assembleRoles, type Roles } from '../src/shard/roles.ts';
import { connectPlayers, type Population } from './population.ts';
import { type Measured, mean, rounded, summariseTimes, type TickReport } from './report.ts';
import { buildScenario, type Scenario, type ScenarioName } from './scenarios.ts';

const WARM_UP_MS = 60_000;
const VIEW_SAMPLE_TICKS = 20;

export interface TickBenchOptions {
  readonly scenario: ScenarioName;
  readonly players: number;
  readonly monsters: number;
  readonly ticks: number;
  readonly seed: number;
}

/** Runs a whole shard, its store included, as fast as it goes, with links in memory in place of sockets. */
export async function benchTick(
  options: TickBenchOptions,
  { overrides, behaviourFolders }: { overrides: Partial<Settings>; behaviourFolders: readonly string[] },
  progress: (step: string) => void,
): Promise<Measured<TickReport>> {
  // Not the world's own stream, whose draws would then repeat the bots'.
  const random = new Random(options.seed + 2 ** 32);
  const scenario = buildScenario(options.scenario, options.players, options.monsters, random);
  const settings = resolveSettings({
    ...overrides,
    'world.seed': options.seed,
    'limits.players': options.players,
    'limits.connections': options.players,
  });
  const dataFolder = mkdtempSync(join(tmpdir(), 'aushard-bench-'));
  let roles: Roles | undefined;
  try {
    progress(`building ${options.scenario}: ${options.players} players, ${options.monsters} monsters`);
    const log = pino({ level: 'warn' }, destination(2));
    const clock = (): number => roles?.zone.world.now ?? 0;
    roles = await assembleRoles({ settings, content: scenario.content, dataFolder, log, clock, worldPort: () => 0 });
    roles.zone.receive({ kind: 'scripts', changes: await new ScriptFolders(behaviourFolders).changes() });
    checkScripts(roles);
    return await run(roles, scenario, random, options, progress);
  } finally {
    await roles?.store.close();
    rmSync(dataFolder, { recursive: true, force: true });
  }
}

async function run(
  roles: Roles,
  scenario: Scenario,
  random: Random,
  options: TickBenchOptions,
  progress: (step: string) => void,
): Promise<Measured<TickReport>> {
  const { world } = roles.zone;
  const population = await connectPlayers(roles, scenario, random);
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
  const before = { ...world.counts, bytes: bytesSent() };
  const times: TickTimes[] = [];
  const views: TickReport['inView'][] = [];
  for (let tick = 0; tick < options.ticks; tick++) {
    times.push(await step());
    if (tick % VIEW_SAMPLE_TICKS === 0) views.push(meanView(world));
  }
  checkConnected(population);
  checkScripts(roles);

  const seconds = (options.ticks * world.tickMs) / 1_000;
  const report = {
    ...options,
    budgetMs: world.tickMs,
    ...summariseTimes(times),
    inView: {
      players: rounded(mean(views.map((view) => view.players))),
      monsters: rounded(mean(views.map((view) => view.monsters))),
    },
    awake: roles.zone.scripts.awakeCounts(),
    hits: world.counts.hits - before.hits,
    kills: world.counts.kills - before.kills,
    bytesPerPlayerSecond: Math.round((bytesSent() - before.bytes) / options.players / seconds),
    rssMb: Math.round(process.resourceUsage().maxRSS / 1_024),
    stateHash: stateHash(world),
  };

  // A refused pick-up is the witness's own news, which brings with it all that was waiting.
  population.channels[0].send(item, { op: ItemOp.pickUp, iid: 0 });
  await step();
  checkWitness(world, population);
  return { report, times };
}

function meanView(world: World): TickReport['inView'] {
  const { Identity, Player } = world.components;
  const { thingsSeen, watchers } = world.views;
  const everyone = query(world, [Player]);
  let players = 0;
  let monsters = 0;
  for (const player of everyone) {
    players += watchers.length[player];
    for (let index = 0; index < thingsSeen.length[player]; index++) {
      if (Identity.kind[thingsSeen.at(player, index)] === Kind.monster) monsters++;
    }
  }
  return { players: players / everyone.length, monsters: monsters / everyone.length };
}

/** A script that did not run would look free. */
function checkScripts({ zone }: Roles): void {
  const [failure] = zone.scripts.failures();
  if (failure) throw new UserError(describeScriptProblem(failure));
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
