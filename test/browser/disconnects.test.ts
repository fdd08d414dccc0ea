import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LAPTOP, needsChromium } from '../support/browser.ts';
import { button, enterGame, lostConnection, playerFrame } from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { silentProxy } from '../support/silent-proxy.ts';

const WITHIN_15_S = { timeout: 15_000 };

async function anotherTab(page: Page) {
  const tab = await page.context().newPage();
  await tab.goto('/play');
  await button(tab, 'Play').waitFor();
  return tab;
}

needsChromium(test)(
  'a dead network is noticed within 15 s on every screen, and a player is told what another tab did',
  withShardPages(async ({ shard, asNewcomer }) => {
    const proxy = await silentProxy(shard.ports.http);
    try {
      const [replaced, ann] = await Promise.all([asNewcomer('cut', LAPTOP, proxy.site), asNewcomer('ann')]);
      await Promise.all([enterGame(replaced, 'Cut'), enterGame(ann, 'Ann')]);
      const [atList, playing] = [await anotherTab(replaced), await anotherTab(replaced)];
      await button(playing, 'Play').click();
      await lostConnection(replaced).getByText('entered the world from another place').waitFor();
      await playerFrame(playing).waitFor();

      proxy.isCut = true;
      await Promise.all([
        lostConnection(playing).waitFor(WITHIN_15_S),
        button(atList, 'Play')
          .click()
          .then(() => atList.getByRole('alert').getByText('cannot be reached').waitFor(WITHIN_15_S)),
        button(replaced, 'Reconnect')
          .click()
          .then(() => lostConnection(replaced).getByText('cannot be reached').waitFor(WITHIN_15_S)),
      ]);
      proxy.isCut = false;
      await playDeletedCharacter(ann);
    } finally {
      proxy.close();
    }
  }),
);

async function playDeletedCharacter(playing: Page) {
  const [stale, deleting] = [await anotherTab(playing), await anotherTab(playing)];
  await button(deleting, 'Delete').click();
  await button(deleting, 'Delete for good').click();
  await lostConnection(playing).getByText('This character has been deleted.').waitFor();
  await deleting.getByLabel('Character name').waitFor();
  await button(stale, 'Play').click();
  assert.is(await stale.getByRole('alert').innerText(), 'Ann no longer exists. It was deleted elsewhere.');
  assert.is(await stale.getByRole('article').count(), 0);
}

test.run();
