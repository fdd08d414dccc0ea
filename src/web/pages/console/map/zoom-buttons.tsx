import type { VNode } from 'preact';
import { type Steerable, ZOOM_STEP } from './gestures.ts';

export function ZoomButtons({ map }: { map: Steerable }): VNode {
  return (
    <>
      <button type="button" class="small" data-repeatable aria-label="Zoom out" onClick={() => map.zoom(1 / ZOOM_STEP)}>
        −
      </button>
      <button type="button" class="small" data-repeatable aria-label="Zoom in" onClick={() => map.zoom(ZOOM_STEP)}>
        +
      </button>
    </>
  );
}
