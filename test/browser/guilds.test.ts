import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MARKUP, needsChromium, PHONE } from '../support/browser.ts';
import { confirmSanction, openView, press, rowsOf, seeReply, seeText } from '../support/console-page.ts';
import { button } from '../support/game-page.ts';
import { storeGuild } from '../support/guilds.ts';
import { withShardPages } from '../support/shard-pages.ts';

needsChromium(test)(
  'on a phone an operator finds a guild, reads its notice as text, gives it a new master and disbands it',
  withShardPages(async ({ shard, asOperator }) => {
    const notice = `${MARKUP} ${'W'.repeat(90)}`;
    const ranks = { Cyd: 'applicant', Bob: 'member', Zoe: 'master' };
    const [, bob] = await storeGuild(shard, { id: 7, name: 'Lanterns', notice }, ranks);
    await storeGuild(shard, { id: 8, name: 'Anvils' }, { Dee: 'master' });
    await bob.close();
    const page = await asOperator(PHONE);
    const main = page.getByRole('main');
    const search = page.getByRole('searchbox', { name: 'Search guilds' });
    const members = async () => (await rowsOf(page)).map((cells) => cells.slice(0, 3).join(', '));

    await openView(page, 'Guilds');
    await seeText(main, '2 shown of 2 guilds');
    await search.fill(MARKUP);
    await seeText(main, `No guild's name begins with “${MARKUP}”.`);
    await search.fill('lAn');
    await seeText(main, '1 shown of 2 guilds');
    assert.equal(await rowsOf(page), [['Lanterns', 'Zoe', '2', '1']]);
    assert.is(await main.evaluate(({ scrollWidth }) => scrollWidth), PHONE.width);

    await page.getByRole('link', { name: 'Lanterns' }).tap();
    await seeText(main, '2 members, 1 online.');
    await seeText(page.getByRole('region', { name: 'Notice' }), notice);
    assert.is(await main.evaluate(({ scrollWidth }) => scrollWidth), PHONE.width);
    assert.equal(await members(), ['Zoe online, Master, 1', 'Bob offline, Member, 1', 'Cyd online, Asks to join, 1']);
    for (const name of ['Zoe', 'Cyd']) assert.ok(await button(page, `Make master: ${name}`).isDisabled(), name);

    await press(button(page, 'Disband'));
    await page.getByRole('button', { name: 'Cancel', disabled: false }).waitFor();
    // Cancel has the focus.
    await page.keyboard.press('Enter');
    await press(button(page, 'Make master: Bob'));
    await seeReply(page, 'Bob is the master of Lanterns.');
    await seeText(main, 'Deputy');
    assert.equal((await members()).slice(0, 2), ['Bob offline, Master, 1', 'Zoe online, Deputy, 1']);

    await press(button(page, 'Disband'));
    await confirmSanction(page, 'Lanterns', 'Disband', {});
    await seeReply(page, 'Lanterns is disbanded.');
    await seeText(main, 'This guild has been disbanded');
    await press(page.getByRole('link', { name: 'All guilds' }));
    await seeText(main, '0 shown of 1 guild');
    assert.is(await search.inputValue(), 'lAn');
  }),
);

test.run();
