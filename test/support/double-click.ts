import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { DOUBLE_CLICK_MS } from '../../src/web/pages/shared/double-click.ts';

/**
 * Two real clicks or taps on the spot where `target` is at first. The events carry their own times, so a busy machine
 * cannot stretch the gap. Returns once another click on that spot would count again.
 */
export async function doubleClick(target: Locator, device: 'mouse' | 'touch', gapMs: number) {
  await target.hover();
  const box = await target.boundingBox();
  const spot = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const session = await target.page().context().newCDPSession(target.page());
  const startMs = Date.now();
  for (const clickCount of [1, 2]) {
    const timestamp = (startMs + (clickCount - 1) * gapMs) / 1_000;
    if (device === 'mouse') {
      for (const type of ['mousePressed', 'mouseReleased'] as const)
        await session.send('Input.dispatchMouseEvent', { type, ...spot, button: 'left', clickCount, timestamp });
    } else {
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [spot], timestamp });
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    }
    await sleep(clickCount === 1 ? gapMs : DOUBLE_CLICK_MS - gapMs);
  }
  await session.detach();
}
