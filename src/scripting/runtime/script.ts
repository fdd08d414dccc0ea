import { cancelTelegraphs } from '../../../systems/combat/telegraphs.ts';
import { removeStatuses } from '../../../systems/statuses/statuses.ts';
import { Random, seedFromText } from '../../base/random.ts';
import type { ScriptProblem } from '../../contracts/scripts.ts';
import type { Meter } from '../../ecs/meter.ts';
import type { Context } from '../api/context.ts';
import type { Look } from '../api/look.ts';
import { createAct } from './act.ts';
import type { Asker, Request, Services } from './asking.ts';
import { createClock, createRandom } from './chance-and-time.ts';
import { BadArgument } from './checks.ts';
import { isCreature } from './handles.ts';
import type { Listener } from './script-events.ts';
import { problemIn, problemOf, type Source } from './source.ts';
import { SAMPLE_MS, ThreadTimer } from './thread-timer.ts';
import { Traffic } from './traffic.ts';
import type { Job } from './watchdog.ts';

/** Far more than any real script needs. It stops an endless loop of actions before memory runs out. */
const MAX_ACTIONS = 200_000;
const ACTIONS_PER_LOOK_AT_CLOCK = 16;
const QUIET_MS = 10_000;
const MINUTE_MS = 60_000;
/** The pause doubles with each failure, because trying an endless loop again costs every player a late tick. */
const MIN_PAUSE_MS = 10_000;
const MAX_PAUSE_MS = 10 * MINUTE_MS;
/** After this much running a version is no longer new, and a fault in it does not bring back an old one. */
const PROBATION_MS = 60 * MINUTE_MS;

/** What all the scripts of one world share. */
export interface Shared extends Services {
  readonly look: Look;
  readonly meter: Meter;
  readonly tell: Listener;
  /** Its row in the timings, which must not be that of a part of the shard. */
  readonly sectionOf: (name: string) => string;
  /** The stat file of the tick's thread, for a `ThreadTimer`. */
  readonly statFile: string | undefined;
  /** Asks for another version of the script's file from the next tick. Returns false if there is none. */
  readonly fallBack: (script: Script, problem: ScriptProblem) => boolean;
  /** In a replay: by script, after how many of this tick's actions the recorded shard stopped it. */
  recordedTimeouts?: ReadonlyMap<string, number>;
}

/** What a behaviour and a system have in common: a buffer of actions, a random stream, and fault handling. */
export abstract class Script implements Asker, Job {
  readonly name: string;
  source: Source;
  lastProblem: ScriptProblem | undefined;
  /** Does `work` on this script's account in the timings. */
  readonly timed: (work: () => unknown) => unknown;
  protected readonly shared: Shared;
  protected readonly random: Random;
  protected readonly basics: Context;
  private requests: Request[] = [];
  private readonly traffic: Traffic;
  /** How the last run failed. */
  private failure: { error: unknown } | { timeout: string } | undefined;
  /** While it is switched off: when it runs again. */
  private resumesAt: number | undefined;
  private pauseMs = 0;
  private switchedOffAt = Number.NEGATIVE_INFINITY;
  private runs = 0;
  private readonly callOwn = (): unknown => this.call();
  private thrownAt: number[] = [];
  private readonly quietUntil = new Map<string, number>();

  constructor(name: string, source: Source, shared: Shared) {
    const { components, look, meter, world } = shared;
    this.name = name;
    this.source = source;
    this.shared = shared;
    this.timed = meter.timed(shared.sectionOf(name), (work) => work());
    this.random = this.newRandom('');
    this.traffic = new Traffic(world);
    this.basics = {
      look,
      act: createAct(this, shared),
      world: components.createApi((action, why) => this.refuse(action, why)),
      random: createRandom(world, this.random),
      clock: createClock(world),
    };
  }

  get isOff(): boolean {
    return this.resumesAt !== undefined;
  }

  /** It has not failed in the last minute. */
  get isHealthy(): boolean {
    const failedAt = Math.max(this.switchedOffAt, this.thrownAt.at(-1) ?? Number.NEGATIVE_INFINITY);
    return !this.isOff && this.shared.world.now - failedAt >= MINUTE_MS;
  }

  get hasRun(): boolean {
    return this.runs > 0;
  }

  get isNew(): boolean {
    return this.runs * this.shared.world.tickMs < PROBATION_MS;
  }

  /** Returns whether it is switched on. */
  resumeIfDue(): boolean {
    if (this.resumesAt === undefined) return true;
    if (this.shared.world.now < this.resumesAt) return false;
    this.setResumesAt(undefined);
    this.shared.tell({ kind: 'resumed', script: this.name });
    return true;
  }

  /** Gathers this tick's events. Returns false if there is nothing to run for. */
  abstract prepare(): boolean;

  protected abstract call(): unknown;

  /** The only part that runs under the watchdog, and so the only part that may be cut short. */
  run(): void {
    this.runs++;
    try {
      const result = this.timed(this.callOwn);
      if (result instanceof Promise) {
        result.catch(() => {});
        throw new TypeError('run gave a promise, but a tick cannot wait; use a timer');
      }
    } catch (error) {
      this.failure = { error };
    }
  }

  timedOut(reason: string): void {
    this.failure = { timeout: `it ${reason}; look for an endless loop` };
  }

  /** Carries out what it asked for, unless its run failed. */
  settle(): void {
    const { failure, requests } = this;
    if (requests.length > 0) this.requests = [];
    this.failure = undefined;
    const recorded = this.shared.recordedTimeouts?.get(this.name);
    if (recorded !== undefined) {
      for (const request of requests.slice(0, recorded)) this.perform(request);
      this.timeOut('it ran out of time when this was recorded', recorded);
    } else if (!failure) this.performAll(requests);
    else if ('error' in failure) this.blame(failure.error);
    else this.timeOut(failure.timeout, 0);
  }

  perform({ name, checks, work }: Request): void {
    if (this.isOff || !checks.stillHold()) return;
    try {
      this.traffic.measure(work);
    } catch (error) {
      this.refusing(name, error);
    }
    const { excess } = this.traffic;
    if (excess)
      this.fail(problemIn(this.source, `it sent ${excess}, lastly with ${name}; act less often, with a timer`));
  }

  ask(request: Request): void {
    if (this.requests.push(request) > MAX_ACTIONS)
      throw new RangeError(`it asked for more than ${MAX_ACTIONS} actions in one tick`);
  }

  refuse(action: string, why: string): void {
    const { now } = this.shared.world;
    if (now < (this.quietUntil.get(action) ?? 0)) return;
    this.quietUntil.set(action, now + QUIET_MS);
    this.lastProblem = { ...problemOf(this.source, new Error()), message: `${action} was refused: ${why}` };
    this.shared.tell({ kind: 'refused', script: this.name, problem: this.lastProblem });
  }

  /** Undoes the script's statuses, telegraphs and steering, as it will not run again to undo them. */
  undoAll(): void {
    const { world } = this.shared;
    for (const entity of world.entityById.values()) if (isCreature(world, entity)) this.undoFor(entity);
  }

  protected undoFor(creature: number): void {
    const { world } = this.shared;
    removeStatuses(world, creature, ({ script }) => script === this.name);
    cancelTelegraphs(world, creature, ({ script }) => script === this.name);
  }

  /** A new version starts with no failures counted. */
  protected restart(): void {
    this.resumesAt = undefined;
    this.pauseMs = 0;
    this.switchedOffAt = Number.NEGATIVE_INFINITY;
    this.runs = 0;
    if (this.failure) this.requests = [];
    this.failure = undefined;
    this.traffic.reset();
    this.lastProblem = undefined;
    this.thrownAt = [];
    this.quietUntil.clear();
  }

  /** Switches it off until then, or on. What it has stored is kept. */
  protected setResumesAt(time: number | undefined): void {
    this.resumesAt = time;
  }

  /** For what a script does at once, such as setting a timer, but may get wrong. */
  protected refusing(action: string, error: unknown): void {
    if (!(error instanceof BadArgument)) throw error;
    this.refuse(action, error.message);
  }

  private performAll(requests: readonly Request[]): void {
    if (requests.length === 0) return;
    const { recordedTimeouts, statFile, world } = this.shared;
    const timeoutMs = world.settings['behaviours.timeout_ms'];
    let timer: ThreadTimer | undefined;
    let sampledAt = performance.now();
    for (let index = 0; index < requests.length && !this.isOff; index++) {
      // Between actions, where stopping leaves the world whole.
      if (index % ACTIONS_PER_LOOK_AT_CLOCK === 0 && !recordedTimeouts && performance.now() - sampledAt >= SAMPLE_MS) {
        sampledAt = performance.now();
        (timer ??= new ThreadTimer(statFile)).sample();
        if (timer.cpuMs >= timeoutMs)
          return this.timeOut(`its ${requests.length} actions took more than ${timeoutMs} ms of CPU time`, index);
      }
      this.perform(requests[index]);
    }
  }

  private blame(error: unknown): void {
    const { now, settings } = this.shared.world;
    const problem = problemOf(this.source, error);
    this.lastProblem = problem;
    this.shared.tell({ kind: 'threw', script: this.name, problem, error });
    this.thrownAt = [...this.thrownAt.filter((time) => now - time < MINUTE_MS), now];
    if (this.thrownAt.length < settings['behaviours.errors_per_minute']) return;
    this.fail({
      ...problem,
      message: `it threw ${this.thrownAt.length} times within a minute, last ${problem.message}`,
    });
  }

  private timeOut(why: string, actionsDone: number): void {
    // How many numbers it drew before it was stopped depends on the machine.
    this.random.state.set(this.newRandom(` ${this.shared.world.tick}`).state);
    this.shared.tell({ kind: 'timedOut', script: this.name, actionsDone });
    this.fail(problemIn(this.source, why));
  }

  /** Falls back to another version of its file, or else switches it off for a while. */
  private fail(problem: ScriptProblem): void {
    const { fallBack, tell, world } = this.shared;
    const hasRecovered = world.now - this.switchedOffAt >= this.pauseMs + MAX_PAUSE_MS;
    this.pauseMs = hasRecovered ? MIN_PAUSE_MS : Math.min(MAX_PAUSE_MS, 2 * this.pauseMs);
    this.switchedOffAt = world.now;
    this.lastProblem = problem;
    this.traffic.excess = undefined;
    if (fallBack(this, problem)) {
      // The other version takes over its boosts and steering, as after a reload.
      this.resumesAt = world.now + this.pauseMs;
      return;
    }
    this.setResumesAt(world.now + this.pauseMs);
    this.undoAll();
    tell({ kind: 'switchedOff', script: this.name, problem, pauseMs: this.pauseMs });
  }

  private newRandom(salt: string): Random {
    return new Random(seedFromText(`${this.shared.world.settings['world.seed']} ${this.name}${salt}`));
  }
}
