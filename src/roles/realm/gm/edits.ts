// Changes to characters' stored states, which are shown first and then made in one transaction (R-GM-18).
import type { CharacterProfile, StoredItem } from '../../../contracts/characters.ts';
import type { LedgerEntry, LedgerReason, StoredCharacter } from '../../../contracts/ledger.ts';
import { EMPTY_INVENTORY, entriesBetween } from '../ledger/entries.ts';
import { loadState, serialiseState } from '../roster.ts';
import { type Call, refuse, refuseUnlessDone } from './call.ts';

export interface Plan {
  /** The new states. Only `gold` and `items` may change in one that is online. */
  readonly characters: readonly StoredCharacter[];
  readonly entries: readonly LedgerEntry[];
  /** What the reply says besides the ledger entries. */
  readonly notes: readonly string[];
}

export function planOf({ rules, store }: Call, { profile, state }: StoredCharacter, why: LedgerReason): Plan {
  const before = store.states.doesExist(profile.id) ? loadState(store, profile.id) : EMPTY_INVENTORY;
  return { characters: [{ profile, state }], entries: entriesBetween(profile, [before, state], why, rules), notes: [] };
}

/** Takes `count` from the stack, and removes it if that empties it. */
export const without = (items: readonly StoredItem[], id: string, count: number): StoredItem[] =>
  items
    .map((item) => (item.id === id ? { ...item, count: item.count - count } : item))
    .filter((item) => item.count > 0);

/** Runs `work` under the accounts' locks, so that none of their characters can be admitted or deleted meanwhile. */
function withAccounts<Result>(call: Call, accounts: readonly string[], work: () => Promise<Result>): Promise<Result> {
  // Always in the same order, so that two commands cannot wait for each other.
  const [first, ...rest] = [...new Set(accounts)].sort();
  return first === undefined ? work() : call.mutex.take(first, () => withAccounts(call, rest, work));
}

export function describePlan({ entries, notes }: Plan, isDone: boolean | undefined): string[] {
  return [
    ...entries.map(describeEntry),
    ...notes,
    isDone ? 'Done.' : 'Nothing has changed. To do it, add the word confirm.',
  ];
}

function describeEntry({ change, character, item, left, name }: LedgerEntry): string {
  return `${character}: ${change > 0 ? '+' : ''}${change} ${name}${item ? ` (${item})` : ''}, ${left} left`;
}

/** Replies with what `plan` makes of the characters' stored states. If confirmed, that is done, and players see it. */
export async function editCharacters(
  call: Call,
  targets: readonly CharacterProfile[],
  isConfirmed: boolean | undefined,
  plan: () => Plan | Promise<Plan>,
): Promise<string[]> {
  const { locks, presence, store } = call;
  const lock = async ({ id }: CharacterProfile): Promise<boolean> =>
    (await locks.acquire(id, call.newItemId())) || !presence.isLive(id);
  const edit = async (): Promise<string[]> => {
    for (const { id, name } of targets) if (!store.profiles.doesExist(id)) refuse(`${name} has been deleted.`);
    if (!isConfirmed) return describePlan(await plan(), false);
    const online = targets.filter(({ id }) => presence.isLive(id));
    try {
      if ((await Promise.all(online.map(lock))).includes(false)) refuseUnlessDone('absent', online[0]);
      const planned = await plan();
      await locks.inTurn(() => commit(call, planned, online));
      return describePlan(planned, true);
    } finally {
      await Promise.all(online.map(({ id }) => locks.release(id)));
    }
  };
  return withAccounts(
    call,
    targets.map(({ account }) => account),
    edit,
  );
}

/** The `online` characters' zones may have saved their other fields since the plan was made. */
export async function commit(
  { socialService, store }: Call,
  { characters, entries }: Plan,
  online: readonly CharacterProfile[] = [],
): Promise<void> {
  const states = characters.map(({ profile: { id }, state }) => {
    const isOnline = online.some((profile) => profile.id === id);
    const latest = isOnline ? { ...loadState(store, id), gold: state.gold, items: state.items } : state;
    return [id, latest] as const;
  });
  await store.putStates(
    states.map(([id, state]) => [id, serialiseState(store, state)] as const),
    entries,
  );
  for (const [id, { level }] of states) socialService.views.noteLevel(id, level);
}
