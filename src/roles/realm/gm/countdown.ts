import type { SendOrder } from '../../../contracts/orders.ts';

const LAST_SECONDS = 10;

function formatDuration(seconds: number): string {
  const part = (count: number, unit: string): string[] =>
    count > 0 ? [`${count} ${unit}${count > 1 ? 's' : ''}`] : [];
  return [...part(Math.floor(seconds / 60), 'minute'), ...part(seconds % 60, 'second')].join(' and ');
}

interface CountdownOptions {
  readonly clock: () => number;
  readonly order: SendOrder;
}

/** Announces the time left at each whole minute, and at each of the last seconds. */
export class Countdown {
  private readonly options: CountdownOptions;
  private readonly event: string;
  private readonly cancellation: string;
  private running: { readonly endsAtMs: number; readonly onEnd: () => void } | undefined;
  /** The next announcement comes when this many seconds are left. */
  private nextMark = 0;

  /** `event` is followed by "in 5 minutes". */
  constructor(options: CountdownOptions, event: string, cancellation: string) {
    this.options = options;
    this.event = event;
    this.cancellation = cancellation;
  }

  /** Replaces any countdown that is running. */
  start(seconds: number, onEnd: () => void): void {
    this.running = { endsAtMs: this.options.clock() + 1_000 * seconds, onEnd };
    if (seconds > 0) this.mark(seconds);
    else this.nextMark = 0;
  }

  /** Returns false if none was running. */
  cancel(): boolean {
    if (!this.running) return false;
    this.running = undefined;
    this.announce(this.cancellation);
    return true;
  }

  advance(): void {
    if (!this.running) return;
    const { endsAtMs, onEnd } = this.running;
    const secondsLeft = Math.ceil((endsAtMs - this.options.clock()) / 1_000);
    if (secondsLeft > this.nextMark) return;
    if (secondsLeft > 0) return this.mark(secondsLeft);
    this.running = undefined;
    onEnd();
  }

  private announce(text: string): void {
    void this.options.order({ kind: 'announce', text });
  }

  private mark(secondsLeft: number): void {
    this.announce(`${this.event} in ${formatDuration(secondsLeft)}.`);
    const next = secondsLeft - 1;
    this.nextMark = next >= 60 ? next - (next % 60) : Math.min(next, LAST_SECONDS);
  }
}

/** R-GM-16 */
export class RestartCountdown extends Countdown {
  /** Resolves the first time that a countdown reaches its end. */
  readonly ended: Promise<void>;
  private end = (): void => {};

  constructor(options: CountdownOptions) {
    super(options, 'The server restarts', 'The restart is cancelled.');
    this.ended = new Promise((resolve) => {
      this.end = () => {
        void options.order({ kind: 'announce', text: 'The server is restarting now.' });
        // Save now, because whatever restarts the shard may kill it.
        void options.order({ kind: 'saveEveryone' });
        resolve();
      };
    });
  }

  override start(seconds: number): void {
    super.start(seconds, this.end);
  }
}
