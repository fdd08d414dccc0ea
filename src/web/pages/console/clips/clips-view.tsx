import type { VNode } from 'preact';
import './clips.css';
import { type ClipRow, isPlanned, stateOf, titleOf } from '../../../../contracts/clips.ts';
import { Button } from '../../shared/buttons.tsx';
import { fetchClips } from '../api.ts';
import type { Commands } from '../commands/use-commands.ts';
import { formatBytes, formatCount, formatMoment, formatStopwatch } from '../format.ts';
import type { Spot } from '../map/camera.ts';
import { hashOf, idIn } from '../navigation.tsx';
import { Table } from '../table.tsx';
import { usePolled } from '../use-poll.ts';
import { ClipViewer } from './clip-viewer.tsx';
import { clipOfPlace, deletionOf } from './proposals.ts';

const PAUSE_MS = 2_000;
const COLUMNS = ['Clip', 'Started', 'Saved', 'State', 'Actions'];

interface ListProps {
  readonly commands: Commands;
  readonly maxMinutes: number;
  /** The middle of the World view's map. */
  readonly place: Spot;
}

export function ClipsView({ query, ...props }: ListProps & { readonly query: string }): VNode {
  const id = idIn(query);
  return id === undefined ? <ClipList {...props} /> : <ClipViewer key={id} id={id} />;
}

function ClipList({ commands, maxMinutes, place }: ListProps): VNode {
  const rows = usePolled('clips', PAUSE_MS, fetchClips, [commands.answered]);

  const bytes = rows?.reduce((sum, row) => sum + row.bytes, 0) ?? 0;
  return (
    <div class="page">
      <div class="toolbar">
        <h2>Clips</h2>
        <p class="faint">{rows && `${formatCount(rows.length, 'clip')}, ${formatBytes(bytes)}`}</p>
        <Button label="Clip a place" class="primary" onClick={() => commands.propose(clipOfPlace(place, maxMinutes))} />
      </div>
      <Table kind="clips" label="Clips" columns={COLUMNS}>
        {rows?.map((row) => (
          <Row key={row.id} row={row} commands={commands} />
        ))}
      </Table>
      {rows?.length === 0 && (
        <p class="empty panel">There are no clips. To follow a player, press Clip under Players.</p>
      )}
    </div>
  );
}

function Row({ row, commands }: { row: ClipRow; commands: Commands }): VNode {
  const { id, subject, by, startedAt, durationMs, bytes, ending } = row;
  // Not `disabled`, which would take the keyboard's focus away.
  const button = (verb: string, isPossible: boolean, onClick: () => void): VNode => (
    <Button
      label={verb}
      class="small"
      aria-label={`${verb} clip ${id}`}
      aria-disabled={!isPossible}
      onClick={isPossible ? onClick : undefined}
    />
  );
  return (
    <tr>
      <th scope="row">
        {id}: {titleOf(subject)}
      </th>
      <td class="faint">{by && `${formatMoment(startedAt)}, by ${by}`}</td>
      <td>
        {formatStopwatch(durationMs)}, {formatBytes(bytes)}
      </td>
      <td class={ending ? (isPlanned(ending) ? 'faint' : 'bad') : 'good'}>{stateOf(row)}</td>
      <td class="actions">
        <div class="buttons">
          <a class="button small" aria-label={`Watch clip ${id}`} href={`${hashOf('Clips')}?id=${id}`}>
            Watch
          </a>
          <a
            class="button small"
            aria-label={`Download clip ${id}`}
            href={`/console/api/clips/${id}/download`}
            download
          >
            Download
          </a>
          {/* Separate buttons, so that a second press on Stop can never land on Delete. */}
          {button('Stop', !ending, () => void commands.act(`/clip_stop ${id}`))}
          {button('Delete', Boolean(ending), () => commands.propose(deletionOf(id)))}
        </div>
      </td>
    </tr>
  );
}
