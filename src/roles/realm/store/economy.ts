import type { Database, RootDatabase } from 'lmdb';
import { z } from 'zod';
import type { GoldFlows, Transfer } from '../../../contracts/economy.ts';
import { amount, natural, text } from '../../../contracts/schemas/common.ts';

/** Characters' balances are stored in blocks of this many ids. */
export const BLOCK_SIZE = 256;

export interface EconomyRecord extends GoldFlows {
  /** The key of the last ledger page that has been added up. */
  readonly through: number;
  /** The next character whose balance is to be compared with its state. Absent if all have been. */
  readonly recountFrom?: number;
}

export interface HourRecord extends GoldFlows {
  /** The largest, in order. Characters are kept by id alone, so renames and erasures need no change here. */
  readonly transfers: Transfer<number>[];
}

/** The minutes for which each character was online. */
export type PlayRecord = [characterId: number, minutes: number][];

const byCause = z.record(text, amount);
const flows = z.object({ made: byCause, destroyed: byCause });
const largest = z.object({ name: text, count: amount });
const transfer = z.object({
  at: z.iso.datetime(),
  from: natural,
  to: natural,
  given: amount,
  returned: amount,
  largest,
});

export const ECONOMY_SHAPES = {
  totals: flows.extend({ through: z.number(), recountFrom: natural.optional() }),
  balances: z.array(natural).length(BLOCK_SIZE),
  goldHours: flows.extend({ transfers: z.array(transfer) }),
  playHours: z.array(z.tuple([natural, natural])),
};

/** The economy's figures. Hours count from the Unix epoch. */
export class EconomyRecords {
  readonly balances: Database<number[], number>;
  readonly goldHours: Database<HourRecord, number>;
  readonly playHours: Database<PlayRecord, number>;

  constructor(root: RootDatabase) {
    this.balances = root.openDB({ name: 'balances', encoding: 'json' });
    this.goldHours = root.openDB({ name: 'goldHours', encoding: 'json' });
    this.playHours = root.openDB({ name: 'playHours', encoding: 'json' });
  }
}
