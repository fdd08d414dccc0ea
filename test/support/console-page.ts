// What an operator does on the console page, by its roles and labels.
import { setTimeout as delay } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { MARK_STYLES } from '../../src/web/pages/console/map/marks.ts';
import type { ViewName } from '../../src/web/pages/console/navigation.tsx';

export async function openView(page: Page, view: ViewName) {
  await press(page.getByRole('navigation').getByRole('link', { name: view }));
  await page.getByRole('main', { name: view }).waitFor();
}

/** Waits until `within` shows the text. */
export const seeText = (within: Locator, text: string | RegExp) => within.filter({ hasText: text }).waitFor();

/** Waits for the reply to a button's command. */
export const seeReply = (page: Page, text: string | RegExp) =>
  seeText(page.getByRole('status', { name: 'Reply' }), text);

export async function searchPlayers(page: Page, search: string) {
  await openView(page, 'Players');
  await page.getByRole('searchbox', { name: 'Search players' }).fill(search);
}

/** Finds the player, and presses a button in their row. */
export async function pressForPlayer(page: Page, name: string, verb: string) {
  await searchPlayers(page, name);
  await press(page.getByRole('button', { name: `${verb} ${name}`, exact: true }));
}

/** Two presses at one spot, whatever has come under it meanwhile. */
export async function pressTwice(target: Locator, by: 'mouse' | 'finger', gapMs = 150) {
  await target.scrollIntoViewIfNeeded();
  const [page, { x, y, width, height }] = [target.page(), await target.boundingBox()];
  const at = [x + width / 2, y + height / 2] as const;
  const once = () => (by === 'mouse' ? page.mouse.click(...at) : page.touchscreen.tap(...at));
  await page.keyboard.press('Shift');
  // Not in turn, so that a busy machine does not stretch the gap.
  await Promise.all([once(), delay(gapMs).then(once)]);
}

/** A key ends the wait in which the page takes another click at the same spot for a double click. */
export async function press(target: Locator) {
  await target.waitFor();
  await target.page().keyboard.press('Shift');
  await target.click();
}

/** The lines of the commands that the page sends from now on. */
export function commandsSentBy(page: Page) {
  const lines: string[] = [];
  page.on('request', (request) => request.url().endsWith('/api/command') && lines.push(request.postDataJSON().line));
  return lines;
}

type Terms = { minutes?: number; reason?: string };

async function sanction(page: Page, name: string, verb: string, terms: Terms) {
  await pressForPlayer(page, name, verb);
  await confirmSanction(page, name, verb, terms);
}

/** Fills in the dialog that a button has opened. */
export async function confirmSanction(page: Page, name: string, verb: string, terms: Terms) {
  const dialog = page.getByRole('dialog', { name: `${verb} ${name}` });
  if (terms.minutes) await dialog.getByLabel('Minutes').fill(`${terms.minutes}`);
  if (terms.reason) await dialog.getByLabel('Reason').fill(terms.reason);
  await press(dialog.getByRole('button', { name: verb }));
}

export async function mutePlayer(page: Page, name: string, minutes: number) {
  await sanction(page, name, 'Mute', { minutes });
  await seeReply(page, `${name} is muted`);
}

export async function kickPlayer(page: Page, name: string, reason = '') {
  await sanction(page, name, 'Kick', { reason });
  await seeReply(page, `${name} is disconnected`);
}

export async function banPlayer(page: Page, name: string, terms: Terms = {}) {
  await sanction(page, name, 'Ban', terms);
  await seeReply(page, `${name}'s account`);
}

export async function setRate(page: Page, rate: 'Experience' | 'Gold' | 'Drop' | 'Respawn time', value: number) {
  await openView(page, 'Commands');
  const form = page.getByRole('form', { name: `${rate} rate` });
  await form.getByRole('spinbutton').fill(`${value}`);
  await press(form.getByRole('button', { name: 'Set' }));
  await seeText(form, `×${value}`);
}

export async function announce(page: Page, text: string) {
  await openView(page, 'Commands');
  await page.getByRole('textbox', { name: 'Announcement' }).fill(text);
  await page.getByRole('button', { name: 'Announce', exact: true }).click();
  await seeReply(page, 'Announced.');
}

/** Types a line, and waits until the log holds `reply`. */
export async function runCommand(page: Page, line: string, reply: string | RegExp) {
  await openView(page, 'Commands');
  await page.getByRole('textbox', { name: 'GM command' }).fill(line);
  await page.keyboard.press('Enter');
  await seeText(page.getByRole('log'), reply);
}

export async function lookUpHistory(page: Page, of: string, search = '') {
  await page.getByRole('textbox', { name: 'Character name or item id' }).fill(of);
  await page.getByRole('textbox', { name: 'Item name or TID' }).fill(search);
  await page.keyboard.press('Enter');
}

/** Waits for the line under a history, and gives the text of each row's cells. */
export async function seeHistory(page: Page, outcome: string | RegExp) {
  await seeText(page.getByRole('status', { name: 'Outcome' }), outcome);
  return rowsOf(page);
}

export const rowsOf = (page: Page) =>
  page
    .locator('main tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent.trim())));

/** Opens Behaviours, and checks that it shows these problems and no others, each once. */
export async function seeScriptProblems(page: Page, patterns: RegExp[]) {
  await openView(page, 'Behaviours');
  const problems = page.locator('main .problem');
  for (const pattern of patterns) await seeText(problems, pattern);
  assert.equal(
    [await problems.count(), await page.getByTitle('Problems in scripts').innerText()],
    [patterns.length, `${patterns.length}`],
  );
}

/** Fails if, on the smallest phones, upright or on their side, it would take scrolling to see all of `target`. */
export async function assertInSightOnSmallPhones(target: Locator) {
  const page = target.page();
  const before = page.viewportSize();
  for (const size of [
    { width: 375, height: 553 },
    { width: 667, height: 330 },
  ]) {
    await page.setViewportSize(size);
    const { x, y, width, height } = await target.boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height, JSON.stringify(size));
  }
  await page.setViewportSize(before);
}

export const mapOf = (page: Page) => page.getByLabel('World map');
export const inspectorOf = (page: Page) => page.getByRole('complementary', { name: 'Selected entity' });

/** Looks for a dot by its colour in the legend, as an operator would. Gives its place on the map, if one is in view. */
export function findDot(page: Page, label: string): Promise<{ x: number; y: number } | undefined> {
  const { colour } = MARK_STYLES.find((style) => style.label === label);
  return mapOf(page).evaluate(
    (canvas: HTMLCanvasElement, wanted) => {
      const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new DataView(data.buffer);
      for (let at = 0; at < data.length / 4; at++) {
        if (pixels.getUint32(4 * at) >>> 8 === wanted)
          return { x: (at % width) / devicePixelRatio, y: Math.floor(at / width) / devicePixelRatio };
      }
      return undefined;
    },
    Number.parseInt(colour.slice(1), 16),
  );
}

/** Looks again after each frame, until a dot is in view at a place that `isWanted`. */
export async function waitForDot(page: Page, label: string, isWanted = (_place: { x: number; y: number }) => true) {
  const deadline = Date.now() + 15_000;
  while (Date.now() < deadline) {
    const place = await findDot(page, label);
    if (place && isWanted(place)) return place;
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  throw new Error(`no dot of ${label} came to the expected place on the map`);
}
