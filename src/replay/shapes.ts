// Building blocks for the schemas of a recording's JSON entries.
import { z } from 'zod';
import { coordinate } from '../contracts/coordinate.ts';

/** Makes it a compile error to add a kind or field to the type without adding it to the schema. */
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
