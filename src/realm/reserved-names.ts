// R-CHAR-11: no player can pass for staff by its name.
import type { Settings } from '../settings/schema.ts';
import { findAccount, listAccounts } from './accounts.ts';
import { profilesOf } from './roster.ts';
import type { Store } from './store/store.ts';

const LOOK_ALIKES: Readonly<Record<string, string>> = { i: 'l', 1: 'l', 0: 'o', 3: 'e', 4: 'a', 5: 's', _: '' };

/** The same for names that are easily taken for each other. */
function skeletonOf(name: string): string {
  const letters = name.toLowerCase().replace(/./g, (letter) => LOOK_ALIKES[letter] ?? letter);
  return letters.replaceAll('rn', 'm').replaceAll('vv', 'w');
}

/** Whether any run of the name's words, as underscores, capitals and digits part them, looks like one of `words`. */
export function hasReservedWord(name: string, words: readonly string[]): boolean {
  const reserved = new Set(words.map(skeletonOf));
  const parts = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d/g) ?? [];
  const isReservedFrom = (start: number): boolean =>
    parts.some((_, last) => last >= start && reserved.has(skeletonOf(parts.slice(start, last + 1).join(''))));
  return parts.some((_, start) => isReservedFrom(start));
}

export class ReservedNames {
  private readonly store: Store;
  private readonly settings: Settings;
  /** Finding them reads every account, so they are kept until the sequence moves. */
  private staff = { sequence: -1, accounts: [] as string[] };

  constructor(store: Store, settings: Settings) {
    this.store = store;
    this.settings = settings;
  }

  /** Staff may use the words. A staff character's own name is simply taken. */
  forbids(name: string, account: string): boolean {
    const { settings, store } = this;
    if (!findAccount(store, account)?.gmLevel && hasReservedWord(name, settings['auth.reserved_names'])) return true;
    const skeleton = skeletonOf(name);
    const isLookAlike = (other: string): boolean =>
      other.toLowerCase() !== name.toLowerCase() && skeletonOf(other) === skeleton;
    return this.staffAccounts().some(
      (staff) => staff !== account && profilesOf(store, staff).some((profile) => isLookAlike(profile.name)),
    );
  }

  private staffAccounts(): string[] {
    const sequence = this.store.last('access');
    if (sequence !== this.staff.sequence) {
      const accounts = listAccounts(this.store).flatMap(({ gmLevel, name }) => (gmLevel > 0 ? [name] : []));
      this.staff = { sequence, accounts };
    }
    return this.staff.accounts;
  }
}
