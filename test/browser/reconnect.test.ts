import type { Page, WebSocketRoute } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needsChromium } from '../support/browser.ts';
import { eventually } from '../support/command-line.ts';
import { button, chatLine, enterGame, lostConnection, playerFrame, say, within } from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { hear, play } from '../support/socket-player.ts';

const [BATTLE_TEMPO, MEND] = [4, 611];

/** Stands between the page and the shard. While it is cut, every new connection fails. */
async function cuttableNetwork(page: Page) {
  const sockets: WebSocketRoute[] = [];
  const network = {
    isCut: false,
    failures: 0,
    async cut() {
      network.isCut = true;
      await Promise.all(sockets.splice(0).map((socket) => socket.close()));
    },
  };
  await page.routeWebSocket(/\/ws\//, async (socket) => {
    if (!network.isCut) return void sockets.push(socket, socket.connectToServer());
    network.failures++;
    await socket.close();
  });
  await page.reload();
  return network;
}

needsChromium(test)(
  'after a dropped connection the page resumes with its party, statuses and chat, but not after a kick',
  withShardPages(
    async ({ shard, asNewcomer }) => {
      await shard.setUpGm();
      const command = (line: string) => shard.roles.realm.web.runCommand({ account: 'Admin', line });
      const [page, bob] = await Promise.all([asNewcomer('ann'), play(shard.address, 'Bob')]);
      const isAnnInWorld = () => bob.model.others('player').length > 0;
      const network = await cuttableNetwork(page);
      await enterGame(page, 'Ann');
      bob.party.invite('Ann');
      await page.getByRole('alertdialog').getByText('Accept').click();
      await chatLine(page, 'You have joined Bob’s party.').waitFor();
      await command(`/learn ${BATTLE_TEMPO} 1 Ann`);
      await button(page, 'Battle Tempo').click();
      const status = playerFrame(page).getByRole('button', { name: 'Battle Tempo' });
      await status.waitFor();
      const chat = await page.getByRole('log').innerText();

      await network.cut();
      const reconnecting = within(page, 'alertdialog', 'Reconnecting…');
      await reconnecting.waitFor();
      await eventually(() => network.failures >= 2);
      network.isCut = false;
      await reconnecting.waitFor({ state: 'detached' });
      await within(page, 'region', 'Your party').getByText('Bob').waitFor();
      await status.waitFor();
      assert.is(await page.getByRole('log').innerText(), chat);
      await say(page, '/p Back again');
      await hear(bob, 'Back again');
      await command(`/learn ${MEND} 1 Ann`);
      await button(page, 'Mend').waitFor();
      bob.party.leave();
      await chatLine(page, 'You are no longer in a party.').waitFor();
      assert.is(await chatLine(page, 'You have joined').count(), 1);

      await network.cut();
      await button(page, 'Stop trying').click();
      await lostConnection(page).waitFor();
      network.isCut = false;
      await button(page, 'Reconnect').click();
      await button(page, 'Play').click();
      await playerFrame(page).waitFor();

      await command('/kick Ann Take a rest');
      await lostConnection(page).getByText('Take a rest').waitFor();
      await button(page, 'Reconnect').click();

      for (const way of ['Change character', 'Log out']) {
        await button(page, 'Play').click();
        await bob.until(isAnnInWorld);
        await button(page, 'Menu').click();
        await button(page, way).click();
        await bob.until(() => !isAnnInWorld(), 5_000);
      }
    },
    { 'limits.reconnect_seconds': 60 },
  ),
);

test.run();
