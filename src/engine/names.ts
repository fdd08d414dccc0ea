import { nameKey } from '../messages/characters.ts';

/** Finds players in game by the name that they show. Two can show one, when a renamed player has not logged out yet. */
export class Names {
  /** The latest to enter comes last, and is the name's rightful owner. */
  private readonly players = new Map<string, number[]>();

  add(name: string, player: number): void {
    this.players.set(nameKey(name), [...(this.players.get(nameKey(name)) ?? []), player]);
  }

  delete(name: string, player: number): void {
    const others = this.players.get(nameKey(name))?.filter((other) => other !== player) ?? [];
    if (others.length > 0) this.players.set(nameKey(name), others);
    else this.players.delete(nameKey(name));
  }

  everyone(): number[] {
    return [...this.players.values()].flat();
  }

  find(name: string): number | undefined {
    return this.players.get(nameKey(name))?.at(-1);
  }
}
