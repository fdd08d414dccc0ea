import { FriendFlag, FriendOp, friend } from '../../protocols/aupacket/codec/layouts/friend.ts';
import { Requests } from '../requests.ts';

export class Friends extends Requests {
  ask(name: string): void {
    this.send(FriendOp.ask, name);
  }

  accept(name: string): void {
    this.model.friends.invitations.drop(name);
    this.send(FriendOp.add, name, FriendFlag.friend);
  }

  decline(name: string): void {
    this.model.friends.invitations.drop(name);
    this.send(FriendOp.decline, name);
  }

  /** `blocks` is bits of `BlockFlag`. With none, everything is blocked. */
  ignore(name: string, blocks = 0): void {
    this.send(FriendOp.add, name, blocks);
  }

  setBlocks(name: string, blocks: number): void {
    this.send(FriendOp.setBlocks, name, blocks);
  }

  remove(name: string): void {
    this.send(FriendOp.remove, name);
  }

  locate(name: string): void {
    this.send(FriendOp.locate, name);
  }

  private send(op: number, name: string, flags?: number): void {
    this.channel.send(friend, { op, cid: this.model.cid, name, flags });
  }
}
