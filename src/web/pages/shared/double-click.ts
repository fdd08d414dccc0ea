/** The usual double-click time of desktop systems. */
export const DOUBLE_CLICK_MS = 500;
/** How far the second press may land from the first. A finger is less steady than a mouse. */
const MOUSE_SLOP_PIXELS = 10;
const TOUCH_SLOP_PIXELS = 32;
const CONTROLS = 'button, a, summary, [type=checkbox], [type=radio]';
const LATER_EVENTS = ['mousedown', 'mouseup', 'click', 'dblclick'] as const;

/** Whether a quick second press on the same element has a use: on a canvas, in text, or where `data-repeatable` says so. */
function isRepeatable(target: EventTarget | null): boolean {
  return target instanceof Element && (!target.closest(CONTROLS) || !!target.closest('[data-repeatable]'));
}

function isSoonAndNear(release: PointerEvent, press: PointerEvent): boolean {
  const slop = press.pointerType === 'mouse' ? MOUSE_SLOP_PIXELS : TOUCH_SLOP_PIXELS;
  const distance = Math.hypot(press.clientX - release.clientX, press.clientY - release.clientY);
  return press.timeStamp - release.timeStamp < DOUBLE_CLICK_MS && distance <= slop;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes the second click of a double click or tap do nothing, on the whole page. It goes by time and place, because
 * the first click may have put another element under the pointer. Call it once, before rendering.
 */
export function ignoreDoubleClicks(): void {
  let lastTarget: EventTarget | null = null;
  let lastRelease: PointerEvent | undefined;
  let isIgnoring = false;

  const onPress = (press: PointerEvent): void => {
    const isRepeat = press.target === lastTarget && isRepeatable(press.target);
    isIgnoring = !isRepeat && !!lastRelease && isSoonAndNear(lastRelease, press);
    if (isIgnoring) swallow(press);
    else lastTarget = press.target;
  };
  const onRelease = (release: PointerEvent): void => {
    // An ignored click does not prolong the wait, so steady clicking still gets through.
    if (isIgnoring) swallow(release);
    else lastRelease = release;
  };
  const onMouseEvent = (event: MouseEvent): void => {
    // A click from the keyboard or a screen reader has no click count.
    if (isIgnoring && event.detail > 0) swallow(event);
  };
  // Two clicks with typing between them are no double click.
  const onTyping = (event: Event): void => {
    if (!(event instanceof KeyboardEvent && event.repeat)) lastRelease = undefined;
  };

  addEventListener('pointerdown', onPress, true);
  addEventListener('pointerup', onRelease, true);
  for (const type of ['keydown', 'beforeinput']) addEventListener(type, onTyping, true);
  for (const type of LATER_EVENTS) addEventListener(type, onMouseEvent, true);
}
