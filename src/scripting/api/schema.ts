// Checks what authors hand to the `define…` functions, at once, so that the error names their line.
import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';

export const nameSchema = z.string().regex(/^[^\p{Cc}]{1,64}$/u, 'must be 1 to 64 characters on one line');

export const fieldsSchema = z.record(
  z.string(),
  z.custom((value) => ['number', 'boolean', 'string'].includes(typeof value), 'must be a number, boolean or string'),
);

export const timersSchema = z.array(z.string()).max(32);

export const runSchema = z.custom(
  (run) => typeof run === 'function' && run.constructor.name === 'Function',
  'must be a plain function, neither async nor a generator: a tick cannot wait, so use a timer',
);

function describeUnknown(noun: string, name: string, known: readonly string[]): string {
  const unknown = `there is no ${noun} ${name}`;
  if (known.length === 0) return `${unknown}; it takes none`;
  const lower = name.toLowerCase();
  const nearest = known.find((other) => other.toLowerCase().includes(lower)) ?? closest(name, known);
  const isNear =
    nearest.toLowerCase().includes(lower) || distance(name, nearest) <= Math.max(name.length, nearest.length) / 2;
  return `${unknown}; ${isNear ? `did you mean ${nearest}?` : `use one of ${known.join(', ')}`}`;
}

/** Describes the first key of `given` that is not `known`, with a suggestion. It allocates nothing if there is none. */
export function findUnknown(noun: string, given: object | undefined, known: readonly string[]): string | undefined {
  for (const name in given) if (!known.includes(name)) return describeUnknown(noun, name, known);
  return undefined;
}

/** An object that refuses unknown keys, with a suggestion. */
export function optionsSchema(shape: z.ZodRawShape): z.ZodType {
  const known = Object.keys(shape).filter((name) => name !== 'definition');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? describeUnknown('option', issue.keys[0], known) : undefined,
  });
}

export function check(caller: string, schema: z.ZodType, options: unknown): void {
  const [issue] = schema.safeParse(options).error?.issues ?? [];
  if (issue)
    throw new TypeError(`${caller}: ${issue.path.length > 0 ? `${issue.path.join('.')}: ` : ''}${issue.message}`);
}
