import { destination, pino } from 'pino';
import { UserError } from '../../src/base/errors.ts';
import { startProfile } from '../../src/deploy/profile.ts';
import type { TickTimes } from '../../src/ecs/meter.ts';
import { countPlaced } from '../../src/engine/spawn-counts.ts';
import { spotCheck, stateHash } from '../../src/engine/state-hash.ts';
import type { Entry, Opening } from '../../src/replay/format.ts';
import { readRecording } from '../../src/replay/reader.ts';
import { SIMULATION_VERSION } from '../../src/replay/simulation-version.ts';
import { tablesThatDiffer } from '../../src/replay/table-marks.ts';
import { ScriptFolders } from '../../src/scripting/loader/folders.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { SETTINGS, type Settings } from '../../src/settings/schema.ts';
import { type Content } from '../../src/tables/content.ts';
import { checkScripts, Gauges } from '../gauges.ts';
import { countdown, type Progress } from '../progress.ts';
import { type Measured, rounded, summariseTimes, type TickReport } from '../report.ts';
import { repeatReload, rewindReloads } from './reloads.ts';
import { ReplayShard } from './replay-shard.ts';
import { TickSample } from './tick-sample.ts';
import { withTimeouts } from './timeouts.ts';

const MAX_TICKS_KEPT = 100_000;

export interface ReplayOptions {
  /** Receives the content folders that the recording names: none for the starter world. */
  readonly loadContent: (recordedFolders: readonly string[], settings: Settings) => Content;
  readonly overrides: Partial<Settings>;
  /** Scripts to run instead of the recorded ones. */
  readonly behaviourFolders?: readonly string[];
  /** Stop at the first difference from the recorded world. Ignored if the simulation versions differ. */
  readonly verify: boolean;
  readonly profile?: string;
}

/** The JSON of `aushard replay`. `players` is the most that were in game at once. */
export interface ReplayReport extends TickReport {
  /** Null for a recording of another simulation version, which this code cannot judge. */
  readonly matches: boolean | null;
  readonly simulation: { readonly recorded: number; readonly current: number };
  /** The first tick after which the world was seen to differ. */
  readonly differsAfterTick?: number;
  /** False if the recording was cut off, or was not played to its end. */
  readonly isWhole: boolean;
  /** Scripts that were stopped for taking too long. */
  readonly timedOut: readonly string[];
}

/** Replays a recording as fast as possible. */
export async function replay(
  file: string,
  options: ReplayOptions,
  progress: Progress,
): Promise<Measured<ReplayReport>> {
  const entries = readRecording(file);
  const { value: opening } = entries.next();
  if (opening?.kind !== 'opening') throw new UserError(`${file} was cut off before its first tick; record again`);
  const settings = resolveSettings({ ...settingsOf(opening), ...options.overrides });
  const simulation = { recorded: opening.simulation ?? 1, current: SIMULATION_VERSION };
  const isSameVersion = simulation.recorded === simulation.current;
  const loaded = options.loadContent(opening.contentFolders, settings);
  const mayBeLater = isSameVersion && tablesThatDiffer(loaded, opening.tables).length > 0;
  const content = mayBeLater ? rewindReloads(loaded, file) : loaded;
  const differing = tablesThatDiffer(content, opening.tables).join(', ');
  const verify = options.verify && isSameVersion;
  if (differing && verify) {
    const used = opening.contentFolders.join(', ') || 'the starter world';
    throw new UserError(
      `these tables are not the ones that were recorded, from ${used}: ${differing}; give --content those, or --no-verify`,
    );
  }
  if (!isSameVersion)
    progress(`it has simulation version ${simulation.recorded}, not ${simulation.current}, so it plays unverified`);
  // Another version may read the same table differently.
  if (differing) progress(`these tables ${isSameVersion ? '' : 'may '}differ from the recorded ones: ${differing}`);

  const { epoch, savedStates, unixMsAtZero } = opening;
  const shard = new ReplayShard(
    { content, settings, epoch, savedStates, unixMsAtZero },
    pino({ level: 'warn' }, destination(2)),
  );
  if (options.behaviourFolders) {
    shard.zone.receive({ kind: 'scripts', changes: await new ScriptFolders(options.behaviourFolders).changes() });
    checkScripts(shard.zone);
  }
  const show = countdown(progress, `replaying what began at ${opening.at}`);
  const endProfile = await startProfile(options.profile);
  const { report, times } = await play(entries, shard, { ...options, verify, isSameVersion }, show).finally(endProfile);
  const matches = isSameVersion ? report.differsAfterTick === undefined : null;
  return { report: { ...report, matches, simulation }, times };
}

/** The recorded settings that this version still has, and whose values it accepts. */
function settingsOf({ settings }: Opening): Partial<Settings> {
  const known = Object.entries(SETTINGS).filter(([key, { schema }]) => schema.safeParse(settings[key]).success);
  return Object.fromEntries(known.map(([key]) => [key, settings[key]]));
}

async function play(
  entries: Iterable<Entry>,
  shard: ReplayShard,
  options: ReplayOptions & { readonly isSameVersion: boolean },
  show: (ticks: number) => void,
): Promise<{ report: Omit<ReplayReport, 'matches' | 'simulation'>; times: TickTimes[] }> {
  const { gateway, zone } = shard;
  const { world } = zone;
  const [gauges, sample, timedOut] = [new Gauges(world), new TickSample(MAX_TICKS_KEPT), new Set<string>()];
  let differsAfterTick: number | undefined;
  let [players, isWhole] = [0, false];

  for (const entry of withTimeouts(entries)) {
    if (entry.kind === 'tick') {
      if (entry.spotCheck !== spotCheck(world)) differsAfterTick ??= world.tick;
      if (differsAfterTick !== undefined && options.verify) break;
      // A second line in a key counts the script's runs within the tick.
      for (const key of entry.timeouts.keys()) timedOut.add(key.split('\n')[0]);
      if (!options.behaviourFolders) zone.scripts.repeatTimeouts(entry.timeouts);
      sample.add(await shard.tick());
      gauges.afterTick();
      show(world.tick);
      players = Math.max(players, world.names.size);
    } else if (entry.kind === 'end') {
      if (entry.stateHash !== stateHash(world)) differsAfterTick ??= world.tick;
      isWhole = true;
    } else if (entry.kind === 'packet') shard.receive(entry);
    else if (entry.kind === 'admit') await admit(shard, entry);
    else if (entry.kind === 'takeOver') await shard.takeOver(entry);
    else if (entry.kind === 'leave' || entry.kind === 'linkdead') shard.disconnect(entry);
    else if (entry.kind === 'order' || entry.kind === 'teleport') zone.submit(entry);
    else if (entry.kind === 'tables' && options.isSameVersion) repeatReload(zone, entry.change);
    else if (entry.kind === 'scripts' && !options.behaviourFolders) zone.receive(entry);
  }

  const { tickMs, systems } = summariseTimes(sample.kept);
  const report = {
    scenario: 'replay',
    players,
    monsters: countPlaced(world),
    ticks: world.tick,
    seed: world.settings['world.seed'],
    tickMs: { ...tickMs, max: rounded(sample.slowestMs) },
    systems,
    ...gauges.read(gateway.totals().bytesOut),
    awake: zone.scripts.awakeCounts(),
    stateHash: stateHash(world),
    differsAfterTick,
    isWhole,
    timedOut: [...timedOut],
  };
  return { report, times: sample.kept };
}

function admit(shard: ReplayShard, { admission }: Entry & { kind: 'admit' }): Promise<void> {
  const { name, tid } = admission.profile;
  const { characters, growth } = shard.zone.world.content;
  if (characters.has(tid) && growth.has(tid)) return shard.admit(admission);
  throw new UserError(`${name} plays template ${tid}, which these tables lack; give --content the recorded ones`);
}
