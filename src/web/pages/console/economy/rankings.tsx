import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { EconomyViews, Holder } from '../../../../contracts/economy.ts';
import { referenceTo } from '../../../../contracts/ledger.ts';
import { formatCount, formatMoment, formatNumber } from '../format.ts';
import { historyHashOf } from '../history/lookup.ts';
import { Table } from '../table.tsx';

interface Props {
  readonly title: string;
  readonly columns: readonly string[];
  /** The cells of each row. */
  readonly rows: readonly (readonly (VNode | string | undefined)[])[];
}

function Ranking({ title, columns, rows }: Props): VNode {
  return (
    <>
      <h2>{title}</h2>
      {rows.length === 0 && <p class="empty panel">None.</p>}
      <Table label={title} columns={columns}>
        {rows.map((cells, place) => (
          <tr key={place}>
            {columns.map((column, index) => (
              <td key={column} data-label={column}>
                {cells[index]}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </>
  );
}

/** False for a GM who may not open the History view. */
export const HasHistory = createContext(true);

function HistoryLink({ hash, text }: { hash: string; text: string }): VNode {
  return useContext(HasHistory) ? <a href={hash}>{text}</a> : <span>{text}</span>;
}

const linkTo = ({ id, name }: Holder, search?: string): VNode => (
  <HistoryLink hash={historyHashOf(referenceTo(id), search)} text={name ?? referenceTo(id)} />
);

export function Transfers({ rows }: EconomyViews['transfers']): VNode {
  const cells = rows.map(({ at, cause, trade, from, to, given, returned, largest: { count, item, name } }) => {
    const chiefly = `${formatNumber(count)} ${name}`;
    return [
      linkTo(from, name),
      linkTo(to, name),
      formatNumber(given),
      formatNumber(returned),
      item === undefined ? chiefly : <HistoryLink hash={historyHashOf(item)} text={chiefly} />,
      trade ? `${cause} (${trade})` : cause,
      formatMoment(Date.parse(at)),
    ];
  });
  const columns = ['From', 'To', 'Given', 'Returned', 'Chiefly', 'Cause', 'Time'];
  return <Ranking title="Largest one-way transfers" columns={columns} rows={cells} />;
}

export function Richest({ held, rows }: EconomyViews['richest']): VNode {
  const cells = rows.map((row) => [linkTo(row), formatNumber(row.gold), `${formatNumber((100 * row.gold) / held)}%`]);
  return <Ranking title="Richest characters" columns={['Character', 'Gold', 'Share']} rows={cells} />;
}

export function PlayTimes({ days, hours, rows }: EconomyViews['playtime'] & { days: number }): VNode {
  const cells = rows.map((row) => [
    linkTo(row),
    `${formatNumber(row.minutes / 60)} h of ${hours}`,
    `${row.longestBreakHours} h`,
  ]);
  const columns = ['Character', 'Online', 'Longest break'];
  return <Ranking title={`Online longest in ${formatCount(days, 'day')}`} columns={columns} rows={cells} />;
}
