import type { Batch } from '../src/contracts/batch.ts';
import { FanOut } from '../src/roles/gateway/fan-out.ts';
import { SETTINGS } from '../src/settings/schema.ts';
import { defaultMonsters } from './scenarios.ts';
import { withWarmShard } from './warm-shard.ts';

const PLAYERS = 2_000;
const TICKS = 100;

/** What a gateway has to encrypt in one tick. */
export interface Flushes {
  readonly packets: Uint8Array;
  readonly queue: Int32Array;
  /** Each write is a range of `queue`. */
  readonly writes: readonly { readonly first: number; readonly count: number; readonly bytes: number }[];
}

/** Real traffic from the `field` scenario, split into writes as a full shard would split it. */
export async function fieldFlushes(): Promise<Flushes[]> {
  const fanOut = new FanOut({ firstSeat: 0, maxSeats: PLAYERS, maxTurns: SETTINGS['net.flush_ticks'].fallback });
  const ticks: Flushes[] = [];
  let isWarm = false;

  function deliver(batch: Batch): void {
    if (!isWarm) return;
    const { due, packets, queue, counts, ends, sizes } = fanOut.next(batch, PLAYERS, 0);
    const writes = Array.from(due, (seat) => ({
      first: ends[seat] - counts[seat],
      count: counts[seat],
      bytes: sizes[seat],
    }));
    ticks.push({ packets: packets.slice(), queue: queue.slice(), writes });
  }

  await withWarmShard(
    { scenario: 'field', players: PLAYERS, monsters: defaultMonsters('field', PLAYERS), seed: 1 },
    { overrides: {}, behaviourFolders: [], otherGateways: { deliver, receive() {} } },
    console.error,
    async ({ step }) => {
      isWarm = true;
      while (ticks.length < TICKS) await step();
    },
  );
  return ticks;
}
