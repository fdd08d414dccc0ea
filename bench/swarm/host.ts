// The swarm's server process: the shard of `aushard start`, with its scenario's characters already stored.

import type { TickFigures } from '../../src/contracts/inspector.ts';
import { rssMb } from '../../src/deploy/heap.ts';
import { startProfile } from '../../src/deploy/profile.ts';
import { type Shard, startShard } from '../../src/deploy/shard.ts';
import { countPlaced } from '../../src/engine/spawn-counts.ts';
import { checkScripts, Gauges } from '../gauges.ts';
import { rounded } from '../report.ts';
import type { Plan, ServerFigures } from './plan.ts';
import { Reloads } from './reloads.ts';
import {
  type HostRequest,
  planFor,
  prepareSetup,
  type StoredCharacters,
  sendResurrectedBack,
  storeCharacters,
  warningLog,
} from './server-setup.ts';
import { serve } from './subprocess.ts';

const { log, warnings } = warningLog();
let shard: Shard;
let profile: string | undefined;
let characters: StoredCharacters | undefined;
let measurement:
  | { gauges: Gauges; ticks: TickFigures[]; cpuMs: number; bytesOut: number; end(): Promise<void> }
  | undefined;
let reloads: Reloads | undefined;
let bytesOut = 0;

function afterTick(figures: TickFigures, { zone }: Shard['roles']): void {
  if (characters) sendResurrectedBack(zone, characters.starts);
  bytesOut = figures.bytesOut;
  measurement?.gauges.afterTick();
  measurement?.ticks.push(figures);
}

const services = {
  async start(request: HostRequest): Promise<Plan> {
    const { dataFolder, behaviourFolders } = request;
    const setup = await prepareSetup(request);
    const { settings, scenario } = setup;
    profile = request.profile;
    const { content } = scenario;
    reloads = request.reload && new Reloads(content, settings, request.reload);
    shard = await startShard({
      settings,
      content,
      tables: reloads?.tables,
      dataFolder,
      log,
      behaviourFolders,
      afterTick,
    });
    const { store, zone } = shard.roles;
    checkScripts(zone);
    characters = await storeCharacters(store, setup);
    const otherPids = shard.gateways.processes.flatMap(({ pid }) => pid ?? []);
    return { ...planFor(setup, characters, shard.ports, zone.scripts.overview().scripts.length > 0), otherPids };
  },

  async begin(): Promise<void> {
    const end = await startProfile(profile);
    reloads?.begin(shard.roles.realm);
    measurement = {
      gauges: new Gauges(shard.roles.zone.world),
      ticks: [],
      cpuMs: shard.gateways.usage().cpuMs,
      bytesOut,
      end,
    };
  },

  /** The parent collects tick figures as they come, so that they do not inflate the shard's measured memory. */
  async drain(): Promise<{ ticks: TickFigures[]; rssMb: number }> {
    return { ticks: measurement?.ticks.splice(0) ?? [], rssMb: shard.gateways.usage().rssMb };
  },

  async finish(): Promise<ServerFigures> {
    if (!measurement) throw new Error('nothing is being measured');
    const { zone } = shard.roles;
    const [usage, read] = [shard.gateways.usage(), measurement.gauges.read(bytesOut - measurement.bytesOut)];
    const figures = {
      ...read,
      // This process's peak, and what its gateways have now.
      rssMb: read.rssMb + usage.rssMb - rssMb(),
      monsters: countPlaced(zone.world),
      serverCpuMsPerPlayerSecond: rounded((usage.cpuMs - measurement.cpuMs) / (measurement.gauges.playerSeconds || 1)),
      reloadSeconds: reloads && [...reloads.seconds],
      warnings: [...warnings],
    };
    checkScripts(zone);
    await Promise.all([measurement.end(), reloads?.finish()]);
    return figures;
  },
};

export type HostServices = typeof services;

serve(services);
