import { MAP_EDGE } from './content.ts';

/** The numbers a cell may hold, ends included. */
export interface Range {
  readonly min: number;
  readonly max: number;
  readonly fractions?: boolean;
}

const INT32_MAX = 2 ** 31 - 1;

export const ID: Range = { min: 1, max: INT32_MAX };
export const NATURAL: Range = { min: 0, max: INT32_MAX };
/** Race, class, gender, body part and the like. */
export const CODE: Range = { min: 0, max: 255 };
/** R-EXP-4. */
export const LEVEL: Range = { min: 0, max: 120 };
/** Points, damage, gold and counts. The maximum is the gold cap, which leaves room in 32 bits for bonuses. */
export const AMOUNT: Range = { min: 0, max: 1_000_000_000 };
export const COUNT: Range = { ...AMOUNT, min: 1 };
/** Values that are summed over all worn items and then multiplied. */
export const STAT: Range = { min: 0, max: 1_000_000 };
export const PERCENT: Range = { min: 0, max: 100 };
export const CHANCE: Range = { min: 0, max: 100_000 };
/** Any faster and hits would be 0 ms apart (R-FIGHT-4). */
export const HITS_PER_MINUTE: Range = { min: 0, max: 60_000 };
export const DISTANCE: Range = { min: 0, max: MAP_EDGE };
export const COORDINATE: Range = { min: -MAP_EDGE, max: MAP_EDGE, fractions: true };

export const MAX_LINES = 500_000;
export const MAX_LINE_LENGTH = 65_536;
export const MAX_CREATURES_PER_POINT = 10_000;
export const MAX_CREATURES = 500_000;
export const MAX_PORTALS = 2_000;
export const MAX_STACKS_PER_DROP = 100;
export const MAX_DROPS_PER_MONSTER = 200;
/** The five starting-item columns fill the bag if each takes this many slots (R-BAG-1). */
export const MAX_SLOTS_PER_KIT_ENTRY = 25;

/** Lower numbers are those of `node_data`. */
export const FIRST_TILED_REGION = 60_000;
export const MAX_TILED_REGIONS = 5_000;
export const MAX_PLACES = 10_000;
/** The rest are for one Tiled map. */
export const MAX_LAYER_CELLS = 4_096 ** 2;
export const MAX_MAP_CELLS = 4 * MAX_LAYER_CELLS;
export const MAX_MAP_SECTORS = 100_000;
/** Each takes far more memory than its text. */
export const MAX_XML_TAGS = 500_000;
export const MAX_GROUP_DEPTH = 20;
export const MAX_NAME_LENGTH = 100;
