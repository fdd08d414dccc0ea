// Taking access away ends what was open, and no readable password opens the console.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { WorldClient } from '../../src/client/world-client.ts';
import { aushard, eventually } from '../support/command-line.ts';
import { play } from '../support/socket-player.ts';
import { KNIGHT, PASSWORD, refusalOf } from '../support/stepped-shard.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

const options = { dial: dialTcp };
const BEYOND_LOOPBACK = { 'net.trusted_proxies': ['127.0.0.9'] };

async function signIn(shard, account: string, password = PASSWORD) {
  const lobby = await LoginClient.connect(shard.address, options);
  await lobby.signIn(account, password);
  return lobby;
}

const passFor = async (shard, cookie) => (await (await shard.post('/play/pass', {}, { cookie })).json()).password;
const allEnded = (...clients) => eventually(() => clients.every(({ channel }) => channel.ending));
const setPassword = (shard, input, ...flags) =>
  aushard(['account', 'password', 'Admin', '--password-stdin', '--data', shard.dataFolder, ...flags], { input });
const consoleWith = async (shard, password) => {
  const cookie = (await shard.post('/login', shard.fieldsFor('Admin', password))).headers
    .get('set-cookie')
    ?.split(';')[0];
  return outcomeOf(shard.request('/console/api/status', { cookie }));
};

test(
  'a new password ends the character list, the game, and every ticket and pass, and leaves other accounts alone',
  withWebShard(async (shard) => {
    const cookie = await shard.setUpGm();
    const [thief, other] = [await play(shard.address, 'Admin'), await play(shard.address, 'Other')];
    const lobby = await signIn(shard, 'Admin');
    const [ticket, pass] = [await lobby.getTicket('Admin'), await passFor(shard, cookie)];
    assert.is((await setPassword(shard, 'another password')).status, 0);
    assert.is.not(await refusalOf(lobby.deleteCharacter('Admin')), 'accepted');
    await allEnded(thief, lobby);
    assert.match(thief.model.chat.at(-1).text, 'signed out');
    assert.is.not(await refusalOf(WorldClient.enter(ticket, options)), 'accepted');
    assert.is.not(await refusalOf(signIn(shard, 'Admin', pass)), 'accepted');
    assert.equal(
      [(await (await signIn(shard, 'Admin', 'another password')).listCharacters()).length, other.channel.ending],
      [1, undefined],
    );
  }),
);

test(
  'a session that a newer one replaces, in its browser or by their number, ends with what it opened',
  withWebShard(async (shard) => {
    const [first, second] = [await shard.signUp('alice'), await shard.cookieFrom('/login', 'alice')];
    const lobbies = [];
    for (const cookie of [first, second]) lobbies.push(await signIn(shard, 'alice', await passFor(shard, cookie)));
    await shard.post('/login', shard.fieldsFor('Alice'), { cookie: first });
    await allEnded(lobbies[0]);
    assert.equal(
      [(await shard.request('/play', { cookie: first })).status, lobbies[1].channel.ending],
      [303, undefined],
    );
    for (let made = 0; made < 20; made++) await shard.cookieFrom('/login', 'alice');
    await allEnded(lobbies[1]);
  }),
);

test(
  'logging out ends what that session opened, and nothing that another did',
  withWebShard(async (shard) => {
    const [cookie, elsewhere] = [await shard.signUp('alice'), await shard.cookieFrom('/login', 'alice')];
    const lobby = await signIn(shard, 'alice', await passFor(shard, cookie));
    const otherLobby = await signIn(shard, 'alice', await passFor(shard, elsewhere));
    await lobby.createCharacter('Alice', KNIGHT);
    const player = await WorldClient.enter(await lobby.getTicket('Alice'), options);
    const [ticket, pass] = [await lobby.getTicket('Alice'), await passFor(shard, cookie)];
    await shard.post('/logout', {}, { cookie });
    await allEnded(lobby, player);
    assert.is.not(await refusalOf(WorldClient.enter(ticket, options)), 'accepted');
    assert.is.not(await refusalOf(signIn(shard, 'alice', pass)), 'accepted');
    await WorldClient.enter(await otherLobby.getTicket('Alice'), options);
  }),
);

test(
  'a ban ends an open character list',
  withWebShard(async (shard) => {
    const lobby = await signIn(shard, 'alice');
    assert.is((await aushard(['account', 'ban', 'alice', '--data', shard.dataFolder])).status, 0);
    await allEnded(lobby);
  }),
);

test(
  'on loopback, one password serves the game and the console',
  withWebShard(async (shard) => {
    await shard.setUpGm();
    await signIn(shard, 'Admin');
    assert.is(await consoleWith(shard, PASSWORD), 200);
  }),
);

test(
  'beyond loopback, a password that a game client has sent opens no console, and a pass or a game password costs nothing',
  withWebShard(async (shard) => {
    const cookie = await shard.setUpGm();
    await signIn(shard, 'Admin', await passFor(shard, cookie));
    assert.is(await consoleWith(shard, PASSWORD), 200);

    await signIn(shard, 'Admin');
    assert.equal(
      [await consoleWith(shard, PASSWORD), await outcomeOf(shard.request('/console', { cookie }))],
      [403, 403],
    );
    assert.match((await setPassword(shard, PASSWORD)).stderr, 'does not open the console');
    assert.is(await consoleWith(shard, PASSWORD), 403);

    assert.is((await setPassword(shard, 'for the console')).status, 0);
    assert.equal(
      [
        (await setPassword(shard, 'for the console', '--game')).status,
        (await setPassword(shard, 'for the game', '--game')).status,
      ],
      [2, 0],
    );
    const lobby = await signIn(shard, 'Admin', 'for the game');
    assert.equal([await consoleWith(shard, 'for the console'), await consoleWith(shard, 'for the game')], [200, 401]);

    assert.is((await setPassword(shard, 'for the game')).status, 0);
    await allEnded(lobby);
    assert.is(await consoleWith(shard, 'for the game'), 403);
  }, BEYOND_LOOPBACK),
);

test(
  'an account that a game client registered beyond loopback needs a new password to get the console',
  withWebShard(
    async (shard) => {
      await signIn(shard, 'Admin');
      assert.match(
        (await aushard(['account', 'gm', 'Admin', '3', '--data', shard.dataFolder])).stderr,
        'does not open the console',
      );
      assert.is(await consoleWith(shard, PASSWORD), 403);
    },
    { ...BEYOND_LOOPBACK, 'auth.auto_register': true },
  ),
);

test(
  "only a launcher's token signs in to FFXIV, and only from its own address",
  withWebShard(async (shard) => {
    const { realm } = shard.roles;
    const cookie = (await shard.signUp('alice')).split('=')[1];
    const { token }: any = await realm.web.logIn({
      account: 'alice',
      password: PASSWORD,
      address: '192.0.2.1',
      isForLauncher: true,
    });
    const fits = async (shown, address) => (await realm.signInByToken({ token: shown, address })).ok;
    assert.equal(
      [await fits(cookie, '127.0.0.1'), await fits(token, '192.0.2.2'), await fits(token, '192.0.2.1')],
      [false, false, true],
    );
  }),
);

test.run();
