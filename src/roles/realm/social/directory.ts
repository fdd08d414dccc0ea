import { nameKey } from '../../../contracts/characters.ts';
import type { SendOrder } from '../../../contracts/orders.ts';
import type { Named, Refusal, SocialNotification, Target } from '../../../contracts/social.ts';
import type { Presence } from '../presence.ts';
import { findProfileByName } from '../roster.ts';
import type { Store } from '../store/store.ts';

export const LAPSED = 'That invitation is no longer open.';
export const NOT_SAVING = 'The shard cannot save that just now. Try again later.';

/** Tracks who is in game, looks up names, and sends notifications. */
export class Directory {
  private readonly store: Store;
  private readonly presence: Presence;
  private readonly order: SendOrder;
  /** What each in-game player has opted out of. The keys also serve as the set of online players. */
  private readonly refusals = new Map<number, readonly Refusal[]>();
  private readonly idsByName = new Map<string, number>();

  constructor(store: Store, presence: Presence, order: SendOrder) {
    this.store = store;
    this.presence = presence;
    this.order = order;
  }

  /** Marks a player as in game, or updates the opt-outs of one who already is. */
  enter(id: number, refuses: readonly Refusal[]): void {
    if (!this.isOnline(id)) this.idsByName.set(nameKey(this.nameOf(id)), id);
    this.refusals.set(id, refuses);
  }

  /** Returns false if the player never finished entering the game. */
  leave({ id, name }: Named): boolean {
    if (this.idsByName.get(nameKey(name)) === id) this.idsByName.delete(nameKey(name));
    return this.refusals.delete(id);
  }

  isOnline(id: number): boolean {
    return this.refusals.has(id);
  }

  /** A renamed character keeps its old name until it logs out (R-GM-11). */
  nameOf(id: number): string {
    return (this.presence.playerSessionOf(id)?.profile ?? this.store.profiles.get(id))?.name ?? '';
  }

  named(id: number): Named {
    return { id, name: this.nameOf(id) };
  }

  /** Returns the id of the named character, online or not. */
  find(name: string): number | undefined {
    return this.idsByName.get(nameKey(name)) ?? findProfileByName(this.store, name)?.id;
  }

  findOnline({ id, name }: Target): number | undefined {
    const found = id || this.find(name);
    return found !== undefined && this.isOnline(found) ? found : undefined;
  }

  /** Whether `receiver` accepts this kind of message from `sender` (R-GROUP-2, R-FRIEND-3). */
  accepts(receiver: number, kind: Refusal, sender: number): boolean {
    const block = kind === 'whispers' || kind === 'addOns' ? 'whispers' : 'invitations';
    const isBlocked = this.store.social.contactOf(receiver, sender)?.blocks.includes(block);
    return !isBlocked && !this.refusals.get(receiver)?.includes(kind);
  }

  /** Sends a notification to those of the players who are in game. */
  tell(ids: readonly number[], notification: SocialNotification): void {
    const playerIds = ids.filter((id) => this.isOnline(id));
    if (playerIds.length > 0) void this.order({ kind: 'news', playerIds, news: notification });
  }

  /** Sends a system message, for outcomes that no protocol has a code for. */
  say(playerId: number, text: string): void {
    void this.order({ kind: 'tell', playerId, lines: [text] });
  }
}
