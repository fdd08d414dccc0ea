import { inspect, isDeepStrictEqual } from 'node:util';

const shown = (value) => inspect(value, { depth: 4, breakLength: Number.POSITIVE_INFINITY });

/** `details` are put into words only on failure, because these run millions of times. */
export function must(holds: unknown, problem: string, ...details) {
  if (!holds) throw new Error([problem, ...details.map(shown)].join(' '));
}

export function mustEqual(actual, expected, problem: string, ...details) {
  must(isDeepStrictEqual(actual, expected), problem, ...details, { actual, expected });
}
