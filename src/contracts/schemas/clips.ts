import { z } from 'zod';
import { CLIP_FORMAT, ENDINGS, type Ending } from '../clips.ts';

export const clipHeaderSchema = z.object({
  format: z.literal(CLIP_FORMAT),
  subject: z.union([
    z.object({ kind: z.literal('place'), x: z.number(), z: z.number() }),
    z.object({ kind: z.literal('player'), id: z.number(), name: z.string() }),
  ]),
  radius: z.number(),
  /** The GM's account. */
  by: z.string(),
  /** Unix milliseconds. */
  startedAt: z
    .number()
    .min(0)
    .max(2 ** 52),
  /** The length written to disk so far. */
  durationMs: z.number(),
  bytes: z.number().min(0),
  /** True if more than `clips.units` units were ever in range. */
  isCrowded: z.boolean(),
  /** Absent while the clip is recording, so one that is read back without it was cut short. */
  ending: z.enum(Object.keys(ENDINGS) as Ending[]).default('crash'),
});
