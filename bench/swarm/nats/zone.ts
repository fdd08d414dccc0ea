// One zone process of a swarm's cluster.

import type { TickFigures } from '../../../src/contracts/inspector.ts';
import { waitUntil } from '../../../src/deploy/cluster/node.ts';
import { ZoneNode } from '../../../src/deploy/cluster/zone/zone-node.ts';
import { rssMb } from '../../../src/deploy/heap.ts';
import { startProfile } from '../../../src/deploy/profile.ts';
import { countPlaced } from '../../../src/engine/spawn-counts.ts';
import type { Zone } from '../../../src/roles/zone/zone.ts';
import { checkScripts, Gauges } from '../../gauges.ts';
import {
  cpuMsSince,
  type ServerSetup,
  type StoredCharacters,
  sendResurrectedBack,
  warningLog,
} from '../server-setup.ts';
import { serve } from '../subprocess.ts';

const BUILDING_MS = 300_000;

export interface ZoneFigures extends ReturnType<Gauges['read']> {
  readonly monsters: number;
  readonly playerSeconds: number;
  readonly handovers: number;
  readonly cpuMs: number;
  readonly warnings: readonly string[];
}

const { log, warnings } = warningLog();
let zone: Zone;
let measurement: {
  gauges: Gauges;
  ticks: TickFigures[];
  cpu: NodeJS.CpuUsage;
  handovers: number;
  end(): Promise<void>;
};
let handovers = 0;

const services = {
  /** Returns whether the zone has any scripts. */
  async start(request: {
    setup: ServerSetup;
    characters: StoredCharacters;
    behaviourFolders: readonly string[];
  }): Promise<boolean> {
    const { setup, characters, behaviourFolders } = request;
    const node = await ZoneNode.start({
      settings: setup.settings,
      content: setup.scenario.content,
      behaviourFolders,
      log,
      afterTick(figures, ticked, departures) {
        sendResurrectedBack(ticked, characters.starts);
        handovers += departures;
        measurement?.gauges.afterTick();
        measurement?.ticks.push(figures);
      },
    });
    if (!(await waitUntil(() => node.zone, BUILDING_MS))) throw new Error('no zone was taken');
    zone = node.zone as Zone;
    checkScripts(zone);
    return zone.scripts.overview().scripts.length > 0;
  },

  async begin(profile: string | undefined): Promise<void> {
    const end = await startProfile(profile);
    measurement = { gauges: new Gauges(zone.world), ticks: [], cpu: process.cpuUsage(), handovers, end };
  },

  drain: (): { ticks: TickFigures[]; rssMb: number } => ({ ticks: measurement.ticks.splice(0), rssMb: rssMb() }),

  async finish(): Promise<ZoneFigures> {
    const figures = {
      ...measurement.gauges.read(0),
      monsters: countPlaced(zone.world),
      playerSeconds: measurement.gauges.playerSeconds,
      handovers: handovers - measurement.handovers,
      cpuMs: cpuMsSince(measurement.cpu),
      warnings: [...warnings],
    };
    checkScripts(zone);
    await measurement.end();
    return figures;
  },
};

export type ZoneServices = typeof services;

serve(services);
