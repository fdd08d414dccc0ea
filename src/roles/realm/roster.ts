// An account's characters, in the store.
import {
  CHARACTER_SLOTS,
  type CharacterProfile,
  type CharacterRules,
  type CharacterState,
  FirstId,
  isCharacterName,
  type Looks,
  nameKey,
} from '../../contracts/characters.ts';
import type { LedgerReason } from '../../contracts/ledger.ts';
import type { Outcome } from '../../contracts/realm.ts';
import { accountKey, findAccount } from './accounts.ts';
import { EMPTY_INVENTORY, entriesBetween, renameEntry } from './ledger/entries.ts';
import type { Store } from './store/store.ts';

/** In slot order. */
export function profilesOf(store: Store, account: string): CharacterProfile[] {
  const ids = findAccount(store, account)?.characterIds ?? [];
  return ids.flatMap((id) => store.profiles.get(id) ?? []).sort((a, b) => a.slot - b.slot);
}

export function findProfile(store: Store, account: string, name: string): CharacterProfile | undefined {
  return profilesOf(store, account).find((profile) => nameKey(profile.name) === nameKey(name));
}

/** Searches all accounts. */
export function findProfileByName(store: Store, name: string): CharacterProfile | undefined {
  const id = isCharacterName(name) ? store.names.get(nameKey(name)) : undefined;
  return id === undefined ? undefined : store.profiles.get(id);
}

export function loadState(store: Store, id: number): CharacterState {
  const json = store.states.get(id);
  if (json === undefined) throw new Error(`the store has no state for character ${id}`);
  const { cooldowns = {}, savedAt = 0, ...state } = JSON.parse(json) as CharacterState & { savedAt?: number };
  const awayMs = Math.max(0, store.now() - savedAt);
  const running = Object.entries(cooldowns).flatMap(([name, ms]) =>
    ms > awayMs ? [[name, ms - awayMs] as const] : [],
  );
  return running.length > 0 ? { ...state, cooldowns: Object.fromEntries(running) } : state;
}

/** Adds the save time if there are cooldowns, because they keep running while the character is offline. */
export function serialiseState(store: Store, state: CharacterState): string {
  return JSON.stringify(state.cooldowns ? { savedAt: store.now(), ...state } : state);
}

export interface NewCharacter {
  readonly account: string;
  readonly name: string;
  readonly looks: Looks & Pick<CharacterProfile, 'opaqueLooks'>;
  readonly state: CharacterState;
  /** Of a deleted character that is brought back. */
  readonly formerId?: number;
}

type Added = Outcome<{ profile: CharacterProfile; count: number }, 'name-taken' | 'no-free-slot'>;

export function addCharacter(store: Store, character: NewCharacter, rules: CharacterRules): Promise<Added> {
  return store.transaction(() => insertCharacter(store, character, { cause: 'starting-kit' }, rules));
}

export function freeSlotOf(store: Store, account: string): number | undefined {
  const siblings = profilesOf(store, account);
  return CHARACTER_SLOTS.find((candidate) => siblings.every((sibling) => sibling.slot !== candidate));
}

/** Call it inside the store's `transaction`. */
export function insertCharacter(
  store: Store,
  { account, name, looks, state, formerId }: NewCharacter,
  why: LedgerReason,
  rules: CharacterRules,
): Added {
  const [record, slot] = [findAccount(store, account), freeSlotOf(store, account)];
  if (!record || slot === undefined) return { ok: false, reason: 'no-free-slot' };
  if (store.names.doesExist(nameKey(name))) return { ok: false, reason: 'name-taken' };

  const id = formerId ?? store.next('character');
  if (id >= FirstId.npc) throw new Error('every character id has been used');
  const profile = { id, name, account: record.name, slot, ...looks };
  store.profiles.putSync(id, profile);
  store.states.putSync(id, JSON.stringify(state));
  store.ledger.append(entriesBetween(profile, [EMPTY_INVENTORY, state], why, rules));
  store.names.putSync(nameKey(name), id);
  store.accounts.putSync(accountKey(account), { ...record, characterIds: [...record.characterIds, id] });
  return { ok: true, profile, count: record.characterIds.length + 1 };
}

/** R-GM-11. Returns false if another character has the name. */
export function renameCharacter(store: Store, profile: CharacterProfile, name: string): Promise<boolean> {
  return store.transaction(() => {
    if ((store.names.get(nameKey(name)) ?? profile.id) !== profile.id) return false;
    store.names.removeSync(nameKey(profile.name));
    store.names.putSync(nameKey(name), profile.id);
    store.profiles.putSync(profile.id, { ...profile, name });
    if (name !== profile.name) store.ledger.append([renameEntry(profile, name)]);
    return true;
  });
}

export function removeCharacter(store: Store, profile: CharacterProfile, rules: CharacterRules): Promise<void> {
  return store.transaction(() => removeCharacterSync(store, profile, rules));
}

/** Call it inside the store's `transaction`. */
export function removeCharacterSync(
  store: Store,
  profile: CharacterProfile,
  rules: Pick<CharacterRules, 'nameOfItem'>,
): void {
  const { id, name, account } = profile;
  const state = loadState(store, id);
  const [first, ...rest] = entriesBetween(
    profile,
    [state, EMPTY_INVENTORY],
    { cause: 'character-deleted', account },
    rules,
  );
  store.ledger.append([{ ...first, deleted: { profile, state } }, ...rest]);
  store.social.forget(id);
  store.profiles.removeSync(id);
  store.states.removeSync(id);
  store.names.removeSync(nameKey(name));
  const record = findAccount(store, account);
  if (!record) return;
  store.accounts.putSync(accountKey(account), {
    ...record,
    characterIds: record.characterIds.filter((other) => other !== id),
  });
}
