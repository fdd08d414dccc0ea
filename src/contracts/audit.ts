// The audit log: what staff did, and when they signed in.

/** `game` and `web` are for sign-ins and forms. */
export const AUDIT_SOURCES = ['chat', 'console', 'api', 'shell', 'schedule', 'game', 'web'] as const;
export type AuditSource = (typeof AUDIT_SOURCES)[number];

export const AUDIT_OUTCOMES = ['ok', 'refused', 'failed'] as const;
export type AuditOutcome = (typeof AUDIT_OUTCOMES)[number];

export interface AuditEntry {
  /** An ISO time. */
  readonly at: string;
  readonly source: AuditSource;
  /** An account, or a name that no account can have: `shell:alice`, `token:discord`, `schedule:weekend`. */
  readonly who: string;
  readonly outcome: AuditOutcome;
  readonly level?: number;
  readonly character?: string;
  readonly address?: string;
  /** As typed, or a few words for an action that has no line, such as `sign in`. */
  readonly line: string;
  /** The first line of the reply, unless it is secret. */
  readonly reply?: string;
}

export interface AuditQuery {
  readonly who?: string;
  readonly source?: AuditSource;
  readonly outcome?: AuditOutcome;
  /** Text in any field, in any case. */
  readonly search?: string;
  /** ISO times. `until` is not included. */
  readonly since?: string;
  readonly until?: string;
  /** The `next` of an earlier page. */
  readonly before?: number;
}

export interface AuditPage {
  /** Newest first. */
  readonly entries: readonly AuditEntry[];
  /** Absent once the whole log has been searched. */
  readonly next?: number;
}

export function describeAuditEntry({ address, at, character, line, outcome, reply, source, who }: AuditEntry): string {
  const from = [source, character && `as ${character}`, address && `from ${address}`].filter(Boolean).join(' ');
  return `${at}  ${who} (${from})  ${line}  [${outcome}]${reply ? ` ${reply}` : ''}`;
}
