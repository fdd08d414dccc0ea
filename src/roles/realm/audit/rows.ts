// An entry is stored as one line of tab-separated fields, which can be searched without being parsed.
import { plainText } from '../../../base/text.ts';
import type { AuditEntry } from '../../../contracts/audit.ts';

const FIELDS = ['at', 'source', 'who', 'outcome', 'level', 'character', 'address', 'line', 'reply'] as const;
const MAX_FIELD_LENGTH = 2_000;

/** Hides anything like an API token, a session or a link's key, which staff may paste into any line. */
export const withoutSecrets = (text: string): string =>
  text.replace(/[\da-f]{32,}/gi, (run) => (/\d/.test(run) && /\D/.test(run) ? '[secret]' : run));

export function toRow(entry: AuditEntry): string {
  return FIELDS.map((name) => withoutSecrets(plainText(`${entry[name] ?? ''}`)).slice(0, MAX_FIELD_LENGTH)).join('\t');
}

export function fromRow(row: string): AuditEntry {
  const [at, source, who, outcome, level, character, address, line = '', reply] = row.split('\t');
  return {
    at,
    source: source as AuditEntry['source'],
    who,
    outcome: outcome as AuditEntry['outcome'],
    level: level ? Number(level) : undefined,
    character: character || undefined,
    address: address || undefined,
    line,
    reply: reply || undefined,
  };
}
