/** Where a signed and an unsigned 32-bit count of milliseconds would wrap: after 24.8 and 49.7 days. */
export const CLOCK_EDGES = { '2^31 ms': 2 ** 31, '2^32 ms': 2 ** 32 };

/** The `firstTick` of a world that gets there after about `ms`. */
export const tickBefore = (edgeMs: number, ms: number) => Math.floor((edgeMs - ms) / 50);
