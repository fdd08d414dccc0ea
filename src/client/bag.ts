import { ItemOp, ItemStatus, item } from '../protocols/aupacket/codec/layouts/item.ts';
import { Requests } from './requests.ts';
import type { Slot } from './seen.ts';

const ANY_SLOT = { bag: -1, row: -1, column: -1 };

/** Requests about the player's own items and gold. The results appear in the world model. */
export class Bag extends Requests {
  /** Moving onto a stack of the same item merges the two. */
  move(iid: number, slot: Slot): void {
    this.channel.send(item, { op: ItemOp.update, status: ItemStatus.bag, iid, slot });
  }

  split(iid: number, count: number, slot: Slot): void {
    this.channel.send(item, { op: ItemOp.split, iid, count, slot });
  }

  equip(iid: number): void {
    this.channel.send(item, { op: ItemOp.update, status: ItemStatus.worn, iid });
  }

  unequip(iid: number, slot: Slot = ANY_SLOT): void {
    this.move(iid, slot);
  }

  use(iid: number): void {
    this.channel.send(item, { op: ItemOp.use, iid });
  }

  /** Goes back to where a round-trip scroll was read. */
  useReturn(): void {
    this.channel.send(item, { op: ItemOp.useReturn });
  }

  destroy(iid: number): void {
    this.channel.send(item, { op: ItemOp.destroy, iid });
  }

  dropGold(count: number): void {
    this.channel.send(item, { op: ItemOp.dropGold, count });
  }
}
