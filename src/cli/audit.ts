import { type Command, InvalidArgumentError, Option } from 'commander';
import { AUDIT_OUTCOMES, AUDIT_SOURCES, type AuditQuery, describeAuditEntry } from '../contracts/audit.ts';
import { searchAuditIn } from '../roles/realm/audit/search.ts';
import { wholeNumber } from './options.ts';
import { printLines } from './output.ts';
import { existing, type StoreOptions, storeCommand } from './stored.ts';

export function addAuditCommand(program: Command): void {
  storeCommand(program, 'audit', 'show what staff did, and when they signed in; works while the shard is running')
    .option('--who <name>', 'only an account, or such as token:discord or shell:alice')
    .addOption(new Option('--source <source>', 'only from there').choices(AUDIT_SOURCES))
    .addOption(new Option('--outcome <outcome>', 'only with that outcome').choices(AUDIT_OUTCOMES))
    .option('--search <text>', 'only entries with that text in them, in any case')
    .option('--since <time>', 'only from then on, such as 2030-01-31 or 2030-01-31T18:00Z', readTime)
    .option('--until <time>', 'only before then', readTime)
    .option('--limit <n>', 'only the latest entries', wholeNumber(1, 1_000_000), 1_000)
    .action(audit);
}

async function audit({ data, json, limit, ...query }: StoreOptions & AuditQuery & { limit: number }): Promise<void> {
  const found = (await searchAuditIn(existing(data), query, limit + 1)).entries;
  if (found.length > limit) console.error(`these are the latest ${limit} entries; raise --limit for more`);
  const entries = found.slice(0, limit).reverse();
  printLines({ json }, entries, entries.length > 0 ? entries.map(describeAuditEntry) : ['no entry matches']);
}

/** A time without a zone is UTC, as in the log. */
function readTime(text: string): string {
  const [, day, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[-+]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const time = new Date(`${day}T${clock}${zone}`).toJSON();
  // Date reads 30 February as a day in March.
  if (time && new Date(day).toJSON().startsWith(day)) return time;
  throw new InvalidArgumentError('It must be a date or a time, such as 2030-01-31 or 2030-01-31T18:00Z.');
}
