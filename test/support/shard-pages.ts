import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { LAPTOP, newVisitor, submitCredentials, withBrowser } from './browser.ts';
import { type webShard, withWebShard } from './web-shard.ts';

interface Scene {
  readonly shard: Awaited<ReturnType<typeof webShard>>;
  /** Opens the console as the first GM. */
  readonly asOperator: (viewport?: typeof LAPTOP) => Promise<Page>;
  /** Signs up, and stays at the creation screen. `site` is for a proxy in front of the shard. */
  readonly asNewcomer: (account: string, viewport?: typeof LAPTOP, site?: string) => Promise<Page>;
}

/** Pages of a shard in this process, whose store a test can reach. No page may report a fault. */
export const withShardPages = (work: (scene: Scene) => Promise<void>, settings = {}, options = {}) =>
  withWebShard(
    (shard) =>
      withBrowser(async (browser) => {
        const faultLists: string[][] = [];
        async function visit(path: string, account: string, viewport = LAPTOP, site = shard.site) {
          const { page, faults } = await newVisitor(browser, site, viewport);
          faultLists.push(faults);
          await submitCredentials(page, path, account);
          return page;
        }
        await work({
          shard,
          asOperator: (viewport) => visit(`/setup/${shard.roles.realm.web.openSetup()}`, 'operator', viewport),
          asNewcomer: (account, viewport, site) => visit('/signup', account, viewport, site),
        });
        assert.equal(faultLists.flat(), []);
      }),
    settings,
    options,
  );
