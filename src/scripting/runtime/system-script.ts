import { isInPlay } from '../../engine/entities.ts';
import { isHome } from '../../engine/spawn-counts.ts';
import type { Death } from '../../engine/world-events.ts';
import type { Creature } from '../api/entities.ts';
import type { System, SystemContext, SystemTimer } from '../api/system.ts';
import { Areas } from './areas.ts';
import { handleFor, isLiving } from './handles.ts';
import { Memory } from './memory.ts';
import { killOf } from './monster-events.ts';
import { noEvents } from './player-events.ts';
import { WORLD } from './saved-changes.ts';
import { SavedState, SavedTimers } from './saved-state.ts';
import { Script, type Shared } from './script.ts';
import type { Sourced } from './source.ts';
import type { TimerColumn } from './timer-column.ts';

/** An author's system in one world. */
export class SystemScript extends Script {
  readonly isSystem = true;
  readonly memory: Memory;
  definition: System;
  private context: SystemContext;
  private readonly areas: Areas;
  private readonly fired = new Set<TimerColumn>();
  private readonly events = noEvents();
  private heardUpTo: number;
  /** Those of the last tick, each with its killer's handle at the end of that. */
  private deaths: [Death, Creature | undefined][] = [];
  private saved: { state: SavedState; timers: SavedTimers; unixMsAtZero: number } | undefined;

  constructor({ definition, source }: Sourced<System>, shared: Shared) {
    super(definition.name, source, shared);
    this.definition = definition;
    this.memory = new Memory(shared.world, this.random, 1);
    this.areas = new Areas(shared.world);
    this.heardUpTo = shared.playerEvents.end;
    this.context = this.takeOnDefinition();
  }

  get runsInEveryZone(): boolean {
    return this.definition.home === undefined;
  }

  get isAtHome(): boolean {
    return !this.definition.home || isHome(this.shared.world, this.definition.home);
  }

  update({ definition, source }: Sourced<System>): void {
    this.source = source;
    if (definition === this.definition) return;
    this.definition = definition;
    this.restart();
    this.context = this.takeOnDefinition();
  }

  /** Replaces those of the tick before. */
  hearOf(deaths: readonly Death[]): void {
    const { world } = this.shared;
    this.deaths = deaths.map((death) => [
      death,
      isInPlay(world, death.killer) ? handleFor<Creature>(world, death.killer) : undefined,
    ]);
  }

  override prepare(): boolean {
    const { events, saved } = this;
    const { playerEvents, world } = this.shared;
    for (const list of Object.values(events)) if (list.length > 0) list.length = 0;
    for (const [death, killer] of this.deaths)
      events.died.push([
        death.victimHandle as Creature,
        isLiving(world, killer) ? killer : undefined,
        killOf(world, death),
      ]);
    playerEvents.read(this.heardUpTo, events);
    this.heardUpTo = playerEvents.end;
    this.areas.gather(events);

    if (saved && saved.unixMsAtZero !== world.unixMsAtZero) {
      saved.unixMsAtZero = world.unixMsAtZero;
      saved.timers.open();
    }
    this.fired.clear();
    for (const column of this.memory.timers.values())
      if (column.takeIfDue(WORLD, saved !== undefined)) this.fired.add(column);
    return true;
  }

  protected override call(): unknown {
    const { saved } = this;
    const { changes } = this.shared.components;
    // What it held before it was marked as saved.
    if (saved && saved.state.stored() === undefined) changes.touch(saved.state, WORLD);
    // If this run fails, they are due again.
    if (saved && (this.fired.size > 0 || saved.timers.stored() === undefined)) changes.touch(saved.timers, WORLD);
    return this.definition.run(this.context);
  }

  private takeOnDefinition(): SystemContext {
    const { definition, memory, name } = this;
    const { components, world } = this.shared;
    memory.update(definition);
    this.areas.update(definition);
    memory.records.onTouch = this.saved = undefined;
    if (definition.saved) {
      const hasHome = !this.runsInEveryZone;
      const state = new SavedState(world, { kind: 'system', name, hasHome }, memory.records, components.changes);
      const timers = new SavedTimers(world, { kind: 'timers', name, hasHome }, memory.timers);
      for (const part of [state, timers]) part.open();
      this.saved = { state, timers, unixMsAtZero: world.unixMsAtZero };
    }
    return {
      ...this.basics,
      events: this.events,
      state: memory.records.of(WORLD),
      timers: Object.fromEntries([...memory.timers].map(([one, column]) => [one, this.createTimer(one, column)])),
    };
  }

  private createTimer(name: string, column: TimerColumn): SystemTimer {
    const { fired } = this;
    const change = (work: () => void): void => {
      const before = this.saved && column.save(WORLD)?.join();
      try {
        work();
      } catch (error) {
        this.refusing(`timers.${name}`, error);
      }
      // `every` may be called in every tick, and then changes nothing.
      if (this.saved && before !== column.save(WORLD)?.join())
        this.shared.components.changes.touch(this.saved.timers, WORLD);
    };
    return {
      get fired() {
        return fired.has(column);
      },
      once: (ms, options) => change(() => column.once(WORLD, ms, options)),
      every: (ms, options) => change(() => column.every(WORLD, ms, options)),
      cancel: () => change(() => column.cancel(WORLD)),
      isSet: () => column.isSet(WORLD),
    };
  }
}
