import { isDrop, isInstance, isNpc, isPlayer, NOBODY, nameOf } from '../../engine/entities.ts';
import type { GameEvent } from '../../engine/events.ts';
import { type Creature, MonsterInArena, type Stage } from './creatures.ts';
import { PlayerInArena } from './player.ts';
import type { TimelineEntry } from './types.ts';

const MAX_ENTRIES = 1_000_000;

/** Writes an arena's timeline, from each tick's events and from what the tick changed. */
export class Recorder {
  readonly timeline: TimelineEntry[] = [];
  /** By id, oldest first. */
  readonly creatures = new Map<number, Creature>();
  private readonly stage: Stage;
  private readonly damageTaken = new Map<Creature, number>();
  private readonly killed = new Set<Creature>();
  private readonly statsSeen = new WeakMap<Creature, string>();
  private lastPileId = 0;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  add(entry: Omit<TimelineEntry, 'ms'>): void {
    if (this.timeline.push({ ms: this.stage.world.now, ...entry }) > MAX_ENTRIES) {
      throw new RangeError(
        `the timeline has passed ${MAX_ENTRIES} entries; step a shorter time, or use fewer creatures`,
      );
    }
  }

  creatureOf(entity: number): Creature {
    const { stage } = this;
    const id = stage.world.components.Identity.id[entity];
    const creature =
      this.creatures.get(id) ?? new (isPlayer(stage.world, entity) ? PlayerInArena : MonsterInArena)(stage, entity);
    this.creatures.set(id, creature);
    return creature;
  }

  afterTick(): void {
    const { world } = this.stage;
    const { GroundDrop } = world.components;
    const { events, subjects, length } = world.events;
    this.damageTaken.clear();
    this.killed.clear();
    for (let index = 0; index < length; index++) this.noteEvent(subjects.items[index], events[index]);

    for (const { monster, name } of world.bus.of('interrupted'))
      this.add({ kind: 'interrupted', who: this.creatureOf(monster), text: name });
    for (const [id, entity] of world.entityById) {
      if (isNpc(world, entity) || isInstance(world, entity)) continue;
      if (!isDrop(world, entity)) this.creatureOf(entity);
      else if (id > this.lastPileId) {
        this.lastPileId = id;
        this.add({ kind: 'dropped', text: nameOf(world, entity), amount: GroundDrop.count[entity] });
      }
    }
    for (const [id, creature] of this.creatures) {
      this.noteChanges(creature);
      // A player may log in again.
      if (creature instanceof MonsterInArena && creature.entity === NOBODY) this.creatures.delete(id);
    }
  }

  /** A new world gives the old ids to others. */
  afterRestart(): void {
    this.lastPileId = 0;
    this.afterTick();
  }

  private noteEvent(subject: number, event: GameEvent): void {
    switch (event.kind) {
      case 'struck': {
        const [who, target] = [
          event.attacker === NOBODY ? undefined : this.creatureOf(event.attacker),
          this.creatureOf(subject),
        ];
        this.damageTaken.set(target, (this.damageTaken.get(target) ?? 0) + event.damage);
        if (event.damage > 0) this.add({ kind: 'hit', who, target, amount: event.damage });
        else if (!event.skill || event.outcome !== 'hit') this.add({ kind: 'missed', who, target });
        return;
      }
      case 'died':
        this.killed.add(this.creatureOf(subject));
        return this.add({ kind: 'died', who: this.creatureOf(subject) });
      case 'moved':
        return this.add({ kind: 'moved', who: this.creatureOf(subject), at: event.to });
      case 'areaMarked': {
        const { shape, warning: text } = event.telegraph;
        const who = this.creatureOf(subject);
        const at = { x: shape.x, y: who.position.y, z: shape.z };
        return event.stage === 'begun'
          ? this.add({ kind: 'telegraphed', who, at, amount: shape.radius, text })
          : undefined;
      }
      case 'castBegun': {
        const text = this.stage.world.content.skills.get(event.skill.tid)?.name;
        return this.add({ kind: 'cast', who: this.creatureOf(subject), target: this.creatureOf(event.target), text });
      }
      case 'castRefused':
        return this.add({ kind: 'told', who: this.creatureOf(subject), text: `The cast failed: ${event.reason}` });
      case 'statusAdded':
      case 'statusRemoved': {
        const { effect, stacks } = event.status;
        return this.add({ kind: event.kind, who: this.creatureOf(subject), text: effect.name, amount: stacks });
      }
      case 'spoke':
        return this.add({
          kind: event.channel === 'shout' ? 'shouted' : 'said',
          who: this.creatureOf(subject),
          text: event.text,
        });
      case 'announcement':
        return this.add({ kind: 'announced', text: event.text });
      case 'notice':
        // Players gain no experience in an arena.
        if (event.text !== 'You gain 0 experience.')
          this.add({ kind: 'told', who: this.creatureOf(subject), text: event.text });
        return;
      default:
    }
  }

  private noteChanges(who: Creature): void {
    const before = { hp: who.hp, isFighting: who instanceof MonsterInArena && who.isFighting };
    who.refresh();
    const healed = who.hp - before.hp + (this.damageTaken.get(who) ?? 0);
    if (before.hp > 0 && who.isAlive && healed > 0) this.add({ kind: 'healed', who, amount: healed });
    if (!(who instanceof MonsterInArena)) return;

    if (before.hp === 0 && who.isAlive) this.add({ kind: 'spawned', who });
    if (before.hp > 0 && !who.isAlive && !this.killed.has(who)) this.add({ kind: 'despawned', who });
    if (who.isAlive && who.isFighting !== before.isFighting)
      this.add({ kind: who.isFighting ? 'engaged' : 'evaded', who });
    if (!who.isAlive) return;

    const { attackSpeed, maxDamage, minDamage, runSpeed } = this.stage.world.components.Stats;
    const { entity } = who;
    const text = `damage ${Math.round(minDamage[entity])}-${Math.round(maxDamage[entity])}, ${attackSpeed[entity]} hits a minute, run speed ${runSpeed[entity]}`;
    if (before.hp > 0 && text !== this.statsSeen.get(who)) this.add({ kind: 'statsChanged', who, text });
    this.statsSeen.set(who, text);
  }
}
