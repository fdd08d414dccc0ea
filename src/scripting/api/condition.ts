import { z } from 'zod';
import { check } from './schema.ts';

export interface Condition {
  readonly definition: 'condition';
  /** The pattern. */
  readonly name: string;
}

/**
 * Export it, and the whole file is left out of a world whose tables have no such spawn point. `*` matches any text.
 * It is for a file that places things in one particular world.
 */
export function onlyIf(options: { readonly hasSpawn: string }): Condition {
  check('onlyIf', z.strictObject({ hasSpawn: z.string().min(1).max(200) }), options);
  return { definition: 'condition', name: options.hasSpawn };
}
