// Steps through the game's page, taken as a player would.
import type { Page } from 'playwright-core';
import { WIDE_ZOOM } from '../../src/web/pages/play/scene/camera.ts';
import { LAPTOP } from './browser.ts';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const playerFrame = (page: Page) => page.getByRole('region', { name: 'Your character' });
export const chatLine = (page: Page, text: string | RegExp) => page.getByRole('log').locator('p', { hasText: text });
export const deathNotice = (page: Page) => page.getByRole('alertdialog', { name: 'You have fallen' });

/** Its text includes what the server said last, such as the reason for a kick. */
export const lostConnection = (page: Page) => page.getByRole('alertdialog', { name: 'Connection lost' });

/** From the creation screen, which an account without characters begins at, into the world as a Knight. */
export async function enterGame(page: Page, name: string) {
  await page.getByLabel('Character name').fill(name);
  await button(page, 'Create and play').click();
  await playerFrame(page).waitFor();
}

export async function say(page: Page, line: string) {
  const field = page.getByLabel('Chat message');
  await field.fill(line);
  await field.press('Enter');
}

/** Clicks that many world units from the player's feet, on a laptop's screen. */
export function clickWorld(page: Page, { x, z }: { x: number; z: number }) {
  return page.mouse.click(LAPTOP.width / 2 + x * WIDE_ZOOM, LAPTOP.height / 2 + z * WIDE_ZOOM);
}

/** Resolves once all that the page has heard so far is on its canvas, and so can be clicked. */
export const nextFrame = (page: Page) => page.evaluate(() => new Promise(requestAnimationFrame));
