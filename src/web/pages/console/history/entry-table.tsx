import type { VNode } from 'preact';
import { nameKey } from '../../../../messages/characters.ts';
import type { LedgerEntry } from '../../../../messages/ledger.ts';
import { describeCause } from '../../../../messages/ledger-text.ts';
import { formatChange, formatMoment, formatNumber } from '../format.ts';
import { Table } from '../table.tsx';
import { historyHashOf, isStackId } from './lookup.ts';

interface Props {
  readonly entries: readonly LedgerEntry[];
  /** How many come before the first. */
  readonly passed: number;
  /** Whose history it is. */
  readonly of: string;
}

const COLUMNS = ['Time', 'Character', 'Change', 'Item', 'Left', 'Cause'];

export function EntryTable({ entries, passed, of }: Props): VNode {
  return (
    <Table kind="entries" label="Ledger entries" columns={COLUMNS}>
      {entries.map((entry, index) => (
        <Row key={passed + index} entry={entry} of={of} />
      ))}
    </Table>
  );
}

function Row({ entry, of }: { entry: LedgerEntry; of: string }): VNode {
  const { at, change, character, item, left, name, other = '', tid } = entry;
  const linkTo = (subject: string): VNode | string =>
    nameKey(subject) === nameKey(of) ? subject : <a href={historyHashOf(subject)}>{subject}</a>;
  const cause = describeCause(entry);
  const hasOtherStack = (entry.cause === 'split' || entry.cause === 'merged') && isStackId(other);
  return (
    <tr>
      <td class="time faint">
        <time dateTime={at} title={at}>
          {formatMoment(Date.parse(at))}
        </time>
      </td>
      <td class="character">{linkTo(character)}</td>
      <td class={change < 0 ? 'change bad' : 'change good'}>{formatChange(change)}</td>
      <td class="item">
        <b title={`TID ${tid}`}>{name}</b> {item && <span class="faint">{linkTo(item)}</span>}
      </td>
      <td class="left">{formatNumber(left)}</td>
      <td class="cause">{hasOtherStack ? [cause.slice(0, -other.length), linkTo(other)] : cause}</td>
    </tr>
  );
}
