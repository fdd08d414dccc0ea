import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needsChromium } from '../support/browser.ts';
import { confirmSanction, openView, seeReply } from '../support/console-page.ts';
import { button } from '../support/game-page.ts';
import { withShardPages } from '../support/shard-pages.ts';
import { play } from '../support/socket-player.ts';

needsChromium(test)(
  'an operator mutes and unmutes an offline player in the list of those corrected or refused',
  withShardPages(async ({ shard, asOperator }) => {
    const [page, laggard] = await Promise.all([asOperator(), play(shard.address, 'Laggard')]);
    const isMuted = () => shard.roles.store.mutes.get('laggard') !== undefined;
    await laggard.pickUp(1);
    await laggard.close();
    await openView(page, 'Players');
    await button(page, 'Corrected or refused').click();
    await button(page, 'Mute Laggard').click();
    await confirmSanction(page, 'Laggard', 'Mute', {});
    await seeReply(page, 'Laggard is muted');
    assert.ok(isMuted());
    await button(page, 'Unmute Laggard').click();
    await seeReply(page, 'Laggard may speak again');
    assert.not(isMuted());
  }),
);

test.run();
