import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../../shared/buttons.tsx';
import { listenForGestures, type Steerable, ZOOM_STEP } from './gestures.ts';
import type { MapState } from './map-state.ts';

interface Props {
  readonly map: Steerable & Pick<MapState, 'resize' | 'repaint'>;
  readonly label: string;
  readonly paint: (context: CanvasRenderingContext2D) => void;
  /** Buttons to show before the zoom buttons. */
  readonly children: ComponentChildren;
}

/** A map that pans and zooms. It is painted when it is resized, and in the frame after a call of `map.repaint`. */
export function MapCanvas({ map, label, paint, children }: Props): VNode {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = canvasRef.current as HTMLCanvasElement;
    const context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    let frame = 0;
    function paintNow(): void {
      cancelAnimationFrame(frame);
      frame = 0;
      paint(context);
    }
    map.repaint = () => {
      frame ||= requestAnimationFrame(paintNow);
    };
    const observer = new ResizeObserver(() => {
      map.resize(Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight));
      paintNow();
    });
    observer.observe(canvas);
    listenForGestures(canvas, map);
    return () => {
      map.repaint = () => {};
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [map]);
  return (
    <div class="ground">
      <canvas ref={canvasRef} tabIndex={0} aria-label={label} />
      <div class="buttons">
        {children}
        <Button label="−" class="small" data-repeatable aria-label="Zoom out" onClick={() => map.zoom(1 / ZOOM_STEP)} />
        <Button label="+" class="small" data-repeatable aria-label="Zoom in" onClick={() => map.zoom(ZOOM_STEP)} />
      </div>
    </div>
  );
}
