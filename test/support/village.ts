import type { Page } from 'playwright-core';
import type { WorldClient } from '../../src/client/world-client.ts';
import { PHONE } from './browser.ts';
import { BESIDE_CHIEF, button, chatLine, enterGame, playerFrame, say } from './game-page.ts';
import { withShardPages } from './shard-pages.ts';
import { play } from './socket-player.ts';

/** Twelve kinds of item, none of which stacks. */
export const GEAR = [11, 1, 12, 18, 19, 15, 8, 324, 327, 328, 329, 196];

const UNICODE = { software: 'test/1' };

export interface Village {
  /** Ann, a GM with 750 gold. Her page takes both clicks and taps. */
  readonly page: Page;
  readonly annCid: number;
  readonly bob: WorldClient;
  readonly cyd: WorldClient;
  readonly command: (line: string) => Promise<unknown>;
}

/** Ann in a browser and two players without one, all on the spot where humans begin. */
export const withVillage = (viewport: typeof PHONE, work: (village: Village) => Promise<void>) =>
  withShardPages(async ({ shard, asOperator }) => {
    const [page, bob, cyd] = await Promise.all([
      asOperator(PHONE),
      play(shard.address, 'Bob', UNICODE),
      play(shard.address, 'Cyd', UNICODE),
    ]);
    const command = (line: string) => shard.roles.realm.web.runCommand({ account: 'operator', line });
    await page.setViewportSize(viewport);
    await page.goto('/play');
    await enterGame(page, 'Ann');
    await command('/money 750 Ann');
    await playerFrame(page).getByText('750 gold').waitFor();
    const ann = await bob.until(() => bob.model.others('player').find(({ name }) => name === 'Ann'));
    await work({ page, annCid: ann.cid, bob, cyd, command });
  });

/** Bob founds Lanterns, and Ann joins it. Both are then beside the chief. */
export async function joinBobsGuild({ page, bob }: Village) {
  await say(page, `/move ${BESIDE_CHIEF}`);
  await chatLine(page, 'Ann is at -476455').waitFor();
  await say(page, '/summon Bob');
  await bob.until(() => Math.abs(bob.model.positionOf(bob.model.self).z + 66_889) < 300);
  bob.guild.create('Lanterns', 'wick');
  await bob.until(() => bob.model.guild.name);
  bob.guild.invite('Ann');
  await button(page, 'Accept').press('Enter');
  await chatLine(page, 'You have joined Lanterns.').waitFor();
}

export async function openTrade({ page, annCid, bob }: Village) {
  await bob.until(() => bob.model.trade.stage === 'none');
  bob.trade.ask(annCid);
  await button(page, 'Accept').press('Enter');
  await page.getByRole('dialog', { name: 'Trade with Bob' }).waitFor();
  await bob.until(() => bob.model.trade.stage === 'open');
}
