import type { BehaviourDetails, Overview } from '../contracts/inspector.ts';
import type { OrderOutcome } from '../contracts/orders.ts';
import type { CompiledScript, ScriptChange, ScriptFault, ScriptProblem } from '../contracts/scripts.ts';
import type { Meter } from '../ecs/meter.ts';
import { isInPlay } from '../engine/entities.ts';
import type { System } from '../engine/schedule.ts';
import type { World } from '../engine/world.ts';
import type { Content } from '../tables/content.ts';
import type { Npc, Player } from './api/entities.ts';
import { ActiveScripts, BEHAVIOURS } from './runtime/active-scripts.ts';
import { AwakeMonsters } from './runtime/awake-monsters.ts';
import { answerAtOnce, type CommandOrder, runCommand } from './runtime/commands.ts';
import { ScriptComponents } from './runtime/components.ts';
import { evaluate } from './runtime/evaluate.ts';
import { handleFor } from './runtime/handles.ts';
import { createLook } from './runtime/look.ts';
import { ModuleCache, type Verdict } from './runtime/module-cache.ts';
import type { MonsterEvent } from './runtime/monster-events.ts';
import { toMonsterEvents } from './runtime/monster-events.ts';
import { rowsOf } from './runtime/overview.ts';
import { PlayerEvents } from './runtime/player-events.ts';
import type { Script, Shared } from './runtime/script.ts';
import type { Listener } from './runtime/script-events.ts';
import { createScriptConsole } from './runtime/script-output.ts';
import { problemIn, problemOf, type Source } from './runtime/source.ts';
import { spawnMatcher } from './runtime/spawn-names.ts';
import { findThreadStatFile } from './runtime/thread-timer.ts';
import { runScripts, settleScripts } from './runtime/turns.ts';
import { tableAi } from './table-ai/index.ts';

export interface ScriptsOptions {
  readonly world: World;
  readonly meter: Meter;
  readonly builtIns: readonly System[];
  readonly tell: Listener;
}

/** All that authors have added to one world. */
export class Scripts {
  /** The built-in systems, with scripts run among them. */
  readonly systems: readonly System[];
  readonly shared: Shared;
  readonly active: ActiveScripts;
  private readonly moduleCache: ModuleCache;
  /** Systems that ran after `death` in the last tick. Their actions wait for this one. */
  private readonly unsettled: Script[] = [];
  private readonly sections = new Map<string, string>();
  /** By path: the file's latest fault since it loaded that no run of a script is blamed for. */
  private readonly lateFaults = new Map<string, ScriptFault>();
  private isStale = false;
  private hasFallenBack = false;

  constructor({ world, meter, builtIns, tell }: ScriptsOptions) {
    this.moduleCache = new ModuleCache({
      evaluate: (script) => this.evaluate(script),
      verdictOf: (source) => this.verdictOf(source),
      tell,
    });
    this.shared = {
      world,
      meter,
      tell,
      look: createLook(world),
      playerEvents: new PlayerEvents(world),
      callbacks: [],
      components: new ScriptComponents(world),
      awakeMonsters: new AwakeMonsters(world, (monster, isAwake) => this.setAwake(monster, isAwake)),
      sectionOf: (name) => this.sectionOf(name),
      statFile: findThreadStatFile(),
      fallBack: (script, problem) => this.fallBack(script, problem),
    };
    this.active = new ActiveScripts(this.shared);
    this.systems = this.weave(builtIns);
    this.listen(world);
    if (world.settings['monsters.table_ai']) this.define(tableAi(world.content));
  }

  /** Call it between ticks. The next one begins with the new versions. */
  load(changes: readonly ScriptChange[]): void {
    // An error that named no script may have come from any of these.
    this.lateFaults.delete('');
    for (const change of changes) {
      this.lateFaults.delete(change.path);
      this.moduleCache.apply(change);
      if (!this.moduleCache.problems.has(change.path)) this.shared.components.release(change.path);
    }
    this.isStale = true;
  }

  /** As `load`, for definitions that are already in this process. */
  define(source: Source): void {
    this.moduleCache.put(source);
    this.isStale = true;
  }

  /** The world has new tables, which definitions are checked against. */
  noteTables(before: Content): void {
    const { content, settings } = this.shared.world;
    const isAiStale = (['monsterAi', 'spawnPoints', 'skills'] as const).some((part) => content[part] !== before[part]);
    if (isAiStale && settings['monsters.table_ai']) this.define(tableAi(content));
    this.isStale = true;
  }

  /** For a replay. The next tick stops these scripts after that many actions each, however fast they run now. */
  repeatTimeouts(timeouts: ReadonlyMap<string, number>): void {
    this.shared.recordedTimeouts = timeouts;
  }

  /** Undefined if the command must be run in a tick. */
  answerAtOnce(order: CommandOrder): OrderOutcome | undefined {
    return answerAtOnce(this.shared.world, this.active.commands, order);
  }

  /** By behaviour: how many of its monsters are awake. */
  awakeCounts(): Record<string, number> {
    return Object.fromEntries([...this.active.behaviours].map(([name, { awake }]) => [name, awake.size]));
  }

  overview(): Pick<Overview, 'scripts' | 'brokenFiles' | 'faults'> {
    return {
      scripts: rowsOf(this.active, this.shared),
      brokenFiles: this.moduleCache.loadFailures(),
      faults: [...this.moduleCache.mistakes(), ...this.active.mistakes(), ...this.lateFaults.values()],
    };
  }

  /** The state and timers of the entity's behaviours. */
  detailsOf(entity: number): BehaviourDetails[] {
    const behaviours = [...this.active.behaviours.values()].filter((behaviour) => behaviour.carries(entity));
    return behaviours.map((behaviour) => behaviour.detailsOf(entity));
  }

  /** Keeps a failed promise or callback for the console. The place's file is empty if no script is named. */
  noteStrayError(error: unknown): ScriptProblem {
    const source = this.moduleCache.sourceIn(error instanceof Error ? `${error.stack}` : '');
    const problem = problemOf(source ?? { path: '', locate: () => undefined }, error);
    const owners = this.active.all().filter((script) => script.source === source);
    const message = `${source ? 'a promise or callback' : 'something'} failed outside the tick: ${problem.message}`;
    this.lateFaults.set(source?.path ?? '', { ...problem, message, script: owners.length === 1 ? owners[0].name : '' });
    return problem;
  }

  /** Why files did not load, and why scripts are switched off. */
  failures(): ScriptProblem[] {
    const off = this.active.all().filter(({ isOff }) => isOff);
    return [...this.moduleCache.problems.values(), ...off.flatMap(({ lastProblem }) => lastProblem ?? [])];
  }

  private listen(world: World): void {
    const { callbacks } = this.shared;
    world.bus.on('commanded', ({ order, serial }) =>
      callbacks.push(() =>
        world.reports.push({ kind: 'orderDone', serial, outcome: runCommand(world, this.active.commands, order) }),
      ),
    );
    world.bus.on('talked', ({ player, npc }) => {
      const { isDefined, name } = world.components.Npc.placement[npc];
      const script = isDefined && this.active.npcs.get(name);
      const handles = [handleFor<Player>(world, player), handleFor<Npc>(world, npc)] as const;
      if (script) callbacks.push(() => script.talk(...handles));
    });
  }

  private evaluate(script: CompiledScript): Source | ScriptProblem {
    const { tell, world } = this.shared;
    const onDrop = (why: string): void => {
      const problem = problemIn(script, `console output was dropped: ${why}`);
      this.lateFaults.set(script.path, { ...problem, script: '' });
      tell({ kind: 'refused', script: '', problem });
    };
    return evaluate(script, world.settings['behaviours.timeout_ms'], createScriptConsole(world, onDrop));
  }

  private verdictOf(source: Source): Verdict {
    const scripts = this.active.all().filter((script) => script.source === source);
    if (scripts.some(({ isOff }) => isOff)) return 'switchedOff';
    if (!scripts.every(({ faults }) => faults.isClean)) return 'faulty';
    return scripts.some(({ faults }) => faults.hasRun) ? 'good' : 'untried';
  }

  private fallBack({ faults, name, source }: Script, problem: ScriptProblem): boolean {
    if (!faults.isNew || !this.moduleCache.fallBack(source, name, problem)) return false;
    this.isStale = this.hasFallenBack = true;
    return true;
  }

  private weave(builtIns: readonly System[]): System[] {
    const all = builtIns.flatMap((system) =>
      system.name === 'commands' ? [system, { name: BEHAVIOURS, run: () => this.runBehaviours() }] : system,
    );
    const lastSlotToAct = all.findIndex(({ name }) => name === 'death');
    // Made at first use, so that its row comes in the order of the tick.
    let timed: ((work: () => void) => void) | undefined;
    const onOurAccount = (work: () => void): void =>
      (timed ??= this.shared.meter.timed(BEHAVIOURS, (next: () => void) => next()))(work);
    const runSlot = (slot: number): void => {
      const [systems, { callbacks }] = [this.active.slots[slot], this.shared];
      if (callbacks.length > 0) onOurAccount(() => callbacks.splice(0).forEach((callback) => callback()));
      if (systems) onOurAccount(() => this.runSystems(systems, slot <= lastSlotToAct));
    };
    return all.map(({ name, run }, slot) => ({
      name,
      run: (world) => {
        if (slot === 0 && this.isStale) onOurAccount(() => this.takeOnChanges());
        runSlot(slot);
        const handled = run(world);
        if (slot < all.length - 1) return handled;
        runSlot(all.length);
        onOurAccount(() => this.takeInTick());
        return handled;
      },
    }));
  }

  private takeOnChanges(): void {
    if (this.hasFallenBack) this.shared.components.forgetDefinitions();
    this.isStale = this.hasFallenBack = false;
    this.active.update(
      this.moduleCache.definitions(spawnMatcher(this.shared.world.content, [])),
      this.systems.map(({ name }) => name),
    );
  }

  private run(scripts: Iterable<Script>): Script[] {
    return runScripts(scripts, this.shared.world.settings['behaviours.timeout_ms']);
  }

  private runSystems(systems: readonly Script[], mayActNow: boolean): void {
    const ran = this.run(systems);
    if (mayActNow) settleScripts(ran);
    else this.unsettled.push(...ran);
  }

  private runBehaviours(): number {
    // Not for a system that has been deleted since, whose boosts nobody would end.
    settleScripts(this.unsettled.splice(0).filter((script) => this.active.systems.get(script.name) === script));
    this.shared.awakeMonsters.update();
    const ran = this.run(this.active.behaviours.values());
    settleScripts(ran);
    return ran.length;
  }

  /** At the end of a tick, while its entities are still what they were. */
  private takeInTick(): void {
    const { components, awakeMonsters, world } = this.shared;
    const behaviours = [...this.active.behaviours.values()];
    for (const { monster } of world.bus.of('summoned')) {
      if (isInPlay(world, monster)) for (const behaviour of behaviours) behaviour.consider(monster);
    }
    for (const { monster } of world.bus.of('respawned')) components.clear(monster);
    const tell = (event: MonsterEvent): void => {
      for (const behaviour of behaviours) if (behaviour.carries(event.monster)) behaviour.hear(event);
    };
    if (behaviours.length > 0) for (const event of world.bus.all) toMonsterEvents(world, event, tell);
    for (const entity of world.retired) {
      components.clear(entity);
      awakeMonsters.putToSleep(entity);
      for (const behaviour of behaviours) behaviour.release(entity);
    }
    for (const system of this.active.systems.values()) system.hearOf(world.bus.of('killed'));
    this.shared.playerEvents.endTick();
  }

  private setAwake(monster: number, isAwake: boolean): void {
    for (const behaviour of this.active.behaviours.values()) {
      if (!isAwake) behaviour.awake.delete(monster);
      else if (behaviour.carries(monster)) behaviour.awake.add(monster);
    }
  }

  private sectionOf(name: string): string {
    if (!this.sections.has(name)) this.sections.set(name, this.shared.meter.has(name) ? `${name} (script)` : name);
    return this.sections.get(name) ?? name;
  }
}
