import type { CharacterProfile, CharacterRules, CharacterState } from '../../../contracts/characters.ts';
import type { LedgerEntry, LedgerReason } from '../../../contracts/ledger.ts';
import { GOLD_TID } from '../../../tables/content.ts';

export type InventoryState = Pick<CharacterState, 'gold' | 'items'>;

export const EMPTY_INVENTORY: InventoryState = { gold: 0, items: [] };

export function renameEntry({ id, name }: CharacterProfile, newName: string): LedgerEntry {
  const nothing = { name: '', tid: 0, change: 0, left: 0 };
  return {
    at: new Date().toISOString(),
    ...nothing,
    characterId: id,
    character: newName,
    cause: 'renamed',
    other: name,
  };
}

/** Returns the ledger entries for a change to an offline character's inventory. */
export function entriesBetween(
  { id: characterId, name: character }: CharacterProfile,
  [before, after]: readonly [InventoryState, InventoryState],
  why: LedgerReason,
  rules: Pick<CharacterRules, 'nameOfItem'>,
): LedgerEntry[] {
  const at = new Date().toISOString();
  const entry = (tid: number, item: string | undefined, had: number, left: number): LedgerEntry => {
    return { at, name: rules.nameOfItem(tid), characterId, character, tid, item, change: left - had, left, ...why };
  };
  const countIn = ({ items }: InventoryState, wanted: string): number =>
    items.find(({ id }) => id === wanted)?.count ?? 0;
  const tidById = new Map([...before.items, ...after.items].map(({ id, tid }) => [id, tid]));
  const gold = entry(GOLD_TID, undefined, before.gold, after.gold);
  const stacks = [...tidById].map(([id, tid]) => entry(tid, id, countIn(before, id), countIn(after, id)));
  const changes = [gold, ...stacks].filter(({ change }) => change !== 0);
  // A deleted character is found by these entries, so it needs one even if it had nothing.
  return changes.length === 0 && why.cause === 'character-deleted' ? [gold] : changes;
}
