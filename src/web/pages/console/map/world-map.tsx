import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MapMark } from '../../../../contracts/inspector.ts';
import { Button } from '../../shared/buttons.tsx';
import { formatNumber } from '../format.ts';
import { usePoll } from '../use-poll.ts';
import { Dots } from './dots.ts';
import { InstancePicker } from './instance-picker.tsx';
import { MapCanvas } from './map-canvas.tsx';
import type { MapState } from './map-state.ts';
import { MARK_STYLES } from './marks.ts';
import { paintWorld } from './painter.ts';

const REFRESH_PAUSE_MS = 200;
const LAYOUT_PAUSE_MS = 1_000;
const LABEL = 'World map. Arrows pan, plus and minus zoom, and Enter picks what is nearest the middle.';

export function WorldMap({ mapState }: { mapState: MapState }): VNode {
  const [dots] = useState(() => new Dots());
  usePoll('map', REFRESH_PAUSE_MS, () => mapState.refresh(), [mapState, mapState.instance]);
  usePoll('layout', LAYOUT_PAUSE_MS, () => mapState.refreshLayout(), [mapState, mapState.instance]);

  const { snapshot } = mapState;
  const hasPlayers = snapshot.count(MapMark.player) + snapshot.count(MapMark.deadPlayer) > 0;
  return (
    <section class="map" aria-label="Map">
      <MapCanvas map={mapState} label={LABEL} paint={(context) => paintWorld(context, mapState, dots)}>
        <InstancePicker mapState={mapState} />
        <Button
          label={mapState.instance ? 'Whole instance' : 'Whole world'}
          class="small"
          onClick={() => mapState.showWorld()}
        />
        <Button
          label="Next crowd"
          class="small"
          data-repeatable
          disabled={!hasPlayers}
          onClick={() => mapState.showNextCrowd()}
        />
      </MapCanvas>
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
