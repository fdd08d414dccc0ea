import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changeAccount, findAccount } from '../../src/roles/realm/accounts.ts';
import { PASSWORD } from '../support/stepped-shard.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

const NEW = 'a new password';
const CHANGED = '303 /password/changed';
const change = (shard, name, old = PASSWORD, options = {}, password = NEW) =>
  shard.post('/password', { ...shard.fieldsFor(name, password), old_password: old }, options);
const logIn = (shard, name, password) => outcomeOf(shard.post('/login', shard.fieldsFor(name, password)));
const linkTo = async (shard, line) => {
  const { lines } = await shard.roles.realm.commands.execute({ source: 'shell', name: 'op', level: 3 }, line);
  assert.ok(lines[1].startsWith(`${shard.site}/`), lines.join());
  return lines[1].slice(shard.site.length);
};

test(
  'a player changes its password, which ends its other sessions and keeps this browser signed in',
  withWebShard(async (shard) => {
    const other = await shard.signUp('Ann');
    assert.match(await (await shard.request('/login')).text(), 'href="/password"');
    assert.match(await (await shard.request('/password', { cookie: other })).text(), 'value="Ann"');
    assert.is(await outcomeOf(change(shard, 'Ann', PASSWORD, { headers: { origin: 'http://elsewhere.test' } })), 403);
    assert.is(await outcomeOf(change(shard, 'Ann', 'not the password')), 401);
    assert.is(await outcomeOf(change(shard, 'Ann', PASSWORD, {}, 'short')), 400);
    assert.is(await outcomeOf(shard.request('/play', { cookie: other })), 200);

    const cookie = (await change(shard, 'ann')).headers.get('set-cookie').split(';')[0];
    assert.is(await outcomeOf(shard.request('/play', { cookie })), 200);
    assert.is(await outcomeOf(shard.request('/play', { cookie: other })), '303 /login');
    assert.equal([await logIn(shard, 'Ann', PASSWORD), await logIn(shard, 'Ann', NEW)], [401, '303 /play']);
  }),
);

test(
  'wrong old passwords count with failed sign-ins',
  withWebShard(
    async (shard) => {
      await shard.signUp('Ann');
      for (const guess of ['guess one', 'guess two']) assert.is(await outcomeOf(change(shard, 'Ann', guess)), 401);
      assert.equal([await outcomeOf(change(shard, 'Ann')), await logIn(shard, 'Ann', PASSWORD)], [429, 429]);
    },
    { 'limits.failed_sign_ins': 2 },
  ),
);

test(
  "a GM's password that a game client has sent cannot be swapped for one that opens the console",
  withWebShard(async (shard) => {
    await shard.setUpGm();
    await changeAccount(shard.roles.store, 'Admin', { isPasswordExposed: true });
    assert.is(await outcomeOf(change(shard, 'Admin')), 403);
    const link = await linkTo(shard, '/reset_link @Admin');
    assert.is(await outcomeOf(shard.post(link, shard.fieldsFor('Admin', NEW))), CHANGED);
    assert.not.ok(findAccount(shard.roles.store, 'Admin').isPasswordExposed);
  }),
);

test(
  'a reset link outlives a preview and a typo, works once, and is in no record or log',
  withWebShard(async (shard) => {
    const cookie = await shard.signUp('Ann');
    await shard.signUp('Bob');
    const link = await linkTo(shard, '/reset_link @ann');
    const key = link.split('/').at(-1);
    assert.not.match(JSON.stringify(findAccount(shard.roles.store, 'Ann')), key);
    const preview = await shard.request(link);
    assert.equal([preview.status, preview.headers.get('referrer-policy')], [200, 'strict-origin']);
    assert.is(await outcomeOf(shard.post(link, { password: NEW, confirm: 'another' })), 400);
    for (const wrong of [link.replace('Ann', 'Bob'), link.replace('reset', 'export'), `${link}0`])
      assert.is(await outcomeOf(shard.post(wrong, shard.fieldsFor('Ann', NEW))), 403);

    const racing = [NEW, 'a rival password'].map((word) => outcomeOf(shard.post(link, shard.fieldsFor('Bob', word))));
    assert.equal(new Set(await Promise.all(racing)), new Set([CHANGED, 403]));
    assert.is(await outcomeOf(shard.request('/play', { cookie })), '303 /login');
    assert.equal([await logIn(shard, 'Ann', PASSWORD), await logIn(shard, 'Bob', PASSWORD)], [401, '303 /play']);
    const audit = [...shard.roles.store.audit.getRange()].map(({ value }) => value).join();
    assert.match(audit, 'reset password');
    assert.not.match(audit + JSON.stringify(shard.logs), key);
  }),
);

test(
  'a newer link, a new password and a promotion each void a link',
  withWebShard(async (shard) => {
    await shard.signUp('Ann');
    for (const event of [
      () => linkTo(shard, '/reset_link @Ann'),
      () => outcomeOf(change(shard, 'Ann')),
      () => changeAccount(shard.roles.store, 'Ann', { gmLevel: 3 }),
    ]) {
      const link = await linkTo(shard, '/reset_link @Ann');
      assert.is(await outcomeOf(shard.request(link)), 200);
      await event();
      assert.is(await outcomeOf(shard.request(link)), 403);
    }
  }),
);

test(
  'an export link gives its data to a POST only',
  withWebShard(async (shard) => {
    await shard.signUp('Ann');
    const link = await linkTo(shard, '/export_link @Ann');
    assert.not.match(await (await shard.request(link)).text(), '127.0.0.1');
    const data: any = await (await shard.post(link)).json();
    assert.equal([data.account.name, data.addresses[0].address, data.lastSignIn.via], ['Ann', '127.0.0.1', 'web']);
    assert.is(await outcomeOf(shard.post(link.replace('export', 'reset'), shard.fieldsFor('Ann', NEW))), 403);
  }),
);

test.run();
