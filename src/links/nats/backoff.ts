const FIRST_MS = 25;
/** Well under a lease, so that an owner is back before a spare may take its zone. */
const MAX_MS = 800;

/** The wait after that many failures in a row. The jitter keeps processes from retrying in step. */
export const backoffMs = (failures: number): number =>
  Math.min(MAX_MS, FIRST_MS * 2 ** failures) * (0.75 + Math.random() / 4);

const QUIET_MS = 30_000;

/** Lets a repeating failure be logged when it begins or changes, and after that only now and then. */
export class LogThrottle {
  private last = { text: '', at: 0 };

  /** Returns true if it is time to log it. */
  isNews(text: string): boolean {
    if (text === this.last.text && performance.now() - this.last.at < QUIET_MS) return false;
    this.last = { text, at: performance.now() };
    return true;
  }
}
