import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import './world.css';
import { MAX_GM_LEVEL } from '../../../../contracts/gm-commands.ts';
import type { Status } from '../../../contracts.ts';
import { Chart } from '../charts/chart.tsx';
import { tickCharts } from '../charts/plans.ts';
import { Inspector } from './inspector.tsx';
import type { MapState } from './map-state.ts';
import { WorldMap } from './world-map.tsx';

const STRIP_SECONDS = 120;
const STRIP_SECTIONS = 3;

export function WorldView({ mapState, status }: { mapState: MapState; status: Status }): VNode {
  const [, setRevision] = useState(0);
  useLayoutEffect(() => {
    mapState.rerender = () => setRevision((revision) => revision + 1);
    return () => {
      mapState.rerender = () => {};
    };
  }, [mapState]);
  useLayoutEffect(() => mapState.useTerrain(status.terrainUrl), [mapState, status.terrainUrl]);
  const { selection } = mapState;
  // The map renders several times for each new sample, and the charts need not.
  const charts = useMemo(() => {
    const samples = status.samples.slice(-STRIP_SECONDS);
    const plans = tickCharts(status, samples, STRIP_SECTIONS);
    // Below the top level, the shard sends no times of systems.
    return plans
      .slice(0, status.gmLevel === MAX_GM_LEVEL ? undefined : 1)
      .map((plan) => <Chart key={plan.title} plan={plan} samples={samples} />);
  }, [status]);
  const worldRef = useRef<HTMLDivElement>(null);
  const hadSelection = useRef(false);
  // The inspector's buttons are removed when the selection changes, so move the lost focus to the canvas.
  useLayoutEffect(() => {
    if (document.activeElement === document.body && hadSelection.current)
      worldRef.current?.querySelector('canvas')?.focus();
    hadSelection.current = selection !== undefined;
  }, [selection?.id]);
  return (
    <div ref={worldRef} class="map-view world">
      <WorldMap mapState={mapState} />
      <aside
        class="side-panel inspector"
        aria-label="Selected entity"
        onKeyDown={({ key }) => key === 'Escape' && mapState.select(undefined)}
      >
        {selection ? (
          <Inspector key={selection.id} mapState={mapState} selection={selection} />
        ) : (
          <p class="empty">Pick a dot on the map to see its components, threat list and behaviour state.</p>
        )}
      </aside>
      <div class="strip">{charts}</div>
    </div>
  );
}
