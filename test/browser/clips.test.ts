import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { MARKUP, needsChromium, PHONE } from '../support/browser.ts';
import {
  assertInSightOnSmallPhones,
  commandsSentBy,
  confirmSanction,
  openView,
  press,
  pressForPlayer,
  pressTwice,
  seeReply,
  seeText,
} from '../support/console-page.ts';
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
    const sent = commandsSentBy(page);
    await pressTwice(button(page, 'Stop clip 1'), 'mouse');
    await seeText(main, 'stopped');
    await page.keyboard.press('Enter');
    assert.equal([sent, await page.getByRole('dialog').count()], [['/clip_stop 1'], 0]);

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

    await press(page.getByRole('link', { name: 'All clips' }));
    const downloading = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download clip 1' }).click();
    assert.equal([(await downloading).suggestedFilename(), await (await downloading).failure()], ['clip-1.tar', null]);
    await press(button(page, 'Delete clip 1'));
    await confirmSanction(page, 'clip 1', 'Delete', {});
    await seeText(main, 'There are no clips');

    await press(button(page, 'Clip a place'));
    await assertInSightOnSmallPhones(page.getByRole('dialog').getByRole('button', { name: 'Clip' }));
    await page.getByLabel('Centre X').fill('-1e3');
    await page.getByLabel('Centre Z').fill('250');
    await confirmSanction(page, 'a place', 'Clip', { minutes: 240 });
    assert.is(await page.getByRole('dialog').locator('input:invalid').getAttribute('max'), '60');
    await confirmSanction(page, 'a place', 'Clip', { minutes: 60 });
    await seeText(main, '2: -1000, 250');
    await Promise.all([ann.close(), bob.close()]);
  }),
);

needsChromium(test)(
  'a clip that a crash cut short says so, and a bad link says what is wrong',
  withShardPages(async ({ shard, asOperator }) => {
    const folder = join(shard.dataFolder, 'clips/7');
    const subject = { kind: 'place', x: 0, z: 0 };
    const header = { format: 1, id: 7, subject, radius: 500, by: 'gm', startedAt: 0, durationMs: 0, bytes: 0 };
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'clip.json'), JSON.stringify({ ...header, isCrowded: false }));
    const page = await asOperator();
    for (const [link, text] of [
      ['#clips?id=7', 'It ended early (cut short by a crash)'],
      ['#clips?id=abc', 'This link names no clip.'],
      ['#clips?id=99', 'There is no clip 99.'],
      ['#guilds?id=1.5', 'or the link is wrong'],
      ['#history?of=%2399', 'There is no character #99'],
      ['/#clips', 'cut short by a crash'],
    ]) {
      await page.goto(`/console${link}`);
      await seeText(page.getByRole('main'), text);
      assert.not.match(await page.getByRole('main').innerText(), /NaN|has not ended/);
    }
  }),
);

test.run();
