import { ExpSharing, ItemSharing, PartyManageOp, PartyOp } from '../../protocols/aupacket/codec/layouts/party.ts';
import type { FieldsOf } from '../../protocols/aupacket/codec/packets.ts';
import { keepLatest } from '../latest.ts';
import type { SeenCharacter } from '../seen.ts';
import type { WorldModel } from '../world-model.ts';
import { Invitations } from './invitations.ts';

export interface PartyAnswer {
  /** One of `PartyManageOp`. */
  readonly op: number;
  /** The other player's name, if the answer is about one. */
  readonly name: string;
}

/** The player's party. Its members are in the world model's `characters`, however far off they are. */
export class PartyModel {
  /** 0 outside a party. */
  id = 0;
  /** CIDs, the leader first. */
  members: number[] = [];
  maxMembers = 0;
  /** One of `ExpSharing`. */
  expSharing: number = ExpSharing.byLevel;
  /** One of `ItemSharing`. */
  itemSharing: number = ItemSharing.inTurn;
  /** Each names the inviter. */
  readonly invitations: Invitations<{ readonly cid: number; readonly name: string }>;
  /** The latest answers to invitations, refusals and kicks. */
  readonly answers: PartyAnswer[] = [];
  private readonly world: WorldModel;

  constructor(world: WorldModel) {
    this.world = world;
    this.invitations = new Invitations(world.clock);
  }

  /** 0 outside a party. */
  get leaderCid(): number {
    return this.members.at(0) ?? 0;
  }

  seenMembers(): SeenCharacter[] {
    return this.members.flatMap((cid) => this.world.characters.get(cid) ?? []);
  }

  apply(fields: FieldsOf<'party'>): void {
    const { op, partyId = 0, memberCid = 0 } = fields;
    if (op === PartyOp.joined) this.join(fields);
    else if (partyId !== this.id) return this.world.contradict(`party ${partyId} is not the player's`);

    this.expSharing = fields.expSharing ?? this.expSharing;
    this.itemSharing = fields.itemSharing ?? this.itemSharing;
    if (op === PartyOp.addMember) {
      if (!this.world.characters.has(memberCid)) this.world.contradict(`party member ${memberCid} is not known`);
      if (!this.members.includes(memberCid)) this.members.push(memberCid);
    } else if (op === PartyOp.removeMember) this.members = this.without(memberCid);
    else if (op === PartyOp.left) this.forget();
  }

  forget(): void {
    this.id = 0;
    this.members = [];
  }

  applyManagement({ op = 0, actorCid = 0, name = '' }: FieldsOf<'partyManage'>): void {
    if (op === PartyManageOp.invite) this.invitations.add({ cid: actorCid, name });
    else if (op === PartyManageOp.handOver) this.members = [actorCid, ...this.without(actorCid)];
    else keepLatest(this.answers, { op, name });
  }

  private join({ partyId = 0, members = [], maxMembers = 0 }: FieldsOf<'party'>): void {
    if (this.id) this.world.contradict(`party ${partyId} is joined from within party ${this.id}`);
    this.id = partyId;
    this.members = [...members];
    this.maxMembers = maxMembers;
    this.invitations.clear();
  }

  private without(cid: number): number[] {
    if (!this.members.includes(cid)) this.world.contradict(`character ${cid} is not in the party`);
    return this.members.filter((member) => member !== cid);
  }
}
