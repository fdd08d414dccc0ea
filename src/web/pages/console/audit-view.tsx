import type { TargetedSubmitEvent, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import './audit.css';
import { AUDIT_OUTCOMES, AUDIT_SOURCES, type AuditEntry, type AuditPage } from '../../../contracts/audit.ts';
import { Button } from '../shared/buttons.tsx';
import { fetchAudit } from './api.ts';
import { formatMoment } from './format.ts';
import { Table } from './table.tsx';

const COLUMNS = ['Time', 'Who', 'From', 'Action', 'Outcome'];

export function AuditView(): VNode {
  const [filters, setFilters] = useState<Record<string, string>>({});
  const [page, setPage] = useState<AuditPage | 'reading' | 'failed'>('reading');
  useEffect(() => {
    let isWanted = true;
    setPage('reading');
    void fetchAudit(filters)
      .catch(() => 'failed' as const)
      .then((found) => isWanted && setPage(found));
    return () => {
      isWanted = false;
    };
  }, [filters]);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [name, (value as string).trim()]);
    const { day, ...others } = Object.fromEntries(fields) as Record<string, string>;
    setFilters({ ...others, until: day && (new Date(`${day}T24:00`).toJSON() ?? '') });
  }

  const { entries = [], next } = typeof page === 'object' ? page : {};
  const notes = { reading: 'Reading the audit log…', failed: 'The shard did not answer. Search again.' };
  return (
    <div class="page audit">
      <h2>Audit log</h2>
      <form onSubmit={submit}>
        <input name="who" aria-label="Who" placeholder="Account, or token:name" maxLength={64} autocapitalize="none" />
        <input name="search" aria-label="Text" placeholder="Any text" maxLength={200} autocapitalize="none" />
        <Choice name="source" options={AUDIT_SOURCES} />
        <Choice name="outcome" options={AUDIT_OUTCOMES} />
        <label>
          Up to <input name="day" type="date" />
        </label>
        <button type="submit" class="primary">
          Search
        </button>
      </form>
      <Table label="Staff actions" columns={COLUMNS}>
        {entries.map((entry, at) => (
          <Row key={`${entry.at} ${at}`} entry={entry} />
        ))}
      </Table>
      {entries.length === 0 && (
        <p class="empty panel" role="status">
          {typeof page === 'string' ? notes[page] : 'No entry matches.'}
        </p>
      )}
      {next !== undefined && <Button label="Older" onClick={() => setFilters({ ...filters, before: `${next}` })} />}
    </div>
  );
}

function Choice({ name, options }: { name: string; options: readonly string[] }): VNode {
  return (
    <select name={name} aria-label={name}>
      <option value="">Any {name}</option>
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

function Row({ entry: { address, at, character, line, outcome, reply, source, who } }: { entry: AuditEntry }): VNode {
  return (
    <tr>
      <td class="faint">{formatMoment(Date.parse(at))}</td>
      <th scope="row">
        {who} {character && <span class="faint">as {character}</span>}
      </th>
      <td class="faint">
        {source} {address}
      </td>
      <td>
        <code>{line}</code>
      </td>
      <td>
        <span class={outcome === 'ok' ? 'badge good' : 'badge bad'}>{outcome}</span> <span class="faint">{reply}</span>
      </td>
    </tr>
  );
}
