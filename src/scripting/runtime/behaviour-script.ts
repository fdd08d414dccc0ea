import { letGo } from '../../../systems/ai/steering.ts';
import type { BehaviourDetails } from '../../contracts/inspector.ts';
import { EntitySet } from '../../ecs/entity-set.ts';
import { entityOf, isMonster, isWatched, NOBODY } from '../../engine/entities.ts';
import type { Attachment, Behaviour, BehaviourContext, Timer } from '../api/behaviour.ts';
import type { Monster } from '../api/entities.ts';
import { TICKS_BETWEEN_SORTS } from './awake-monsters.ts';
import { EventTracker } from './behaviour-events.ts';
import { Carriers, NOT_CARRIED } from './carriers.ts';
import { reject } from './checks.ts';
import { findMonster } from './handles.ts';
import { Memory } from './memory.ts';
import type { MonsterEvent } from './monster-events.ts';
import { describeValue } from './records.ts';
import { Script, type Shared } from './script.ts';
import type { Sourced } from './source.ts';
import type { TimerColumn } from './timer-column.ts';

const NOT_OURS = 'the monster is a dead handle, or does not carry this behaviour';

/** A behaviour in one world. It outlives reloads, which is how its monsters' state and timers do. */
export class BehaviourScript extends Script {
  carrierCount = 0;
  carriers = new Carriers([]);
  readonly awake: EntitySet;
  readonly memory: Memory;
  private definition: Behaviour;
  private context: BehaviourContext;
  private readonly tracker: EventTracker;
  private firings: { column: TimerColumn; fired: Monster[] }[] = [];
  /** By monster: the index of its attachment plus one. */
  private readonly attachments: Uint16Array;
  private paramsByAttachment: object[] = [];
  private hasTakenOver = false;

  constructor({ definition, source }: Sourced<Behaviour>, shared: Shared) {
    super(definition.name, source, shared);
    const { world } = shared;
    this.definition = definition;
    this.awake = new EntitySet(world.capacity);
    this.attachments = new Uint16Array(world.capacity);
    this.tracker = new EventTracker(world);
    this.memory = new Memory(world, this.random, world.capacity);
    this.memory.update(definition);
    this.context = this.createContext();
  }

  update({ definition, source }: Sourced<Behaviour>, attachments: readonly Attachment[]): void {
    const { tell, world } = this.shared;
    this.source = source;
    if (definition !== this.definition) {
      const [before, after] = [this.definition.phases ?? [], definition.phases ?? []];
      if (before.length !== after.length)
        for (const monster of this.carriedMonsters()) this.tracker.renumber(monster, before, after);
      this.definition = definition;
      this.restart();
      this.memory.update(definition);
      this.context = this.createContext();
    }
    const all = [definition, ...attachments];
    // Frozen, because many monsters share each.
    this.paramsByAttachment = all.map(({ params }) => Object.freeze({ ...definition.params, ...params }));
    const before = this.carriers.signature;
    this.carriers = new Carriers(all);
    if (this.carriers.signature !== before) {
      for (const entity of world.entityById.values()) if (isMonster(world, entity)) this.consider(entity);
      tell({ kind: 'attached', script: this.name, monsters: this.carrierCount });
    }
    this.setTakenOver(definition.takesOver === true && !this.isOff);
  }

  carries(monster: number): boolean {
    return this.attachments[monster] > 0;
  }

  /** Attaches or detaches the monster, by its template and spawn name. */
  consider(monster: number): void {
    const { awakeMonsters, world } = this.shared;
    const attachment = this.carriers.attachmentOf(world, monster);
    if (attachment === NOT_CARRIED) {
      if (this.carries(monster)) this.undoFor(monster);
      return this.release(monster);
    }
    if (!this.carries(monster)) {
      this.count(monster, 1);
      this.beginLife(monster);
      if (awakeMonsters.awake.has(monster)) this.awake.add(monster);
      else if (isWatched(world, monster) || world.components.Monster.threat[monster])
        world.components.Monster.woken.add(monster);
    }
    this.attachments[monster] = attachment + 1;
  }

  release(monster: number): void {
    if (!this.carries(monster)) return;
    this.count(monster, -1);
    this.attachments[monster] = 0;
    this.awake.delete(monster);
  }

  override retire(): void {
    super.retire();
    for (const monster of this.carriedMonsters()) this.release(monster);
  }

  hear(event: MonsterEvent): void {
    const { kind, monster } = event;
    if (kind === 'spawned') return this.beginLife(monster);
    if (kind === 'evaded') {
      this.memory.reset(monster);
      this.tracker.endFight(monster);
    }
    if (!this.isOff) this.tracker.keep(event);
  }

  detailsOf(monster: number): BehaviourDetails {
    const params = Object.entries(this.paramsByAttachment[this.attachments[monster] - 1]);
    return {
      name: this.name,
      ...this.memory.describe(monster),
      // As text, because a parameter can be anything.
      params: Object.fromEntries(params.map(([name, value]) => [name, describeValue(value)])),
      phase: this.tracker.phasesEntered[monster],
    };
  }

  override prepare(): boolean {
    const { awake, tracker } = this;
    if (awake.size === 0 && tracker.pending.length === 0) return false;
    this.shared.meter.count(awake.size);
    if (this.shared.world.tick % TICKS_BETWEEN_SORTS === TICKS_BETWEEN_SORTS / 2) awake.sort();
    tracker.gather(awake, this.definition.phases ?? []);
    for (const { column, fired } of this.firings) {
      fired.length = 0;
      for (let index = 0; index < awake.size; index++)
        if (column.takeIfDue(awake.members[index])) fired.push(tracker.monsters[index]);
    }
    for (const [handle, , index] of tracker.events.enteredPhase) {
      this.shared.tell({ kind: 'enteredPhase', script: this.name, monster: entityOf(handle), index });
    }
    return true;
  }

  protected override setResumesAt(time: number | undefined): void {
    super.setResumesAt(time);
    this.tracker.pending.length = 0;
    this.setTakenOver(this.definition.takesOver === true && !this.isOff);
  }

  protected override undoFor(monster: number): void {
    super.undoFor(monster);
    if (this.carries(monster)) letGo(this.shared.world, monster);
  }

  protected override call(): unknown {
    return this.definition.run(this.context);
  }

  private beginLife(monster: number): void {
    this.memory.delete(monster);
    this.tracker.beginLife(monster);
  }

  private count(monster: number, change: 1 | -1): void {
    const { behaviours, takenOver } = this.shared.world.components.Monster;
    this.carrierCount += change;
    behaviours[monster] += change;
    if (this.hasTakenOver) takenOver[monster] += change;
  }

  private setTakenOver(isOn: boolean): void {
    if (isOn === this.hasTakenOver) return;
    this.hasTakenOver = isOn;
    for (const monster of this.carriedMonsters())
      this.shared.world.components.Monster.takenOver[monster] += isOn ? 1 : -1;
  }

  private carriedMonsters(): number[] {
    const carried: number[] = [];
    for (let monster = 1; monster < this.attachments.length; monster++)
      if (this.carries(monster)) carried.push(monster);
    return carried;
  }

  /** `NOBODY` unless it carries this behaviour. */
  private own(handle: unknown): number {
    const monster = findMonster(this.shared.world, handle);
    return this.carries(monster) ? monster : NOBODY;
  }

  private createContext(): BehaviourContext {
    const { records, timers } = this.memory;
    const { events, fighting, monsters, phasesEntered } = this.tracker;
    const { phases = [] } = this.definition;
    this.firings = [];
    return {
      ...this.basics,
      monsters,
      fighting,
      events,
      timers: Object.fromEntries([...timers].map(([name, column]) => [name, this.createTimer(name, column)])),
      state: {
        of: (handle) => {
          const monster = this.own(handle);
          if (monster !== NOBODY) return records.of(monster);
          this.refuse('state.of', NOT_OURS);
          return structuredClone(records.firstValues);
        },
      },
      params: { of: (handle) => this.paramsByAttachment[Math.max(0, this.attachments[this.own(handle)] - 1)] },
      phases: { of: (handle) => phases[Math.max(0, Math.min(phases.length, phasesEntered[this.own(handle)]) - 1)] },
    };
  }

  private createTimer(name: string, column: TimerColumn): Timer {
    const fired: Monster[] = [];
    this.firings.push({ column, fired });
    const refuse = (error: unknown): void => this.refusing(`timers.${name}`, error);
    const ownOrReject = (handle: unknown): number => this.own(handle) || reject(NOT_OURS);
    return {
      fired,
      once(handle, ms, options) {
        try {
          column.once(ownOrReject(handle), ms, options);
        } catch (error) {
          refuse(error);
        }
      },
      every(handle, ms, options) {
        try {
          column.every(ownOrReject(handle), ms, options);
        } catch (error) {
          refuse(error);
        }
      },
      cancel: (handle) => column.cancel(this.own(handle)),
      isSet: (handle) => column.isSet(this.own(handle)),
    };
  }
}
