import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MARKUP, needsChromium, newVisitor, submitCredentials, withBrowser } from '../support/browser.ts';
import { killShards, startShardProcess } from '../support/command-line.ts';
import { announce, kickPlayer } from '../support/console-page.ts';
import { tempFolder } from '../support/folders.ts';
import { chatLine, enterGame, lostConnection } from '../support/game-page.ts';

test.after.each(killShards);

needsChromium(test)(
  'the first GM finds a newcomer in the console and kicks them, and they are told why, as text',
  async () => {
    const shard = await startShardProcess(tempFolder(), ['--set', 'net.gateways=1']);
    await withBrowser(async (browser) => {
      const [player, gm] = [await newVisitor(browser, shard.site), await newVisitor(browser, shard.site)];
      await submitCredentials(player.page, '/signup', 'newcomer');
      await enterGame(player.page, 'Rowan');
      await submitCredentials(gm.page, shard.setupLink, 'operator');

      await announce(gm.page, MARKUP);
      await chatLine(player.page, MARKUP).waitFor();
      await kickPlayer(gm.page, 'Rowan', MARKUP);
      await lostConnection(player.page)
        .filter({ hasText: `You were disconnected by a GM: ${MARKUP}` })
        .waitFor();

      assert.is((await player.page.goto('/console')).status(), 403);
      assert.equal([...player.faults, ...gm.faults], []);
    });
    await shard.stop();
  },
);

test.run();
