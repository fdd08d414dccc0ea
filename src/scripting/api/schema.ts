// Checks what authors hand to the `define…` functions, at once, so that the error names their line.
import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { coordinate } from '../../contracts/schemas/common.ts';

export const nameSchema = z.string().regex(/^[^\p{Cc}]{1,64}$/u, 'must be 1 to 64 characters on one line');

/** Text that players see. It must fit a chat line. */
export const lineSchema = z.string().regex(/^[^\p{Cc}]{1,255}$/u, 'must be 1 to 255 characters on one line');

export const MAX_TEXT_LINES = 12;

export const textSchema = z
  .string()
  .refine(
    (text) => text.split('\n').length <= MAX_TEXT_LINES && text.split('\n').every((line) => line.length <= 255),
    `must be up to ${MAX_TEXT_LINES} lines of up to 255 characters; break it with \\n`,
  );

/** Of a monster or an NPC. */
export const shownNameSchema = (first: string, rule: string): z.ZodString =>
  z
    .string()
    .regex(
      new RegExp(`^${first}[^\\p{Cc}\\p{Bidi_Control}"]{0,47}$`, 'u'),
      `must be 1 to 48 characters, and begin with ${rule}`,
    );

export const tidSchema = z
  .number()
  .int()
  .positive()
  .max(2 ** 31 - 1);

export type FieldKind = 'number' | 'boolean' | 'string' | 'list' | 'plain object' | 'Map' | 'Set';

/** Undefined for what no field can hold. */
export function kindOf(value: unknown): FieldKind | undefined {
  const type = typeof value;
  if (type === 'number' || type === 'boolean' || type === 'string') return type;
  if (Array.isArray(value)) return 'list';
  if (value instanceof Map) return 'Map';
  if (value instanceof Set) return 'Set';
  const prototype: unknown = type === 'object' && value !== null && Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype ? 'plain object' : undefined;
}

export const fieldsSchema = z.record(
  z.string(),
  z.custom((value) => kindOf(value), 'must be a number, boolean, string, list, plain object, Map or Set'),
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

export const placeSchema = optionsSchema({ x: coordinate, y: coordinate.optional(), z: coordinate });

/** A place, or the name of one on a Tiled map. */
export const namedPlaceSchema = z.union([placeSchema, z.string()]);

/** Of a union's branches, it tells of the one whose type the value has. */
function describeIssue(issue: z.core.$ZodIssue, path: readonly PropertyKey[]): string {
  const isOfItsType = ([first]: z.core.$ZodIssue[]): boolean => first.path.length > 0 || first.code !== 'invalid_type';
  const [inner] = (issue.code === 'invalid_union' && issue.errors.find(isOfItsType)) || [];
  const whole = [...path, ...issue.path];
  return inner ? describeIssue(inner, whole) : `${whole.length > 0 ? `${whole.join('.')}: ` : ''}${issue.message}`;
}

export function findIssue(schema: z.ZodType, value: unknown): string | undefined {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  return issue && describeIssue(issue, []);
}

export function check(caller: string, schema: z.ZodType, options: unknown): void {
  const issue = findIssue(schema, options);
  if (issue) throw new TypeError(`${caller}: ${issue}`);
}
