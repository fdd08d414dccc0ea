import type { Item } from '../../components/inventory.ts';
import type { Echo } from '../../components/pacing.ts';
import { IntList } from '../base/int-list.ts';
import type { CharacterSheet } from '../contracts/characters.ts';
import type { Known } from '../contracts/handoff.ts';
import type { Badge, Party, SocialNotification } from '../contracts/social.ts';
import type { EntityLists } from '../ecs/entity-lists.ts';
import type { Point } from '../tables/content.ts';
import type { AddOnRequest } from './commands.ts';

export type HitOutcome = 'miss' | 'hit' | 'critical' | 'evaded' | 'blocked';

export type ShopOutcome = 'bought' | 'sold' | 'unknownItem' | 'badCount' | 'notEnoughGold' | 'tooMuchGold' | 'noRoom';

export type AddOnRefusal =
  'forbidden' | 'badPrefix' | 'tooLong' | 'tooFast' | 'offline' | 'notAvailable' | 'notInGroup' | 'recipientUnable';

/** Those that begin with `other` are the partner's doing. */
export type TradeStep =
  | 'asked'
  | 'refused'
  | 'opened'
  | 'offeredGold'
  | 'otherOfferedGold'
  | 'locked'
  | 'otherLocked'
  | 'unlocked'
  | 'otherUnlocked'
  | 'bothLocked'
  | 'confirmed'
  | 'otherConfirmed'
  | 'done'
  | 'cancelled';

export interface ShopEntry {
  readonly id: number;
  readonly tid: number;
  readonly count: number;
  /** For one. */
  readonly price: number;
}

interface ShopStock {
  readonly npcId: number;
  readonly entries: readonly ShopEntry[];
}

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
  /** After `forgotten`: the subject's inventory, stats and position. */
  restored: plain('restored'),
  died: plain('died'),
  resurrected: plain('resurrected'),
  statsChanged: plain('statsChanged'),
  levelledUp: plain('levelledUp'),
  goldChanged: plain('goldChanged'),
  returnRefused: plain('returnRefused'),
};

/** Something that happened to one entity, its subject. Events name no protocol. */
export type GameEvent =
  | (typeof Plain)[keyof typeof Plain]
  | {
      readonly kind: 'moved';
      readonly from: Point;
      readonly to: Point;
      readonly running: boolean;
      readonly echo: Echo | undefined;
    }
  | { readonly kind: 'halted'; readonly at: Point; readonly echo: Echo | undefined }
  /** A teleport or a correction. */
  | { readonly kind: 'placed'; readonly at: Point }
  /** `hp` is what the subject had left after it. */
  | {
      readonly kind: 'struck';
      readonly attacker: number;
      readonly outcome: HitOutcome;
      readonly damage: number;
      readonly hp: number;
    }
  /** `itemChanged` has a new count. `itemPlaced` says where it is, after a move or a refused one. */
  | { readonly kind: 'itemAdded' | 'itemChanged' | 'itemPlaced' | 'itemRemoved'; readonly item: Item }
  | { readonly kind: 'itemUsed'; readonly tid: number; readonly cooldownMs: number }
  | {
      readonly kind: 'pickUpAnswered';
      readonly taken: boolean;
      readonly groundItemId: number;
      readonly tid: number;
      readonly count: number;
    }
  | { readonly kind: 'dialogGranted' | 'guildDeskOpened'; readonly npcId: number }
  | { readonly kind: 'emoted'; readonly emote: number }
  | ({ readonly kind: 'shopListed' } & ShopStock)
  | ({ readonly kind: 'shopClosed' } & ShopStock)
  | { readonly kind: 'shopAnswered'; readonly trade: 'buy' | 'sell'; readonly outcome: ShopOutcome }
  /** Its audience need not see the subject. The same goes for `addOnSent`. */
  | {
      readonly kind: 'spoke';
      readonly channel: 'say' | 'shout' | 'whisper';
      readonly text: string;
      readonly colour?: string;
      readonly to?: string;
    }
  /** The subject will strike an area. `text` is its warning, and its audience is everyone in earshot. */
  | {
      readonly kind: 'telegraphed';
      readonly at: Point;
      readonly radius: number;
      readonly windUpMs: number;
      readonly text: string;
    }
  /** The same, for clients that can draw it. */
  | { readonly kind: 'areaMarked'; readonly at: Point; readonly radius: number; readonly windUpMs: number }
  | { readonly kind: 'whisperBlocked'; readonly by: string }
  | { readonly kind: 'blocksWhispers'; readonly isOn: boolean }
  | { readonly kind: 'addOnSent'; readonly message: AddOnRequest }
  | { readonly kind: 'addOnRefused'; readonly requestId: number; readonly reason: AddOnRefusal }
  | { readonly kind: 'refusalsSet'; readonly echo: Echo | undefined }
  | { readonly kind: 'traded'; readonly step: TradeStep; readonly otherId: number; readonly gold: number }
  | { readonly kind: 'partyChanged'; readonly before: Party | undefined; readonly after: Party | undefined }
  /** These are about a party member who may be in another zone, so their subject means nothing. */
  | { readonly kind: 'memberMet'; readonly sheet: CharacterSheet }
  | { readonly kind: 'memberChanged'; readonly sheet: CharacterSheet; readonly isInView: boolean }
  | { readonly kind: 'memberPlaced'; readonly id: number; readonly at: Point }
  | { readonly kind: 'memberForgotten'; readonly id: number }
  /** The client must forget every entity in `known` except its own character. */
  | { readonly kind: 'forgotten'; readonly known: Known }
  /** For onlookers outside the subject's guild. */
  | { readonly kind: 'badgeChanged'; readonly badge: Badge; readonly isWorn: boolean }
  /** A notification from the realm, passed on unchanged. */
  | {
      readonly kind: 'news';
      readonly news: Exclude<SocialNotification, { kind: 'party' | 'memberStatus' | 'whisperFailed' }>;
    }
  /** An announcement has no subject. */
  | { readonly kind: 'notice' | 'announcement'; readonly text: string };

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
