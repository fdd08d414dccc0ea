import { type PerformanceEntry, PerformanceObserver } from 'node:perf_hooks';
import type { Logger } from 'pino';
import type { SlowTick, SlowTicks, TickFigures } from '../contracts/inspector.ts';
import type { World } from '../engine/world.ts';
import { busiestPlace } from '../roles/zone/busiest-place.ts';

export const MAX_SLOW_TICKS_KEPT = 50;
const QUIET_MS = 10_000;
/** Loading scripts and compiling the code are part of starting. */
const STARTING_MS = 1_000;
const MIN_MS_LISTED = 0.05;

const rounded = (ms: number): number => Math.round(ms * 100) / 100;

/** Keeps the evidence of ticks that are over budget, and logs the slowest of every ten seconds. */
export class SlowTickWatch implements SlowTicks {
  count = 0;
  readonly latest: SlowTick[] = [];
  slowest: SlowTick | undefined;
  private readonly world: World;
  private readonly log: Logger;
  private readonly observer = new PerformanceObserver((list) => this.collections.push(...list.getEntries()));
  private collections: PerformanceEntry[] = [];
  private last = { endedAt: performance.now(), cpu: process.cpuUsage() };
  /** Garbage collections are reported a tick late, so a report is finished at the end of the next. */
  private unfinished: { evidence: Omit<SlowTick, 'gcMs'>; from: number; to: number } | undefined;
  private unlogged: { slowest: SlowTick; count: number } | undefined;
  private quietUntil = 0;

  constructor(world: World, log: Logger) {
    this.world = world;
    this.log = log;
    this.observer.observe({ entryTypes: ['gc'] });
  }

  /** Call it straight after every tick. */
  add(figures: TickFigures): void {
    const { last, world } = this;
    const now = { endedAt: performance.now(), cpu: process.cpuUsage() };
    this.last = now;
    this.finish();
    if (world.now >= this.quietUntil) this.logSlowest();
    if (figures.totalMs <= world.tickMs || world.now < STARTING_MS) return;
    const cpuMs = (now.cpu.user + now.cpu.system - last.cpu.user - last.cpu.system) / 1_000;
    this.unfinished = { evidence: this.evidenceOf(figures, cpuMs), from: last.endedAt, to: now.endedAt };
  }

  report(): SlowTicks {
    return { count: this.count, latest: this.latest, slowest: this.slowest };
  }

  stop(): void {
    this.finish();
    this.logSlowest();
    this.observer.disconnect();
  }

  private evidenceOf({ totalMs, sections, work, players }: TickFigures, cpuMs: number): Omit<SlowTick, 'gcMs'> {
    const systems = [...sections]
      .filter(([, ms]) => ms >= MIN_MS_LISTED)
      .sort(([, a], [, b]) => b - a)
      .map(([name, ms]) => ({ name, ms: rounded(ms), work: work.get(name) ?? 0 }));
    const { tick } = this.world;
    const busiest = busiestPlace(this.world);
    return { tick, at: Date.now(), tickMs: rounded(totalMs), cpuMs: rounded(cpuMs), players, systems, busiest };
  }

  private finish(): void {
    const { unfinished } = this;
    this.collections.push(...this.observer.takeRecords());
    const keptFrom = unfinished?.from ?? this.last.endedAt - QUIET_MS;
    if (this.collections[0]?.startTime < keptFrom)
      this.collections = this.collections.filter(({ startTime }) => startTime >= keptFrom);
    if (!unfinished) return;
    const within = this.collections.filter(({ startTime }) => startTime < unfinished.to);
    const report = { ...unfinished.evidence, gcMs: rounded(within.reduce((sum, { duration }) => sum + duration, 0)) };
    this.unfinished = undefined;
    this.count++;
    if (this.latest.unshift(report) > MAX_SLOW_TICKS_KEPT) this.latest.pop();
    this.slowest = slowerOf(report, this.slowest);
    this.unlogged = { slowest: slowerOf(report, this.unlogged?.slowest), count: 1 + (this.unlogged?.count ?? 0) };
  }

  private logSlowest(): void {
    if (!this.unlogged) return;
    const { slowest, count } = this.unlogged;
    const { at: _at, ...evidence } = slowest;
    this.log.warn({ ...evidence, budgetMs: this.world.tickMs, slowTicks: count }, 'slow tick');
    this.unlogged = undefined;
    this.quietUntil = this.world.now + QUIET_MS;
  }
}

const slowerOf = (one: SlowTick, other = one): SlowTick => (other.tickMs > one.tickMs ? other : one);
