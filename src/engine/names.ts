import { nameKey } from '../contracts/characters.ts';

/** Finds players in game by the name that they show. Two can show one, when a renamed player has not logged out yet. */
export class Names {
  /** The latest to enter comes last, and is the name's rightful owner. */
  private readonly players = new Map<string, number[]>();

  /** Players in game. */
  size = 0;

  add(name: string, player: number): void {
    this.players.set(nameKey(name), [...(this.players.get(nameKey(name)) ?? []), player]);
    this.size++;
  }

  delete(name: string, player: number): void {
    if (this.players.get(nameKey(name))?.includes(player)) this.size--;
    const others = this.players.get(nameKey(name))?.filter((other) => other !== player) ?? [];
    if (others.length > 0) this.players.set(nameKey(name), others);
    else this.players.delete(nameKey(name));
  }

  everyone(): number[] {
    return [...this.players.values()].flat();
  }

  /** About `most` players whose names contain the text, in order of entry. */
  search(text: string, most: number): number[] {
    const wanted = nameKey(text);
    const found: number[] = [];
    for (const key of this.players.keys()) {
      if (key.includes(wanted) && found.push(...(this.players.get(key) ?? [])) >= most) break;
    }
    return found;
  }

  find(name: string): number | undefined {
    return this.players.get(nameKey(name))?.at(-1);
  }
}
