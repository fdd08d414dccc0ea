import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MARKUP, needsChromium, newVisitor, withBrowser } from '../support/browser.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const NAME = `A${MARKUP}`;
const LINE = `</script><!--${MARKUP}`;
const SCRIPT = `import { defineBehaviour, defineMonster } from 'aushard';
export const boss = defineMonster({ name: '${NAME}', like: 450, stats: { maxHp: 200 } });
export default defineBehaviour({ name: 'boss', monsters: [boss], run({ events, act }) {
  for (const one of events.engaged) act.telegraph(one, { radius: 500, windUpMs: 1_000, damage: 5, warning: '${LINE}' });
} });`;

needsChromium(test)("the page of behaviour try --html plays the fight, and a script's text stays text", async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'boss.ts'), SCRIPT);
  const { timeline, ms } = JSON.parse(
    (await aushard(['behaviour', 'try', 'boss.ts', '--html', 'fight.html', '--json'], { cwd })).stdout,
  );
  const warnedAt = timeline.find(({ kind }) => kind === 'telegraphed').ms;
  const url = pathToFileURL(join(cwd, 'fight.html')).href;

  await withBrowser(async (browser) => {
    const { page, faults } = await newVisitor(browser, url);
    await page.goto(url);
    const drawn = () => Promise.all(['.creature', '.winding', '.landed'].map((part) => page.locator(part).count()));
    const seek = async (to: number) => (await page.getByLabel('Time', { exact: true }).fill(`${to}`), drawn());
    assert.equal(await drawn(), [4, 0, 0]);
    assert.ok((await page.locator('.health li').allTextContents()).includes(`${NAME} 200/200`));

    await page.getByText(LINE).click();
    assert.equal([await page.textContent('output'), await drawn()], [`${(warnedAt / 1_000).toFixed(2)} s`, [4, 1, 0]]);
    assert.equal(await seek(warnedAt + 1_000), [4, 0, 1]);
    assert.equal(await seek(warnedAt + 2_000), [4, 0, 0]);

    await page.getByLabel('Speed').selectOption('16');
    await page.getByText('Play', { exact: true }).click();
    await page.locator('output', { hasText: `${(ms / 1_000).toFixed(2)} s` }).waitFor();
    assert.equal([await drawn(), await page.locator('img').count(), faults], [[3, 0, 0], 0, []]);
  });
});

test.run();
