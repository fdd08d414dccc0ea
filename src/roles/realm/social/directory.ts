import { nameKey } from '../../../contracts/characters.ts';
import type { SendOrder } from '../../../contracts/orders.ts';
import type { Named, Refusal, SocialNotification, Target } from '../../../contracts/social.ts';
import type { Presence } from '../presence.ts';
import { findProfileByName } from '../roster.ts';
import type { Store } from '../store/store.ts';

export const LAPSED = 'That invitation is no longer open.';
export const NOT_SAVING = 'The shard cannot save that just now. Try again later.';

/** Who is in game, what characters are called, and the way to tell them things. */
export class Directory {
  private readonly store: Store;
  private readonly presence: Presence;
  private readonly order: SendOrder;
  /** Of everyone in game. */
  private readonly refusals = new Map<number, readonly Refusal[]>();
  private readonly idsByName = new Map<string, number>();

  constructor(store: Store, presence: Presence, order: SendOrder) {
    this.store = store;
    this.presence = presence;
    this.order = order;
  }

  /** Also for one who is in game already, and has changed what it refuses. */
  enter(id: number, refuses: readonly Refusal[]): void {
    if (!this.isOnline(id)) this.idsByName.set(nameKey(this.nameOf(id)), id);
    this.refusals.set(id, refuses);
  }

  /** Gives false if it never got as far as the game. */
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

  /** Online or not. */
  find(name: string): number | undefined {
    return this.idsByName.get(nameKey(name)) ?? findProfileByName(this.store, name)?.id;
  }

  findOnline({ id, name }: Target): number | undefined {
    const found = id || this.find(name);
    return found !== undefined && this.isOnline(found) ? found : undefined;
  }

  /** R-GROUP-2 and R-FRIEND-3. */
  welcomes(receiver: number, kind: Refusal, sender: number): boolean {
    const block = kind === 'whispers' || kind === 'addOns' ? 'whispers' : 'invitations';
    const isBlocked = this.store.social.contactOf(receiver, sender)?.blocks.includes(block);
    return !isBlocked && !this.refusals.get(receiver)?.includes(kind);
  }

  /** Those who are not in game are left out. */
  tell(ids: readonly number[], news: SocialNotification): void {
    const playerIds = ids.filter((id) => this.isOnline(id));
    if (playerIds.length > 0) void this.order({ kind: 'news', playerIds, news });
  }

  /** A system message, for what no protocol has a code. */
  say(playerId: number, text: string): void {
    void this.order({ kind: 'tell', playerId, lines: [text] });
  }
}
