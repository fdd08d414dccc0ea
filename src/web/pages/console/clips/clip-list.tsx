import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type ClipRow, stateOf, titleOf } from '../../../../messages/clips.ts';
import { fetchClips } from '../api.ts';
import type { Commands } from '../commands/use-commands.ts';
import { ConfirmDialog } from '../confirm-dialog.tsx';
import { formatBytes, formatCount, formatMoment, formatStopwatch } from '../format.ts';
import type { Spot } from '../map/camera.ts';
import { Table } from '../table.tsx';
import { usePoll } from '../use-poll.ts';
import { ClipDialog } from './clip-dialog.tsx';
import { downloadPathOf, viewerHashOf } from './links.ts';

const PAUSE_MS = 2_000;
const COLUMNS = ['Clip', 'Started', 'Saved', 'State', 'Actions'];

export function ClipList({ act, place }: { act: Commands['act']; place: Spot }): VNode {
  const [rows, setRows] = useState<readonly ClipRow[]>();
  const [actsDone, setActsDone] = useState(0);
  const [isStarting, setStarting] = useState(false);
  const [doomedId, setDoomedId] = useState<number>();
  const run = (line: string): void => void act(line).then(() => setActsDone((count) => count + 1));

  async function ask(isWanted: () => boolean): Promise<void> {
    const answer = await fetchClips();
    if (isWanted()) setRows(answer);
  }
  usePoll('clips', PAUSE_MS, ask, [actsDone]);

  const bytes = rows?.reduce((sum, row) => sum + row.bytes, 0) ?? 0;
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Clips</h2>
        <p class="faint">{rows && `${formatCount(rows.length, 'clip')}, ${formatBytes(bytes)}`}</p>
        <button type="button" class="primary" onClick={() => setStarting(true)}>
          Clip a place
        </button>
      </div>
      {rows && rows.length > 0 && (
        <Table kind="clips" label="Clips" columns={COLUMNS}>
          {rows.map((row) => (
            <Row
              key={row.id}
              row={row}
              onStop={() => run(`/clip_stop ${row.id}`)}
              onDelete={() => setDoomedId(row.id)}
            />
          ))}
        </Table>
      )}
      {rows?.length === 0 && (
        <p class="empty panel">There are no clips. To follow a player, press Clip under Players.</p>
      )}
      {isStarting && <ClipDialog of={place} onConfirm={run} onClose={() => setStarting(false)} />}
      {doomedId && (
        <ConfirmDialog
          verb="Delete"
          name={`clip ${doomedId}`}
          effect="Its files are removed, and no backup has them."
          onConfirm={() => run(`/clip_delete ${doomedId}`)}
          onClose={() => setDoomedId(undefined)}
        />
      )}
    </div>
  );
}

function Row({ row, onStop, onDelete }: { row: ClipRow; onStop: () => void; onDelete: () => void }): VNode {
  const { id, subject, by, startedAt, durationMs, bytes, ending } = row;
  const verb = ending ? 'Delete' : 'Stop';
  return (
    <tr>
      <th scope="row">
        {id}: {titleOf(subject)}
      </th>
      <td class="faint">{by && `${formatMoment(startedAt)}, by ${by}`}</td>
      <td>
        {formatStopwatch(durationMs)}, {formatBytes(bytes)}
      </td>
      <td class={ending ? 'faint' : 'good'}>{stateOf(row)}</td>
      <td class="actions">
        <div class="buttons">
          <a class="button small" aria-label={`Watch clip ${id}`} href={viewerHashOf(id)}>
            Watch
          </a>
          <a class="button small" aria-label={`Download clip ${id}`} href={downloadPathOf(id)} download>
            Download
          </a>
          <button type="button" class="small" aria-label={`${verb} clip ${id}`} onClick={ending ? onDelete : onStop}>
            {verb}
          </button>
        </div>
      </td>
    </tr>
  );
}
