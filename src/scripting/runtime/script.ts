import { tell as tellPlayer } from '../../../systems/chat/speech.ts';
import { cancelTelegraphs } from '../../../systems/combat/telegraphs.ts';
import { removeStatuses } from '../../../systems/statuses/statuses.ts';
import { Random, seedFromText } from '../../base/random.ts';
import type { ScriptProblem } from '../../contracts/scripts.ts';
import type { Meter } from '../../ecs/meter.ts';
import { NOBODY } from '../../engine/entities.ts';
import type { Context, PlayerContext } from '../api/context.ts';
import type { Player } from '../api/entities.ts';
import type { Look } from '../api/look.ts';
import { createAct } from './act.ts';
import { type Asker, Refusal, type Request, Run, type Services } from './asking.ts';
import { createClock, createRandom } from './chance-and-time.ts';
import { BadArgument } from './checks.ts';
import { FaultRecord } from './fault-record.ts';
import { find, isCreature } from './handles.ts';
import type { PlayerEvents } from './player-events.ts';
import type { Listener } from './script-events.ts';
import { createLog } from './script-output.ts';
import { createScriptWorld } from './script-world.ts';
import { problemIn, problemOf, type Source } from './source.ts';
import { SAMPLE_MS, ThreadTimer } from './thread-timer.ts';
import { Traffic } from './traffic.ts';
import { type Job, runWatched } from './watchdog.ts';

/** Far more than any real script needs. It stops an endless loop of actions before memory runs out. */
const MAX_ACTIONS = 200_000;
const ACTIONS_PER_LOOK_AT_CLOCK = 16;
const QUIET_MS = 10_000;
const FAILED = 'That did not work. The fault has been logged.';
const SWITCHED_OFF = 'That is out of order for a moment.';

export function refuse(why: string): never {
  throw new Refusal(String(why).slice(0, 255));
}

/** What all the scripts of one world share. */
export interface Shared extends Services {
  readonly look: Look;
  readonly playerEvents: PlayerEvents;
  readonly meter: Meter;
  readonly tell: Listener;
  /** Its row in the timings, which must not be that of a part of the shard. */
  readonly sectionOf: (name: string) => string;
  /** The stat file of the tick's thread, for a `ThreadTimer`. */
  readonly statFile: string | undefined;
  /** Asks for another version of the script's file from the next tick. Returns false if there is none. */
  readonly fallBack: (script: Script, problem: ScriptProblem) => boolean;
  /** In a replay: by `runKey`, after how many of this tick's actions the recorded shard stopped it. */
  recordedTimeouts?: ReadonlyMap<string, number>;
}

/** What all scripts have in common: a buffer of actions, a random stream, and fault handling. */
export abstract class Script implements Asker, Job {
  readonly name: string;
  readonly faults: FaultRecord;
  source: Source;
  lastProblem: ScriptProblem | undefined;
  version = 0;
  current = new Run();
  /** Does `work` on this script's account in the timings. */
  readonly timed: (work: () => unknown) => unknown;
  protected readonly shared: Shared;
  protected readonly random: Random;
  protected readonly basics: Context;
  private readonly traffic: Traffic;
  /** While it is switched off: when it runs again. */
  private resumesAt: number | undefined;
  private work = (): unknown => this.call();
  /** Names the run in a recording, as a script may be called several times in one tick. */
  private runKey: string;
  private readonly invocations = { tick: 0, count: 0 };
  private readonly quietUntil = new Map<string, number>();

  constructor(name: string, source: Source, shared: Shared) {
    const { components, look, meter, world } = shared;
    this.name = this.runKey = name;
    this.source = source;
    this.shared = shared;
    this.faults = new FaultRecord(world);
    this.timed = meter.timed(shared.sectionOf(name), (work) => work());
    this.random = this.newRandom('');
    this.traffic = new Traffic(world);
    this.basics = {
      look,
      act: createAct(this, shared),
      world: createScriptWorld(world, components, (action, why) => this.refuse(action, why)),
      random: createRandom(world, this.random),
      clock: createClock(world),
      log: createLog(
        world,
        (line) => this.current.logged.push(line),
        (why) => this.refuse('log', why),
      ),
    };
  }

  get isOff(): boolean {
    return this.resumesAt !== undefined;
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
  prepare(): boolean {
    return false;
  }

  /** What it does in every tick for which it has prepared. */
  protected call(): unknown {
    return undefined;
  }

  /** The only part that runs under the watchdog, and so the only part that may be cut short. */
  run(): void {
    const { components } = this.shared;
    const { changes } = components;
    this.faults.noteRun();
    components.beginRun(this.source.path);
    try {
      this.timed(() => {
        const result = this.work();
        if (!(result instanceof Promise)) return changes.stage();
        result.catch(() => {});
        throw new TypeError('run gave a promise, but a tick cannot wait; use a timer');
      });
    } catch (error) {
      this.current.failure = error instanceof Refusal ? { refusal: error.why } : { error };
      changes.forgetUnchanged();
    }
  }

  timedOut(reason: string): void {
    this.current.failure = { timeout: `it ${reason}; look for an endless loop` };
  }

  /** Keeps the run's saved data and what it gave and took, or neither, before another script can see them. */
  finish(): void {
    const { components, recordedTimeouts, tell } = this.shared;
    const { failure, holdings, logged } = this.current;
    // A reload can move a system forward in the tick, so that it runs again before its last run is settled.
    const savedRequests = this.current.savedRequests.splice(0);
    holdings.clear();
    for (const line of logged.splice(0)) tell({ kind: 'logged', script: this.name, ...line });
    const wasStopped = (failure && 'timeout' in failure) || recordedTimeouts?.get(this.runKey) === 0;
    if (wasStopped) components.queries.forget();
    if (failure || wasStopped) return components.changes.rollBack();
    components.changes.commit();
    if (savedRequests.length === 0) return;
    this.timed(() => {
      for (const request of savedRequests) this.carryOut(request);
    });
    this.checkTraffic(savedRequests[0].name);
  }

  /** Carries out the rest of what it asked for, unless its run failed. */
  settle(): void {
    const { failure, requests } = this.current;
    this.current = new Run();
    const recorded = this.shared.recordedTimeouts?.get(this.runKey);
    if (recorded !== undefined) {
      for (const request of requests.slice(0, recorded)) this.perform(request);
      this.timeOut('it ran out of time when this was recorded', recorded);
    } else if (!failure) this.performAll(requests);
    else if ('error' in failure) this.blame(failure.error);
    else if ('timeout' in failure) this.timeOut(failure.timeout, 0);
  }

  /** Runs `work` now, as a run of its own. Returns what to tell whoever asked, if it refuses or fails. */
  invoke(work: () => unknown): string | undefined {
    if (!this.resumeIfDue()) return SWITCHED_OFF;
    const { settings, tick } = this.shared.world;
    const count = this.invocations.tick === tick ? this.invocations.count + 1 : 1;
    Object.assign(this.invocations, { tick, count });
    const [outer, run] = [[this.work, this.current, this.runKey] as const, new Run()];
    [this.work, this.current, this.runKey] = [work, run, `${this.name}\n${count}`];
    runWatched([this], settings['behaviours.timeout_ms']);
    this.timed(() => this.settle());
    [this.work, this.current, this.runKey] = outer;
    return run.failure && ('refusal' in run.failure ? run.failure.refusal : FAILED);
  }

  answer(player: Player, work: (context: PlayerContext) => unknown): void {
    const { world } = this.shared;
    const entity = find(world, player);
    const refusal = entity !== NOBODY && this.invoke(() => work({ ...this.basics, player, refuse }));
    if (refusal) tellPlayer(world, entity, refusal);
  }

  perform(request: Request): void {
    if (this.isOff) return;
    this.carryOut(request);
    this.checkTraffic(request.name);
  }

  ask(request: Request): void {
    if (this.current.requests.push(request) > MAX_ACTIONS)
      throw new RangeError(`it asked for more than ${MAX_ACTIONS} actions in one tick`);
  }

  refuse(action: string, why: string): void {
    const { now } = this.shared.world;
    if (now < (this.quietUntil.get(action) ?? 0)) return;
    this.quietUntil.set(action, now + QUIET_MS);
    this.lastProblem = { ...problemOf(this.source, new Error()), message: `${action} was refused: ${why}` };
    this.shared.tell({ kind: 'refused', script: this.name, problem: this.lastProblem });
  }

  /** Its definition has gone. */
  retire(): void {
    this.version++;
    this.undoAll();
  }

  /** Undoes the script's statuses, telegraphs and steering, as it will not run again to undo them. */
  private undoAll(): void {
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
    this.version++;
    this.resumesAt = this.lastProblem = undefined;
    if (this.current.failure) this.current = new Run();
    this.faults.reset();
    this.traffic.reset();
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

  private carryOut({ name, checks, work }: Request): void {
    try {
      if (checks.stillHold()) this.traffic.measure(work);
    } catch (error) {
      this.refusing(name, error);
    }
  }

  private checkTraffic(lastAction: string): void {
    const { excess } = this.traffic;
    if (excess)
      this.fail(problemIn(this.source, `it sent ${excess}, lastly with ${lastAction}; act less often, with a timer`));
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
    const problem = problemOf(this.source, error);
    this.lastProblem = problem;
    this.shared.tell({ kind: 'threw', script: this.name, problem, error });
    const times = this.faults.noteThrow();
    if (times >= this.shared.world.settings['behaviours.errors_per_minute'])
      this.fail({ ...problem, message: `it threw ${times} times within a minute, last ${problem.message}` });
  }

  private timeOut(why: string, actionsDone: number): void {
    // How many numbers it drew before it was stopped depends on the machine.
    this.random.state.set(this.newRandom(` ${this.shared.world.tick}`).state);
    this.shared.tell({ kind: 'timedOut', script: this.runKey, actionsDone });
    this.fail(problemIn(this.source, why));
  }

  /** Falls back to another version of its file, or else switches it off for a while. */
  private fail(problem: ScriptProblem): void {
    const { fallBack, tell, world } = this.shared;
    const pauseMs = this.faults.noteFailure();
    this.lastProblem = problem;
    this.traffic.excess = undefined;
    if (fallBack(this, problem)) {
      // The other version takes over its boosts and steering, as after a reload.
      this.resumesAt = world.now + pauseMs;
      return;
    }
    this.setResumesAt(world.now + pauseMs);
    this.undoAll();
    tell({ kind: 'switchedOff', script: this.name, problem, pauseMs });
  }

  private newRandom(salt: string): Random {
    return new Random(seedFromText(`${this.shared.world.settings['world.seed']} ${this.name}${salt}`));
  }
}
