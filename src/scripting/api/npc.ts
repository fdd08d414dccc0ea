import { z } from 'zod';
import type { PlayerContext } from './context.ts';
import type { Npc, Place } from './entities.ts';
import { amountSchema, type Goods, goodsSchema, type Stack } from './goods.ts';
import { check, namedPlaceSchema, optionsSchema, runSchema, shownNameSchema, textSchema, tidSchema } from './schema.ts';

export interface Ware extends Stack {
  /** Gold, or any goods, such as tokens. */
  readonly price: number | Goods;
}

export interface NpcContext extends PlayerContext {
  readonly npc: Npc;
  /** Shows its wares, as a choice in a dialog of your own may. */
  readonly openShop: () => void;
}

export interface NpcOptions {
  /** Players see it, and quests know the NPC by it. It may begin with a role, as in `<Fence> Mab`. */
  readonly name: string;
  /** The TID that clients draw it as. */
  readonly like: number;
  /** A place, or the name of one on a Tiled map. */
  readonly at: Place | string;
  /** In degrees. */
  readonly facing?: number;
  /** What it says, above its wares and quests. */
  readonly greeting?: string;
  /** In place of the greeting and the wares. */
  talk?(context: NpcContext): void;
  /** Its wares, or what works them out for each player. Or the id of a shop in `npctradelist`. */
  readonly shop?: readonly Ware[] | ((context: NpcContext) => readonly (Ware | false | undefined)[]) | number;
  /** Called as a ware is bought. If it refuses or throws, there is no sale. */
  bought?(context: NpcContext, ware: Ware): void;
}

export interface NpcDefinition extends NpcOptions {
  readonly definition: 'npc';
}

export const waresSchema = z
  .array(optionsSchema({ item: tidSchema, count: amountSchema, price: z.union([amountSchema.unwrap(), goodsSchema]) }))
  .max(99);

const npcSchema = optionsSchema({
  definition: z.literal('npc').optional(),
  name: shownNameSchema('[\\p{L}<]', 'a letter or <'),
  like: tidSchema,
  at: namedPlaceSchema,
  facing: z.number().min(-360).max(360).optional(),
  greeting: textSchema.optional(),
  talk: runSchema.optional(),
  shop: z
    .custom(
      (shop) => Array.isArray(shop) || ['function', 'number'].includes(typeof shop),
      'must be a list of wares, a function or a number',
    )
    .optional(),
  bought: runSchema.optional(),
});

/** Someone to talk to, without touching the tables. Export it from a file in the behaviours folder. */
export function defineNpc(options: NpcOptions): NpcDefinition {
  check('defineNpc', npcSchema, options);
  if (Array.isArray(options.shop)) check('defineNpc: shop', waresSchema, options.shop);
  return { ...options, definition: 'npc' };
}
