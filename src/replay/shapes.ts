// What the schemas of a recording's notes are made of.
import { z } from 'zod';
import { coordinate } from '../contracts/coordinate.ts';

/** So that a kind or a field that is added to the type, but not here, does not compile. */
type SchemaByKind<Union extends { kind: string }> = {
  readonly [Kind in Union['kind']]: z.ZodType<Omit<Union & { kind: Kind }, 'kind'>>;
};

export const natural = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
export const id = natural.min(1);
export const amount = z.number().min(0);
export const point = z.object({ x: coordinate, y: coordinate, z: coordinate });

export function oneOf<Union extends { kind: string }>(schemas: SchemaByKind<Union>): z.ZodType<Union> {
  const [first, ...rest] = Object.entries(schemas).map(([kind, schema]) =>
    (schema as z.ZodObject).extend({ kind: z.literal(kind) }),
  );
  return z.discriminatedUnion('kind', [first, ...rest]) as z.ZodType as z.ZodType<Union>;
}
