import { refreshMonsterStats } from '../../../systems/actions/boosts.ts';
import { isMonster } from '../../engine/entities.ts';
import type { Meter } from '../../engine/meter.ts';
import { Random, seedFromText } from '../../engine/random.ts';
import type { ScriptProblem } from '../../messages/scripts.ts';
import type { Context } from '../api/context.ts';
import type { Look } from '../api/look.ts';
import { createAct } from './act.ts';
import type { Asker, Request, Services } from './asking.ts';
import { createClock, createRandom } from './chance-and-time.ts';
import { BadArgument } from './checks.ts';
import type { Listener } from './news.ts';
import { problemIn, problemOf, type Source } from './source.ts';

/** Far beyond honest use. It is what ends a loop that asks without end, before the memory does. */
const MOST_ACTIONS = 200_000;
const ACTIONS_PER_LOOK_AT_CLOCK = 16;
const QUIET_MS = 10_000;

/** What all the scripts of one world share. */
export interface Shared extends Services {
  readonly look: Look;
  readonly meter: Meter;
  readonly tell: Listener;
  /** Its row in the timings, which must not be that of a part of the shard. */
  readonly sectionOf: (name: string) => string;
}

/** What a behaviour and a system have in common: a buffer of actions, a stream of chance, and containment. */
export abstract class Script implements Asker {
  readonly name: string;
  source: Source;
  isOff = false;
  lastProblem: ScriptProblem | undefined;
  /** Does `work` on this script's account in the timings. */
  readonly timed: (work: () => void) => void;
  protected readonly shared: Shared;
  protected readonly random: Random;
  protected readonly basics: Context;
  private requests: Request[] = [];
  private thrown: { error: unknown } | undefined;
  private thrownAt: number[] = [];
  private readonly quietUntil = new Map<string, number>();

  constructor(name: string, source: Source, shared: Shared) {
    const { components, look, meter, world } = shared;
    this.name = name;
    this.source = source;
    this.shared = shared;
    this.timed = meter.timed(shared.sectionOf(name), (work) => work());
    this.random = new Random(seedFromText(`${world.settings['world.seed']} ${name}`));
    this.basics = {
      look,
      act: createAct(this, shared),
      world: components.createApi((action, why) => this.refuse(action, why)),
      random: createRandom(world, this.random),
      clock: createClock(world),
    };
  }

  /** Gathers this tick's events. Gives false if there is nothing to run for. */
  abstract prepare(): boolean;

  protected abstract call(): unknown;

  /** The only part that runs under the watchdog, and so the only part that may be cut short. */
  run(): void {
    try {
      const result = this.call();
      if (result instanceof Promise) {
        result.catch(() => {});
        throw new TypeError('run gave a promise, but a tick cannot wait; use a timer');
      }
    } catch (error) {
      this.thrown = { error };
    }
  }

  /** Carries out what it asked for, unless it threw. */
  settle(): void {
    const { requests, thrown } = this;
    if (requests.length > 0) this.requests = [];
    this.thrown = undefined;
    if (thrown) return this.blame(thrown.error);
    const timeoutMs = this.shared.world.settings['behaviours.timeout_ms'];
    const startedAt = performance.now();
    for (const [index, { name, checks, work }] of requests.entries()) {
      // Between actions, where stopping leaves the world whole.
      if (index % ACTIONS_PER_LOOK_AT_CLOCK === 0 && performance.now() - startedAt > timeoutMs) {
        return this.switchOff(`its ${requests.length} actions took more than ${timeoutMs} ms`);
      }
      try {
        if (checks.stillHold()) work();
      } catch (error) {
        if (!(error instanceof BadArgument)) throw error;
        this.refuse(name, error.message);
      }
    }
  }

  dropRequests(): void {
    this.requests = [];
  }

  ask(request: Request): void {
    if (this.requests.push(request) > MOST_ACTIONS)
      throw new RangeError(`it asked for more than ${MOST_ACTIONS} actions in one tick`);
  }

  refuse(action: string, why: string): void {
    const { now } = this.shared.world;
    if (now < (this.quietUntil.get(action) ?? 0)) return;
    this.quietUntil.set(action, now + QUIET_MS);
    this.lastProblem = { ...problemOf(this.source, new Error()), message: `${action} was refused: ${why}` };
    this.shared.tell({ kind: 'refused', script: this.name, problem: this.lastProblem });
  }

  /** Until its file is saved again. What it has stored is kept for then. With no error to blame, it ran out of time. */
  switchOff(why: string, error?: ScriptProblem): void {
    this.isOff = true;
    this.dropRequests();
    this.undoAll();
    this.lastProblem = { ...(error ?? problemIn(this.source, '')), message: why };
    this.shared.tell({ kind: 'switchedOff', script: this.name, problem: this.lastProblem, ranOutOfTime: !error });
  }

  /** Ends its hold on monsters, because it will not be there to end it. */
  undoAll(): void {
    const { world } = this.shared;
    for (const entity of world.entityById.values()) if (isMonster(world, entity)) this.undoFor(entity);
  }

  protected undoFor(monster: number): void {
    const { world } = this.shared;
    if (world.components.Monster.effects[monster]?.boosts.delete(this.name)) refreshMonsterStats(world, monster);
  }

  /** A new version gets a clean record. */
  protected restart(source: Source): void {
    this.source = source;
    this.isOff = false;
    this.lastProblem = undefined;
    this.thrownAt = [];
    this.quietUntil.clear();
  }

  /** For what a script does at once, such as setting a timer, but may get wrong. */
  protected refusing(action: string, error: unknown): void {
    if (!(error instanceof BadArgument)) throw error;
    this.refuse(action, error.message);
  }

  private blame(error: unknown): void {
    const { now, settings } = this.shared.world;
    const problem = problemOf(this.source, error);
    this.lastProblem = problem;
    this.shared.tell({ kind: 'threw', script: this.name, problem, error });
    this.thrownAt = [...this.thrownAt.filter((time) => now - time < 60_000), now];
    if (this.thrownAt.length >= settings['behaviours.errors_per_minute']) {
      this.switchOff(`it threw ${this.thrownAt.length} times within a minute, last ${problem.message}`, problem);
    }
  }
}
