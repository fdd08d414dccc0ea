import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needsChromium, newVisitor, withBrowser } from '../support/browser.ts';
import { eventually } from '../support/command-line.ts';
import { assertInSightOnSmallPhones } from '../support/console-page.ts';
import { PASSWORD } from '../support/stepped-shard.ts';
import { withWebShard } from '../support/web-shard.ts';

needsChromium(test)(
  'a form that is sent again before its answer arrives makes one session, and ends on the right page',
  withWebShard((shard) =>
    withBrowser(async (browser) => {
      const { realm, store } = shard.roles;
      const link = `/setup/${realm.web.openSetup()}`;
      const { page, faults } = await newVisitor(browser, shard.site);
      for (const [path, method, account, end] of [
        ['/signup', 'signUp', 'ann', '/play'],
        ['/login', 'logIn', 'ann', '/play'],
        [link, 'setUp', 'operator', '/console'],
      ]) {
        const [before, handle, outcomes] = [store.sessions.getCount(), realm.web[method].bind(realm.web), []];
        // The first answer waits for the second request, as on a slow network.
        realm.web[method] = async (request) => {
          const count = outcomes.push(await handle(request));
          await eventually(() => outcomes.length > 1);
          return outcomes[count - 1];
        };
        await page.goto(path);
        await assertInSightOnSmallPhones(page.locator('form'));
        await page.fill('[name=username]', account);
        for (const field of await page.locator('[type=password]').all()) await field.fill(PASSWORD);
        const { x, y } = await page.locator('[type=submit]').boundingBox();
        await page.mouse.click(x + 20, y + 10);
        await eventually(() => outcomes.length > 0);
        await page.mouse.click(x + 20, y + 10);
        // Not waitForURL, which fails as the first navigation is aborted.
        await eventually(() => page.url() === shard.site + end);
        await page.waitForLoadState();
        // Signing in again replaces the session that signing up made.
        assert.is(store.sessions.getCount(), before + (path === '/login' ? 0 : 1), path);
      }
      await page.goto(link);
      assert.equal([page.url(), faults], [`${shard.site}/console`, []]);
    }),
  ),
);

test.run();
