import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { webSocketDialer } from '../../src/client/websocket.ts';
import { MoveFlag, move } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { findAccount } from '../../src/roles/realm/accounts.ts';
import { principalOf } from '../../src/roles/realm/auth/sessions.ts';
import { MARKUP, needsChromium, PHONE } from '../support/browser.ts';
import { eventually } from '../support/command-line.ts';
import {
  confirmSanction,
  inspectorOf,
  mapOf,
  openView,
  rowsOf,
  searchPlayers,
  seeReply,
  seeText,
  waitForDot,
} from '../support/console-page.ts';
import { button, playerFrame } from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { play } from '../support/socket-player.ts';
import { KNIGHT } from '../support/stepped-shard.ts';

const trouble = suite('the pages of a shard in trouble');
const test = needsChromium(trouble);

/** As a proxy on loopback passes on a client, whose address can then be banned without the operator's. */
class ProxiedSocket extends WebSocket {
  constructor(url: string) {
    super(url, { headers: { 'x-forwarded-for': '203.0.113.9' } });
  }
}

test(
  'an operator finds who is corrected and refused most, bans their address, and mutes them offline',
  withShardPages(
    async ({ shard, asOperator }) => {
      const [page, cheat, laggard] = await Promise.all([
        asOperator(PHONE),
        play(`${shard.site.replace('http', 'ws')}/ws/login`, 'Cheat', { dial: webSocketDialer(ProxiedSocket) }),
        play(shard.address, 'Laggard'),
      ]);
      async function openSuspects() {
        await openView(page, 'Players');
        await button(page, 'Corrected or refused').tap();
      }
      await openSuspects();
      await page.getByText('Nobody has been corrected or refused.').waitFor();
      await page.getByText('Lag causes a few').waitFor();

      const { cid, self } = cheat.model;
      const home = cheat.model.positionOf(self);
      const position = { ...home, x: home.x + 9_000 };
      await laggard.pickUp(1);
      for (let claims = 0; claims < 3; claims++)
        cheat.channel.send(move, { cid, direction: 0, position, moveFlags: MoveFlag.stopped });
      await cheat.pickUp(1);
      await laggard.close();
      await button(page, 'Online').tap();
      await page.getByText('1 shown of 1 online').waitFor();
      await openSuspects();
      await seeText(page.getByRole('rowheader'), 'Laggard offline');
      assert.equal(
        (await rowsOf(page)).map((cells) => cells.slice(0, 4)),
        [
          ['Cheat', 'Cheat', '3', '1'],
          ['Laggard offline', 'Laggard', '0', '1'],
        ],
      );
      for (const verb of ['Show on map', 'Kick', 'Ban address'])
        assert.ok(await button(page, `${verb} Laggard`).isDisabled(), verb);
      assert.is(await page.getByRole('main').evaluate((main) => main.scrollWidth), PHONE.width);

      await button(page, 'Show on map Cheat').tap();
      await seeText(inspectorOf(page).getByRole('heading', { level: 2 }), 'Cheat');
      const box = await mapOf(page).boundingBox();
      await waitForDot(page, 'Players', ({ x }) => Math.abs(x - box.width / 2) < 10);

      await openSuspects();
      await button(page, 'Ban address Cheat').tap();
      await confirmSanction(page, 'Cheat', 'Ban address', { reason: `3 jumps ${MARKUP}` });
      await seeReply(page, /^203\.0\.113\.9 is banned for good.*3 jumps <img/);
      await cheat.channel.closed;

      await button(page, 'Online').tap();
      await searchPlayers(page, 'Laggard');
      await button(page, 'Mute offline character').tap();
      await confirmSanction(page, 'Laggard', 'Mute', { minutes: 7, reason: MARKUP });
      await seeReply(page, 'Laggard is muted for 7 min');
      assert.is(shard.roles.store.mutes.get('laggard').reason, MARKUP);
      await button(page, 'Lift mute').tap();
      await seeReply(page, 'Laggard may speak again');
    },
    { 'net.trusted_proxies': ['127.0.0.1'], 'auth.auto_register': true },
  ),
);

test(
  'a player sees their place in the queue, leaves it, and later waits their turn and enters',
  withShardPages(
    async ({ shard, asNewcomer }) => {
      const { waiting } = shard.roles.zone;
      const [page, first] = await Promise.all([asNewcomer('patient', PHONE), play(shard.address, 'First')]);
      const second = play(shard.address, 'Second');
      await eventually(() => waiting.size === 1);
      const notice = page.getByRole('alertdialog', { name: 'Waiting to enter' });
      await page.getByLabel('Character name').fill('Pat');
      await button(page, 'Create and play').tap();
      await seeText(notice, 'Your place in the queue is 2');

      await button(page, 'Leave the queue').tap();
      await notice.waitFor({ state: 'detached' });
      await eventually(() => waiting.size === 1);
      assert.is(await page.getByRole('alert').count(), 0);

      await first.close();
      const inside = await second;
      await button(page, 'Play').tap();
      await seeText(notice, 'Your place in the queue is 1');
      await inside.close();
      await playerFrame(page).waitFor();
    },
    { 'limits.players': 1 },
  ),
);

test(
  'while the store cannot be written, the console says why and players are told to come back',
  withShardPages(async ({ shard, asOperator, asNewcomer }) => {
    const { realm, store } = shard.roles;
    const [operator, page, earner] = await Promise.all([
      asOperator(),
      asNewcomer('unlucky'),
      play(shard.address, 'Earner'),
    ]);
    await realm.createCharacter({
      ...principalOf(findAccount(shard.roles.store, 'unlucky')),
      name: 'Una',
      looks: { tid: KNIGHT, face: 0, hair: 0 },
    });
    await page.reload();
    await button(page, 'Play').waitFor();

    const putStates = store.putStates.bind(store);
    store.putStates = () => Promise.reject(new Error(`no space for ${MARKUP}`));
    try {
      await realm.web.runCommand({ account: 'operator', line: '/money 5 Earner' });
      await seeText(operator.getByRole('alert'), `because the store cannot be written: no space for ${MARKUP}`);
      await button(page, 'Play').click();
      await seeText(page.getByRole('alert'), 'The server cannot save just now');
      await page.reload();
      await seeText(page.getByRole('alertdialog', { name: 'Cannot sign in' }), 'The server cannot save just now');
    } finally {
      store.putStates = putStates;
    }

    await operator.getByRole('alert').waitFor({ state: 'detached' });
    await button(page, 'Try again').click();
    await button(page, 'Play').click();
    await playerFrame(page).waitFor();
    await earner.close();
  }),
);

trouble.run();
