/** A failure that its user can cure. The message is one line that names the cause and the cure. */
export class UserError extends Error {}

/** A wrong flag, argument or setting. */
export class UsageError extends UserError {}

/** Bytes that break a protocol. The message is for the log, so it never quotes what a packet held. */
export class MalformedError extends Error {}
