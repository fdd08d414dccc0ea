/** The key code of a key that an input method has taken. Safari ends the composition before it reports the key. */
const IME_KEY_CODE = 229;

export const isTyping = (): boolean => document.activeElement instanceof HTMLInputElement;

/** Keeps the page from acting on keys that belong to an input method, and on an Enter that is held down. */
export function ignoreStrayKeys(): void {
  const onKey = (event: KeyboardEvent): void => {
    const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
    const isEnter = event.key === 'Enter';
    if (!isComposing && !(isEnter && event.repeat)) return;
    event.stopImmediatePropagation();
    if (isEnter || event.key === 'Escape') event.preventDefault();
  };
  addEventListener('keydown', onKey, true);
}

/** Takes the focus from whatever was clicked, other than a field, so that Enter opens the chat and presses nothing. */
export function releaseFocus(): void {
  if (!isTyping() && document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** The key in upper case. In a layout without Latin letters, such as Russian, it is the one in that place on a US keyboard. */
export function hotkeyOf({ key, code }: KeyboardEvent): string {
  return /^[ -~]+$/.test(key) ? key.toUpperCase() : code.replace('Key', '');
}
