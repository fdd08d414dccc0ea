import { widerNetworksOf } from '../../../base/addresses.ts';

const TRY_EVERY_MS = 2_000;
const MAX_WAITING = 4;
const MAX_COUNTED_NETWORKS = 1_000;

interface Waiter {
  readonly networks: readonly string[];
  readonly resolve: (mayTry: boolean) => void;
}

/**
 * The tries at one account that is being guessed at. Whoever has tried least, with its neighbours, goes first and is
 * crowded out last. So a guesser gains nothing by trying more, or by moving to the next address.
 */
export class SlowQueue {
  private nextAtMs = 0;
  /** Newest first, so that an owner does not wait behind a backlog of equals. */
  private readonly waiting: Waiter[] = [];
  /** By network, least recently counted first. */
  private readonly tries = new Map<string, number>();

  /** Resolves to false if others crowd it out. */
  wait(address: string): Promise<boolean> {
    const { tries, waiting } = this;
    const networks = widerNetworksOf(address);
    for (const network of networks) {
      const count = tries.get(network) ?? 0;
      tries.delete(network);
      tries.set(network, count + 1);
      if (tries.size > MAX_COUNTED_NETWORKS) tries.delete(tries.keys().next().value ?? '');
    }
    return new Promise((resolve) => {
      waiting.unshift({ networks, resolve });
      waiting.sort((a, b) => this.triesOf(a) - this.triesOf(b));
      if (waiting.length > MAX_WAITING) waiting.pop()?.resolve(false);
    });
  }

  /** Returns false once a turn has gone unused. */
  advance(nowMs: number): boolean {
    if (nowMs < this.nextAtMs) return true;
    this.nextAtMs = nowMs + TRY_EVERY_MS;
    const next = this.waiting.shift();
    next?.resolve(true);
    return next !== undefined;
  }

  private triesOf({ networks }: Waiter): number {
    return networks.reduce((sum, network) => sum + (this.tries.get(network) ?? 0), 0);
  }
}
