// The swarm's server as a cluster. This process is the realm, and runs a gateway and two zones as its children.
import { RealmNode } from '../../../src/deploy/cluster/realm/realm-node.ts';
import { peakRssMb, rssMb } from '../../../src/deploy/heap.ts';
import { rounded } from '../../report.ts';
import type { HostServices } from '../host.ts';
import type { RoleCost } from '../plan.ts';
import {
  cpuMsSince,
  type HostRequest,
  planFor,
  prepareSetup,
  type ServerSetup,
  storeCharacters,
  warningLog,
} from '../server-setup.ts';
import { Subprocess, serve } from '../subprocess.ts';
import type { GatewayServices } from './gateway.ts';
import { usageOf } from './nats-usage.ts';
import type { ZoneFigures, ZoneServices } from './zone.ts';

const { log, warnings } = warningLog();
const gateway = new Subprocess<GatewayServices>('the gateway', new URL('./gateway.js', import.meta.url), []);
const zones = [1, 2].map(() => new Subprocess<ZoneServices>('a zone', new URL('./zone.js', import.meta.url), []));
let [natsPid, natsCpuMs] = [0, 0];
let profile: string | undefined;
let cpu: NodeJS.CpuUsage;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Puts the zone border through the middle of the players, so that they cause constant handoffs. */
async function prepareClusterSetup(request: HostRequest): Promise<ServerSetup> {
  const setup = await prepareSetup(request);
  const { x, y, z } = setup.scenario.square.centre;
  const settings = {
    ...setup.settings,
    'nats.url': request.nats?.url ?? '',
    'cluster.zones': [`west: x < ${Math.round(x)}`, `east: x >= ${Math.round(x)}`],
    // On the border, so that players resurrect in the same zone, which then sends them back to their start.
    'villages.human': [x, y, z] as const,
  };
  return { ...setup, settings };
}

serve({
  async start(request) {
    const { behaviourFolders, dataFolder } = request;
    const setup = await prepareClusterSetup(request);
    natsPid = request.nats?.pid ?? 0;
    profile = request.profile;
    const realm = await RealmNode.start({ settings: setup.settings, content: setup.scenario.content, dataFolder, log });
    const characters = await storeCharacters(realm.store, setup);
    const [ports, hasScripts] = await Promise.all([
      gateway.call('start', setup),
      ...zones.map((zone) => zone.call('start', { setup, characters, behaviourFolders })),
    ]);
    const otherPids = [natsPid, ...[gateway, ...zones].map(({ pid }) => pid)];
    return { ...planFor(setup, characters, ports, hasScripts), otherPids };
  },

  async begin() {
    await Promise.all([gateway.call('begin'), zones[0].call('begin', profile), zones[1].call('begin', undefined)]);
    cpu = process.cpuUsage();
    natsCpuMs = usageOf(natsPid)?.cpuMs ?? 0;
  },

  async drain() {
    const [gatewayResult, ...zoneResults] = await Promise.all([
      gateway.call('drain'),
      ...zones.map((zone) => zone.call('drain')),
    ]);
    const beside = (index: number): number[] => gatewayResult.busyMs.slice(index, index + 1);
    return {
      ticks: zoneResults.flatMap(({ ticks }) => ticks.map((tick, index) => ({ ...tick, gatewaysMs: beside(index) }))),
      rssMb:
        rssMb() +
        gatewayResult.rssMb +
        sum(zoneResults.map((zoneResult) => zoneResult.rssMb)) +
        (usageOf(natsPid)?.rssMb ?? 0),
    };
  },

  async finish() {
    const [realm, nats] = [{ cpuMs: cpuMsSince(cpu), rssMb: peakRssMb() }, usageOf(natsPid)];
    const [gatewayResult, ...zoneResults] = await Promise.all([
      gateway.call('finish'),
      ...zones.map((zone) => zone.call('finish')),
    ]);
    const total = (read: (zone: ZoneFigures) => number): number => sum(zoneResults.map(read));
    const playerSeconds = total((zone) => zone.playerSeconds) || 1;
    const inView = (kind: 'players' | 'monsters'): number =>
      rounded(total((zone) => zone.inView[kind] * zone.playerSeconds) / playerSeconds);
    const costOf = (used: typeof realm): RoleCost => ({
      cpuMsPerPlayerSecond: rounded(used.cpuMs / playerSeconds),
      rssMb: used.rssMb,
    });
    const roles = {
      zones: costOf({ cpuMs: total((zone) => zone.cpuMs), rssMb: total((zone) => zone.rssMb) }),
      gateway: costOf(gatewayResult),
      realm: costOf(realm),
      ...(nats && { nats: costOf({ ...nats, cpuMs: nats.cpuMs - natsCpuMs }) }),
    };
    const costs = Object.values(roles);
    const notCounted = nats ? [] : ["nats-server's CPU and memory are counted only on Linux"];
    return {
      budgetMs: zoneResults[0].budgetMs,
      inView: { players: inView('players'), monsters: inView('monsters') },
      hits: total((zone) => zone.hits),
      kills: total((zone) => zone.kills),
      monsters: total((zone) => zone.monsters),
      bytesPerPlayerSecond: Math.round(gatewayResult.bytesOut / playerSeconds),
      rssMb: sum(costs.map((cost) => cost.rssMb)),
      serverCpuMsPerPlayerSecond: rounded(sum(costs.map((cost) => cost.cpuMsPerPlayerSecond))),
      cluster: { zones: zones.length, handovers: total((zone) => zone.handovers), roles },
      warnings: [
        ...new Set([...warnings, ...[gatewayResult, ...zoneResults].flatMap((one) => one.warnings), ...notCounted]),
      ],
    };
  },
} satisfies HostServices);
