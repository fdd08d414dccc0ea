import type { SendOrder } from '../../../contracts/orders.ts';

const LAST_SECONDS = 10;

function formatDuration(seconds: number): string {
  const part = (count: number, unit: string): string[] =>
    count > 0 ? [`${count} ${unit}${count > 1 ? 's' : ''}`] : [];
  return [...part(Math.floor(seconds / 60), 'minute'), ...part(seconds % 60, 'second')].join(' and ');
}

/** R-GM-16 */
export class RestartCountdown {
  /** Resolves the first time that a countdown reaches its end. */
  readonly ended: Promise<void>;
  private end = (): void => {};
  private readonly clock: () => number;
  private readonly order: SendOrder;
  private endsAtMs: number | undefined;
  /** The next announcement comes when this many seconds are left. */
  private nextMark = 0;

  constructor(clock: () => number, order: SendOrder) {
    this.clock = clock;
    this.order = order;
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
  }

  /** Replaces any countdown that is running. */
  start(seconds: number): void {
    this.endsAtMs = this.clock() + 1_000 * seconds;
    this.mark(seconds);
  }

  /** Returns false if none was running. */
  cancel(): boolean {
    if (this.endsAtMs === undefined) return false;
    this.endsAtMs = undefined;
    this.announce('The restart is cancelled.');
    return true;
  }

  advance(): void {
    if (this.endsAtMs === undefined) return;
    const secondsLeft = Math.ceil((this.endsAtMs - this.clock()) / 1_000);
    if (secondsLeft > this.nextMark) return;
    if (secondsLeft > 0) return this.mark(secondsLeft);
    this.endsAtMs = undefined;
    this.announce('The server is restarting now.');
    // Save now, because whatever restarts the shard may kill it.
    void this.order({ kind: 'saveEveryone' });
    this.end();
  }

  private announce(text: string): void {
    void this.order({ kind: 'announce', text });
  }

  private mark(secondsLeft: number): void {
    this.announce(`The server restarts in ${formatDuration(secondsLeft)}.`);
    const next = secondsLeft - 1;
    this.nextMark = next >= 60 ? next - (next % 60) : Math.min(next, LAST_SECONDS);
  }
}
