import type { Admission } from '../messages/zone.ts';
import type { Point } from '../tables/content.ts';

/** Fields of a move that only its protocol understands. Systems pass them on to the event unread. */
export type Echo = Readonly<Record<string, number | undefined>>;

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

/** What a player asks for. Nothing in it is trusted. */
export type Request =
  | MoveRequest
  | { readonly kind: 'enter' }
  | { readonly kind: 'attack'; readonly targetId: number }
  | { readonly kind: 'pickUp'; readonly pileId: number }
  | { readonly kind: 'resurrect' }
  | { readonly kind: 'talk'; readonly npcId: number }
  | { readonly kind: 'emote'; readonly emote: number };

/** Everything that enters a world from outside, as plain data. */
export type Command =
  | { readonly kind: 'admit'; readonly admission: Admission }
  | { readonly kind: 'leave'; readonly playerId: number }
  | { readonly kind: 'teleport'; readonly playerId: number; readonly to: Point }
  | { readonly kind: 'request'; readonly playerId: number; readonly request: Request };
