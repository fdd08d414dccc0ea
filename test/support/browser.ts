import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { needs } from './needs.ts';
import { PASSWORD } from './stepped-shard.ts';

const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));

export const LAPTOP = { width: 1_280, height: 800 };
export const PHONE = { width: 390, height: 844 };
/** If a page took it for HTML, its dialog or the refusal of its script would be among the `faults`. */
export const MARKUP = '<img src=x onerror=alert(1)>';

export const needsChromium = (test) => needs(test, executablePath, 'Chromium on PATH or in CHROMIUM');

/** Closes the browser afterwards. */
export async function withBrowser(work: (browser: Browser) => Promise<void>) {
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  try {
    await work(browser);
  } finally {
    await browser.close();
  }
}

/** A page with cookies of its own. `faults` collects its errors, dialogs, policy violations and requests to other sites. */
export async function newVisitor(browser: Browser, site: string, viewport = LAPTOP) {
  const page = await (await browser.newContext({ baseURL: site, viewport, hasTouch: viewport === PHONE })).newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => void dialog.dismiss().then(() => faults.push(`a dialog said ${dialog.message()}`)));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on(
    'request',
    (request) => request.url().startsWith(site) || request.url().startsWith('data:') || faults.push(request.url()),
  );
  return { page, faults };
}

/** Fills in the form at `path`: `/signup`, `/login` or a setup link. */
export async function submitCredentials(page, path: string, account: string) {
  await page.goto(path);
  await page.fill('[name=username]', account);
  for (const field of await page.locator('[type=password]').all()) await field.fill(PASSWORD);
  await Promise.all([page.waitForURL(/\/(play|console)$/), page.click('[type=submit]')]);
}
