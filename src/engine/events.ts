import { IntList } from '../base/int-list.ts';
import type { EntityLists } from '../ecs/entity-lists.ts';

const plain = <Name extends string>(kind: Name): { readonly kind: Name } => ({ kind });

/** Events with no details of their own: an adapter reads the subject's components as the tick left them. */
export const Plain = {
  /** The client may load the map. */
  admitted: plain('admitted'),
  /** World entry is these three, with the surroundings after the first and other players after the second. */
  entering: plain('entering'),
  inGame: plain('inGame'),
  entered: plain('entered'),
  appeared: plain('appeared'),
  vanished: plain('vanished'),
  /** These replace `appeared` and `vanished` for a party member, whom the client keeps while out of view. */
  cameIntoView: plain('cameIntoView'),
  wentBeyondView: plain('wentBeyondView'),
  /** It has begun or ended a trade. */
  tradingChanged: plain('tradingChanged'),
  /** The subject's client has reconnected. `forgotten` follows. */
  resumed: plain('resumed'),
  /** After `forgotten`: the subject's inventory, stats and position. */
  restored: plain('restored'),
  died: plain('died'),
  resurrected: plain('resurrected'),
  statsChanged: plain('statsChanged'),
  /** As `statsChanged`, but secondary stats may have changed too. */
  statsModified: plain('statsModified'),
  statesChanged: plain('statesChanged'),
  levelledUp: plain('levelledUp'),
  goldChanged: plain('goldChanged'),
  returnRefused: plain('returnRefused'),
};

/** Each feature adds its own, in its `messages.ts`. */
export interface EventsByFeature {
  plain: (typeof Plain)[keyof typeof Plain];
}

/** Something that players are told of about one entity, its subject. Events name no protocol. */
export type GameEvent = EventsByFeature[keyof EventsByFeature];

export type EventOf<Name extends GameEvent['kind']> = GameEvent & { readonly kind: Name };

/**
 * One tick's events, in order. Each one's audience is fixed when it is emitted, so a player never hears
 * about an entity before seeing it appear, or after seeing it vanish.
 */
export class EventQueue {
  /** Entries past `length` are left over from earlier ticks. */
  readonly events: GameEvent[] = [];
  readonly subjects = new IntList();
  /** Where each event's part of `audiences` ends. */
  readonly audienceEnds = new IntList();
  readonly audiences = new IntList();
  private readonly watchers: EntityLists;
  private readonly hasConnection: (entity: number) => boolean;

  constructor(watchers: EntityLists, hasConnection: (entity: number) => boolean) {
    this.watchers = watchers;
    this.hasConnection = hasConnection;
  }

  get length(): number {
    return this.subjects.length;
  }

  toPlayer(player: number, subject: number, event: GameEvent): void {
    this.audiences.push(player);
    this.emit(subject, event);
  }

  toSelf(player: number, event: GameEvent): void {
    this.toPlayer(player, player, event);
  }

  toPlayers(players: Iterable<number>, subject: number, event: GameEvent): void {
    for (const player of players) this.audiences.push(player);
    this.emit(subject, event);
  }

  toWatchers(subject: number, event: GameEvent): void {
    const { audiences, watchers } = this;
    const count = watchers.length[subject];
    const start = watchers.start[subject];
    audiences.makeRoom(count);
    for (let index = 0; index < count; index++)
      audiences.items[audiences.length + index] = watchers.items[start + index];
    audiences.length += count;
    this.emit(subject, event);
  }

  /** To the subject if it has a connection, which always comes first in an audience, and to those who see it. */
  toAll(subject: number, event: GameEvent): void {
    if (this.hasConnection(subject)) this.audiences.push(subject);
    this.toWatchers(subject, event);
  }

  /** Takes these players out of every audience so far. */
  withholdFrom(players: ReadonlyMap<number, unknown>): void {
    const { audienceEnds, audiences } = this;
    let kept = 0;
    for (let index = 0, at = 0; index < this.length; audienceEnds.items[index++] = kept) {
      for (; at < audienceEnds.items[index]; at++)
        if (!players.has(audiences.items[at])) audiences.items[kept++] = audiences.items[at];
    }
    audiences.length = kept;
  }

  clear(): void {
    this.subjects.length = 0;
    this.audienceEnds.length = 0;
    this.audiences.length = 0;
  }

  private emit(subject: number, event: GameEvent): void {
    this.events[this.length] = event;
    this.subjects.push(subject);
    this.audienceEnds.push(this.audiences.length);
  }
}
