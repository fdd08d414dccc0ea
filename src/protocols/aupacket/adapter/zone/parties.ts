import type { NotificationOf, Party } from '../../../../contracts/social.ts';
import type { EventOf } from '../../../../engine/events.ts';
import { ExpSharing, ItemSharing, PartyManageOp, PartyOp, party, partyManage } from '../../codec/layouts/party.ts';
import type { Outbox } from './outbox.ts';

const idsOf = (of: Party | undefined): number[] => of?.members.map(({ id }) => id) ?? [];

/** Sends the packets that take the client of `cid` from the party's old state to its new one. */
export function sendPartyChange(out: Outbox, cid: number, maxMembers: number, event: EventOf<'partyChanged'>): void {
  const { before, after } = event;
  const isSame = before?.id === after?.id;
  if (before && !isSame) sendPartyEnd(out, cid, before.id);
  if (!after) return;

  const [was, members, partyId] = [isSame ? idsOf(before) : [], idsOf(after), after.id];
  if (!isSame) {
    const [expSharing, itemSharing] = [ExpSharing[after.sharing.exp], ItemSharing[after.sharing.loot]];
    const memberCount = members.length;
    out.packet(party, { op: PartyOp.joined, partyId, maxMembers, memberCount, members, expSharing, itemSharing });
  }
  for (const memberCid of was)
    if (!members.includes(memberCid)) out.packet(party, { op: PartyOp.removeMember, partyId, memberCid });
  for (const memberCid of members)
    if (!was.includes(memberCid)) out.packet(party, { op: PartyOp.addMember, partyId, memberCid });
  // A party of one is about to be dissolved.
  if (isSame && members.length > 1 && members[0] !== was[0])
    out.packet(partyManage, { op: PartyManageOp.handOver, actorCid: members[0], targetCid: was[0] });
}

export function sendPartyEnd(out: Outbox, cid: number, partyId: number): void {
  out.packet(party, { op: PartyOp.removeMember, partyId, memberCid: cid });
  out.packet(party, { op: PartyOp.left, partyId });
}

export function sendSharing(
  out: Outbox,
  { partyId, leaderId: memberCid, sharing }: NotificationOf<'sharingSet'>,
): void {
  if (sharing.exp)
    out.packet(party, { op: PartyOp.expSharing, partyId, memberCid, expSharing: ExpSharing[sharing.exp] });
  if (sharing.loot)
    out.packet(party, { op: PartyOp.itemSharing, partyId, memberCid, itemSharing: ItemSharing[sharing.loot] });
}

export function sendPartyAnswer(out: Outbox, cid: number, { answer, other }: NotificationOf<'partyAnswer'>): void {
  const { id, name } = other;
  if (answer === 'kicked') return out.packet(partyManage, { op: PartyManageOp.kick, actorCid: cid });
  if (answer === 'invited')
    return out.packet(partyManage, { op: PartyManageOp.invite, actorCid: id, targetCid: cid, name });
  const ops = { ...PartyManageOp, accepted: PartyManageOp.accept, declined: PartyManageOp.decline };
  out.packet(partyManage, { op: ops[answer], actorCid: cid, targetCid: answer === 'absent' ? undefined : id, name });
}
