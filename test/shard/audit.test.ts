import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { appendAudit } from '../../src/roles/realm/audit/append.ts';
import { searchAudit } from '../../src/roles/realm/audit/search.ts';
import { bytesOf } from '../../src/roles/realm/store/ledger.ts';
import { range } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { PASSWORD, refusalOf, steppedShard, withShard } from '../support/stepped-shard.ts';

const linesOf = async ({ store }, query = {}) =>
  (await searchAudit(store, query, 10_000)).entries
    .map(({ source, who, line, outcome }) => `${source} ${who} ${line} ${outcome}`)
    .reverse();
const fill = ({ store }, count, lineOf) =>
  Promise.all(
    range(count).map((n) => appendAudit(store, { source: 'chat', who: `gm${n % 3}`, outcome: 'ok', line: lineOf(n) })),
  );

test(
  "the audit log has the staff's commands and sign-ins, refused ones too, and nothing of players or private lines",
  withShard(async (shard) => {
    const folder = tempFolder();
    writeFileSync(
      join(folder, 'commands.ts'),
      `import { defineCommand } from 'aushard';
      export const [wave, rain, flood] = ['wave', 'rain', 'flood'].map((name, level) => defineCommand({ name, level, run() {} }));`,
    );
    await shard.scriptsFrom(folder)();
    const [gm, ann] = [await shard.joinAsGm('Gm', 1), await shard.join('Ann')];
    for (const line of ['/who  "A"', '/money 5', '/wave', '/rain', '/flood', '/W Ann a secret', '/help'])
      await gm.type(line);
    await ann.type('/money 5');
    for (const account of ['Ann-account', 'gm-account']) await refusalOf(shard.signIn(account, 'wrong horse'));
    await shard.realm.web.logIn({ account: 'Gm-account', password: PASSWORD, address: '203.0.113.7' });
    for (const line of ['/GetExp', '/password Ann hunter22'])
      await shard.run(shard.realm.commands.execute({ source: 'schedule', name: 'daily', level: 1 }, line));
    assert.equal(await linesOf(shard), [
      'game Gm-account sign in ok',
      'chat Gm-account /who  "A" ok',
      'chat Gm-account /money 5 refused',
      'chat Gm-account /rain ok',
      'chat Gm-account /flood refused',
      'chat Gm-account /W [hidden] refused',
      'game Gm-account sign in refused',
      'web Gm-account sign in ok',
      'schedule schedule:daily /GetExp ok',
      'schedule schedule:daily /password [hidden] refused',
    ]);
  }),
);

test(
  'a search pages through every match once, takes its text literally, and no text can forge an entry',
  withShard(async (shard) => {
    await fill(shard, 6_000, (n) => `/kick (N${n}) for\tgm1\tok\nspam`);
    const found = [];
    for (let page: any = { next: Number.MAX_SAFE_INTEGER }; page.next; found.push(...page.entries))
      page = await searchAudit(shard.store, { who: 'GM1', before: page.next }, 50);
    assert.equal(
      found.reverse().map(({ line }) => line),
      range(2_000).map((n) => `/kick (N${3 * n + 1}) for gm1 ok spam`),
    );
    assert.equal(await linesOf(shard, { search: '(n3)' }), ['chat gm0 /kick (N3) for gm1 ok spam ok']);
    await shard.step();
    await fill(shard, 1, () => '/who');
    const now = new Date(shard.store.now()).toISOString();
    assert.equal(await linesOf(shard, { since: now }), ['chat gm0 /who ok']);
    assert.equal(await linesOf(shard, { until: now, search: '/who' }), []);
  }),
);

test('entries go once they are audit.days old, or while the log is over audit.most_mb', async () => {
  const shard = await steppedShard({ 'audit.days': 1, 'audit.most_mb': 1 });
  const settle = async () => {
    await shard.step(10_100);
    for (let rounds = 0; rounds < 10; rounds++) await shard.store.transaction(() => {}).then(() => shard.step());
  };
  await fill(shard, 1_500, (n) => `/announce ${n} `.padEnd(900, 'x'));
  await settle();
  const kept = await linesOf(shard);
  assert.ok(bytesOf(shard.store.audit) <= 2 ** 20 && kept.length > 500, `${kept.length} are kept`);
  assert.match(kept.at(-1), '/announce 1499 ');
  assert.match(shard.warnings()[0].msg, 'raise audit.most_mb');

  const runningMs = shard.store.clock.runningMs();
  shard.store.clock.runningMs = () => runningMs + 2 * 86_400_000;
  await fill(shard, 1, () => '/who');
  await settle();
  assert.equal(await linesOf(shard), ['chat gm0 /who ok']);
  await shard.stop();
});

test.run();
