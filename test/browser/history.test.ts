import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { changeAccount, findAccount } from '../../src/roles/realm/accounts.ts';
import { principalOf } from '../../src/roles/realm/auth/sessions.ts';
import { MARKUP, needsChromium, PHONE } from '../support/browser.ts';
import { eventually } from '../support/command-line.ts';
import {
  confirmSanction,
  lookUpHistory,
  openView,
  press,
  pressForPlayer,
  seeHistory,
  seeReply,
  seeText,
} from '../support/console-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { giveByTrade, play } from '../support/socket-player.ts';

const historyView = suite("the console's history");
const test = needsChromium(historyView);

const withoutTimes = (rows: string[][]) => rows.map((cells) => cells.slice(1));

test(
  'an operator follows gold to its finder and a stack to its end, even of a deleted character',
  withShardPages(async ({ shard, asOperator }) => {
    const { realm } = shard.roles;
    const [page, loser, finder] = await Promise.all([
      asOperator(),
      play(shard.address, 'Loser'),
      play(shard.address, 'Finder'),
    ]);
    await realm.web.runCommand({ account: 'operator', line: '/money 1500 Loser' });
    loser.bag.dropGold(1_200);
    const pile = await finder.until(() => finder.model.groundItems()[0]);
    finder.moveTo(loser.model.positionOf(loser.model.self));
    await eventually(() => finder.pickUp(pile.iid));
    const tonics = loser.model.inventory().find(({ count }) => count > 2);
    const had = tonics.count;
    loser.bag.split(tonics.iid, 2, { bag: 0, row: 3, column: 3 });
    const part = await loser.until(() =>
      loser.model.inventory().find((one) => one.tid === tonics.tid && one.count === 2),
    );
    loser.bag.destroy(part.iid);
    const { at, item } = await eventually(async () => {
      const { entries } = await realm.web.history({ of: { character: 'Loser' } });
      return entries.find(({ cause }) => cause === 'destroyed');
    });

    await pressForPlayer(page, 'Loser', 'History');
    const rows = await seeHistory(page, 'for Loser, and the ledger has nothing older');
    const whole = rows[1][3].split(' ').at(-1);
    assert.equal(withoutTimes(rows).slice(0, 6), [
      ['Loser', '-2', `Redroot Tonic ${item}`, '0', 'destroyed'],
      ['Loser', '-2', `Redroot Tonic ${whole}`, `${had - 2}`, `split with ${item}`],
      ['Loser', '+2', `Redroot Tonic ${item}`, '2', `split with ${whole}`],
      ['Finder', '+1,200', 'Gold', '1,200', 'picked up from Loser'],
      ['Loser', '-1,200', 'Gold', '300', 'dropped on the ground'],
      ['Loser', '+1,500', 'Gold', '1,500', 'GM command by operator'],
    ]);
    assert.is(Date.parse(rows[0][0]), Math.floor(Date.parse(at) / 1_000) * 1_000);

    await page.getByRole('link', { name: item, exact: true }).first().click();
    await seeHistory(page, `2 entries for item ${item},`);
    assert.is(await page.getByLabel('Character name or item id').inputValue(), item);
    await press(page.getByRole('link', { name: whole, exact: true }));
    assert.is((await seeHistory(page, `for item ${whole},`)).at(-1)[5], 'starting kit');
    await page.goBack();
    await page.goBack();
    await press(page.getByRole('link', { name: 'Finder' }));
    await seeHistory(page, 'for Finder,');

    await lookUpHistory(page, 'loser', 'REDROOT');
    await seeHistory(page, '4 entries for Loser with “REDROOT”');
    await realm.deleteCharacter({ ...principalOf(findAccount(shard.roles.store, 'Loser')), name: 'Loser' });
    await lookUpHistory(page, 'loser', 'REDROOT');
    assert.is((await seeHistory(page, '5 entries'))[0][5], 'deleted with the character');

    await seeText(page.getByRole('region', { name: 'Character' }), /deleted .*Account Loser\./);

    await lookUpHistory(page, MARKUP);
    assert.equal(await seeHistory(page, `No character has or had the name “${MARKUP}”`), []);
    await lookUpHistory(page, '999-999');
    await seeHistory(page, 'No entries for item 999-999 in the ledger.');

    const [victim, card] = [await play(shard.address, 'Victim'), page.getByRole('region', { name: 'Character' })];
    await giveByTrade(finder, victim, 700);
    await eventually(async () => (await realm.web.history({ of: { character: 'Victim' } })).entries[0].trade);
    await lookUpHistory(page, 'Victim');
    await press(page.getByRole('button', { name: 'Undo' }).first());
    await seeText(page.getByRole('dialog'), /Victim: -700 Gold, 0 left/);
    await press(page.getByRole('dialog').getByRole('button', { name: 'Undo' }));
    await finder.until(() => finder.model.self.gold === 1_200);
    await seeText(page.locator('main tbody tr').first(), 'trade undone');
    await press(card.getByRole('button', { name: 'Show bag' }));
    await seeText(card, /is level 1, with 0 experience and 0 gold/);
    await Promise.all([finder.close(), victim.close()]);
  }),
);

test(
  'links lead to the same character after its name has gone to a stranger, and its account can be banned once it is deleted',
  withShardPages(async ({ shard, asOperator }) => {
    const { realm, store } = shard.roles;
    const [page, cheat, honest] = await Promise.all([
      asOperator(),
      play(shard.address, 'Cheat'),
      play(shard.address, 'Honest'),
    ]);
    const card = page.getByRole('region', { name: 'Character' });
    const run = (line: string) => realm.web.runCommand({ account: 'operator', line });
    const { item } = (await realm.web.history({ of: { character: 'Cheat' } })).entries.find((entry) => entry.item);
    await run('/rename_char Cheat Saint');
    await openView(page, 'History');
    await lookUpHistory(page, 'cheat');
    await seeText(card, /^Saint #\d.*Account Cheat\. Formerly Cheat\.$/);
    assert.is(await page.locator(':focus').getAttribute('name'), 'search');

    await honest.close();
    await run('/rename_char Honest Cheat');
    await pressForPlayer(page, 'Cheat', 'History');
    await seeHistory(page, 'for Saint,');
    await realm.deleteCharacter({ ...principalOf(findAccount(store, 'Cheat')), name: 'Saint' });
    await cheat.channel.closed;
    await lookUpHistory(page, 'Cheat');
    await seeText(card, /Account Honest\..*Saint \(#\d; account Cheat; formerly Cheat; deleted\) had that name too/);
    await lookUpHistory(page, item);
    await press(page.getByRole('link', { name: 'Cheat', exact: true }));
    await seeText(card, /^Saint #\d deleted/);

    await press(card.getByRole('button', { name: 'Ban account' }));
    await confirmSanction(page, 'account Cheat', 'Ban', { reason: 'duping' });
    await seeReply(page, 'The account Cheat is banned for good: duping');
    assert.equal([...store.bans.getKeys()], ['cheat']);
  }),
);

test(
  'a long history comes a screenful at a time, past empty pages and a failure, and its names stay text on a phone',
  withShardPages(async ({ shard, asOperator }) => {
    const { store } = shard.roles;
    const [page, hoarder] = await Promise.all([asOperator(PHONE), play(shard.address, 'Hoarder')]);
    const own = { at: new Date().toISOString(), characterId: hoarder.model.cid, character: 'Hoarder', change: 1 };
    await hoarder.close();
    await store.batch(() => {
      store.ledger.append([{ ...own, tid: 7, item: '9-9', name: MARKUP, left: 1, cause: 'bought', other: MARKUP }]);
      for (let left = 1; left <= 610; left++)
        store.ledger.append([{ ...own, tid: 1, name: 'Pebble', left, cause: 'looted' }]);
    });
    const tap = (name: string) => page.getByRole('button', { name }).tap();
    let asked = 0;
    page.on('request', (request) => (asked += Number(request.url().includes('/api/history'))));

    await openView(page, 'History');
    await lookUpHistory(page, 'Hoarder', 'onerror');
    await seeHistory(page, 'No entries for Hoarder with “onerror” so far.');
    assert.is(asked, 20);
    await tap('Older');
    assert.equal(withoutTimes(await seeHistory(page, 'nothing older')), [
      ['Hoarder', '+1', `${MARKUP} 9-9`, '1', `bought from ${MARKUP}`],
    ]);
    assert.is(await page.getByRole('main').evaluate((main) => main.scrollWidth), PHONE.width);

    await lookUpHistory(page, 'Hoarder', 'pebble');
    await seeHistory(page, /^50 entries/);
    await page.route(/api\/history/, (route) => route.abort(), { times: 1 });
    await tap('Older');
    assert.is((await seeHistory(page, 'The shard did not give')).length, 50);
    for (let count = 100; count <= 550; count += 50) {
      await page.getByRole('button', { name: count === 100 ? 'Try again' : 'Older' }).press('Enter');
      await seeHistory(page, `${count} entries`);
    }
    assert.equal(
      (await seeHistory(page, '550 entries')).map((cells) => Number(cells[4])),
      Array.from({ length: 500 }, (_, index) => 560 - index),
    );
    await page.getByText('50 newer entries are hidden').waitFor();
  }),
);

test(
  "a moderator's Economy and Accounts views have only the links and buttons that its level allows",
  withShardPages(async ({ shard, asOperator }) => {
    const [page, ann] = await Promise.all([asOperator(), play(shard.address, 'Ann')]);
    await shard.roles.realm.web.runCommand({ account: 'operator', line: '/money 1500 Ann' });
    await openView(page, 'Economy');
    const richest = page.getByRole('table', { name: 'Richest characters' });
    await richest.getByRole('link', { name: 'Ann' }).waitFor();
    await changeAccount(shard.roles.store, 'operator', { gmLevel: 2 });
    await page.reload();
    await seeText(richest, 'Ann');
    assert.is(await richest.getByRole('link').count(), 0);

    await openView(page, 'Accounts');
    await page.getByRole('textbox').fill('@Ann');
    await page.keyboard.press('Enter');
    const account = page.getByRole('region', { name: 'Account' });
    await press(account.getByRole('button', { name: 'Password reset link' }));
    await seeText(account, '/reset/Ann/');
    assert.is(await account.getByRole('button').count(), 1);
    await ann.close();
  }),
);

historyView.run();
