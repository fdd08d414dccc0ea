import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { GatewayTotals } from '../contracts/gateway.ts';
import type { TickFigures } from '../contracts/inspector.ts';
import { LIMITS, type LimitHits } from '../contracts/limits.ts';

export const TICK_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.25, 1];
const SYSTEM_BUCKETS = [0.0001, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05];
/** Default metrics of prom-client's that walk every socket, which would stall the tick of a full shard. */
const COSTLY = [
  ...['handles', 'requests', 'resources'].flatMap((kind) => [`nodejs_active_${kind}`, `nodejs_active_${kind}_total`]),
  'process_open_fds',
];

/** Memory, processor time and garbage collection. */
export function addProcessMetrics(registry: Registry): void {
  // Its default samples the event loop every 10 ms, which would wake an idle shard for nothing.
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  for (const name of COSTLY) registry.removeSingleMetric(name);
}

/** Values that are read only when the metrics are scraped. */
export interface Readings {
  limitHits(): LimitHits;
  queued(): number;
  instances(): number;
  isInMaintenance(): boolean;
  isStoreWritable(): boolean;
  /** Unix milliseconds, or 0. */
  lastBackupAt(): number;
}

/** The shard's figures, for Prometheus. */
export class Metrics {
  readonly registry = new Registry();
  private readonly registers = [this.registry];
  private readonly tick = new Histogram({
    name: 'aushard_tick_seconds',
    help: 'All the work of one tick.',
    buckets: TICK_BUCKETS,
    registers: this.registers,
  });
  private readonly systems = new Histogram({
    name: 'aushard_system_seconds',
    help: 'The time of one system or script in a tick.',
    labelNames: ['system'],
    buckets: SYSTEM_BUCKETS,
    registers: this.registers,
  });
  private readonly slowTicks = new Counter({
    name: 'aushard_slow_ticks_total',
    help: 'Ticks that were over budget.',
    registers: this.registers,
  });
  private readonly gateways = new Histogram({
    name: 'aushard_gateway_seconds',
    help: "A gateway's work for one tick.",
    labelNames: ['gateway'],
    buckets: TICK_BUCKETS,
    registers: this.registers,
  });
  private readonly players = new Gauge({
    name: 'aushard_players',
    help: 'Players in game.',
    registers: this.registers,
  });
  private readonly connections = new Gauge({
    name: 'aushard_connections',
    help: 'Open game connections.',
    registers: this.registers,
  });
  private readonly received = new Counter({
    name: 'aushard_received_bytes_total',
    help: 'Game traffic from clients.',
    registers: this.registers,
  });
  private readonly sent = new Counter({
    name: 'aushard_sent_bytes_total',
    help: 'Game traffic to clients.',
    registers: this.registers,
  });
  private before = { bytesIn: 0, bytesOut: 0 };
  private readonly budgetMs: number;

  constructor(budgetMs: number, readings: Readings) {
    this.addReadings(readings);
    this.budgetMs = budgetMs;
    addProcessMetrics(this.registry);
  }

  add(figures: TickFigures): void {
    this.tick.observe(figures.totalMs / 1_000);
    for (const [system, ms] of figures.sections) this.systems.observe({ system }, ms / 1_000);
    if (figures.totalMs > this.budgetMs) this.slowTicks.inc();
    for (const [index, ms] of figures.gatewaysMs.entries()) this.addGatewayTime(index + 1, ms);
    this.setTotals(figures);
  }

  addGatewayTime(gateway: number, ms: number): void {
    this.gateways.observe({ gateway }, ms / 1_000);
  }

  setTotals(figures: GatewayTotals & { readonly players: number }): void {
    this.players.set(figures.players);
    this.connections.set(figures.connections);
    this.received.inc(figures.bytesIn - this.before.bytesIn);
    this.sent.inc(figures.bytesOut - this.before.bytesOut);
    this.before = figures;
  }

  private addReadings(readings: Readings): void {
    const gauge = (name: string, help: string, read: () => number): void => {
      const metric: Gauge = new Gauge({ name, help, registers: this.registers, collect: () => metric.set(read()) });
    };
    gauge('aushard_queued_players', 'Players in the login queue.', () => readings.queued());
    gauge('aushard_instances', 'Open instances.', () => readings.instances());
    gauge('aushard_maintenance', '1 while only GMs are admitted.', () => Number(readings.isInMaintenance()));
    gauge('aushard_store_writable', '0 while saving fails.', () => Number(readings.isStoreWritable()));
    gauge(
      'aushard_last_backup_seconds',
      'Unix time of the newest scheduled backup.',
      () => readings.lastBackupAt() / 1_000,
    );
    const counter: Counter = new Counter({
      name: 'aushard_limit_hits_total',
      help: 'Times that a limit turned something away.',
      labelNames: ['limit'],
      registers: this.registers,
      collect() {
        const hits = readings.limitHits();
        counter.reset();
        for (const limit of LIMITS) counter.inc({ limit }, hits[limit]);
      },
    });
  }
}
