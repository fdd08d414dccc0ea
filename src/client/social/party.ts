import { PartyManageOp, PartyOp, party, partyManage } from '../../protocols/aupacket/codec/layouts/party.ts';
import { Requests } from '../requests.ts';
import { Talk } from '../talk.ts';

/** A name or a CID. */
type Who = string | number;

export class Party extends Requests {
  invite(who: Who): void {
    this.manage(PartyManageOp.invite, who);
  }

  accept(inviter: Who): void {
    this.answer(PartyManageOp.accept, inviter);
  }

  decline(inviter: Who): void {
    this.answer(PartyManageOp.decline, inviter);
  }

  kick(who: Who): void {
    this.manage(PartyManageOp.kick, who);
  }

  handOver(who: Who): void {
    this.manage(PartyManageOp.handOver, who);
  }

  leave(): void {
    this.channel.send(partyManage, { op: PartyManageOp.leave, actorCid: this.model.cid });
  }

  /** One of `ExpSharing`. */
  shareExp(expSharing: number): void {
    this.channel.send(party, { op: PartyOp.expSharing, expSharing });
  }

  /** One of `ItemSharing`. */
  shareItems(itemSharing: number): void {
    this.channel.send(party, { op: PartyOp.itemSharing, itemSharing });
  }

  say(text: string): void {
    new Talk(this.channel, this.model).say(`/p ${text}`);
  }

  private answer(op: number, inviter: Who): void {
    const { invitations } = this.model.party;
    invitations.drop(invitations.open.find(({ cid }) => cid === inviter)?.name ?? String(inviter));
    this.manage(op, inviter);
  }

  private manage(op: number, who: Who): void {
    const target = typeof who === 'string' ? { name: who } : { targetCid: who };
    this.channel.send(partyManage, { op, actorCid: this.model.cid, ...target });
  }
}
