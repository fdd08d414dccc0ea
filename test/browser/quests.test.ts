import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { QuestBook } from '../../src/engine/quest-book.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { NO_GOODS } from '../../src/tables/quest.ts';
import { showDialog } from '../../systems/dialogs/dialogs.ts';
import { MARKUP, needsChromium } from '../support/browser.ts';
import { eventually } from '../support/command-line.ts';
import {
  button,
  chatLine,
  clickWorld,
  enterGame,
  hint,
  MERCHANT,
  nextFrame,
  playerFrame,
  say,
  within,
} from '../support/game-page.ts';
import { errand, honour } from '../support/quest-books.ts';
import { withShardPages } from '../support/shard-pages.ts';

const HAUBERK = 324;
const [HESTER, ODILE] = ['<Chief> Hester Quill', '<Merchant> Odile Farrow'];
const CHIEF = { x: -500, z: -990 };

const tracker = (page: Page) => within(page, 'region', 'Quest tracker');
const entry = (page: Page, name: string) => within(page, 'dialog', 'Journal').getByRole('group', { name });

needsChromium(test)(
  'a newcomer takes the first quest from the chief, kills the grubs, and hands it in',
  withShardPages(
    async ({ asOperator }) => {
      const page = await asOperator();
      await page.goto('/play');
      await enterGame(page, 'Ann');
      await hint(page, 'gold ! has a quest').waitFor();
      // So that each grub takes a moment. A change of speed halts a run, so it comes before the wait.
      for (const line of ['/speed 5', '/level 30 Ann']) await say(page, line);
      await playerFrame(page).getByText('Level 30').waitFor();

      await nextFrame(page);
      await clickWorld(page, CHIEF);
      await within(page, 'dialog', HESTER).getByRole('heading', { name: 'Grub Trouble' }).waitFor();
      await button(page, 'Accept').click();
      for (const progress of ['0/3', '1/3', '2/3']) {
        await tracker(page).getByText(progress).waitFor();
        await page.keyboard.press('a');
      }

      const pointer = tracker(page).getByRole('button', { name: `Go to ${HESTER}` });
      await pointer.click();
      await pointer.waitFor({ state: 'detached' });
      await page.keyboard.press('t');
      await button(page, 'Hand in').click();
      await playerFrame(page).getByText('30 gold').waitFor();
      await within(page, 'dialog', HESTER).getByRole('heading', { name: 'A Trade to Learn' }).waitFor();
    },
    { 'world.seed': 1 },
    { behaviourFolders: [join(STARTER_CONTENT, 'behaviours')] },
  ),
);

needsChromium(test)(
  'dialogs take keys and clicks, the journal manages quests and titles, and scripts’ text stays text',
  withShardPages(async ({ shard, asNewcomer }) => {
    const { world } = shard.roles.zone;
    const reach = { kind: 'reach', place: { x: -475_955, z: -65_619 }, radius: 300, count: 1, text: MARKUP } as const;
    const choices = [1, HAUBERK].map((tid) => ({ tid, count: 1 }));
    world.questBook = new QuestBook(
      [
        errand(1, { name: MARKUP, text: MARKUP, needsNoNpc: false, givers: [ODILE], goals: [reach] }),
        errand(2, { goals: [reach], reward: { ...NO_GOODS, gold: 9 }, choices }),
      ],
      [honour(1, { isAutomatic: false })],
    );
    const page = await asNewcomer('ann');
    await enterGame(page, 'Ann');
    const ann = world.names.find('Ann');

    await nextFrame(page);
    await clickWorld(page, MERCHANT);
    const offer = within(page, 'dialog', ODILE);
    await offer.getByText(MARKUP).first().waitFor();
    await button(page, 'Trade').waitFor();
    await page.keyboard.press('Escape');
    await offer.waitFor({ state: 'detached' });
    await page.keyboard.press('t');
    await button(page, 'Accept').waitFor();
    await page.keyboard.press('1');
    await button(page, MARKUP).click();
    await entry(page, MARKUP).getByText('Abandon').click();
    await button(page, 'Abandon quest').click();
    await tracker(page).waitFor({ state: 'detached' });

    await entry(page, 'Errand 2').getByText('New').click();
    await button(page, 'Accept').press('Enter');
    await entry(page, 'Errand 2')
      .getByRole('button', { name: /: run south-west$/ })
      .click();
    await button(page, 'Hand in, for Militia Hauberk').press('Enter');
    await playerFrame(page).getByText('9 gold').waitFor();

    await button(page, 'Titles').click();
    await entry(page, 'Honour 1').getByText('New').click();
    for (const label of ['Work for it', 'Claim', 'Wear']) await button(page, label).press('Enter');
    await entry(page, 'Honour 1').getByText('Worn').waitFor();
    await button(page, 'Take off').press('Enter');
    await entry(page, 'Honour 1').getByText('Earned').waitFor();

    const used: number[] = [];
    world.bus.on('used', ({ tid }) => used.push(tid));
    await page.keyboard.press('b');
    await button(page, 'Militia Hauberk').click();
    await button(page, 'Use').click();
    await eventually(() => used.includes(HAUBERK));

    const picked: number[] = [];
    const numbered = Array.from({ length: 12 }, (_, at) => ({ label: `${at} ${MARKUP}`, pick: () => picked.push(at) }));
    showDialog(world, ann, { npcId: 0, title: MARKUP, lines: [MARKUP], choices: numbered });
    await button(page, 'More').waitFor();
    await page.keyboard.press('0');
    await button(page, `11 ${MARKUP}`).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    assert.equal(picked, [11]);
    assert.is(await page.locator('img').count(), 0);
    assert.is(await chatLine(page, 'Type a number').count(), 0);
  }),
);

test.run();
