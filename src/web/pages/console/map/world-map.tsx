import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MapMark } from '../../../../contracts/inspector.ts';
import { formatNumber } from '../format.ts';
import { usePoll } from '../use-poll.ts';
import type { Atlas } from './atlas.ts';
import { listenForGestures } from './gestures.ts';
import { MARK_STYLES } from './marks.ts';
import { Painter } from './painter.ts';
import { ZoomButtons } from './zoom-buttons.tsx';

const SWEEP_PAUSE_MS = 200;

export function WorldMap({ atlas }: { atlas: Atlas }): VNode {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  usePoll('map', SWEEP_PAUSE_MS, () => atlas.sweep(), [atlas]);
  useLayoutEffect(() => {
    const canvas = canvasRef.current as HTMLCanvasElement;
    const painter = new Painter(canvas, atlas);
    const observer = new ResizeObserver(() => {
      atlas.resize(Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight));
      painter.paint();
    });
    observer.observe(canvas);
    listenForGestures(canvas, atlas);
    atlas.repaint = () => painter.schedule();
    return () => {
      atlas.repaint = () => {};
      observer.disconnect();
      painter.cancel();
    };
  }, [atlas]);

  const { census } = atlas;
  const hasPlayers = census.count(MapMark.player) + census.count(MapMark.deadPlayer) > 0;
  return (
    <section class="map" aria-label="Map">
      <div class="ground">
        <canvas
          ref={canvasRef}
          tabIndex={0}
          aria-label="World map. Arrows pan, plus and minus zoom, and Enter picks what is nearest the middle."
        />
        <div class="buttons">
          <button type="button" class="small" onClick={() => atlas.showWorld()}>
            Whole world
          </button>
          <button
            type="button"
            class="small"
            data-repeatable
            disabled={!hasPlayers}
            onClick={() => atlas.showNextCrowd()}
          >
            Next crowd
          </button>
          <ZoomButtons map={atlas} />
        </div>
      </div>
      <fieldset class="layers" aria-label="Shown on the map">
        {MARK_STYLES.toReversed().map(({ mark, label, colour }) => (
          <button
            key={mark}
            type="button"
            aria-pressed={!atlas.hiddenMarks.has(mark)}
            onClick={() => atlas.toggleMark(mark)}
          >
            <span class="swatch" style={{ background: colour }} />
            {label} <b>{formatNumber(census.count(mark))}</b>
          </button>
        ))}
      </fieldset>
    </section>
  );
}
