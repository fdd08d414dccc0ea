import fc from 'fast-check';

function wholeNumberIn(variable: string) {
  const text = process.env[variable];
  if (!text) return undefined;
  if (!/^\d{1,15}$/.test(text)) throw new Error(`${variable} is ${text}, but must be a whole number`);
  return Number(text);
}

const longRuns = wholeNumberIn('AUSHARD_FUZZ_RUNS') ?? 0;
/** Fixed, so that CI tries the same cases every time. `npm run fuzz` picks a new one. */
const seed = wholeNumberIn('AUSHARD_FUZZ_SEED') ?? wholeNumberIn('PROPERTY_SEED') ?? 1;

const optionsFor = (numRuns: number) => ({
  seed,
  numRuns,
  reporter(details: fc.RunDetails<any>) {
    if (!details.failed) return;
    const { errorInstance } = details;
    const error = errorInstance instanceof Error ? errorInstance : new Error(String(errorInstance));
    const repeat = `Repeat it with AUSHARD_FUZZ_SEED=${seed}${longRuns ? ` AUSHARD_FUZZ_RUNS=${longRuns}` : ''}`;
    // The error itself and not one that wraps it, because uvu does not show an error's cause.
    const message = [repeat, fc.defaultReportMessage(details), error.message].join('\n');
    throw Object.assign(error, { stack: error.stack, message });
  },
});

export const check = (property: fc.IProperty<any>, numRuns = 200) => fc.assert(property, optionsFor(numRuns));

/** Like `check`, but AUSHARD_FUZZ_RUNS raises the number of cases. */
export const fuzz = (property: fc.IProperty<any>, quickRuns: number) => check(property, Math.max(quickRuns, longRuns));

export const fuzzAsync = (property: fc.IAsyncProperty<any>, quickRuns: number) =>
  fc.assert(property, optionsFor(Math.max(quickRuns, longRuns)));
