// Schemas for a recording's JSON entries. A block's checksum shows that the bytes are intact, not that they are valid.
import { z } from 'zod';
import { MalformedError } from '../base/errors.ts';
import { amount, id, natural, point, text, variant } from '../contracts/schemas/common.ts';
import { admission, order, route, savedStates, scriptChange } from '../contracts/schemas/zone.ts';
import type { Note } from './format.ts';

export const opening = variant('opening', {
  /** An ISO time. */
  at: text,
  epoch: amount,
  unixMsAtZero: z.number().optional(),
  savedStates: savedStates.optional(),
  simulation: natural.optional(),
  settings: z.record(text, z.unknown()),
  /** Absolute, and empty for the starter world. */
  contentFolders: z.array(text),
  tables: z.record(text, text),
});

const note = z.discriminatedUnion('kind', [
  opening,
  // A cluster's zones are not recorded.
  variant('admit', { admission: admission.extend({ handoff: z.never().optional(), isResumed: z.never().optional() }) }),
  variant('leave', { playerId: id }),
  variant('linkdead', { playerId: id, waitMs: amount.optional() }),
  variant('takeOver', { playerId: id, route }),
  variant('teleport', { playerId: id, to: point }),
  variant('order', { serial: amount, order }),
  variant('scripts', { changes: z.array(scriptChange) }),
  variant('tables', { change: text }),
  variant('scriptTimedOut', { name: text, actionsDone: amount.optional() }),
  variant('end', { stateHash: text }),
]);

// This does not compile while a kind of note has no schema.
note satisfies Record<Exclude<Note['kind'], z.infer<typeof note>['kind']>, 'needs a schema'>;

/** Throws a `MalformedError`. Fields that this version does not know are kept. */
export function parseNote(json: string): Note {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new MalformedError('a note is not JSON');
  }
  const [issue] = note.safeParse(value).error?.issues ?? [];
  if (issue) throw new MalformedError(`a note has a bad ${issue.path.join('.') || 'form'}`);
  return value as Note;
}
