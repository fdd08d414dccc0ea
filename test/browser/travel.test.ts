import { test } from 'uvu';
import { needsChromium } from '../support/browser.ts';
import { button, clickWorld, enterGame, nextFrame, openShop, playerFrame, say, within } from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';

needsChromium(test)(
  'a player buys a scroll, takes the portal, reads the scroll and goes back',
  withShardPages(async ({ asOperator }) => {
    const page = await asOperator();
    await page.goto('/play');
    await enterGame(page, 'Ann');
    await say(page, '/money 100');
    await playerFrame(page).getByText('100 gold').waitFor();
    await openShop(page);
    await button(page, 'Buy Round-trip Scroll for 30 gold').click();
    await playerFrame(page).getByText('70 gold').waitFor();
    await page.keyboard.press('Escape');

    await say(page, '/move -475955,-66219');
    await page.getByRole('log').getByText('-475955').waitFor();
    await nextFrame(page);
    await clickWorld(page, { x: 1_000, z: -1_200 });
    await within(page, 'dialog', 'Anchorville Waystone').waitFor();
    await button(page, 'Golundo Waystone (20 gold)').click();
    await playerFrame(page).getByText('50 gold').waitFor();

    const pointer = page.getByRole('button', { name: 'Village: run west' });
    await say(page, '/move 141249,512721');
    await pointer.waitFor();
    await button(page, 'Bag').click();
    await button(page, 'Round-trip Scroll').click();
    await button(page, 'Use').click();
    await pointer.waitFor({ state: 'detached' });
    await button(page, 'Go back to where you read the scroll').press('Enter');
    await pointer.waitFor();
  }),
);

test.run();
