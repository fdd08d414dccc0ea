/** The share of a tick for lobby work. More would leave no headroom beside the tick's own work and the writes. */
const SHARE_OF_TICK = 0.25;

/**
 * Keeps a storm of handshakes and sign-ins from delaying the tick. Once the thread has worked for a share of a tick
 * since the last batch, connections that are not in the world must wait.
 */
export class LobbyPace<Waiter extends { pump(): void }> {
  private readonly waiting = new Set<Waiter>();
  private readonly allowanceMs: number;
  private readonly busyClock: () => number;
  private since: number;

  constructor(tickMs: number, busyClock: () => number) {
    this.allowanceMs = SHARE_OF_TICK * tickMs;
    this.busyClock = busyClock;
    this.since = busyClock();
  }

  /** Returns false if the waiter must wait. Its `pump` is called when it may continue. */
  mayGo(waiter: Waiter): boolean {
    if (this.busyClock() - this.since < this.allowanceMs) return true;
    this.waiting.add(waiter);
    return false;
  }

  isWaiting(waiter: Waiter): boolean {
    return this.waiting.has(waiter);
  }

  forget(waiter: Waiter): void {
    this.waiting.delete(waiter);
  }

  /** Call it after each batch. It leaves half of the allowance for the realm's replies, which arrive later. */
  renew(): void {
    this.since = this.busyClock();
    for (const waiter of this.waiting) {
      if (this.busyClock() - this.since >= this.allowanceMs / 2) return;
      this.waiting.delete(waiter);
      waiter.pump();
    }
  }
}
