/** R-GM-7. By account, so that neither logging in again nor another character ends one. */
export class Mutes {
  private readonly untilMs = new Map<string, number>();
  private readonly clock: () => number;

  constructor(clock: () => number) {
    this.clock = clock;
  }

  set(account: string, ms: number): void {
    this.untilMs.set(account, this.clock() + ms);
    for (const other of this.untilMs.keys()) if (this.msLeft(other) === 0) this.untilMs.delete(other);
  }

  msLeft(account: string): number {
    return Math.max(0, Math.round((this.untilMs.get(account) ?? Number.NEGATIVE_INFINITY) - this.clock()));
  }
}
