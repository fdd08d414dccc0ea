import { EntitySet } from '../../ecs/entity-set.ts';
import { handleOf, isAlive } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Phase } from '../api/behaviour.ts';
import type { Cause, Kill } from '../api/context.ts';
import type { Creature, Monster, Player } from '../api/entities.ts';
import { handleFor, isLiving } from './handles.ts';
import type { MonsterEvent } from './monster-events.ts';
import { killOf } from './monster-events.ts';

/** How far a monster is in this life, as the behaviour has been told. */
const Stage = { unborn: 0, atPeace: 1, fighting: 2 } as const;

/** Works out what one behaviour is told in each tick. The lists are reused. */
export class EventTracker {
  readonly monsters: Monster[] = [];
  readonly fighting: Monster[] = [];
  readonly events = Object.freeze({
    spawned: [] as Monster[],
    engaged: [] as Monster[],
    hit: [] as [Monster, Creature, number, Cause][],
    struck: [] as [Monster, Creature, number, Cause][],
    landed: [] as [Monster, string, Creature[]][],
    interrupted: [] as [Monster, string][],
    enteredPhase: [] as [Monster, Phase, number][],
    killedPlayer: [] as [Monster, Player][],
    evaded: [] as Monster[],
    died: [] as [Monster, Creature | undefined, Kill][],
  });
  /** Since the behaviour last ran, each with the handle that its monster had. */
  readonly pending: (readonly [MonsterEvent, Monster])[] = [];
  readonly phasesEntered: Uint8Array;
  private readonly stages: Uint8Array;
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
    this.stages = new Uint8Array(world.capacity);
    this.phasesEntered = new Uint8Array(world.capacity);
  }

  beginLife(monster: number): void {
    this.stages[monster] = Stage.unborn;
    this.phasesEntered[monster] = 0;
  }

  endFight(monster: number): void {
    this.stages[monster] = Math.min(this.stages[monster], Stage.atPeace);
    this.phasesEntered[monster] = 0;
  }

  /** Phases were added or removed. A monster stays at the threshold that it has reached, and enters none twice. */
  renumber(monster: number, before: readonly Phase[], after: readonly Phase[]): void {
    const reached = before[this.phasesEntered[monster] - 1]?.fromHealth ?? Number.POSITIVE_INFINITY;
    this.phasesEntered[monster] = after.filter(({ fromHealth }) => fromHealth >= reached).length;
  }

  keep(event: MonsterEvent): void {
    const { monster } = event;
    // A dead monster is reported by the handle that it had in life.
    this.pending.push([event, handleOf(this.world, monster, isAlive(this.world, monster) ? 0 : -1) as Monster]);
  }

  gather(awake: EntitySet, phases: readonly Phase[]): void {
    const { events, monsters, stages, world } = this;
    const { threat } = world.components.Monster;
    for (const list of [this.fighting, ...Object.values(events)]) list.length = 0;
    for (let index = 0; index < awake.size; index++) {
      const monster = awake.members[index];
      const handle = handleFor<Monster>(world, monster);
      monsters[index] = handle;
      if (stages[monster] === Stage.unborn) {
        stages[monster] = Stage.atPeace;
        events.spawned.push(handle);
      }
      if (threat[monster]) this.followFight(monster, handle, phases);
    }
    monsters.length = awake.size;
    for (const [event, handle] of this.pending.splice(0)) this.deliver(event, handle);
  }

  /** Worked out from the monster's present state, so a behaviour that is added or mended in mid-fight catches up. */
  private followFight(monster: number, handle: Monster, phases: readonly Phase[]): void {
    const { Stats, Vitals } = this.world.components;
    this.fighting.push(handle);
    if (this.stages[monster] !== Stage.fighting) this.events.engaged.push(handle);
    this.stages[monster] = Stage.fighting;

    const health = Vitals.hp[monster] / Stats.maxHp[monster];
    for (
      let index = this.phasesEntered[monster];
      index < phases.length && health <= phases[index].fromHealth;
      index++
    ) {
      this.phasesEntered[monster] = index + 1;
      this.events.enteredPhase.push([handle, phases[index], index]);
    }
  }

  private deliver(event: MonsterEvent, monster: Monster): void {
    const { events, world } = this;
    const isThere = (handle: number): handle is Creature => isLiving(world, handle);
    if (event.kind === 'died') {
      const { killerHandle } = event.death;
      events.died.push([monster, isThere(killerHandle) ? killerHandle : undefined, killOf(world, event.death)]);
    } else if (!isThere(monster)) return;
    else if (event.kind === 'evaded') events.evaded.push(monster);
    else if (event.kind === 'killedPlayer') events.killedPlayer.push([monster, event.other as Player]);
    else if (event.kind === 'telegraphLanded') events.landed.push([monster, event.name, event.victims.filter(isThere)]);
    else if (event.kind === 'interrupted') events.interrupted.push([monster, event.name]);
    else if (event.kind !== 'spawned' && isThere(event.other))
      events[event.kind].push([monster, event.other, event.damage, event.cause]);
  }
}
