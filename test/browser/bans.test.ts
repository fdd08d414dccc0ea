import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { findAccount } from '../../src/roles/realm/accounts.ts';
import { principalOf } from '../../src/roles/realm/auth/sessions.ts';
import { banAddress, findBan, findMute, sanctionAccount } from '../../src/roles/realm/bans.ts';
import { MARKUP, needsChromium, PHONE } from '../support/browser.ts';
import {
  commandsSentBy,
  confirmSanction,
  openView,
  press,
  pressForPlayer,
  pressTwice,
  rowsOf,
  searchPlayers,
  seeReply,
  seeText,
} from '../support/console-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { play } from '../support/socket-player.ts';

const bans = suite("the console's bans");
const test = needsChromium(bans);

const SECOND_ADDRESS = '127.0.0.2';
const button = (page, name: string) => page.getByRole('button', { name, exact: true });

async function dialFromSecondAddress(address: string, events) {
  const [host, port] = address.split(':');
  const socket = connect({ host, port: Number(port), localAddress: SECOND_ADDRESS });
  await once(socket, 'connect');
  socket
    .on('error', () => {})
    .on('data', events.data)
    .on('close', events.closed);
  return { send: (bytes) => socket.write(bytes), close: () => socket.end() };
}

test(
  'an address ban shuts out a second loopback address and not the first, until it is lifted by keyboard',
  withShardPages(async ({ shard, asOperator }) => {
    const playAfar = () => play(shard.address, 'Afar', { dial: dialFromSecondAddress });
    async function statusAfar() {
      const [response] = await once(
        get(`${shard.site}/login`, { localAddress: SECOND_ADDRESS, agent: false }),
        'response',
      );
      return response.resume().statusCode;
    }
    const [page, afar, near] = await Promise.all([asOperator(), playAfar(), play(shard.address, 'Near')]);
    const dialog = page.getByRole('dialog');

    const sent = commandsSentBy(page);
    await searchPlayers(page, 'Near');
    await button(page, 'Ban address Near').focus();
    await page.keyboard.down('Enter');
    await dialog.getByRole('button', { name: 'Cancel', disabled: false }).waitFor();
    // It is still held.
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await confirmSanction(page, 'Near', 'Ban address', { reason: 'a slip' });
    await seeText(dialog.getByRole('alert'), 'Refused: You cannot ban your own address.');
    assert.is(await dialog.getByLabel('Reason').inputValue(), 'a slip');
    assert.is(sent.length, 1);
    await page.keyboard.press('Escape');
    await seeText(page.locator(':focus'), /^Ban address$/);

    await pressForPlayer(page, 'Afar', 'Ban address');
    await confirmSanction(page, 'Afar', 'Ban address', { minutes: 180, reason: MARKUP });
    await seeReply(page, /127\.0\.0\.2 is banned for 3 h, until \d+ \w+ \d{4} \d\d:\d\d UTC: <img/);
    await afar.channel.closed;
    assert.instance(await playAfar().catch((error) => error), Error);
    assert.is(await statusAfar(), 403);
    assert.match(await near.talk.command('/help help'), '/help');

    await openView(page, 'Bans');
    await seeText(page.getByRole('row'), MARKUP);
    await button(page, `Lift the ban on ${SECOND_ADDRESS}`).press('Enter');
    await dialog.getByRole('button', { name: 'Lift', disabled: false }).press('Enter');
    await seeReply(page, 'may connect again');
    assert.is(await statusAfar(), 200);
    await (await playAfar()).close();
    await near.close();
  }),
);

test(
  'on a phone every ban and mute is listed and can be lifted, and a double tap lifts one',
  withShardPages(async ({ shard, asOperator }) => {
    const { realm, store } = shard.roles;
    const [page, ...players] = await Promise.all([
      asOperator(PHONE),
      ...['Bot_10', 'Bot_1', 'Gone', 'Loud'].map((name) => play(shard.address, name)),
    ]);
    await realm.deleteCharacter({ ...principalOf(findAccount(store, 'Gone')), name: 'Gone' });
    for (const name of ['Bot_1', 'Gone']) await sanctionAccount(store, 'bans', name, { reason: 'W'.repeat(90) });
    await sanctionAccount(store, 'mutes', 'Loud', { minutes: 5 });
    await Promise.all(Array.from({ length: 101 }, (_, index) => banAddress(store, `192.0.2.${100 + index}`, {})));
    const sent = commandsSentBy(page);
    const dialog = page.getByRole('dialog');

    await openView(page, 'Bans');
    for (const text of ['Gone', 'Loud', '192.0.2.199']) await seeText(page.getByRole('row'), text);
    assert.is(await page.getByRole('main').evaluate((main) => main.scrollWidth), PHONE.width);
    await press(button(page, 'Next page'));
    await seeText(page.getByRole('row'), '192.0.2.200');
    assert.equal(
      (await rowsOf(page)).map(([target]) => target),
      ['Bot_1 Bot_1', 'Gone', 'Loud Loud', '192.0.2.200'],
    );

    await pressTwice(button(page, 'Lift the ban on Gone'), 'finger');
    await pressTwice(dialog.getByRole('button', { name: 'Lift', disabled: false }), 'finger');
    await seeReply(page, 'The account Gone may sign in again.');
    await press(button(page, 'Lift the mute on Loud'));
    await confirmSanction(page, 'the mute on Loud', 'Lift', {});
    await seeText(page.getByRole('region', { name: 'Muted accounts' }), 'None.');
    assert.equal([sent, findMute(store, 'Loud')], [['/unban @Gone', '/chatban @Loud 0'], undefined]);

    await searchPlayers(page, 'Bot_1');
    await seeText(page.getByRole('rowheader'), 'Bot_10');
    await press(button(page, 'Lift ban'));
    await seeReply(page, 'The account Bot_1 may sign in again.');
    assert.equal([findBan(store, 'Bot_1'), await page.locator('.toast .problem').count()], [undefined, 0]);
    await press(button(page, 'Lift ban'));
    await seeText(page.locator('.toast .problem'), 'Refused: The account Bot_1 is not banned.');
    await Promise.all(players.map((player) => player.close()));
  }),
);

bans.run();
