// Works out a character's gold and items after a restore: the backup's, with what has changed hands since (R-GM-20).
import type { CharacterRules, CharacterState } from '../../../contracts/characters.ts';
import { GOLD_CAP } from '../../../contracts/characters.ts';
import { type Cause, EXP_TID, type LedgerEntry } from '../../../contracts/ledger.ts';
import { GOLD_TID } from '../../../tables/content.ts';
import type { InventoryState } from './entries.ts';

/** The other character keeps its side of these, so they are not rolled back. */
const TRANSFERS: readonly Cause[] = ['traded', 'undone', 'dropped', 'picked-up'];

function add<Key>(counts: Map<Key, number>, key: Key, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** Is shown the character's ledger entries since the backup, in order. */
export class Rollback {
  private readonly backup: CharacterState;
  /** What the backup and the entries add up to, by stack id and for gold. */
  private readonly balances: Map<string | number, number>;
  /** By TID. */
  private readonly transferred = new Map<number, number>();
  /** By the script's name, and then by TID. */
  private readonly scripted = new Map<string, Map<number, number>>();
  /** Stacks whose ids another character may have, or may buy back. */
  private readonly givenAway = new Set<string | undefined>();
  /** The quests and scripts that have given it something. */
  readonly rewarders = new Set<string>();

  constructor(backup: CharacterState) {
    this.backup = backup;
    this.balances = new Map(balancesOf(backup));
  }

  note({ cause, change, item, other = '', tid }: LedgerEntry): void {
    if ((cause === 'quest' || cause === 'script') && change > 0) this.rewarders.add(`${cause} ${other}`);
    if (tid === EXP_TID || change === 0) return;
    add(this.balances, item ?? GOLD_TID, change);
    if (cause === 'script')
      add(
        this.scripted.get(other) ?? (this.scripted.set(other, new Map()).get(other) as Map<number, number>),
        tid,
        change,
      );
    if (!TRANSFERS.includes(cause)) return;
    add(this.transferred, tid, change);
    if (change < 0) this.givenAway.add(item);
  }

  /** False if entries are missing, or the backup is not from this store's past. */
  leadsTo(now: InventoryState): boolean {
    const held = new Map(balancesOf(now));
    return [...held.keys(), ...this.balances.keys()].every(
      (key) => (held.get(key) ?? 0) === (this.balances.get(key) ?? 0),
    );
  }

  apply(
    now: InventoryState,
    rules: CharacterRules,
    newItemId: () => string,
  ): { state: CharacterState; notes: string[] } {
    const { backup } = this;
    const notes: string[] = [];
    const due = new Map<number, number>([[GOLD_TID, backup.gold]]);
    for (const { tid, count } of backup.items) add(due, tid, count);
    const carry = (tid: number, change: number, how: string): void => {
      add(due, tid, change);
      if (change !== 0) notes.push(`${Math.abs(change)} ${rules.nameOfItem(tid)} ${how}.`);
    };
    for (const [tid, change] of this.transferred)
      carry(
        tid,
        change,
        change > 0 ? 'came from other players since, and stays' : 'went to other players since, and stays there',
      );
    // A script may have passed it on, as a mailbox or an auction would.
    for (const [script, changes] of this.scripted)
      for (const [tid, change] of changes)
        carry(tid, Math.min(0, change), `went to the script ${script} since, and stays there`);
    for (const [tid, count] of due)
      if (count < 0)
        notes.push(
          `It gave away ${-count} more ${rules.nameOfItem(tid)} than the backup has. What it sold or spent for that comes back all the same.`,
        );

    const draw = (tid: number, most: number): number => {
      const count = Math.max(0, Math.min(most, due.get(tid) ?? 0));
      add(due, tid, -count);
      return count;
    };
    const isHeld = (id: string): boolean => now.items.some((item) => item.id === id);
    const items = backup.items
      .filter(({ id }) => isHeld(id) || !this.givenAway.has(id))
      .map((item) => ({ ...item, count: draw(item.tid, item.count) }))
      .filter(({ count }) => count > 0);
    let state: CharacterState = { ...backup, lock: undefined, gold: draw(GOLD_TID, GOLD_CAP), items };
    // What it received keeps its id if it is still held, and is otherwise made again.
    for (const { id, tid, count: most } of now.items) {
      const count = items.some((item) => item.id === id) ? 0 : draw(tid, most);
      const next = count > 0 ? rules.addStack(state, { id, tid, count }) : undefined;
      if (next) state = next;
      else add(due, tid, count);
    }
    for (const [tid, count] of due) {
      const next = count > 0 ? rules.give(state, { tid, count }, newItemId) : state;
      if (typeof next === 'string') notes.push(`${count} ${rules.nameOfItem(tid)} cannot be held, and is lost.`);
      else state = next;
    }
    return { state, notes };
  }
}

const balancesOf = ({ gold, items }: InventoryState): [string | number, number][] => [
  [GOLD_TID, gold],
  ...items.map(({ id, count }): [string, number] => [id, count]),
];
