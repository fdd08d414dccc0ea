import type { Group, PartyAnswer, PartyRequest, Sharing, Target } from '../../../contracts/social.ts';
import { DEFAULT_SHARING } from '../../../contracts/social.ts';
import { loadState } from '../roster.ts';
import { idsOf, type SocialContext } from './context.ts';
import { LAPSED, NOT_SAVING } from './directory.ts';

/** The leader comes first. */
export interface PartyRecord extends Group<{ id: number }> {
  readonly sharing: Sharing;
}

/** R-PARTY-1 to R-PARTY-4. Parties last only while their members are in game, so none is stored. */
export class Parties {
  private readonly context: SocialContext;
  private readonly byMember = new Map<number, PartyRecord>();

  constructor(context: SocialContext) {
    this.context = context;
  }

  membersWith(playerId: number): number[] {
    return idsOf(this.byMember.get(playerId) ?? { members: [] });
  }

  handle(playerId: number, request: PartyRequest): void {
    switch (request.kind) {
      case 'invite':
        return this.invite(playerId, request.target);
      case 'accept':
      case 'decline':
        return this.answer(playerId, request.target, request.kind);
      case 'leave':
        return this.leave(playerId);
      default:
        return this.lead(playerId, request);
    }
  }

  /** Resends the player's party to its members. */
  resend(playerId: number): void {
    const party = this.byMember.get(playerId);
    if (party) this.publish(party);
  }

  /** Rebuilds parties after a realm restart. `claims` holds each player's party as its zone remembers it. */
  restore(claims: ReadonlyMap<number, PartyRecord>): void {
    for (const [playerId, party] of claims) {
      if (this.byMember.has(playerId)) continue;
      const members = party.members.filter(({ id }) => claims.get(id)?.id === party.id && !this.byMember.has(id));
      this.publish({ ...party, members });
      if (members.length === 1) this.leave(playerId);
    }
  }

  leave(playerId: number): void {
    const party = this.byMember.get(playerId);
    if (!party) return;
    const members = party.members.filter(({ id }) => id !== playerId);
    this.byMember.delete(playerId);
    this.context.directory.tell([playerId], { kind: 'party' });
    this.publish({ ...party, members });
    if (members.length === 1) this.leave(members[0].id);
  }

  private invite(playerId: number, target: Target): void {
    const { directory, invitations } = this.context;
    const invitee = directory.findOnline(target);
    if (invitee === undefined || invitee === playerId)
      return directory.tell([playerId], { kind: 'partyAnswer', answer: 'absent', other: target });
    const refusal = this.refusalFor(playerId) ?? (this.byMember.has(invitee) ? 'inAnotherParty' : undefined);
    if (refusal) return this.reply(playerId, refusal, invitee);
    if (!directory.accepts(invitee, 'party', playerId)) return this.reply(playerId, 'refusesInvitations', invitee);
    invitations.add(invitee, 'party', playerId);
    this.reply(invitee, 'invited', playerId);
  }

  /** Returns why this player cannot add a party member, if it cannot. */
  private refusalFor(playerId: number): 'notLeader' | 'full' | undefined {
    const members = this.membersWith(playerId);
    if (members.length > 0 && members[0] !== playerId) return 'notLeader';
    return members.length >= this.context.settings['limits.party_size'] ? 'full' : undefined;
  }

  private answer(playerId: number, target: Target, kind: 'accept' | 'decline'): void {
    const { directory, groupIds, invitations } = this.context;
    const inviter = invitations.take(playerId, 'party', directory.findOnline(target) ?? 0);
    if (kind === 'decline') return inviter === undefined ? undefined : this.reply(inviter, 'declined', playerId);
    if (inviter === undefined) return directory.say(playerId, LAPSED);
    const refusal = this.byMember.has(playerId) ? 'alreadyInParty' : this.refusalFor(inviter);
    if (refusal === 'notLeader') return directory.say(playerId, LAPSED);
    if (refusal) return this.reply(playerId, refusal, inviter);

    const party = this.byMember.get(inviter);
    const id = party?.id ?? groupIds.take();
    if (id === undefined) return directory.say(playerId, NOT_SAVING);
    const members = [...(party?.members ?? [{ id: inviter }]), { id: playerId }];
    this.publish({ id, members, sharing: party?.sharing ?? DEFAULT_SHARING });
    this.reply(inviter, 'accepted', playerId);
  }

  private lead(playerId: number, request: Exclude<PartyRequest, { kind: 'leave' }>): void {
    const { directory } = this.context;
    const party = this.byMember.get(playerId);
    if (party?.members[0].id !== playerId) return directory.say(playerId, "Only a party's leader can do that.");
    if (request.kind === 'share') {
      const { sharing } = request;
      this.publish({ ...party, sharing: { ...party.sharing, ...sharing } });
      return directory.tell(idsOf(party), { kind: 'sharingSet', partyId: party.id, leaderId: playerId, sharing });
    }
    const targetId = directory.findOnline(request.target);
    const member = party.members.slice(1).find(({ id }) => id === targetId);
    if (!member) return directory.say(playerId, 'That is not another member of your party.');
    if (request.kind === 'handOver')
      return this.publish({ ...party, members: [member, ...party.members.filter((other) => other !== member)] });
    this.leave(member.id);
    this.reply(member.id, 'kicked', playerId);
  }

  private publish(party: PartyRecord): void {
    const { directory, rules, store } = this.context;
    for (const { id } of party.members) this.byMember.set(id, party);
    const members = party.members.flatMap(({ id }) => {
      const profile = store.profiles.get(id);
      const sheet = profile && rules.describe(profile, loadState(store, id));
      return sheet ? [{ ...sheet, name: directory.nameOf(id), gold: 0, exp: 0 }] : [];
    });
    directory.tell(idsOf(party), { kind: 'party', party: { ...party, members } });
  }

  private reply(playerId: number, answer: PartyAnswer, otherId: number): void {
    const { directory } = this.context;
    directory.tell([playerId], { kind: 'partyAnswer', answer, other: directory.named(otherId) });
  }
}
