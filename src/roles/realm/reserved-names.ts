// Keeps players from choosing names that pass for staff (R-CHAR-11).
import type { Settings } from '../../settings/schema.ts';
import { gmLevelOf, listAccounts } from './accounts.ts';
import { profilesOf } from './roster.ts';
import type { Store } from './store/store.ts';

const LOOK_ALIKES: Readonly<Record<string, string>> = { i: 'l', 1: 'l', 0: 'o', 3: 'e', 4: 'a', 5: 's', _: '' };

/** Maps look-alike names to the same string. */
function skeletonOf(name: string): string {
  const letters = name.toLowerCase().replace(/./g, (letter) => LOOK_ALIKES[letter] ?? letter);
  return letters.replaceAll('rn', 'm').replaceAll('vv', 'w');
}

/** Two ways to split a name into words, since a capital may end a word (`GMbob`) or begin one (`GMBob`). */
const WORD_PATTERNS = [/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d/g, /[A-Z]{2,}|[A-Z]?[a-z]+|[A-Z]|\d/g];
/** A word this long is seldom the start of an innocent name. */
const MIN_PREFIX_LETTERS = 5;

/** Whether the name starts with a long reserved word, or any run of its words looks like a reserved word. */
export function hasReservedWord(name: string, words: readonly string[]): boolean {
  const reserved = words.map(skeletonOf);
  if (reserved.some((word) => word.length >= MIN_PREFIX_LETTERS && skeletonOf(name).startsWith(word))) return true;
  return WORD_PATTERNS.some((pattern) => {
    const parts = name.match(pattern) ?? [];
    const isReservedFrom = (start: number): boolean =>
      parts.some((_, last) => last >= start && reserved.includes(skeletonOf(parts.slice(start, last + 1).join(''))));
    return parts.some((_, start) => isReservedFrom(start));
  });
}

export class ReservedNames {
  private readonly store: Store;
  private readonly settings: Settings;
  /** Cached until the `access` sequence changes, because finding staff reads every account. */
  private staff = { sequence: -1, accounts: [] as string[] };

  constructor(store: Store, settings: Settings) {
    this.store = store;
    this.settings = settings;
  }

  /** Forbids reserved words to non-staff, and look-alikes of other accounts' staff characters. */
  forbids(name: string, account: string): boolean {
    const { settings, store } = this;
    if (gmLevelOf(store, account) === 0 && hasReservedWord(name, settings['auth.reserved_names'])) return true;
    const skeleton = skeletonOf(name);
    const titled = (other: string): string[] =>
      settings['auth.reserved_names'].flatMap((word) => [word + other, other + word]);
    const isLookAlike = (other: string): boolean =>
      other.toLowerCase() !== name.toLowerCase() && [other, ...titled(other)].map(skeletonOf).includes(skeleton);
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
