import { effectKeysOf } from '../../../systems/visibility/known.ts';
import { IntList } from '../../base/int-list.ts';
import { FORGOTTEN, KnownKey } from '../../contracts/handoff.ts';
import { isDrop } from '../../engine/entities.ts';
import type { GameEvent } from '../../engine/events.ts';
import { levelsLearned } from '../../engine/snapshots.ts';
import type { World } from '../../engine/world.ts';

/** Works out how a tick changes what each client knows. The gateway accumulates the changes, so they survive a zone crash. */
export class KnownTracker {
  private readonly world: World;
  private readonly list = new IntList();
  /** The range of `world.events.audiences` that belongs to the current event. */
  private start = 0;
  private end = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** Returns `KNOWN_CHANGE_FIELDS` numbers for each change. The array is valid until the next call. */
  ofTick(): Int32Array {
    const { events, subjects, audienceEnds, length } = this.world.events;
    this.list.length = 0;
    for (let index = 0; index < length; index++) {
      this.start = index === 0 ? 0 : audienceEnds.items[index - 1];
      this.end = audienceEnds.items[index];
      if (this.end > this.start) this.read(subjects.items[index], events[index]);
    }
    return this.list.view();
  }

  private read(subject: number, event: GameEvent): void {
    const { GroundDrop, Identity, Inventory } = this.world.components;
    const id = Identity.id[subject];
    switch (event.kind) {
      case 'appeared':
        return isDrop(this.world, subject) ? this.note(-id, GroundDrop.ownerId[subject]) : this.note(id, 0);
      case 'vanished':
        return this.note(isDrop(this.world, subject) ? -id : id, FORGOTTEN);
      case 'memberMet':
        return this.note(event.sheet.id, 0);
      case 'memberForgotten':
        return this.note(event.id, FORGOTTEN);
      case 'itemAdded':
        // Items that other characters wear are not tracked: the client forgets them with their wearer.
        if (!event.item.worn || this.world.events.audiences.items[this.start] === subject)
          this.note(-event.item.liveId, id);
        return;
      case 'itemRemoved':
        return this.note(-event.item.liveId, FORGOTTEN);
      case 'shopListed':
      case 'shopClosed':
        for (const entry of event.entries) this.note(-entry.id, event.kind === 'shopListed' ? event.npcId : FORGOTTEN);
        return;
      case 'traded':
        return this.note(KnownKey.trade, ['done', 'cancelled', 'refused'].includes(event.step) ? FORGOTTEN : 0);
      case 'partyChanged':
        return this.note(KnownKey.party, event.after?.id ?? FORGOTTEN);
      case 'admitted':
      case 'resumed':
        return this.note(KnownKey.map, 0);
      case 'entering':
      case 'restored':
        for (const { liveId } of Inventory.items[subject]) this.note(-liveId, id);
        for (const key of effectKeysOf(this.world, subject)) this.note(key, 0);
        this.note(KnownKey.skills, levelsLearned(this.world, subject));
        return this.note(KnownKey.self, 0);
      case 'skillLearned':
      case 'skillUpgraded':
        return this.note(KnownKey.skills, levelsLearned(this.world, subject));
      case 'statusAdded':
      case 'statusRemoved': {
        const { skillTid } = event.status.effect;
        if (!skillTid || this.world.events.audiences.items[this.start] !== subject) return;
        // Only for the bearer's own client, which comes first.
        this.end = this.start + 1;
        return this.note(KnownKey.effects - skillTid, event.kind === 'statusAdded' ? 0 : FORGOTTEN);
      }
      case 'forgotten':
        for (const key of event.known.keys()) if (key !== KnownKey.map) this.note(key, FORGOTTEN);
        return;
      default:
    }
  }

  private note(key: number, value: number): void {
    const { list, world } = this;
    for (let at = this.start; at < this.end; at++) {
      list.push(world.components.Connection.seat[world.events.audiences.items[at]]);
      list.push(key);
      list.push(value);
    }
  }
}
