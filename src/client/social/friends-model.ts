import { BlockFlag, FriendFlag, FriendOp, NO_REGION } from '../../protocols/aupacket/codec/layouts/friend.ts';
import type { FieldsOf } from '../../protocols/aupacket/codec/packets.ts';
import { keepLatest } from '../latest.ts';
import type { WorldModel } from '../world-model.ts';
import { Invitations } from './invitations.ts';

const ALL_BLOCKS = BlockFlag.whispers | BlockFlag.trades | BlockFlag.invitations;

export interface SeenContact {
  readonly name: string;
  /** False for an ignored player. */
  readonly isFriend: boolean;
  readonly isOnline: boolean;
  /** Bits of `BlockFlag`. */
  readonly blocks: number;
}

export type FriendAnswer =
  | { readonly kind: 'added' | 'declined' | 'came' | 'went'; readonly name: string }
  | { readonly kind: 'located'; readonly name: string; readonly region: number }
  /** `result` is one of `FriendResult`. */
  | { readonly kind: 'failed'; readonly result: number };

/** The player's friends and ignored players. */
export class FriendsModel {
  /** By name. */
  readonly contacts = new Map<string, SeenContact>();
  /** Whether the list that follows world entry is complete. */
  isLoaded = false;
  /** Each names a player who wants to be a friend. */
  readonly invitations: Invitations<{ readonly name: string }>;
  /** The latest replies, refusals and changes of online status. */
  readonly answers: FriendAnswer[] = [];
  private readonly world: WorldModel;

  constructor(world: WorldModel) {
    this.world = world;
    this.invitations = new Invitations(world.clock);
  }

  apply({ op, name = '', flags = 0, region = NO_REGION, result = 0 }: FieldsOf<'friend'>): void {
    const isOnline = (flags & FriendFlag.online) !== 0;
    const contact = { name, isFriend: (flags & FriendFlag.friend) !== 0, isOnline, blocks: flags & ALL_BLOCKS };
    if (contact.blocks & BlockFlag.invitations && op !== FriendOp.remove) this.dropInvitationsFrom(name);
    switch (op) {
      case FriendOp.ask:
        return this.invitations.add({ name });
      case FriendOp.decline:
        return keepLatest(this.answers, { kind: 'declined', name });
      case FriendOp.failed:
        return keepLatest(this.answers, { kind: 'failed', result });
      case FriendOp.endOfList:
        this.isLoaded = true;
        return;
      case FriendOp.add:
        this.contacts.set(name, contact);
        this.invitations.drop(name);
        if (this.isLoaded) keepLatest(this.answers, { kind: 'added', name });
        return;
      default:
    }

    if (!this.contacts.has(name)) {
      // A notification about a friend may arrive before the list, which then includes the change.
      if (this.isLoaded) this.world.contradict(`contact ${name} is not listed`);
    } else if (op === FriendOp.remove) this.contacts.delete(name);
    else this.contacts.set(name, contact);
    if (op === FriendOp.online) keepLatest(this.answers, { kind: isOnline ? 'came' : 'went', name });
    else if (op === FriendOp.locate) keepLatest(this.answers, { kind: 'located', name, region });
  }

  /** The server cancels a blocked player's invitations without sending a packet. */
  private dropInvitationsFrom(name: string): void {
    this.world.party.invitations.drop(name);
    this.world.guild.invitations.dropWhere(({ from }) => from === name);
  }
}
