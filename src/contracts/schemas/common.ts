// The schemas are apart from the other contracts, so that browsers can import those without zod.
import { z } from 'zod';
import { MAP_EDGE } from '../../tables/content.ts';

type DeepReadonly<Value> = Value extends object ? { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> } : Value;
export type Infer<Schema extends z.ZodType> = DeepReadonly<z.infer<Schema>>;

export const text = z.string();
export const natural = z.int32().min(0);
export const id = natural.min(1);
export const amount = z.number().min(0);
export const unixMs = z.int().min(0);
export const coordinate = z.number().min(-MAP_EDGE).max(MAP_EDGE);
export const point = z.object({ x: coordinate, y: coordinate, z: coordinate });

/** One member of a union that is told apart by `kind`. */
export function variant<const Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<Shape & { kind: z.ZodLiteral<Kind> }> {
  return z.object({ ...shape, kind: z.literal(kind) });
}
