import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { FFXIV1_PORTS, ffxiv1Lobby, ffxiv1Site, ffxiv1Token, lobbyRefusalOf } from '../support/ffxiv1.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

const BAD_TOKEN = '0 13001 Your session is unknown or has ended. Sign in again.';

function launcher(shard) {
  const get = (path: string, options = {}) => fetch(ffxiv1Site(shard.ports) + path, { redirect: 'manual', ...options });
  const post = (path: string, fields, headers = {}) =>
    get(path, { method: 'POST', body: new URLSearchParams(fields), headers });
  return { get, post };
}

test(
  'the forms end in a token for the launcher, or lead back with the reason as text',
  withWebShard(
    async (shard) => {
      const { get, post } = launcher(shard);
      const paths = ['/', '/login', '/signup/', '/healthz', '/assets/door.css', '/metrics', '/console', '/play'];
      const outcomes = await Promise.all(paths.map((path) => outcomeOf(get(path))));
      assert.equal(outcomes, ['303 /login', 200, 200, 200, 200, 404, 404, 404]);

      for (const path of ['/signup', '/login']) {
        const { status, headers } = await post(path, { ...shard.fieldsFor('Ada'), email: 'ada@example.org' });
        assert.match(`${status} ${headers.get('location')}`, /^303 ffxiv:\/\/login_success\?sessionId=[0-9a-f]{56}$/);
        assert.match(headers.get('content-security-policy'), "form-action 'self' ffxiv:;");
        assert.equal([headers.get('set-cookie'), headers.get('cache-control')], [null, 'no-store']);
      }

      const refusal = async (path: string, fields) => {
        const { pathname, searchParams } = new URL((await post(path, fields)).headers.get('location'), 'http://here');
        return `${pathname} ${searchParams.get('u')} ${searchParams.get('err')}`;
      };
      assert.is(await refusal('/signup', shard.fieldsFor('ADA')), '/signup ADA That account name is taken.');
      assert.match(await refusal('/signup', { ...shard.fieldsFor('Bob'), confirm: '' }), /^\/signup Bob The two/);
      assert.match(await refusal('/signup', shard.fieldsFor('b'.repeat(49))), /3 to 48/);
      assert.match(await refusal('/signup', shard.fieldsFor('Bob', 'p'.repeat(65))), /8 to 64/);
      assert.match(await refusal('/login', shard.fieldsFor('é\r\n&err=x')), /^\/login é\r\n&err=x The account name or/);
      for (const reason of [/is wrong/, /is wrong/, /Too many attempts/])
        assert.match(await refusal('/login', shard.fieldsFor('Ada', 'not the password')), reason);

      const page = await (await get(`/login?${new URLSearchParams({ u: '"><b>', err: '<script>' })}`)).text();
      assert.ok(page.includes('value="&quot;&gt;&lt;b&gt;"') && page.includes('&lt;script&gt;'), page);
      assert.is(await outcomeOf(post('/login', shard.fieldsFor('Ada'), { origin: 'http://elsewhere.example' })), 403);
      assert.is(await outcomeOf(post('/login', { username: 'x'.repeat(9_000) })), 413);
    },
    { ...FFXIV1_PORTS, 'limits.failed_sign_ins': 2 },
  ),
);

test(
  'with sign-up closed, nobody signs up here either',
  withWebShard(
    async (shard) => {
      const { get, post } = launcher(shard);
      assert.is(await outcomeOf(get('/signup')), 403);
      assert.match(await outcomeOf(post('/signup', shard.fieldsFor('Ada'))), /^303 \/signup\?u=Ada&err=/);
      assert.is(shard.roles.store.accounts.getCount(), 0);
    },
    { ...FFXIV1_PORTS, 'auth.sign_up': false },
  ),
);

test(
  'a token opens the lobby again and again for a day, opens no page, and dies with a ban, a new password or its time',
  withWebShard(async (shard) => {
    const { ports, roles } = shard;
    const { store } = roles;
    const [gm, banned, changed, old] = await Promise.all(
      ['Chief', 'banned', 'changed', 'old'].map((account) => ffxiv1Token(ports, account)),
    );
    await changeAccount(store, 'Chief', { gmLevel: 3 });
    const atConsole = (cookie: string) => outcomeOf(shard.request('/console/api/guilds', { cookie }));
    assert.is(await atConsole(await shard.cookieFrom('/login', 'Chief')), 200);
    assert.is(await atConsole(`aushard_session=${gm}`), 401);

    const staying = await Promise.all([banned, changed, old].map((token) => ffxiv1Lobby(ports, token)));
    const [hash] = store.sessionsOfAccount.get('old');
    assert.is(Math.round((Date.parse(store.sessions.get(hash).until) - Date.now()) / 3_600_000), 24);
    await store.sessions.put(hash, { ...store.sessions.get(hash), until: new Date().toISOString() });
    await store.bans.put('banned', { account: 'banned', reason: '' });
    await changeAccount(store, 'changed', { passwordHash: 'another' });

    for (const lobby of staying) assert.is(await lobbyRefusalOf(lobby.list()), BAD_TOKEN);
    for (const token of [banned, changed, old, '', '0'.repeat(56), gm.slice(1)])
      assert.is(await lobbyRefusalOf(ffxiv1Lobby(ports, token)), BAD_TOKEN);
    for (const token of [gm, gm]) assert.is(await lobbyRefusalOf(ffxiv1Lobby(ports, token)), 'accepted');
    assert.ok(
      shard.logs.some(({ account, clientVersion }) => account === 'Chief' && clientVersion === '2012.09.19.0001'),
    );
  }, FFXIV1_PORTS),
);

test.run();
