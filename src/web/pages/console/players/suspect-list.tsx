import type { VNode } from 'preact';
import { fetchSuspects } from '../api.ts';
import { formatNumber } from '../format.ts';
import { Table } from '../table.tsx';
import { usePolled } from '../use-poll.ts';
import { type Actions, RowActions } from './row-actions.tsx';

const PAUSE_MS = 3_000;
const COLUMNS = ['Character', 'Account', 'Corrected', 'Refused', 'Actions'];

export function SuspectList({ actions }: { actions: Actions }): VNode {
  const suspects = usePolled('suspects', PAUSE_MS, fetchSuspects, [actions.commands.answered]);
  return (
    <>
      <p class="faint">
        Moves that the shard corrected and requests that it refused, since it started. Lag causes a few of each, so look
        for counts that keep rising.
      </p>
      {suspects?.length === 0 && <p class="empty panel">Nobody has been corrected or refused.</p>}
      <Table kind="players" label="Players most often corrected or refused" columns={COLUMNS}>
        {suspects?.map(({ id, name, account, corrected, refused, isOnline }) => (
          <tr key={id}>
            <th scope="row">
              {name} {!isOnline && <span class="badge">offline</span>}
            </th>
            <td class="faint">{account}</td>
            <td data-label="Corrected">{formatNumber(corrected)}</td>
            <td data-label="Refused">{formatNumber(refused)}</td>
            <RowActions player={{ id, name }} isOnline={isOnline} actions={actions} />
          </tr>
        ))}
      </Table>
    </>
  );
}
