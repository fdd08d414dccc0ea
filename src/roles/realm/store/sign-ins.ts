import type { Database, RootDatabase } from 'lmdb';
import { networkOf } from '../../../base/addresses.ts';
import type { SignInRecord } from './records.ts';

export const networksIn = (record: SignInRecord | undefined): Set<string> =>
  new Set(record?.addresses.map(({ address }) => networkOf(address)));

/** Each account's latest sign-ins, with an index by network. An account's key is its name in lower case. */
export class SignInRecords {
  readonly byAccount: Database<SignInRecord, string>;
  readonly index: Database<true, [network: string, account: string]>;

  constructor(root: RootDatabase) {
    this.byAccount = root.openDB({ name: 'signIns', encoding: 'json' });
    this.index = root.openDB({ name: 'signInIndex', encoding: 'json' });
  }

  /** Undefined removes the record. Call it inside the store's `transaction`. */
  put(key: string, record: SignInRecord | undefined): void {
    const [before, after] = [networksIn(this.byAccount.get(key)), networksIn(record)];
    for (const network of before) if (!after.has(network)) this.index.removeSync([network, key]);
    for (const network of after) if (!before.has(network)) this.index.putSync([network, key], true);
    if (record) this.byAccount.putSync(key, record);
    else this.byAccount.removeSync(key);
  }

  /** In order of name. */
  keysAt(network: string, limit: number): string[] {
    // Account names are ASCII, and all of them sort before the tilde.
    return [...this.index.getKeys({ start: [network, ''], end: [network, '~'], limit })].map(([, key]) => key);
  }
}
