// Finds characters that have been renamed or deleted. The ledger is their only record, so they age out with it.
import { isCharacterName, nameKey } from '../../../contracts/characters.ts';
import { type CharacterRecord, characterIdIn, type LedgerEntry, NO_CHARACTER } from '../../../contracts/ledger.ts';
import { accountKey } from '../accounts.ts';
import { findProfileByName } from '../roster.ts';
import { deletionsBy, formerly, nameGivenUpIn, namesOf, type Subject } from '../store/ledger.ts';
import type { Store } from '../store/store.ts';

/** Bounded because pages are read on the tick's thread. */
const MAX_PAGES = 20;
const MAX_NAMESAKES = 10;
/** Each is one small page. */
const MAX_DELETIONS = 1_000;

/** Newest first. A page is read only once it is reached. */
export function* entriesAbout({ ledger }: Store, subject: Subject): Generator<LedgerEntry> {
  for (const key of ledger.keysAbout(subject, MAX_PAGES)) yield* (ledger.tryToRead(key) ?? []).reverse();
}

/** For a character that was deleted before deletions were indexed by id. */
function lastEntryOf(store: Store, id: number): LedgerEntry | undefined {
  for (const entry of entriesAbout(store, id)) if (entry.characterId === id) return entry;
  return undefined;
}

function recordOf(store: Store, id: number, knownDeletion?: LedgerEntry): CharacterRecord | undefined {
  const changes = [...entriesAbout(store, namesOf(id))].filter(({ characterId }) => characterId === id);
  const profile = store.profiles.get(id);
  const last = profile ? undefined : (changes[0] ?? knownDeletion ?? lastEntryOf(store, id));
  const name = profile?.name ?? last?.character;
  if (name === undefined) return undefined;
  const formerNames = [...new Set(changes.flatMap((entry) => nameGivenUpIn(entry) ?? []))].filter(
    (old) => old !== name,
  );
  return { id, name, account: profile?.account ?? last?.account, formerNames, deletedAt: last?.at };
}

/** `text` is `#id` or a name. Returns the character that has the name now, then those that had it, latest first. */
export function findCharacters(store: Store, text: string): CharacterRecord[] {
  const found = new Map<number, LedgerEntry | undefined>();
  const id = characterIdIn(text) ?? findProfileByName(store, text)?.id ?? NO_CHARACTER;
  if (id !== NO_CHARACTER) found.set(id, undefined);
  for (const entry of isCharacterName(text) ? entriesAbout(store, formerly(text)) : []) {
    if (found.size > MAX_NAMESAKES) break;
    if (nameKey(nameGivenUpIn(entry) ?? '') === nameKey(text) && !found.has(entry.characterId))
      found.set(entry.characterId, entry);
  }
  return [...found].flatMap(([characterId, entry]) => recordOf(store, characterId, entry) ?? []);
}

/** The account's characters that are deleted, latest first. */
export function deletedCharacterIdsOf({ ledger, profiles }: Store, name: string): number[] {
  const entries = ledger.keysAbout(deletionsBy(name), MAX_DELETIONS).flatMap((key) => ledger.tryToRead(key) ?? []);
  const ids = entries
    .filter(({ account = '' }) => accountKey(account) === accountKey(name))
    .map(({ characterId }) => characterId);
  return [...new Set(ids)].filter((id) => !profiles.doesExist(id));
}
