import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { searchAudit } from '../../src/roles/realm/audit/search.ts';
import { storeFileOf } from '../../src/roles/realm/store/environment.ts';
import { withWebShard } from '../support/web-shard.ts';

async function staffOf(shard) {
  const cookie = await shard.setUpGm();
  const send = (path, line, options) =>
    shard.request(path, { method: 'POST', body: JSON.stringify({ line }), ...options });
  return {
    type: async (line) => (await (await send('/console/api/command', line, { cookie })).json()).lines,
    async call(token, line) {
      const response = await send('/api/command', line, { headers: { authorization: `Bearer ${token}` } });
      return [response.status, (await response.json()).reply];
    },
  };
}

test(
  "a token runs commands at its level, follows its maker's demotion, ends when revoked, and is stored nowhere",
  withWebShard(
    async (shard) => {
      const { call, type } = await staffOf(shard);
      const [[, bot], [, cron]] = [await type('/token_create bot 1'), await type('/token_create cron 3')];
      assert.match((await type('/token_create BOT 2'))[0], /already/);
      assert.equal(await call(bot, '/GetExp'), [200, 'The exp rate is 1.']);
      assert.equal(await call(bot, '/SetExp 2'), [422, '/SetExp needs GM level 3.']);
      assert.equal(await call(bot, 'GetExp'), [400, undefined]);
      assert.equal(await call(cron, '/token_create heir 3'), [
        422,
        'Make a token in the console, or with aushard admin.',
      ]);
      await type(`/token_revoke ${bot}`);
      assert.equal(await type('/token_revoke bot'), ['The token bot is revoked.']);
      assert.equal(await call(bot, '/GetExp'), [401, undefined]);

      await changeAccount(shard.roles.store, 'Admin', { gmLevel: 2 });
      assert.equal(await call(cron, '/SetExp 2'), [422, '/SetExp needs GM level 3.']);
      assert.match((await type('/token_create high 3'))[0], /higher level than your own/);

      const { entries } = await searchAudit(shard.roles.store, { who: 'token:bot' }, 10);
      assert.equal(
        entries.map(({ source, address, line, outcome }) => [source, address, line, outcome]),
        [
          ['api', '127.0.0.1', '/SetExp 2', 'refused'],
          ['api', '127.0.0.1', '/GetExp', 'ok'],
        ],
      );
      const kept = readFileSync(storeFileOf(shard.dataFolder), 'latin1') + JSON.stringify(shard.logs);
      for (const token of [bot, cron]) assert.not.ok(kept.includes(token.slice(-32)));
    },
    { 'gm.token_create': 2 },
  ),
);

test(
  'wrong tokens block an address, but for the tokens that already work from it',
  withWebShard(
    async (shard) => {
      const { call, type } = await staffOf(shard);
      const [[, used], [, unused]] = [await type('/token_create used 1'), await type('/token_create unused 1')];
      const statuses = [];
      for (const token of [used, 'a', 'b', 'c', unused, used]) statuses.push((await call(token, '/who'))[0]);
      assert.equal(statuses, [200, 401, 401, 429, 429, 200]);
    },
    { 'limits.failed_sign_ins': 2 },
  ),
);

test.run();
