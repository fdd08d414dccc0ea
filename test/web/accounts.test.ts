import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { changeAccount, createAccount } from '../../src/roles/realm/accounts.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import { Throttle } from '../../src/roles/realm/auth/throttle.ts';
import { sanctionAccount } from '../../src/roles/realm/bans.ts';
import { range } from '../support/arena.ts';
import { PASSWORD, refusalOf } from '../support/stepped-shard.ts';
import { outcomeOf, webShard, withWebShard } from '../support/web-shard.ts';

const NO_AUTO = { 'auth.auto_register': false };

async function signInToGame({ address }, account: string, password: string) {
  const lobby = await LoginClient.connect(address, { dial: dialTcp });
  const outcome = await refusalOf(lobby.signIn(account, password));
  await lobby.close();
  return outcome;
}

test(
  'signing up gives a 24-hour cookie of 56 hex digits, stored only as a hash, and an account that the game takes',
  withWebShard(async (shard) => {
    assert.equal(
      [await outcomeOf(shard.request('/')), await outcomeOf(shard.request('/play'))],
      ['303 /play', '303 /login'],
    );
    const response = await shard.post('/signup', shard.fieldsFor('Alice '));
    const [, cookie, token] = /^(aushard_session=([0-9a-f]{56})); Max-Age=86400; Path=\/; HttpOnly; SameSite=Lax$/.exec(
      response.headers.get('set-cookie'),
    );
    assert.equal(
      [response.status, response.headers.get('location'), await outcomeOf(shard.request('/play', { cookie }))],
      [303, '/play', 200],
    );
    assert.is(await signInToGame(shard, 'alice', PASSWORD), 'accepted');
    const kept = readFileSync(join(shard.dataFolder, 'store/data.mdb'), 'latin1') + JSON.stringify(shard.logs);
    assert.equal([kept.includes('Alice'), kept.includes(token), kept.includes(PASSWORD)], [true, false, false]);
  }, NO_AUTO),
);

test(
  'a refused form says why, shows the name as text, sets no cookie and registers nobody',
  withWebShard(async (shard) => {
    await shard.signUp('alice');
    const cases: [string, object, number, RegExp][] = [
      ['/signup', shard.fieldsFor('ALICE'), 409, /is taken/],
      ['/signup', shard.fieldsFor('"><img src=x onerror=alert(1)>'), 400, /value="&quot;&gt;&lt;img src=x/],
      ['/signup', shard.fieldsFor('bob', 'short'), 400, /8 to 64/],
      ['/signup', shard.fieldsFor('bob', 'pässwörter'), 400, /printable ASCII/],
      ['/signup', { ...shard.fieldsFor('bob'), confirm: 'another one' }, 400, /differ/],
      ['/signup', {}, 400, /3 to 48/],
      ['/login', shard.fieldsFor('alice', 'not the password'), 401, /is wrong/],
      ['/login', shard.fieldsFor('bob'), 401, /is wrong/],
      ['/login', { username: 'x'.repeat(9_000) }, 413, /8192 bytes/],
    ];
    for (const [path, fields, status, expected] of cases) {
      const response = await shard.post(path, fields);
      const text = await response.text();
      assert.equal(
        [response.status, response.headers.get('set-cookie'), text.includes('<img src=x')],
        [status, null, false],
      );
      assert.match(text, expected);
    }
    for (const type of ['application/json', 'multipart/form-data; boundary=x']) {
      assert.is(
        await outcomeOf(shard.request('/login', { method: 'POST', body: '{', headers: { 'content-type': type } })),
        401,
      );
    }
    assert.equal([shard.roles.store.accounts.getCount(), shard.logs.filter(({ level }) => level >= 40)], [1, []]);
  }),
);

test('a session outlasts a restart, and ends with a logout, a new password, a ban, its time, or twenty newer ones', async () => {
  const first = await webShard();
  const cookies = [];
  for (const name of ['stays', 'leaves', 'changes', 'banned', 'expires', 'crowded'])
    cookies.push(await first.signUp(name));
  await first.stop();

  await withWebShard(
    async (shard) => {
      const { store } = shard.roles;
      const out = await shard.post('/logout', {}, { cookie: cookies[1] });
      assert.match(out.headers.get('set-cookie'), /^aushard_session=; Max-Age=0/);
      await changeAccount(store, 'changes', { passwordHash: await hashPassword(PASSWORD, 8) });
      await sanctionAccount(store, 'bans', 'banned', {});
      const [hash] = store.sessionsOfAccount.get('expires');
      await store.sessions.put(hash, { ...store.sessions.get(hash), until: new Date().toISOString() });
      for (const _ of range(20)) await shard.cookieFrom('/login', 'crowded');

      const outcomes = await Promise.all(
        [...cookies, 'aushard_session=%zz'].map((cookie) => outcomeOf(shard.request('/play/tables', { cookie }))),
      );
      assert.equal([outcomes, store.sessions.getCount()], [[200, 401, 401, 401, 401, 401, 401], 24]);
      assert.is(await outcomeOf(shard.post('/login', shard.fieldsFor('banned'))), 403);
    },
    {},
    { dataFolder: first.dataFolder },
  )();
});

test(
  'a pass signs its own account in to the game once, and is no password on the web',
  withWebShard(async (shard) => {
    const cookie = await shard.signUp('Alice');
    await shard.signUp('bob');
    assert.is(await outcomeOf(shard.post('/play/pass')), 401);
    const { account, password } = await (await shard.post('/play/pass', {}, { cookie })).json();
    assert.is(await outcomeOf(shard.post('/login', { username: account, password })), 401);
    const outcomes = [];
    for (const name of ['bob', account, account]) outcomes.push(await signInToGame(shard, name, password));
    assert.equal([account, outcomes], ['Alice', [0, 'accepted', 0]]);
  }),
);

test(
  'sign-up can be switched off',
  withWebShard(
    async (shard) => {
      assert.equal(
        [await outcomeOf(shard.request('/signup')), await outcomeOf(shard.post('/signup', shard.fieldsFor('alice')))],
        [403, 403],
      );
      assert.equal(
        [(await (await shard.request('/login')).text()).includes('/signup'), shard.roles.store.accounts.getCount()],
        [false, 0],
      );
    },
    { 'auth.sign_up': false },
  ),
);

test(
  'guesses at one account are throttled at both doors, even in parallel, and other accounts are not',
  withWebShard(
    async (shard) => {
      for (const name of ['alice', 'bob']) await shard.signUp(name);
      const outcomes = await Promise.all(
        range(30).map(() => outcomeOf(shard.post('/login', shard.fieldsFor('Alice', 'wrong guess')))),
      );
      // Two are hashed at a time.
      assert.ok([3, 4].includes(outcomes.filter((status) => status === 401).length));
      assert.equal(
        [await outcomeOf(shard.post('/login', shard.fieldsFor('alice'))), await signInToGame(shard, 'alice', PASSWORD)],
        [429, 2],
      );
      assert.is(await outcomeOf(shard.post('/login', shard.fieldsFor('bob'))), '303 /play');
    },
    { 'limits.failed_sign_ins': 3 },
  ),
);

test(
  'only so many forms wait for hashing',
  withWebShard(async ({ roles }) => {
    const attempt = (index) =>
      roles.realm.web.logIn({ account: `user${index}`, password: PASSWORD, address: '127.0.0.1' });
    const reasons = (await Promise.all(range(510).map(attempt))).map((outcome) => !outcome.ok && outcome.reason);
    assert.equal([reasons.indexOf('throttled'), await attempt(0)], [500, { ok: false, reason: 'wrong-credentials' }]);
  }),
);

test('a throttle lets go five minutes after the first attempt', () => {
  let now = 0;
  const throttle = new Throttle(2, () => now);
  const heldAt = (time) => {
    now = time;
    const isHeld = throttle.isBlocked('key');
    throttle.count('key');
    return isHeld;
  };
  assert.equal([0, 1, 299_999, 300_000, 300_001, 300_002].map(heldAt), [false, false, true, false, false, true]);
});

test(
  'behind a trusted proxy the forwarded address is throttled, and an HTTPS cookie is Secure',
  withWebShard(
    async (shard) => {
      const from = (address) => ({
        headers: { 'x-forwarded-for': `203.0.113.99, ${address}`, 'x-forwarded-proto': 'https' },
      });
      const outcomes = [];
      for (const index of range(6))
        outcomes.push(await outcomeOf(shard.post('/signup', shard.fieldsFor(`user${index}`), from('192.0.2.1'))));
      assert.equal(outcomes, [...range(5).map(() => '303 /play'), 429]);
      assert.match(
        (await shard.post('/signup', shard.fieldsFor('other'), from('192.0.2.2'))).headers.get('set-cookie'),
        /; Secure/,
      );
    },
    { 'net.trusted_proxies': ['127.0.0.0/8'], 'limits.failed_sign_ins': 1 },
  ),
);

test(
  'forwarded headers from anyone but a named proxy are not believed',
  withWebShard(
    async (shard) => {
      const headers = { 'x-forwarded-for': '192.0.2.1', 'x-forwarded-host': 'evil.example' };
      const forged = { headers: { ...headers, origin: 'http://evil.example' } };
      assert.is(await outcomeOf(shard.post('/signup', shard.fieldsFor('alice'), forged)), 403);
      await shard.post('/signup', shard.fieldsFor('alice'), { headers });
      assert.is(shard.logs.find(({ msg }) => msg === 'account registered').address, '127.0.0.1');
    },
    { 'net.trusted_proxies': ['127.0.0.9'] },
  ),
);

test(
  'the setup link makes one GM, survives a mistake, and is not offered once there is one',
  withWebShard(async (shard) => {
    const { realm, store } = shard.roles;
    await shard.signUp('taken');
    assert.is(await outcomeOf(shard.request('/setup/undefined')), 403);
    const link = `/setup/${realm.web.openSetup()}`;
    assert.equal(
      [await outcomeOf(shard.request(link)), await outcomeOf(shard.post(`${link}0`, shard.fieldsFor('admin')))],
      [200, 403],
    );
    assert.is(await outcomeOf(shard.post(link, shard.fieldsFor('taken', 'not the password'))), 401);

    const outcomes = await Promise.all(
      ['first', 'second', 'taken'].map((name) => outcomeOf(shard.post(link, shard.fieldsFor(name)))),
    );
    assert.equal(outcomes.map(String).sort(), ['303 /console', '403', '403']);
    const levels = [...store.accounts.getRange()].map(({ value }) => value.gmLevel);
    assert.equal(
      [levels.filter((level) => level === 3).length, await outcomeOf(shard.request(link)), realm.web.openSetup()],
      [1, 403, undefined],
    );
  }),
);

test(
  'a sign-up that is sent twice is one sign-up, and another form or password finds the name taken',
  withWebShard(async (shard) => {
    const signUp = (fields) => outcomeOf(shard.post('/signup', { ...shard.fieldsFor('ann'), ...fields }));
    const form = { form_id: 'one' };
    assert.equal(await Promise.all([signUp(form), signUp(form)]), ['303 /play', '303 /play']);
    assert.equal([await signUp(form), shard.roles.store.sessions.getCount()], ['303 /play', 1]);
    assert.is(await signUp({ ...form, ...shard.fieldsFor('ann', 'another password') }), 409);
    assert.equal([await signUp({ form_id: 'two' }), await signUp({})], [409, 409]);
  }),
);

test(
  'a form that is sent again after a logout gets a session that works',
  withWebShard(async (shard) => {
    await shard.signUp('ann');
    const logIn = async () =>
      (await shard.post('/login', { ...shard.fieldsFor('ann'), form_id: 'one' })).headers
        .get('set-cookie')
        .split(';')[0];
    await shard.post('/logout', {}, { cookie: await logIn() });
    assert.is(await outcomeOf(shard.request('/play', { cookie: await logIn() })), 200);
  }),
);

test(
  'a used setup link signs in only the GM that it made, and only with its password',
  withWebShard(async (shard) => {
    const link = `/setup/${shard.roles.realm.web.openSetup()}`;
    const cookie = await shard.signUp('player');
    const setUp = (...fields: [string, string?]) => outcomeOf(shard.post(link, shard.fieldsFor(...fields)));
    assert.equal(await Promise.all([setUp('admin'), setUp('admin')]), ['303 /console', '303 /console']);
    assert.equal(
      [await setUp('admin'), await setUp('admin', 'a wrong guess'), await setUp('player'), await setUp('newcomer')],
      ['303 /console', 403, 403, 403],
    );
    assert.is(await outcomeOf(shard.post(`${link}0`, shard.fieldsFor('admin'))), 403);
    assert.is(await outcomeOf(shard.request(link, { cookie })), 403);
    assert.equal(
      [...shard.roles.store.accounts.getRange()].map(({ value }) => value.gmLevel),
      [3, 0],
    );
  }),
);

test(
  'the setup link dies when a GM is made on the command line',
  withWebShard(async (shard) => {
    const link = `/setup/${shard.roles.realm.web.openSetup()}`;
    await createAccount(shard.roles.store, 'boss', 'hash', { gmLevel: 3 });
    assert.is(await outcomeOf(shard.post(link, shard.fieldsFor('late'))), 403);
  }),
);

test.run();
