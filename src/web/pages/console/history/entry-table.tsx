import type { VNode } from 'preact';
import { type LedgerEntry, referenceTo } from '../../../../contracts/ledger.ts';
import { describeCause } from '../../../../contracts/ledger-text.ts';
import type { Commands } from '../commands/use-commands.ts';
import { formatChange, formatMoment, formatNumber } from '../format.ts';
import { Table } from '../table.tsx';
import { historyHashOf, isStackId } from './lookup.ts';

interface Props {
  readonly entries: readonly LedgerEntry[];
  /** How many newer entries precede these. */
  readonly passed: number;
  /** Whose history it is: a character's `#id`, or a stack's id. */
  readonly of: string;
  readonly commands: Commands;
}

const COLUMNS = ['Time', 'Character', 'Change', 'Item', 'Left', 'Cause'];

export function EntryTable({ entries, passed, of, commands }: Props): VNode {
  return (
    <Table kind="entries" label="Ledger entries" columns={COLUMNS}>
      {entries.map((entry, index) => (
        <Row key={passed + index} entry={entry} of={of} commands={commands} />
      ))}
    </Table>
  );
}

/** The stack or the character that the cause names, if any. */
function otherSubjectOf({ cause, other = '', otherId }: LedgerEntry): string | undefined {
  if (otherId !== undefined) return referenceTo(otherId);
  return (cause === 'split' || cause === 'merged') && isStackId(other) ? other : undefined;
}

function Row({ entry, of, commands }: { entry: LedgerEntry } & Pick<Props, 'of' | 'commands'>): VNode {
  const { at, change, character, characterId, item, left, name, other, tid, trade } = entry;
  const linkTo = (subject: string, text = subject): VNode | string =>
    subject === of ? text : <a href={historyHashOf(subject)}>{text}</a>;
  const cause = describeCause(entry);
  const otherSubject = otherSubjectOf(entry);
  return (
    <tr>
      <td class="time faint">
        <time dateTime={at} title={at}>
          {formatMoment(Date.parse(at))}
        </time>
      </td>
      <td class="character">{linkTo(referenceTo(characterId), character)}</td>
      <td class={change < 0 ? 'change bad' : 'change good'}>{formatChange(change)}</td>
      <td class="item">
        <b title={`TID ${tid}`}>{name}</b> {item && <span class="faint">{linkTo(item)}</span>}
      </td>
      <td class="left">{formatNumber(left)}</td>
      <td class="cause">
        {other && otherSubject ? [cause.slice(0, -other.length), linkTo(otherSubject, other)] : cause}
        {trade && <span class="faint"> {trade} </span>}
        {entry.cause === 'traded' && trade && commands.mayRun('/undo_trade') && (
          <button
            type="button"
            class="small"
            onClick={() => commands.preview(`/undo_trade ${trade}`, { verb: 'Undo', name: `trade ${trade}` })}
          >
            Undo
          </button>
        )}
      </td>
    </tr>
  );
}
