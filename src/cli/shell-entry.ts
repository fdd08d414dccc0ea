// How the audit log records a shell command.
import type { AuditEntry } from '../contracts/audit.ts';

/** By the environment, since a container's user may have no name. */
export function shellUser(): string {
  const { LOGNAME, SUDO_USER, USER, USERNAME } = process.env;
  return SUDO_USER || LOGNAME || USER || USERNAME || `${process.getuid?.() ?? '?'}`;
}

/** The entry for this process's command line. */
export function shellEntry(outcome: AuditEntry['outcome'] = 'ok', reply?: string): Omit<AuditEntry, 'at'> {
  const words = process.argv
    .slice(2)
    // Some settings are secrets.
    .map((word) => word.replace(/^((?:--set=)?(?:nats|metrics)\.\w+ *=).*/s, '$1[secret]'))
    .map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word)));
  return { source: 'shell', who: `shell:${shellUser()}`, line: ['aushard', ...words].join(' '), outcome, reply };
}

/** The action itself stands, so this is no failure of the command. */
export function warnUnrecorded({ message }: Error): void {
  console.error(`warning: this could not be written to the audit log: ${message}`);
}
