// Steps through the game's page, taken as a player would.
import type { Page } from 'playwright-core';
import { NARROW_WIDTH, NARROW_ZOOM, WIDE_ZOOM } from '../../src/web/pages/play/scene/camera.ts';
import { LAPTOP } from './browser.ts';

export const MERCHANT = { x: 600, z: -120 };
export const BESIDE_CHIEF = '-476455,-66889';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const playerFrame = (page: Page) => page.getByRole('region', { name: 'Your character' });
export const chatLine = (page: Page, text: string | RegExp) => page.getByRole('log').locator('p', { hasText: text });
export const hint = (page: Page, text: string | RegExp) => page.getByRole('status').filter({ hasText: text });
export const within = (page: Page, role, name: string) => page.getByRole(role, { name, exact: true });
export const accept = (page: Page, question: string) =>
  within(page, 'alertdialog', question).getByText('Accept').click();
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

/** Returns once the server has dealt with all that the page sent before. */
export async function roundTrip(page: Page) {
  const replies = chatLine(page, 'Unknown command');
  const count = await replies.count();
  await say(page, '/nothing');
  await replies.nth(count).waitFor();
}

/** From the spot where a human begins. */
export async function openShop(page: Page) {
  await nextFrame(page);
  const { width, height } = page.viewportSize();
  const zoom = width < NARROW_WIDTH ? NARROW_ZOOM : WIDE_ZOOM;
  await page.mouse.click(width / 2 + MERCHANT.x * zoom, height / 2 + MERCHANT.z * zoom);
  await button(page, 'Trade').press('Enter');
  await button(page, 'Buy back').waitFor();
}

/** Clicks that many world units from the player's feet, on a laptop's screen. */
export function clickWorld(page: Page, { x, z }: { x: number; z: number }) {
  return page.mouse.click(LAPTOP.width / 2 + x * WIDE_ZOOM, LAPTOP.height / 2 + z * WIDE_ZOOM);
}

/** Resolves once all that the page has heard so far is on its canvas, and so can be clicked. */
export const nextFrame = (page: Page) => page.evaluate(() => new Promise(requestAnimationFrame));
