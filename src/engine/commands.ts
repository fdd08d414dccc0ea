import type { Echo } from '../../components/pacing.ts';
import type { Known } from '../contracts/handoff.ts';
import type { Order, OrderOutcome } from '../contracts/orders.ts';
import type { Route } from '../contracts/realm.ts';
import type { InvitationKind, SocialReport, SocialRequest } from '../contracts/social.ts';
import type { Admission } from '../contracts/zone.ts';
import type { Point } from '../tables/content.ts';

export interface MoveRequest {
  readonly kind: 'move';
  /** The character that the request says it is about, if it says. */
  readonly named?: number;
  readonly claim?: Point;
  /** Absent: stop. */
  readonly destination?: Point;
  readonly running: boolean;
  readonly echo?: Echo;
}

export interface ChatRequest {
  readonly kind: 'chat';
  readonly text: string;
  /** Six hex digits. */
  readonly colour?: string;
  /** Present in a whisper. */
  readonly to?: string;
}

/** A message between players' add-ons. Its payload is passed on unread. */
export interface AddOnRequest {
  readonly kind: 'addOn';
  readonly requestId: number;
  readonly prefix: string;
  readonly channel: 'whisper' | 'say' | 'party' | 'guild' | 'unknown';
  readonly to: string;
  readonly payload: Uint8Array;
}

/** `npcId` may be left out, because the shop is the one last listed. */
export interface ShopRequest {
  readonly npcId?: number;
  readonly itemId: number;
}

export interface BuyRequest extends ShopRequest {
  readonly kind: 'buy';
  /** 0 for the entry's own count. */
  readonly count: number;
  readonly slot: number;
}

export type ItemRequest =
  | { readonly kind: 'moveItem'; readonly itemId: number; readonly slot: number }
  | { readonly kind: 'splitItem'; readonly itemId: number; readonly count: number; readonly slot: number }
  | { readonly kind: 'equip' | 'useItem' | 'destroyItem' | 'dropItem'; readonly itemId: number };

/** A step of a trade between two players. */
export type TradeRequest =
  | { readonly kind: 'ask'; readonly otherId: number }
  | { readonly kind: 'accept' | 'cancel' | 'lock' | 'unlock' | 'confirm' }
  | { readonly kind: 'offerItem' | 'takeBack'; readonly itemId: number }
  /** The whole amount, in place of any before. */
  | { readonly kind: 'offerGold'; readonly gold: number };

export interface RefusalRequest {
  readonly kind: 'refuse';
  readonly refuses: readonly InvitationKind[];
  readonly echo?: Echo;
}

/** What a player asks for. Nothing in it is trusted. A `slot` is `NO_SLOT` when the client named none that exists. */
export type Request =
  | MoveRequest
  | { readonly kind: 'enter' }
  | { readonly kind: 'returnToLobby' }
  | { readonly kind: 'attack'; readonly targetId: number }
  | { readonly kind: 'resurrect' }
  | { readonly kind: 'emote'; readonly emote: number }
  | { readonly kind: 'pickUp'; readonly groundItemId: number }
  | { readonly kind: 'dropGold'; readonly count: number }
  | ItemRequest
  | { readonly kind: 'talk' | 'listShop' | 'openGuildDesk'; readonly npcId: number }
  | BuyRequest
  | (ShopRequest & { readonly kind: 'sell' })
  | ChatRequest
  | { readonly kind: 'blockWhispers'; readonly isOn: boolean }
  | AddOnRequest
  | { readonly kind: 'trade'; readonly request: TradeRequest }
  | RefusalRequest
  | SocialRequest;

/** Everything that enters a world from outside, as plain data. */
export type Command = RecordedCommand | ClusterCommand | RequestCommand;

/** A command about one player, which a feature handles. */
export type PlayerCommand = Exclude<Command, { kind: 'admit' | 'order' | 'request' }>;

/** A request is recorded as its packet. */
interface RequestCommand {
  readonly kind: 'request';
  readonly playerId: number;
  readonly request: Request;
}

export type RecordedCommand =
  | { readonly kind: 'admit'; readonly admission: Admission }
  | { readonly kind: 'leave'; readonly playerId: number }
  /** The player's connection has gone, and the player stays in the world until its fight ends. */
  | { readonly kind: 'linkdead'; readonly playerId: number }
  /** A new connection controls the player from now on. */
  | { readonly kind: 'takeOver'; readonly playerId: number; readonly route: Route }
  | { readonly kind: 'teleport'; readonly playerId: number; readonly to: Point }
  | { readonly kind: 'order'; readonly serial: number; readonly order: Order };

/** `depart` and `turnBack` answer an `atBorder` report. */
export type ClusterCommand =
  | { readonly kind: 'depart' | 'turnBack'; readonly playerId: number }
  | { readonly kind: 'rebuildView'; readonly playerId: number; readonly known: Known };

/** What a tick leaves for its zone to act on. Events are for players; these are not. */
export type Report =
  | { readonly kind: 'orderDone'; readonly serial: number; readonly outcome: OrderOutcome }
  | { readonly kind: 'commandTyped'; readonly playerId: number; readonly line: string }
  | { readonly kind: 'social'; readonly playerId: number; readonly report: SocialReport }
  | { readonly kind: 'wantsLobby'; readonly playerId: number }
  | { readonly kind: 'linkdeadEnded'; readonly playerId: number }
  | ClusterReport;

export type ClusterReport =
  | { readonly kind: 'atBorder'; readonly playerId: number; readonly to: Point }
  /** For the other zones. */
  | { readonly kind: 'announced'; readonly text: string };
