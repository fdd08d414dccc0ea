import { DOUBLE_CLICK_MS } from '../shared/double-click.ts';

/**
 * A held Enter would open a dialog and then confirm it. A second Enter after a confirmation would open it again, as the
 * focus is back on its button. Call it once, before rendering.
 */
export function ignoreRepeatedEnter(): void {
  let confirmedAt = Number.NEGATIVE_INFINITY;
  const forget = (): void => {
    confirmedAt = Number.NEGATIVE_INFINITY;
  };
  const onSubmit = ({ target, timeStamp }: SubmitEvent): void => {
    if ((target as HTMLFormElement).method === 'dialog') confirmedAt = timeStamp;
  };
  const onKey = (event: KeyboardEvent): void => {
    const isEcho = event.timeStamp - confirmedAt < DOUBLE_CLICK_MS && event.target instanceof HTMLButtonElement;
    if (event.key !== 'Enter') forget();
    else if (event.repeat || isEcho) event.preventDefault();
  };
  addEventListener('pointerdown', forget, true);
  addEventListener('submit', onSubmit);
  addEventListener('keydown', onKey, true);
}
