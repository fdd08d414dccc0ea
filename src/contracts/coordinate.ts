import { z } from 'zod';
import { MAP_EDGE } from '../tables/content.ts';

/** One axis of a map position. Kept apart from `MAP_EDGE`, so that browsers can import that without zod. */
export const coordinate = z.number().min(-MAP_EDGE).max(MAP_EDGE);
