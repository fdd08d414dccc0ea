import { IDS_PER_PLAYER } from '../codec/entities.ts';
import { OWN_PLAYER_ID } from './records.ts';

const LAST_ID = 0xffff;

/** The ids by which one client knows other players. Each player takes a range of ids, identified by the first. */
export class PlayerIds {
  /** By our character id. */
  private readonly inUse = new Map<number, number>();
  private readonly freed: number[] = [];
  private next = OWN_PLAYER_ID + IDS_PER_PLAYER;

  find(characterId: number): number | undefined {
    return this.inUse.get(characterId);
  }

  characters(): number[] {
    return [...this.inUse.keys()];
  }

  /** Returns undefined when all ids are in use. */
  take(characterId: number): number | undefined {
    if (this.freed.length === 0 && this.next + IDS_PER_PLAYER - 1 <= LAST_ID) {
      this.freed.push(this.next);
      this.next += IDS_PER_PLAYER;
    }
    const id = this.freed.pop();
    if (id !== undefined) this.inUse.set(characterId, id);
    return id;
  }

  release(characterId: number): number | undefined {
    const id = this.inUse.get(characterId);
    if (id !== undefined) this.freed.push(id);
    this.inUse.delete(characterId);
    return id;
  }
}
