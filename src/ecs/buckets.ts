/** Entities in doubly linked lists, each in at most one. Entity 0 does not exist, and ends a list. */
export class Buckets {
  readonly first: Int32Array;
  readonly next: Int32Array;
  private readonly previous: Int32Array;
  /** Bucket plus one; 0 when in none. */
  private readonly homes: Int32Array;

  constructor(buckets: number, capacity: number) {
    this.first = new Int32Array(buckets);
    this.next = new Int32Array(capacity);
    this.previous = new Int32Array(capacity);
    this.homes = new Int32Array(capacity);
  }

  has(entity: number): boolean {
    return this.homes[entity] !== 0;
  }

  put(entity: number, bucket: number): void {
    if (this.homes[entity] === bucket + 1) return;
    this.delete(entity);
    const head = this.first[bucket];
    this.next[entity] = head;
    this.previous[entity] = 0;
    this.previous[head] = entity;
    this.first[bucket] = entity;
    this.homes[entity] = bucket + 1;
  }

  delete(entity: number): void {
    if (!this.has(entity)) return;
    const next = this.next[entity];
    const previous = this.previous[entity];
    if (previous === 0) this.first[this.homes[entity] - 1] = next;
    else this.next[previous] = next;
    this.previous[next] = previous;
    this.homes[entity] = 0;
  }
}
