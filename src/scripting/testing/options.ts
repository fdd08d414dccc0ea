import { z } from 'zod';
import { optionsSchema } from '../api/schema.ts';

const amount = z.number().min(0).optional();
const at = z.object({ x: z.number(), y: z.number().optional(), z: z.number() }).optional();
const monster = { at, spawn: z.string().optional(), respawnSeconds: amount };

export const arenaSchema = optionsSchema({
  scripts: z.array(z.unknown()).optional(),
  content: z.array(z.string()).optional(),
  seed: z.number().optional(),
  hour: amount,
  date: z.union([z.date(), z.string().refine((text) => !Number.isNaN(Date.parse(text)), 'must be a date')]).optional(),
  withSpawns: z.boolean().optional(),
  tableAi: z.boolean().optional(),
  tolerateFaults: z.boolean().optional(),
});
export const monsterSchema = optionsSchema(monster);
export const groupSchema = optionsSchema({ ...monster, radius: amount });
export const playerSchema = optionsSchema({
  name: z.string().optional(),
  at,
  tid: amount,
  level: amount,
  gmLevel: amount,
  maxHp: amount,
  damage: amount,
});
