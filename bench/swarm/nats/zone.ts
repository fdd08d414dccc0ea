// One zone process of a swarm's cluster.

import type { TickFigures } from '../../../src/contracts/inspector.ts';
import { waitUntil } from '../../../src/deploy/cluster/node.ts';
import { ZoneNode } from '../../../src/deploy/cluster/zone/zone-node.ts';
import { rssMb } from '../../../src/deploy/heap.ts';
import { startProfile } from '../../../src/deploy/profile.ts';
import { countPlaced } from '../../../src/engine/spawn-counts.ts';
import type { Zone } from '../../../src/roles/zone/zone.ts';
import { checkScripts, Gauges } from '../../gauges.ts';
import { type Cast, cpuMsSince, type Stage, sendResurrectedBack, warningLog } from '../stage.ts';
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
let spell: { gauges: Gauges; ticks: TickFigures[]; cpu: NodeJS.CpuUsage; handovers: number; end(): Promise<void> };
let handovers = 0;

const services = {
  /** Returns whether the zone has any scripts. */
  async start(request: { stage: Stage; cast: Cast; behaviourFolders: readonly string[] }): Promise<boolean> {
    const { stage, cast, behaviourFolders } = request;
    const node = await ZoneNode.start({
      settings: stage.settings,
      content: stage.scenario.content,
      behaviourFolders,
      log,
      afterTick(figures, ticked, departures) {
        sendResurrectedBack(ticked, cast.starts);
        handovers += departures;
        spell?.gauges.afterTick();
        spell?.ticks.push(figures);
      },
    });
    if (!(await waitUntil(() => node.zone, BUILDING_MS))) throw new Error('no zone was taken');
    zone = node.zone as Zone;
    checkScripts(zone);
    return zone.scripts.overview().scripts.length > 0;
  },

  async begin(profile: string | undefined): Promise<void> {
    const end = await startProfile(profile);
    spell = { gauges: new Gauges(zone.world), ticks: [], cpu: process.cpuUsage(), handovers, end };
  },

  drain: (): { ticks: TickFigures[]; rssMb: number } => ({ ticks: spell.ticks.splice(0), rssMb: rssMb() }),

  async finish(): Promise<ZoneFigures> {
    const figures = {
      ...spell.gauges.read(0),
      monsters: countPlaced(zone.world),
      playerSeconds: spell.gauges.playerSeconds,
      handovers: handovers - spell.handovers,
      cpuMs: cpuMsSince(spell.cpu),
      warnings: [...warnings],
    };
    checkScripts(zone);
    await spell.end();
    return figures;
  },
};

export type ZoneServices = typeof services;

serve(services);
