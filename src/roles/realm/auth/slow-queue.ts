import { widerNetworksOf } from '../../../base/addresses.ts';

const TRY_EVERY_MS = 2_000;
const MAX_WAITING = 4;
const MAX_COUNTED_NETWORKS = 1_000;

interface Waiter {
  readonly networks: readonly string[];
  readonly resolve: (mayTry: boolean) => void;
}

/**
 * Paces sign-in attempts on an account whose password is being guessed. The networks with the fewest attempts go first
 * and are dropped last, so a guesser gains nothing by trying more or by moving to a nearby address.
 */
export class SlowQueue {
  private nextAtMs = 0;
  /** Newest first among equals, so that the owner does not wait behind a backlog. */
  private readonly waiting: Waiter[] = [];
  /** By network, least recently counted first. */
  private readonly tries = new Map<string, number>();

  /** Resolves to true when the attempt may go ahead, or to false if others push it out of the queue. */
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

  /** Releases the next attempt when one is due. Returns false if one was due and the queue was empty. */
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
