import { isInPlay } from '../../engine/entities.ts';
import type { Death } from '../../engine/world-events.ts';
import type { Kill } from '../api/context.ts';
import type { Creature } from '../api/entities.ts';
import type { System, SystemContext, SystemTimer } from '../api/system.ts';
import { handleFor, isLiving } from './handles.ts';
import { Memory } from './memory.ts';
import { killOf } from './monster-events.ts';
import { Script, type Shared } from './script.ts';
import type { Sourced } from './source.ts';
import type { TimerColumn } from './timer-column.ts';

/** A system's state and timers are those of this one imaginary entity. */
const WORLD = 0;

/** An author's system in one world. */
export class SystemScript extends Script {
  readonly isSystem = true;
  definition: System;
  private context: SystemContext;
  private readonly memory: Memory;
  private readonly fired = new Set<TimerColumn>();
  private readonly events = { died: [] as [Creature, Creature | undefined, Kill][] };
  /** Those of the last tick, each with its killer's handle at the end of that. */
  private deaths: [Death, Creature | undefined][] = [];

  constructor({ definition, source }: Sourced<System>, shared: Shared) {
    super(definition.name, source, shared);
    this.definition = definition;
    this.memory = new Memory(shared.world, this.random, 1);
    this.context = this.createContext();
  }

  update({ definition, source }: Sourced<System>): void {
    this.source = source;
    if (definition === this.definition) return;
    this.definition = definition;
    this.restart();
    this.context = this.createContext();
  }

  /** Replaces those of the tick before. */
  hearOf(deaths: readonly Death[]): void {
    const { world } = this.shared;
    this.deaths = deaths.map((death) => [
      death,
      isInPlay(world, death.killer) ? handleFor<Creature>(world, death.killer) : undefined,
    ]);
  }

  prepare(): boolean {
    const { world } = this.shared;
    this.events.died = this.deaths.map(([death, killer]) => [
      death.victimHandle as Creature,
      isLiving(world, killer) ? killer : undefined,
      killOf(world, death),
    ]);
    this.fired.clear();
    for (const column of this.memory.timers.values()) if (column.takeIfDue(WORLD)) this.fired.add(column);
    return true;
  }

  protected call(): unknown {
    return this.definition.run(this.context);
  }

  private createContext(): SystemContext {
    const { memory } = this;
    memory.update(this.definition);
    return {
      ...this.basics,
      events: this.events,
      state: memory.records.of(WORLD),
      timers: Object.fromEntries([...memory.timers].map(([name, column]) => [name, this.createTimer(name, column)])),
    };
  }

  private createTimer(name: string, column: TimerColumn): SystemTimer {
    const { fired } = this;
    const setter =
      (method: 'once' | 'every'): SystemTimer['once'] =>
      (ms, options) => {
        try {
          column[method](WORLD, ms, options);
        } catch (error) {
          this.refusing(`timers.${name}`, error);
        }
      };
    return {
      get fired() {
        return fired.has(column);
      },
      once: setter('once'),
      every: setter('every'),
      cancel: () => column.cancel(WORLD),
      isSet: () => column.isSet(WORLD),
    };
  }
}
