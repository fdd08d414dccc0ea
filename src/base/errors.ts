/** A failure that the user can fix. The message is one line that names the cause and the fix. */
export class UserError extends Error {}

/** A wrong flag, argument or setting. */
export class UsageError extends UserError {}

/** A queue is full. Asking again later may work. */
export class BusyError extends Error {}

/** Bytes that break a protocol. The message is for the log, so it never quotes what a packet held. */
export class MalformedError extends Error {}
