import { Presence } from '../../../components/player.ts';
import { hasComponent, NOBODY, nameOf } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Player } from '../api/entities.ts';
import type { SystemEvents } from '../api/system.ts';
import { find, handleFor } from './handles.ts';

/** The lists of `SystemEvents`, while they are filled. */
export type EventLists = { -readonly [Kind in keyof SystemEvents]: SystemEvents[Kind][number][] };

export const noEvents = (): EventLists => ({
  died: [],
  entered: [],
  arrived: [],
  left: [],
  talked: [],
  chose: [],
  said: [],
  bought: [],
  looted: [],
  used: [],
  levelled: [],
  enteredArea: [],
  leftArea: [],
  enteredInstance: [],
  leftInstance: [],
  acceptedQuest: [],
  completedQuest: [],
});

type Details<Kind extends keyof EventLists> = EventLists[Kind][number] extends readonly [Player, ...infer Rest]
  ? Rest
  : [];

interface Entry {
  readonly kind: keyof EventLists;
  readonly player: Player;
  readonly details: unknown[];
}

/** What players have done in this tick and the last. Each system reads on from where it stopped. */
export class PlayerEvents {
  private readonly world: World;
  private readonly entries: Entry[] = [];
  /** How many have been dropped from the front, and how many of the rest are from the last tick. */
  private dropped = 0;
  private ofLastTick = 0;

  constructor(world: World) {
    this.world = world;
    const { bus, components } = world;
    const { admission, presence } = components.Player;
    bus.on('entered', ({ player }) => this.add(admission[player].handoff ? 'arrived' : 'entered', player));
    bus.on('leaving', ({ player }) => {
      const isCrossing = hasComponent(world, player, 'Handoff') && components.Handoff.state[player] !== undefined;
      if (presence[player] === Presence.inGame && !isCrossing) this.add('left', player, nameOf(world, player));
    });
    bus.on('talked', ({ player, npc }) => this.add('talked', player, handleFor(world, npc)));
    bus.on('chose', ({ player, label, dialog }) => this.add('chose', player, label, dialog));
    bus.on('said', ({ player, text }) => this.add('said', player, text));
    bus.on('bought', ({ player, tid, count, npc }) => this.add('bought', player, tid, count, handleFor(world, npc)));
    bus.on('looted', ({ player, tid, count }) => this.add('looted', player, tid, count));
    bus.on('used', ({ player, tid }) => this.add('used', player, tid));
    bus.on('levelled', ({ player, level }) => this.add('levelled', player, level));
    bus.on('changedInstance', ({ player, from, to }) => {
      if (from) this.add('leftInstance', player, nameOf(world, from));
      if (to) this.add('enteredInstance', player, handleFor(world, to));
    });
    bus.on('acceptedQuest', ({ player, name }) => this.add('acceptedQuest', player, name));
    bus.on('completedQuest', ({ player, name }) => this.add('completedQuest', player, name));
  }

  /** The place of the next event. */
  get end(): number {
    return this.dropped + this.entries.length;
  }

  /** Adds the events from that place on to the lists. */
  read(from: number, lists: EventLists): void {
    for (let index = Math.max(0, from - this.dropped); index < this.entries.length; index++) {
      const { kind, player, details } = this.entries[index];
      if (kind !== 'left' && find(this.world, player) === NOBODY) continue;
      (lists[kind] as unknown[]).push(details.length === 0 ? player : [player, ...details]);
    }
  }

  endTick(): void {
    if (this.ofLastTick > 0) this.entries.splice(0, this.ofLastTick);
    this.dropped += this.ofLastTick;
    this.ofLastTick = this.entries.length;
  }

  private add<Kind extends keyof EventLists>(kind: Kind, player: number, ...details: Details<Kind>): void {
    this.entries.push({ kind, player: handleFor(this.world, player), details });
  }
}
