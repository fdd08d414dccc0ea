/** A dense set of entities. */
export class EntitySet {
  /** The first `size` are the members. Deleting moves the last one, so walk backwards to delete on the way. */
  readonly members: Int32Array;
  size = 0;
  /** Index in `members` plus one; 0 when absent. */
  private readonly places: Int32Array;

  constructor(capacity: number) {
    this.members = new Int32Array(capacity);
    this.places = new Int32Array(capacity);
  }

  has(entity: number): boolean {
    return this.places[entity] !== 0;
  }

  add(entity: number): void {
    if (this.has(entity)) return;
    this.members[this.size++] = entity;
    this.places[entity] = this.size;
  }

  delete(entity: number): void {
    const place = this.places[entity];
    if (place === 0) return;
    const last = this.members[--this.size];
    this.members[place - 1] = last;
    this.places[last] = place;
    this.places[entity] = 0;
  }

  /** A walk over the members then reads each store front to back, which the processor's cache rewards. */
  sort(): void {
    this.members.subarray(0, this.size).sort();
    for (let index = 0; index < this.size; index++) this.places[this.members[index]] = index + 1;
  }

  /** Empties the set, and returns its members. They are valid until the next `add`. */
  drain(): Int32Array {
    const members = this.members.subarray(0, this.size);
    for (const entity of members) this.places[entity] = 0;
    this.size = 0;
    return members;
  }
}
