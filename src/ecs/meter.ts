/** The section that runs when no work does. */
const IDLE = 0;

/**
 * Times the tick's thread by section. Exactly one section runs at a time, so nested work is never counted
 * twice, and work done between ticks counts towards the next one.
 */
export class Meter {
  private readonly names = ['idle'];
  private readonly spentMs = [0];
  private readonly handled = [0];
  private current = IDLE;
  private since = performance.now();

  has(name: string): boolean {
    return this.names.includes(name);
  }

  /** Returns the section's number. Reports list sections in the order of their opening. */
  open(name: string): number {
    if (!this.has(name)) {
      this.names.push(name);
      this.spentMs.push(0);
      this.handled.push(0);
    }
    return this.names.indexOf(name);
  }

  /** Wraps `work`, so that its time counts towards the named section. */
  timed<Argument, Result>(name: string, work: (argument: Argument) => Result): (argument: Argument) => Result {
    const section = this.open(name);
    return (argument) => {
      const outer = this.current;
      this.switchTo(section);
      try {
        return work(argument);
      } finally {
        this.switchTo(outer);
      }
    };
  }

  /** Adds to the number of things that the running section has handled. */
  count(things: number): void {
    this.handled[this.current] += things;
  }

  /** Charges a section with whatever part of `wholeMs` no section has had in this tick. */
  chargeRest(section: number, wholeMs: number): void {
    const meteredMs = this.spentMs.reduce((sum, ms) => sum + ms, -this.spentMs[IDLE]);
    this.spentMs[section] += Math.max(0, wholeMs - meteredMs);
  }

  /** The time spent since the last call, in all and by section. */
  takeTick(): TickTimes {
    const [sections, work] = [new Map<string, number>(), new Map<string, number>()];
    let totalMs = 0;
    for (let section = IDLE + 1; section < this.names.length; section++) {
      sections.set(this.names[section], this.spentMs[section]);
      work.set(this.names[section], this.handled[section]);
      totalMs += this.spentMs[section];
    }
    this.spentMs.fill(0);
    this.handled.fill(0);
    return { totalMs, sections, work };
  }

  private switchTo(section: number): void {
    const now = performance.now();
    this.spentMs[this.current] += now - this.since;
    this.since = now;
    this.current = section;
  }
}

export interface TickTimes {
  readonly totalMs: number;
  readonly sections: ReadonlyMap<string, number>;
  /** By section: how many things it handled. It tells more work from slower code. */
  readonly work: ReadonlyMap<string, number>;
}
