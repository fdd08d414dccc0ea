// Mouse, touch and keys on the map.
import type { MapState } from './map-state.ts';

export type Steerable = Readonly<Pick<MapState, 'camera' | 'isFollowing' | 'drag' | 'zoom' | 'pick' | 'select'>>;

interface Pixel {
  readonly left: number;
  readonly top: number;
}

/** A press that strays less than this is a click. */
const SLOP_PX = 5;
const MOUSE_REACH_PX = 12;
const FINGER_REACH_PX = 24;
const KEY_STEP_PX = 60;
const WHEEL_LINE_PX = 30;
export const ZOOM_STEP = 2;

const pixelOf = (event: MouseEvent): Pixel => ({ left: event.offsetX, top: event.offsetY });
const distance = (a: Pixel, b: Pixel): number => Math.hypot(a.left - b.left, a.top - b.top);

/** Needs no clean-up: the listeners are collected with the canvas. */
export function listenForGestures(canvas: HTMLCanvasElement, mapState: Steerable): void {
  listenForPointers(canvas, mapState);
  listenForKeys(canvas, mapState);
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
      // A pinch on a touchpad comes as small steps, with Ctrl.
      mapState.zoom(2 ** (-px / (event.ctrlKey ? 70 : 250)), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

function listenForPointers(canvas: HTMLCanvasElement, mapState: Steerable): void {
  const pressed = new Map<number, Pixel>();
  let isClick = false;
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || pressed.size === 2) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    isClick = pressed.size === 1;
  });
  canvas.addEventListener('pointermove', (event) => {
    const before = pressed.get(event.pointerId);
    const now = pixelOf(event);
    if (!before || (isClick && distance(before, now) < SLOP_PX)) return;
    isClick = false;
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((pixel) => pixel !== now);
    if (!other) return mapState.drag(now.left - before.left, now.top - before.top);
    // Two fingers zoom about their midpoint, which moves half as far as the one that moved.
    const factor = Math.max(1, distance(now, other)) / Math.max(1, distance(before, other));
    mapState.zoom(factor, (before.left + other.left) / 2, (before.top + other.top) / 2);
    if (!mapState.isFollowing) mapState.drag((now.left - before.left) / 2, (now.top - before.top) / 2);
  });
  canvas.addEventListener('pointerup', (event) => {
    if (!pressed.delete(event.pointerId) || !isClick) return;
    mapState.pick(event.offsetX, event.offsetY, event.pointerType === 'touch' ? FINGER_REACH_PX : MOUSE_REACH_PX);
  });
  canvas.addEventListener('pointercancel', (event) => pressed.delete(event.pointerId));
}

function listenForKeys(canvas: HTMLCanvasElement, mapState: Steerable): void {
  const { camera } = mapState;
  const actions: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => mapState.drag(KEY_STEP_PX, 0),
    ArrowRight: () => mapState.drag(-KEY_STEP_PX, 0),
    ArrowUp: () => mapState.drag(0, KEY_STEP_PX),
    ArrowDown: () => mapState.drag(0, -KEY_STEP_PX),
    '+': () => mapState.zoom(ZOOM_STEP),
    '=': () => mapState.zoom(ZOOM_STEP),
    '-': () => mapState.zoom(1 / ZOOM_STEP),
    Enter: () => mapState.pick(camera.width / 2, camera.height / 2, camera.height / 2),
    Escape: () => mapState.select(undefined),
  };
  canvas.addEventListener('keydown', (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
