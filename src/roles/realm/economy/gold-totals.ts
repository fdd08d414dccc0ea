import type { Database } from 'lmdb';
import { type GoldCause, type GoldFlows, HOUR_MS, MAX_ECONOMY_DAYS, netOf } from '../../../contracts/economy.ts';
import type { LedgerEntry } from '../../../contracts/ledger.ts';
import { GOLD_TID } from '../../../tables/content.ts';
import { BLOCK_SIZE, type EconomyRecord, type HourRecord } from '../store/economy.ts';
import type { Store } from '../store/store.ts';
import { continues, type Exchange, netValueOf, transferIn } from './exchanges.ts';
import { rank } from './ranking.ts';

const MAX_HOURS = MAX_ECONOMY_DAYS * 24;

export type Progress = Pick<EconomyRecord, 'through' | 'recountFrom'>;

export const isGold = ({ tid, item }: LedgerEntry): boolean => tid === GOLD_TID && item === undefined;

function addFlow({ made, destroyed }: GoldFlows, cause: GoldCause, change: number): void {
  const side = change > 0 ? made : destroyed;
  if (change !== 0) side[cause] = (side[cause] ?? 0) + Math.abs(change);
}

/** Adds up ledger entries, in memory. Gold made less gold destroyed is always the sum of the balances. */
export class GoldTotals {
  readonly flows: GoldFlows;
  readonly hours = new Map<number, HourRecord>();
  /** Each character's gold, by block. */
  readonly balances = new Map<number, number[]>();
  /** The stored figures lacked a record, as after `restore --force`. */
  readonly wereIncomplete: boolean;
  private readonly store: Store;
  private readonly priceOf: (tid: number) => number;
  private readonly unsaved = { hours: new Set<number>(), blocks: new Set<number>() };
  private exchange: Exchange | undefined;

  constructor(store: Store, priceOf: (tid: number) => number) {
    this.store = store;
    this.priceOf = priceOf;
    const stored = store.getMeta('economy');
    this.flows = { made: stored?.made ?? {}, destroyed: stored?.destroyed ?? {} };
    // Without the record of how far they go, the ledger is added up anew over these.
    const keep = <Value>(records: Map<number, Value>, unsaved: Set<number>, key: number, value: Value): unknown =>
      stored ? records.set(key, value) : unsaved.add(key);
    for (const { key, value } of store.economy.goldHours.getRange()) keep(this.hours, this.unsaved.hours, key, value);
    for (const { key, value } of store.economy.balances.getRange())
      keep(this.balances, this.unsaved.blocks, key, value);
    let missing = netOf(this.flows);
    for (const block of this.balances.values()) for (const gold of block) missing -= gold;
    addFlow(this.flows, 'unrecorded', -missing);
    this.wereIncomplete = missing !== 0;
  }

  /** An exchange can go on in the next page. Until it ends, the figures lack it and must not be saved. */
  get isInExchange(): boolean {
    return this.exchange !== undefined;
  }

  add(entry: LedgerEntry): void {
    if (this.exchange && !continues(this.exchange, entry)) this.endExchange();
    if (isGold(entry)) {
      const { characterId, change, left } = entry;
      addFlow(this.flows, 'unrecorded', this.setBalance(characterId, left) - change);
    }
    if (entry.otherId !== undefined) (this.exchange ??= []).push(entry);
    else if (isGold(entry)) this.count(entry, entry.change);
  }

  /** What only changes hands cancels out, whatever its cause. */
  endExchange(): void {
    const { exchange } = this;
    if (!exchange) return;
    this.exchange = undefined;
    const [first] = exchange;
    const change = exchange.reduce((sum, entry) => sum + (isGold(entry) ? entry.change : 0), 0);
    this.count(first, change);
    const transfer = transferIn(exchange, this.priceOf);
    if (transfer) rank(this.hourOf(first).transfers, transfer, netValueOf);
  }

  /** Takes a character's gold from its state, which is right even where the ledger is silent. */
  correct(characterId: number, gold: number): void {
    addFlow(this.flows, 'unrecorded', this.setBalance(characterId, gold));
  }

  /** Nothing may be added until it settles. */
  async save(progress: Progress): Promise<void> {
    const { hours, store, unsaved } = this;
    const { balances, goldHours } = store.economy;
    // By count and not by age, so that a wrong clock empties nothing.
    for (const hour of [...hours.keys()].sort((a, b) => b - a).slice(MAX_HOURS)) {
      hours.delete(hour);
      unsaved.hours.add(hour);
    }
    await store.batch(() => {
      writeBack(goldHours, hours, unsaved.hours);
      writeBack(balances, this.balances, unsaved.blocks);
      store.putMetaInBatch('economy', { ...progress, ...this.flows });
    });
    unsaved.hours.clear();
    unsaved.blocks.clear();
  }

  private count(entry: LedgerEntry, change: number): void {
    if (change === 0) return;
    addFlow(this.flows, entry.cause, change);
    addFlow(this.hourOf(entry), entry.cause, change);
  }

  private hourOf({ at }: LedgerEntry): HourRecord {
    const hour = Math.floor(Date.parse(at) / HOUR_MS) || 0;
    let record = this.hours.get(hour);
    if (!record) this.hours.set(hour, (record = { made: {}, destroyed: {}, transfers: [] }));
    this.unsaved.hours.add(hour);
    return record;
  }

  /** Returns the change. */
  private setBalance(characterId: number, gold: number): number {
    const key = Math.floor(characterId / BLOCK_SIZE);
    let block = this.balances.get(key);
    const change = gold - (block?.[characterId % BLOCK_SIZE] ?? 0);
    if (change === 0) return 0;
    if (!block) this.balances.set(key, (block = Array.from({ length: BLOCK_SIZE }, () => 0)));
    block[characterId % BLOCK_SIZE] = gold;
    this.unsaved.blocks.add(key);
    return change;
  }
}

function writeBack<Value>(database: Database<Value, number>, records: Map<number, Value>, keys: Set<number>): void {
  for (const key of keys) {
    const record = records.get(key);
    void (record ? database.put(key, record) : database.remove(key));
  }
}
