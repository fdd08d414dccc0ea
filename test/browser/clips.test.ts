import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changeAccount } from '../../src/realm/accounts.ts';
import { MARKUP, needsChromium, PHONE } from '../support/browser.ts';
import { confirmSanction, openView, pressForPlayer, seeReply, seeText } from '../support/console-page.ts';
import { button } from '../support/game-page.ts';
import { nearestMonster } from '../support/hunting.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { hear, play } from '../support/socket-player.ts';

const GRUB = 450;

needsChromium(test)(
  'an operator clips a player, watches it back with its chat as text, downloads it and deletes it',
  withShardPages(async ({ shard, asOperator }) => {
    const [page, ann] = await Promise.all([asOperator(), play(shard.address, 'Ann')]);
    const main = page.getByRole('main');
    await changeAccount(shard.roles.store, 'Ann', { gmLevel: 3 });
    await pressForPlayer(page, 'Ann', 'Clip');
    await confirmSanction(page, 'Ann', 'Clip', { minutes: 2 });
    await seeReply(page, 'Clip 1 of Ann is running, for 2 min');

    const bob = await play(shard.address, 'Bob');
    ann.talk.say(MARKUP);
    await hear(bob, MARKUP);
    await ann.talk.command(`/spawn ${GRUB}`);
    const grub = await ann.until(() => nearestMonster(ann, GRUB));
    const { hp } = grub;
    ann.attack(grub.cid);
    await ann.until(() => grub.hp < hp);
    await ann.talk.command('/kill Bob');
    await ann.talk.command('/despawn');
    await openView(page, 'Clips');
    await button(page, 'Stop clip 1').click();
    await seeText(main, 'stopped');

    await page.getByRole('link', { name: 'Watch clip 1' }).click();
    const log = page.getByRole('list', { name: 'What happened' });
    await seeText(main, 'Players: 1.');
    assert.equal(await log.locator('span').allTextContents(), ['Bob arrives', `Ann says: ${MARKUP}`, 'Bob dies']);
    const picture = () =>
      page.getByLabel('Map of the clip').evaluate(async (canvas: HTMLCanvasElement) => {
        for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
        return canvas.toDataURL();
      });
    const atStart = await picture();
    await log.getByRole('listitem').last().getByRole('button').click();
    await seeText(main, 'Players: 2.');
    assert.ok((await picture()) !== atStart);
    await page.getByRole('slider', { name: 'Time' }).fill('0');
    await seeText(main, 'Players: 1.');
    assert.ok((await picture()) === atStart);

    await page.getByLabel('Speed').selectOption('4');
    await button(page, 'Play').click();
    await seeText(log.locator('[aria-current]'), 'Bob dies');
    await button(page, 'Play').waitFor();
    await page.setViewportSize(PHONE);
    assert.is(await main.evaluate(({ scrollWidth }) => scrollWidth), PHONE.width);

    await page.getByRole('link', { name: 'All clips' }).click();
    const downloading = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download clip 1' }).click();
    assert.equal([(await downloading).suggestedFilename(), await (await downloading).failure()], ['clip-1.tar', null]);
    await button(page, 'Delete clip 1').click();
    await confirmSanction(page, 'clip 1', 'Delete', {});
    await seeText(main, 'There are no clips');

    await button(page, 'Clip a place').click();
    await page.getByLabel('Centre X').fill('-1e3');
    await page.getByLabel('Centre Z').fill('250');
    await confirmSanction(page, 'a place', 'Clip', {});
    await seeText(main, '2: -1000, 250');
    await Promise.all([ann.close(), bob.close()]);
  }),
);

test.run();
