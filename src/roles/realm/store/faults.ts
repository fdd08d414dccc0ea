// Errors for a store's files, each with advice on how to fix it.
import { UserError } from '../../../base/errors.ts';

/** A store's file, or a copy of it, does not hold what was written. */
export class DamageError extends UserError {
  readonly detail: string;

  constructor(file: string, detail: string, advice = 'bring back a backup with aushard restore') {
    super(`${file} is damaged (${detail}); ${advice}`);
    this.detail = detail;
  }
}

/** Each pattern matches both Node's error code and the system's message, which lmdb reports instead. */
const ADVICE: readonly (readonly [cause: RegExp, advice: string])[] = [
  [/ENOSPC|EDQUOT|no space|not enough space|quota/i, 'make room on its disk'],
  [/EFBIG|too large/i, "raise the limit on a file's size, or use another file system"],
  [/EROFS|read-only/i, 'mount its disk for writing'],
  [/EACCES|EPERM|denied|not permitted/i, 'run as a user who may read and write there'],
  [/ENOTDIR|EEXIST|not a directory/i, 'part of that path is a file, so give another'],
  [/EISDIR|is a directory/i, 'a folder is in the place of a file, so give another path'],
  [/ENOENT|no such file/i, 'check the path, and that its disk is mounted'],
  [/EMFILE|ENFILE|too many open/i, 'raise the limit on open files'],
  [/ENOMEM|out of memory|allocate memory/i, 'free some memory, or raise the limit on it'],
  // lmdb locks a byte at each reader's process id, and containers repeat those ids.
  [/EAGAIN|temporarily unavailable/i, 'it is in use from another container, so stop that shard or run this there'],
  [/MDB_/, 'run aushard db check'],
];

export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return typeof code === 'string' ? code : message;
}

export const adviceFor = (cause: string): string | undefined => ADVICE.find(([pattern]) => pattern.test(cause))?.[1];

/** Wraps an error as a `UserError` with advice. `what` says what failed. A `UserError` is returned unchanged. */
export function explain(what: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const cause = causeOf(error);
  return new UserError(`${what} (${cause}); ${adviceFor(cause) ?? 'check the path and its disk'}`);
}
