/** Of a tick. With the tick's own work and the writes, more would leave no headroom. */
const SHARE_OF_TICK = 0.25;

/**
 * Keeps a storm of handshakes and sign-ins from taking the tick from those who are playing. Once the thread has worked
 * for a share of a tick since the last batch, connections that are not in the world wait their turn.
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

  /** One that may not go is pumped again when it may. */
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

  /** Call it after each batch. It leaves half of the allowance for the answers, which come later. */
  renew(): void {
    this.since = this.busyClock();
    for (const waiter of this.waiting) {
      if (this.busyClock() - this.since >= this.allowanceMs / 2) return;
      this.waiting.delete(waiter);
      waiter.pump();
    }
  }
}
