import { z } from 'zod';
import { GOLD_CAP } from '../../contracts/characters.ts';
import { optionsSchema, tidSchema } from './schema.ts';

export interface Stack {
  /** A TID. */
  readonly item: number;
  /** The default is 1. */
  readonly count?: number;
}

/** Any of gold, experience, one `item` and several `items`. */
export interface Goods extends Partial<Stack> {
  readonly gold?: number;
  readonly exp?: number;
  readonly items?: readonly Stack[];
}

export const amountSchema = z.number().int().min(0).max(GOLD_CAP).optional();
export const stackSchema = optionsSchema({ item: tidSchema, count: amountSchema });

export const goodsSchema = optionsSchema({
  gold: amountSchema,
  exp: amountSchema,
  item: tidSchema.optional(),
  count: amountSchema,
  items: z.array(stackSchema).max(50).optional(),
})
  .refine((goods) => {
    const { item, count } = goods as Goods;
    return item !== undefined || count === undefined;
  }, 'count needs an item')
  .refine((goods) => {
    // Otherwise a misspelt price would be no price.
    const values = Object.values(goods as Goods);
    return values.length === 0 || values.some((value) => value !== undefined);
  }, 'all that it names is undefined');
