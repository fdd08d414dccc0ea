import { withRoom } from '../base/with-room.ts';

const MIN_BLOCK = 8;

/**
 * An unordered list of entities for each entity, all in one array. A list lives in a block whose size is a
 * power of two, and moves to a larger one when it fills. Empty lists cost nothing.
 */
export class EntityLists {
  /** The list of `owner` is `length[owner]` items from `start[owner]`. Both may change with any `add`. */
  items: Int32Array = new Int32Array(4_096);
  readonly start: Int32Array;
  readonly length: Int32Array;
  private readonly room: Int32Array;
  /** Unused blocks, by the leading zeros of their size. */
  private readonly freeBlocks: number[][] = Array.from({ length: 32 }, () => []);
  private used = 0;

  constructor(capacity: number) {
    this.start = new Int32Array(capacity);
    this.length = new Int32Array(capacity);
    this.room = new Int32Array(capacity);
  }

  add(owner: number, entity: number): void {
    if (this.length[owner] === this.room[owner]) this.enlarge(owner);
    this.items[this.start[owner] + this.length[owner]++] = entity;
  }

  /** A copy. */
  of(owner: number): number[] {
    const copy: number[] = [];
    for (let index = 0; index < this.length[owner]; index++) copy.push(this.at(owner, index));
    return copy;
  }

  has(owner: number, entity: number): boolean {
    return this.indexOf(owner, entity) >= 0;
  }

  delete(owner: number, entity: number): void {
    const index = this.indexOf(owner, entity);
    if (index >= 0) this.deleteAt(owner, index);
  }

  /** Moves the last item to `index`, so walk backwards to delete on the way. */
  deleteAt(owner: number, index: number): void {
    const start = this.start[owner];
    this.items[start + index] = this.items[start + --this.length[owner]];
    if (this.length[owner] === 0) this.release(owner);
  }

  at(owner: number, index: number): number {
    return this.items[this.start[owner] + index];
  }

  private indexOf(owner: number, entity: number): number {
    const { items } = this;
    const start = this.start[owner];
    const length = this.length[owner];
    for (let index = 0; index < length; index++) if (items[start + index] === entity) return index;
    return -1;
  }

  private enlarge(owner: number): void {
    const room = Math.max(MIN_BLOCK, this.room[owner] * 2);
    const block = this.freeBlocks[Math.clz32(room)].pop() ?? this.newBlock(room);
    this.items.copyWithin(block, this.start[owner], this.start[owner] + this.length[owner]);
    this.release(owner);
    this.start[owner] = block;
    this.room[owner] = room;
  }

  private release(owner: number): void {
    if (this.room[owner] > 0) this.freeBlocks[Math.clz32(this.room[owner])].push(this.start[owner]);
    this.room[owner] = 0;
  }

  private newBlock(room: number): number {
    this.used += room;
    this.items = withRoom(this.items, this.used);
    return this.used - room;
  }
}
