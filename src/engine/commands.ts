import type { KnownEntities } from '../contracts/handoff.ts';
import type { Order, OrderOutcome } from '../contracts/orders.ts';
import type { Route } from '../contracts/realm.ts';
import type { SocialReport } from '../contracts/social.ts';
import type { Admission } from '../contracts/zone.ts';
import type { Point } from '../tables/content.ts';

/** Each feature adds its own, in its `messages.ts`. */
export interface RequestsByFeature {}

/** What a player asks for. Nothing in it is trusted. A `slot` is `NO_SLOT` when the client named none that exists. */
export type Request = RequestsByFeature[keyof RequestsByFeature];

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
  /** The player's connection has gone, and the player stays in the world until its fight ends, and for `waitMs`. */
  | { readonly kind: 'linkdead'; readonly playerId: number; readonly waitMs?: number }
  /** A new connection controls the player from now on. */
  | { readonly kind: 'takeOver'; readonly playerId: number; readonly route: Route }
  | { readonly kind: 'teleport'; readonly playerId: number; readonly to: Point }
  | { readonly kind: 'order'; readonly serial: number; readonly order: Order };

/** `depart` and `turnBack` answer an `atBorder` report. */
export type ClusterCommand =
  | { readonly kind: 'depart' | 'turnBack'; readonly playerId: number }
  | { readonly kind: 'rebuildView'; readonly playerId: number; readonly known: KnownEntities };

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
