import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MapMark } from '../../../../contracts/inspector.ts';
import { formatNumber } from '../format.ts';
import { usePoll } from '../use-poll.ts';
import { listenForGestures } from './gestures.ts';
import type { MapState } from './map-state.ts';
import { MARK_STYLES } from './marks.ts';
import { Painter } from './painter.ts';
import { ZoomButtons } from './zoom-buttons.tsx';

const REFRESH_PAUSE_MS = 200;

export function WorldMap({ mapState }: { mapState: MapState }): VNode {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  usePoll('map', REFRESH_PAUSE_MS, () => mapState.refresh(), [mapState]);
  useLayoutEffect(() => {
    const canvas = canvasRef.current as HTMLCanvasElement;
    const painter = new Painter(canvas, mapState);
    const observer = new ResizeObserver(() => {
      mapState.resize(Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight));
      painter.paint();
    });
    observer.observe(canvas);
    listenForGestures(canvas, mapState);
    mapState.repaint = () => painter.schedule();
    return () => {
      mapState.repaint = () => {};
      observer.disconnect();
      painter.cancel();
    };
  }, [mapState]);

  const { snapshot } = mapState;
  const hasPlayers = snapshot.count(MapMark.player) + snapshot.count(MapMark.deadPlayer) > 0;
  return (
    <section class="map" aria-label="Map">
      <div class="ground">
        <canvas
          ref={canvasRef}
          tabIndex={0}
          aria-label="World map. Arrows pan, plus and minus zoom, and Enter picks what is nearest the middle."
        />
        <div class="buttons">
          <button type="button" class="small" onClick={() => mapState.showWorld()}>
            Whole world
          </button>
          <button
            type="button"
            class="small"
            data-repeatable
            disabled={!hasPlayers}
            onClick={() => mapState.showNextCrowd()}
          >
            Next crowd
          </button>
          <ZoomButtons map={mapState} />
        </div>
      </div>
      <fieldset class="layers" aria-label="Shown on the map">
        {MARK_STYLES.toReversed().map(({ mark, label, colour }) => (
          <button
            key={mark}
            type="button"
            aria-pressed={!mapState.hiddenMarks.has(mark)}
            onClick={() => mapState.toggleMark(mark)}
          >
            <span class="swatch" style={{ background: colour }} />
            {label} <b>{formatNumber(snapshot.count(mark))}</b>
          </button>
        ))}
      </fieldset>
    </section>
  );
}
