import { z } from 'zod';
import { MAP_EDGE } from '../tables/content.ts';

/** One axis of a place on the map. It is not beside `MAP_EDGE`, which browsers load, because they need no zod. */
export const coordinate = z.number().min(-MAP_EDGE).max(MAP_EDGE);
