// Orders are commands from the realm to a zone, on behalf of a GM, an operator, a party or a guild.
import type { ItemStack } from '../tables/content.ts';
import type { SocialNotification } from './social.ts';

export interface Rates {
  exp: number;
  gold: number;
  drop: number;
  respawnTime: number;
}

/** Without `y`, the height stays as it is. */
export interface Place {
  readonly x: number;
  readonly y?: number;
  readonly z: number;
}

export type PlayerOrder =
  | { readonly kind: 'tell'; readonly lines: readonly string[] }
  | { readonly kind: 'moveTo'; readonly place: Place }
  | { readonly kind: 'moveToPlayer'; readonly otherId: number }
  | { readonly kind: 'mute'; readonly ms: number; readonly reason?: string }
  | { readonly kind: 'kill' }
  | { readonly kind: 'setInvincible'; readonly isOn: boolean }
  | { readonly kind: 'setSpeed'; readonly factor: number }
  | { readonly kind: 'setLevel'; readonly level: number }
  /** `by` is the GM's account, for the ledger. */
  | { readonly kind: 'setGold'; readonly gold: number; readonly by?: string }
  | { readonly kind: 'give'; readonly gift: ItemStack; readonly by?: string }
  /** Around the player. `monster` is a TID, or a name from `defineMonster`. */
  | { readonly kind: 'spawn'; readonly monster: number | string; readonly count: number }
  /** Removes the summoned monsters that the player can see. */
  | { readonly kind: 'despawn' };

/** The sender has already validated an order's numbers. */
export type Order =
  | { readonly kind: 'announce'; readonly text: string }
  | { readonly kind: 'saveEveryone' }
  | { readonly kind: 'setRate'; readonly rate: keyof Rates; readonly value: number }
  /** Delivered only to those of the players who are in game. */
  | { readonly kind: 'news'; readonly playerIds: readonly number[]; readonly news: SocialNotification }
  | (PlayerOrder & { readonly playerId: number });

/** Any outcome but `done` changed nothing. `absent` means that the player is not in game, or is still entering. */
export type OrderOutcome =
  'done' | 'absent' | 'unreachable' | 'already-dead' | 'unknown-item' | 'no-room' | 'unknown-monster' | 'too-many';

/** Resolves after the tick that carried the order out. */
export type SendOrder = (order: Order) => Promise<OrderOutcome>;
