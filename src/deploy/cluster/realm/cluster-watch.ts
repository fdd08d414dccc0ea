import { Counter, Gauge, Histogram } from 'prom-client';
import type { ProcessFigures, RealmCalls } from '../../../contracts/cluster.ts';
import type { GoldFlows } from '../../../contracts/economy.ts';
import type { SlowTick, SlowTicks } from '../../../contracts/inspector.ts';
import { type LimitHits, noLimitHits, sumLimitHits } from '../../../contracts/limits.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { Sample } from '../../../web/contracts.ts';
import { addEconomyMetrics } from '../../../web/economy-metrics.ts';
import { History } from '../../../web/history.ts';
import { Metrics, type Readings, TICK_BUCKETS } from '../../../web/metrics.ts';
import type { Watch } from '../../../web/site.ts';
import { rssMb } from '../../heap.ts';
import { MAX_SLOW_TICKS_KEPT } from '../../slow-ticks.ts';
import { answerWithin, FIGURES_EVERY_MS } from '../node.ts';
import { ANSWER_MS } from './inspector.ts';
import type { ServingZone, ZoneRegistry } from './zone-registry.ts';

type ZoneFigures = Parameters<RealmCalls['zoneFigures']>[0];
type GatewayFigures = Parameters<RealmCalls['gatewayFigures']>[0];

/** One report may be late, or lost and repeated. */
const STALL_MS = 2.5 * FIGURES_EVERY_MS;

const isTicking = ({ tickedAt }: ServingZone): boolean => performance.now() - tickedAt < STALL_MS;
const theZones = (names: readonly string[]): string => `the zone${names.length > 1 ? 's' : ''} ${names.join(', ')}`;

export interface ClusterWatchOptions extends Pick<Readings, 'lastBackupAt' | 'isInMaintenance'> {
  readonly settings: Settings;
  readonly zones: ZoneRegistry;
  /** The realm's own. */
  readonly limitHits: LimitHits;
  readonly goldFlows: () => GoldFlows | undefined;
  readonly isGateway: (id: string) => boolean;
  readonly storeFailure: () => string | undefined;
}

/** The figures of every process, as those of one shard. */
export class ClusterWatch implements Watch {
  readonly handoffs: Counter;
  private readonly options: ClusterWatchOptions;
  private readonly history = new History(() => total(this.everyone(), ({ rssMb: own }) => own) + rssMb());
  private readonly registered: Metrics;
  private readonly zoneTicks: Histogram;
  private readonly ofZones = new Map<ServingZone, ZoneFigures>();
  private readonly ofGateways = new Map<string, GatewayFigures>();
  /** Of processes that have gone, so that counters never fall. */
  private readonly past = { bytesIn: 0, bytesOut: 0, limitHits: noLimitHits() };

  constructor(options: ClusterWatchOptions) {
    const { settings, zones } = options;
    this.options = options;
    this.registered = new Metrics(settings['world.tick_ms'], {
      limitHits: () =>
        sumLimitHits([options.limitHits, this.past.limitHits, ...this.everyone().map(({ limitHits }) => limitHits)]),
      queued: () => total(this.ofZones.values(), ({ queued }) => queued),
      instances: () => total(this.ofZones.values(), ({ instances }) => instances),
      isInMaintenance: options.isInMaintenance,
      isStoreWritable: () => options.storeFailure() === undefined,
      lastBackupAt: options.lastBackupAt,
    });
    addEconomyMetrics(this.registered.registry, options.goldFlows);
    const perZone = { labelNames: ['zone'], registers: [this.registered.registry] };
    this.zoneTicks = new Histogram({
      name: 'aushard_zone_tick_seconds',
      help: "All the work of one zone's tick.",
      buckets: TICK_BUCKETS,
      ...perZone,
    });
    this.handoffs = new Counter({
      name: 'aushard_handovers_total',
      help: 'Players who have left one zone for another.',
      registers: perZone.registers,
    });
    const gauge = (name: string, help: string, read: (zone: ServingZone) => number): void => {
      const collect = (): void => {
        for (const zone of zones.namesDown()) metric.set({ zone }, 0);
        for (const zone of zones.all()) metric.set({ zone: zone.name }, read(zone));
      };
      const metric: Gauge = new Gauge({ name, help, collect, ...perZone });
    };
    gauge('aushard_zone_up', '1 while the zone ticks.', (zone) => Number(isTicking(zone)));
    gauge('aushard_zone_players', 'Players in game in the zone.', (zone) => this.ofZones.get(zone)?.players ?? 0);
  }

  addZone(zone: ServingZone, figures: ZoneFigures): void {
    zone.tickedAt = performance.now();
    this.ofZones.set(zone, figures);
    const totals = this.totals();
    for (const tick of figures.ticks) {
      this.zoneTicks.observe({ zone: zone.name }, tick.totalMs / 1_000);
      for (const keeper of [this.history, this.registered]) keeper.add({ ...tick, ...totals, gatewaysMs: [] });
    }
  }

  addGateway(id: string, number: number, figures: GatewayFigures): void {
    this.ofGateways.set(id, figures);
    for (const ms of figures.busyMs) this.registered.addGatewayTime(number, ms);
  }

  async samples({ after }: { after: number }): Promise<Sample[]> {
    return this.history.after(after);
  }

  metrics(): Promise<string> {
    this.registered.setTotals(this.totals());
    return this.registered.registry.metrics();
  }

  async slowTicks(): Promise<SlowTicks> {
    const asking = this.options.zones.all().map(async (zone) => {
      const own = await answerWithin(ANSWER_MS, zone.call('slowTicks', {}));
      const named = (ticks: readonly SlowTick[] = []): SlowTick[] =>
        ticks.map((tick) => ({ ...tick, zone: zone.name }));
      return { count: own?.count ?? 0, latest: named(own?.latest), slowest: named(own?.slowest && [own.slowest]) };
    });
    const all = await Promise.all(asking);
    return {
      count: total(all, ({ count }) => count),
      latest: all
        .flatMap(({ latest }) => latest)
        .sort((a, b) => b.at - a.at)
        .slice(0, MAX_SLOW_TICKS_KEPT),
      slowest: all.flatMap(({ slowest }) => slowest).sort((a, b) => b.tickMs - a.tickMs)[0],
    };
  }

  async ailment(): Promise<string | undefined> {
    const { zones, storeFailure } = this.options;
    const [down, failure] = [zones.namesDown(), storeFailure()];
    const stalled = zones.all().flatMap((zone) => (isTicking(zone) ? [] : [zone.name]));
    if (down.length > 0) return `no process serves ${theZones(down)}`;
    if (stalled.length > 0) return `ticks are not advancing in ${theZones(stalled)}`;
    return failure && `the store cannot be written: ${failure}`;
  }

  private totals(): { players: number; connections: number; bytesIn: number; bytesOut: number } {
    this.forgetGone();
    const gateways = [...this.ofGateways.values()];
    return {
      players: total(this.ofZones.values(), ({ players }) => players),
      connections: total(gateways, ({ totals }) => totals.connections),
      bytesIn: this.past.bytesIn + total(gateways, ({ totals }) => totals.bytesIn),
      bytesOut: this.past.bytesOut + total(gateways, ({ totals }) => totals.bytesOut),
    };
  }

  private forgetGone(): void {
    const { past } = this;
    for (const [zone, { limitHits }] of this.ofZones)
      if (zone.isRetired && this.ofZones.delete(zone)) past.limitHits = sumLimitHits([past.limitHits, limitHits]);
    for (const [id, { limitHits, totals }] of this.ofGateways) {
      if (this.options.isGateway(id)) continue;
      this.ofGateways.delete(id);
      past.limitHits = sumLimitHits([past.limitHits, limitHits]);
      past.bytesIn += totals.bytesIn;
      past.bytesOut += totals.bytesOut;
    }
  }

  private everyone(): ProcessFigures[] {
    return [...this.ofZones.values(), ...this.ofGateways.values()];
  }
}

function total<Part>(parts: Iterable<Part>, read: (part: Part) => number): number {
  return [...parts].reduce((sum, part) => sum + read(part), 0);
}
