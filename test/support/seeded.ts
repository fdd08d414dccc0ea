import fc from 'fast-check';

/** Fixed, so that a failure in CI can be repeated. Set PROPERTY_SEED to explore. */
const seed = Number(process.env.PROPERTY_SEED ?? 1);

export const check = (property: fc.IProperty<any>, numRuns = 200) => fc.assert(property, { seed, numRuns });
