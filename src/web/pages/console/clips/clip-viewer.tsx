import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { loadClip } from '../../../../client/spectator/clip.ts';
import { ENDINGS, isPlanned, titleOf } from '../../../../contracts/clips.ts';
import { Button } from '../../shared/buttons.tsx';
import { fetchClipFile, fetchClips } from '../api.ts';
import { formatMoment, formatNumber, formatStopwatch } from '../format.ts';
import { MapCanvas } from '../map/map-canvas.tsx';
import { hashOf } from '../navigation.tsx';
import { ClipLog, type LogEntry, logOf } from './clip-log.tsx';
import { ClipPlayer } from './clip-player.ts';
import { paintPicture } from './picture.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const MAP_LABEL = 'Map of the clip. Arrows pan, plus and minus zoom, and Enter follows what is nearest the middle.';
const BACK = <a href={hashOf('Clips')}>All clips</a>;

interface Loaded {
  readonly clipPlayer: ClipPlayer;
  readonly log: readonly LogEntry[];
}

/** Returns an error message if there is no clip to watch. */
async function openClip(id: number): Promise<Loaded | string> {
  if (id === 0) return 'This link names no clip.';
  if (!(await fetchClips()).some((row) => row.id === id)) return `There is no clip ${id}. It may have been deleted.`;
  const clip = await loadClip((file) => fetchClipFile(id, file));
  return { clipPlayer: new ClipPlayer(clip), log: logOf(clip) };
}

export function ClipViewer({ id }: { id: number }): VNode {
  const [state, setState] = useState<Loaded | string>('Loading the clip…');
  useEffect(() => {
    openClip(id).then(setState, ({ message }: Error) => setState(`Clip ${id} cannot be opened: ${message}.`));
  }, [id]);
  if (typeof state !== 'string') return <ClipScreen {...state} />;
  return (
    <div class="empty">
      <p>{state}</p>
      {BACK}
    </div>
  );
}

/** Advances the clip on every frame, until the returned function is called. */
function runClock(clipPlayer: ClipPlayer): () => void {
  let lastAt = performance.now();
  let frame = requestAnimationFrame(onFrame);
  function onFrame(at: number): void {
    clipPlayer.advance(Math.max(0, at - lastAt));
    lastAt = at;
    frame = requestAnimationFrame(onFrame);
  }
  return () => cancelAnimationFrame(frame);
}

function ClipScreen({ clipPlayer, log }: Loaded): VNode {
  const [, setRevision] = useState(0);
  useLayoutEffect(() => {
    clipPlayer.rerender = () => setRevision((revision) => revision + 1);
    return runClock(clipPlayer);
  }, [clipPlayer]);
  const { clip, figures, playback } = clipPlayer;
  const { ending, id, isCrowded, startedAt, subject } = clip.header;
  const players = figures.filter(({ role }) => role === 'player').length;
  return (
    <div class="map-view clip-viewer">
      <MapCanvas map={clipPlayer} label={MAP_LABEL} paint={(context) => paintPicture(context, clipPlayer)}>
        <Button
          label={subject.kind === 'place' ? 'Whole place' : `Follow ${subject.name}`}
          class="small"
          onClick={() => clipPlayer.showSubject()}
        />
      </MapCanvas>
      <Controls clipPlayer={clipPlayer} nowMs={playback.nowMs} />
      <aside class="side-panel" aria-label="About the clip">
        <div class="toolbar">
          <h2>
            Clip {id}: {titleOf(subject)}
          </h2>
          {BACK}
        </div>
        <p class="faint">
          {formatMoment(startedAt + playback.nowMs)}
          <br />
          Players: {formatNumber(players)}. Others: {formatNumber(figures.length - players)}.
        </p>
        {!ending && <p class="faint">It has not ended, and this is what is saved so far.</p>}
        {ending && !isPlanned(ending) && (
          <p class="bad">It ended early ({ENDINGS[ending]}), and this is what was saved.</p>
        )}
        {isCrowded && <p class="bad">At times there were more than clips.units to record, and some are left out.</p>}
        <ClipLog entries={log} nowMs={playback.nowMs} onSeek={(ms) => clipPlayer.seek(ms)} />
      </aside>
    </div>
  );
}

function Controls({ clipPlayer, nowMs }: { clipPlayer: ClipPlayer; nowMs: number }): VNode {
  const { clip, isPlaying, speed } = clipPlayer;
  return (
    <div class="controls">
      <Button label={isPlaying ? 'Pause' : 'Play'} class="primary" onClick={() => clipPlayer.toggle()} />
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={formatStopwatch(nowMs)}
        min={0}
        max={Math.ceil(clip.durationMs / 100) / 10}
        step={0.1}
        value={nowMs / 1_000}
        onInput={({ currentTarget }) => clipPlayer.seek(Math.round(1_000 * currentTarget.valueAsNumber))}
      />
      <span role="timer">
        {formatStopwatch(nowMs)} / {formatStopwatch(clip.durationMs)}
      </span>
      <select
        aria-label="Speed"
        value={speed}
        onInput={({ currentTarget }) => clipPlayer.setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            ×{each}
          </option>
        ))}
      </select>
    </div>
  );
}
