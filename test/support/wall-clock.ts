export const YEAR_MS = 365 * 86_400_000;

/** Steps this process's `Date.now` by that much until `work` has ended. */
export async function withClockOff<Result>(ms: number, work: () => Result | Promise<Result>): Promise<Result> {
  const real = Date.now.bind(Date);
  Date.now = () => real() + ms;
  try {
    return await work();
  } finally {
    Date.now = real;
  }
}
