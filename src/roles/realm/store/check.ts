// Reads a whole store, and says what it holds and what is wrong with it.

import type { Database } from 'lmdb';
import { z } from 'zod';
import { BAG_SLOTS, type CharacterState, nameKey } from '../../../contracts/characters.ts';
import { netOf } from '../../../contracts/economy.ts';
import { natural } from '../../../contracts/schemas/common.ts';
import { GOLD_TID } from '../../../tables/content.ts';
import { accountKey } from '../accounts.ts';
import { ECONOMY_SHAPES } from './economy.ts';
import { GM_META, GM_META_KEYS, SHAPES } from './records.ts';
import { networksIn } from './sign-ins.ts';
import type { Store } from './store.ts';

const MAX_PROBLEMS = 1_000;

/** The JSON of `aushard db check`. */
export interface Census {
  accounts: number;
  characters: number;
  /** The number of item stacks. */
  items: number;
  gold: number;
  readonly problems: string[];
}

/** Synchronous, so that it reads one consistent snapshot even while a shard is running. */
export function checkStore(store: Store): Census {
  return new Audit(store).run();
}

class Audit {
  private readonly store: Store;
  private readonly census: Census = { accounts: 0, characters: 0, items: 0, gold: 0, problems: [] };
  private readonly holders = new Map<string, string>();
  /** The ledger's latest balances: stack sizes by stack id, and gold by character id. */
  private readonly balances = new Map<string | number, number>();

  constructor(store: Store) {
    this.store = store;
  }

  run(): Census {
    const { store } = this;
    this.readLedger();
    const accountOf = this.checkAccounts();
    const names = this.checkProfiles(accountOf);
    for (const [id, name] of names) this.checkState(id, name);
    for (const [id, account] of accountOf)
      this.expect(names.has(id), `account ${account} lists character ${id}, which is missing`);
    for (const id of store.states.getKeys()) this.expect(names.has(id), `character ${id} has a state and no profile`);
    for (const [name, id] of this.records(store.names, natural, 'the name'))
      this.expect(
        nameKey(names.get(id) ?? '') === name,
        `the name ${name} is kept for character ${id}, who does not have it`,
      );
    for (const kind of ['bans', 'mutes', 'addressBans'] as const)
      this.records(store[kind], SHAPES.terms, `in ${kind},`);
    for (const key of GM_META_KEYS)
      this.expect(GM_META[key].optional().safeParse(store.getMeta(key)).success, `the record of ${key} is malformed`);
    this.checkGuilds(names);
    this.checkContacts(names);
    this.checkSignIns();
    this.checkEconomy();
    for (const id of this.balances.keys()) {
      if (typeof id === 'string') this.expect(this.holders.has(id), `item ${id} is in the ledger, and nobody holds it`);
    }
    return this.census;
  }

  private readLedger(): void {
    for (const key of this.store.ledger.keys()) {
      const entries = this.store.ledger.tryToRead(key);
      this.expect(entries !== undefined, `page ${key} of the ledger is damaged`);
      for (const { characterId, item, left, tid } of entries ?? []) {
        // Forget emptied stacks, or a long ledger would not fit in memory.
        if (item !== undefined && left === 0) this.balances.delete(item);
        else if (item !== undefined || tid === GOLD_TID) this.balances.set(item ?? characterId, left);
      }
      // Balances from before a gap or a damaged page cannot be trusted.
      if (!entries || entries.some(({ cause }) => cause === 'gap')) this.balances.clear();
    }
  }

  /** Returns each listed character's account. */
  private checkAccounts(): Map<number, string> {
    const accountOf = new Map<number, string>();
    for (const [key, { name, characterIds }] of this.records(this.store.accounts, SHAPES.account, 'account')) {
      this.census.accounts++;
      this.expect(key === accountKey(name), `account ${name} is stored as ${key}`);
      for (const id of characterIds) {
        this.expect(!accountOf.has(id), `character ${id} is listed by both ${accountOf.get(id)} and ${name}`);
        accountOf.set(id, name);
      }
    }
    return accountOf;
  }

  /** Returns each character's name. */
  private checkProfiles(accountOf: ReadonlyMap<number, string>): Map<number, string> {
    const names = new Map<number, string>();
    for (const [key, { id, name, account }] of this.records(this.store.profiles, SHAPES.profile, 'character')) {
      this.census.characters++;
      names.set(key, name);
      this.expect(id === key && id <= this.store.last('character'), `${name} has id ${id}, which it was not given`);
      this.expect(accountOf.get(id) === account, `${name} is not listed by its account ${account}`);
      this.expect(this.store.names.doesExist(nameKey(name)), `the name ${name} is not reserved`);
    }
    return names;
  }

  private checkState(id: number, name: string): void {
    const state = this.parse(() => JSON.parse(this.store.states.get(id) ?? ''), SHAPES.state, `the state of ${name}`);
    if (!state) return;
    this.census.gold += state.gold;
    this.expectBalance(id, state.gold, `the gold of ${name}`);
    this.checkItems(state.items, name);
  }

  private checkItems(items: CharacterState['items'], name: string): void {
    const places = new Set<string>();
    for (const { id, count, worn, slot } of items) {
      const place = `${worn ? 'body part' : 'bag slot'} ${slot}`;
      this.census.items++;
      this.expect(!this.holders.has(id), `item ${id} is held by both ${this.holders.get(id)} and ${name}`);
      this.expect(!places.has(place), `${name} has two items in ${place}`);
      this.expect(worn || slot < BAG_SLOTS, `${name} has an item in ${place}, which does not exist`);
      this.expectBalance(id, count, `item ${id} of ${name}`);
      this.holders.set(id, name);
      places.add(place);
    }
  }

  private checkGuilds(names: ReadonlyMap<number, string>): void {
    const { guildNames, guilds, memberships } = this.store.social;
    const [guildOf, idByName] = [new Map<number, number>(), new Map<string, number>()];
    for (const [key, { id, name, members }] of this.records(guilds, SHAPES.guild, 'guild')) {
      this.expect(id === key && id <= this.store.last('group'), `guild ${name} has id ${id}, which it was not given`);
      this.expect(
        members.filter(({ rank }) => rank === 'master').length === 1,
        `guild ${name} does not have one master`,
      );
      this.expect(!idByName.has(nameKey(name)), `two guilds are named ${name}`);
      idByName.set(nameKey(name), id);
      for (const member of members) {
        this.expect(names.has(member.id), `guild ${name} lists character ${member.id}, which is missing`);
        this.expect(!guildOf.has(member.id), `character ${member.id} is listed by two guilds`);
        this.expect(
          member.rank !== 'leaving' || member.leavesAt !== undefined,
          `character ${member.id} is leaving guild ${name} at no set time`,
        );
        guildOf.set(member.id, id);
      }
    }
    this.expectIndex(this.records(guildNames, natural, 'the guild name'), idByName, 'guild names');
    this.expectIndex(this.records(memberships, natural, 'the guild of character'), guildOf, 'guild members');
  }

  private checkContacts(names: ReadonlyMap<number, string>): void {
    const { contacts, listings } = this.store.social;
    const listed = new Map<string, boolean>();
    for (const [owner, list] of this.records(contacts, SHAPES.contacts, 'the contacts of character')) {
      for (const { id, isFriend } of list) {
        this.expect(names.has(owner) && names.has(id), `character ${owner} lists character ${id}, and one is missing`);
        this.expect(id !== owner, `character ${owner} lists itself`);
        this.expect(!listed.has(`${id},${owner}`), `character ${owner} lists character ${id} twice`);
        listed.set(`${id},${owner}`, isFriend);
      }
    }
    const index = this.records(listings, z.boolean(), 'the listing').map(
      ([key, value]) => [String(key), value] as const,
    );
    this.expectIndex(index, listed, 'contacts');
  }

  private checkSignIns(): void {
    const { accounts, signIns } = this.store;
    const wanted = new Map<string, boolean>();
    for (const [key, record] of this.records(signIns.byAccount, SHAPES.signIns, 'the sign-in record of')) {
      this.expect(accounts.doesExist(key), `account ${key} has sign-ins, and is missing`);
      for (const network of networksIn(record)) wanted.set(`${network},${key}`, true);
    }
    this.expectIndex(
      [...signIns.index.getKeys()].map((key) => [String(key), true] as const),
      wanted,
      'sign-ins',
    );
  }

  private checkEconomy(): void {
    const { store } = this;
    this.records(store.economy.goldHours, ECONOMY_SHAPES.goldHours, 'the gold of hour');
    this.records(store.economy.playHours, ECONOMY_SHAPES.playHours, 'the players of hour');
    const blocks = this.records(store.economy.balances, ECONOMY_SHAPES.balances, 'the block of balances');
    const totals = this.parse(() => store.getMeta('economy'), ECONOMY_SHAPES.totals.optional(), 'the total of gold');
    const held = blocks.flatMap(([, block]) => block).reduce((sum, gold) => sum + gold, 0);
    if (totals) this.expect(netOf(totals) === held, 'gold made less gold destroyed is not the sum of the balances');
  }

  private expectIndex<Key>(index: (readonly [Key, unknown])[], wanted: Map<Key, unknown>, of: string): void {
    const isRight = index.length === wanted.size && index.every(([key, value]) => wanted.get(key) === value);
    this.expect(isRight, `the index of ${of} does not match them`);
  }

  private expectBalance(key: string | number, held: number, what: string): void {
    const left = this.balances.get(key) ?? held;
    this.expect(left === held, `${what} is ${held}, and the ledger says ${left}`);
  }

  private records<Key extends string | number | number[], Value>(
    database: Database<unknown, Key>,
    shape: z.ZodType<Value>,
    label: string,
  ): [Key, Value][] {
    return [...database.getKeys()].flatMap((key): [Key, Value][] => {
      const value = this.parse(() => database.get(key), shape, `${label} ${String(key)}`);
      return value === undefined ? [] : [[key, value]];
    });
  }

  private parse<Value>(read: () => unknown, shape: z.ZodType<Value>, what: string): Value | undefined {
    try {
      return shape.parse(read());
    } catch (error) {
      const fault =
        error instanceof z.ZodError ? `has a bad ${error.issues[0].path.join('.') || 'value'}` : 'cannot be read';
      this.expect(false, `${what} ${fault}`);
      return undefined;
    }
  }

  private expect(holds: boolean, problem: string): void {
    if (!holds && this.census.problems.length < MAX_PROBLEMS) this.census.problems.push(problem);
  }
}
