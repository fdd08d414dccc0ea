import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { WorldClient } from '../../src/client/world-client.ts';
import { LoginResult } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { dfcOn, lineWith } from '../support/dfc.ts';
import { lobbyRefusalOf, steppedFfxiv1 } from '../support/ffxiv1.ts';
import { RECONNECTING, resume } from '../support/reconnecting.ts';
import { commandsOn } from '../support/staff.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { KNIGHT, PASSWORD, refusalOf, steppedShard, withShard } from '../support/stepped-shard.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

const NOTICE = 'The server is closed for maintenance: back at 10.';
const noticesIn = (packets) => packets.filter(({ name }) => name === 'chat').map(({ fields }) => fields.message);
const online = ({ realm }) => realm.presence.everyone().map(({ name }) => name);

/** Resolves to what the client was told, if it is turned away. */
function tryToEnter({ options }, ticket) {
  const packets = [];
  return WorldClient.enter(ticket, { ...options, onPacket: (packet) => packets.push(packet) }).then(
    () => 'entered',
    () => noticesIn(packets),
  );
}

test(
  'maintenance refuses sign-ins, open lobbies and issued tickets, and admits GMs',
  withShard(async (shard) => {
    const [ticket, lobby] = [await shard.ticket('Ann'), await shard.signIn('Ann-account')];
    await shard.makeGm('Mod-account', 1);
    await commandsOn(shard)('/maintenance 1 back at 10');

    assert.is(await refusalOf(shard.signIn('Ann-account')), LoginResult.worldNotReady);
    assert.is(await refusalOf(shard.signIn('Ann-account', 'not her password')), LoginResult.wrongCredentials);
    assert.is(await refusalOf(lobby.getTicket('Ann')), LoginResult.worldNotReady);
    assert.is(await refusalOf(lobby.createCharacter('Anne', KNIGHT)), LoginResult.worldNotReady);
    assert.equal(await shard.run(tryToEnter(shard, ticket)), [NOTICE]);
    const page = await LoginClient.connect('login', { ...shard.options, software: 'test' });
    assert.is(await page.signIn('Ann-account', PASSWORD).catch(({ notice }) => notice), NOTICE);
    await shard.join('Mod');
    assert.equal([online(shard), shard.warnings()], [['Mod'], []]);

    assert.is(await commandsOn(shard)('/maintenance 0'), 'The shard is open to everyone.');
    await shard.join('Ann');
  }),
);

test(
  'players in the world are told, play on and may reconnect, and those in the queue are turned away',
  withShard(
    async (shard) => {
      const ann = await shard.join('Ann');
      await shard.makeGm('Mod-account', 1);
      const waiting = tryToEnter(shard, await shard.ticket('Bob'));
      void tryToEnter(shard, await shard.ticket('Mod'));
      await shard.step(200);
      assert.is(shard.zone.waiting.size, 2);
      await commandsOn(shard)('/maintenance 1 back at 10');
      assert.equal(await shard.run(waiting), [NOTICE]);
      await shard.step(200);
      assert.equal(online(shard), ['Ann', 'Mod']);
      assert.match(noticesIn(ann.packets).at(-1), `${NOTICE} You may play on`);
      await ann.close();
      await shard.step(200);
      assert.is((await resume(shard, ann)).model.cid, ann.model.cid);
    },
    { ...RECONNECTING, 'limits.players': 1 },
  ),
);

test(
  'DFC and FFXIV clients are told why',
  withShard(async (shard) => {
    const [dfc, ffxiv1] = [await dfcOn(shard).logIn('Dee'), steppedFfxiv1(shard)];
    await shard.ticket('Dee');
    const lobby = await ffxiv1.lobby('Eff-account');
    await commandsOn(shard)('/maintenance 1 back at 10');
    assert.match(await lobbyRefusalOf(lobby.list()), NOTICE);
    assert.match(await lobbyRefusalOf(ffxiv1.lobby('Eff-account')), NOTICE);
    const [{ characterId }] = await shard.run<any>(dfc.listCharacters());
    assert.is.not(await refusalOf(shard.run(dfc.enter(characterId))), 'accepted');
    assert.ok(lineWith(dfc, NOTICE));
    assert.equal(online(shard), []);
  }),
);

test(
  '/play and /dfc/key say why, as text, while a GM gets the game',
  withWebShard(
    async (shard) => {
      const [cookie, gm] = [await shard.signUp('Ann'), await shard.setUpGm()];
      await shard.roles.realm.maintenance.begin('<b>soon</b>');
      const [page, key] = [await shard.request('/play', { cookie }), await shard.post('/dfc/key', {}, { cookie })];
      assert.equal([page.status, key.status], [503, 503]);
      assert.match(await page.text(), 'maintenance: &lt;b&gt;soon&lt;/b&gt;.');
      assert.equal(await key.json(), { error: 'The server is closed for maintenance: <b>soon</b>.' });
      assert.is(await outcomeOf(shard.request('/play', { cookie: gm })), 200);
      assert.is(await outcomeOf(shard.request('/healthz')), 200);
    },
    { 'dfc.port': 0 },
  ),
);

test('a countdown to maintenance disconnects all but GMs, stops nothing, and a restart admits nobody', async () => {
  const shard = await steppedShard({ 'limits.idle_seconds': 600 });
  const [ann, run] = [await shard.join('Ann'), commandsOn(shard)];
  await shard.joinAsGm('Chief');
  let hasStopped = false;
  void shard.realm.countdown.ended.then(() => (hasStopped = true));
  await run('/announce_maintenance 1');
  await run('/maintenance 0');
  await run('/announce_maintenance 1 back at 10');
  await shard.step(59_000);
  assert.is(await run('/maintenance'), 'The shard is open to everyone.');
  await shard.run(shard.realm.presence.playerSessionOf(ann.model.cid).released);
  const told = noticesIn(ann.packets);
  assert.equal(told.slice(-14, -11), [
    'The server closes for maintenance in 1 minute.',
    'The maintenance is cancelled.',
    'The server closes for maintenance in 1 minute.',
  ]);
  assert.equal([told.at(-1), online(shard), hasStopped], [NOTICE, ['Chief'], false]);
  await shard.stop();

  const again = await steppedShard({}, { dataFolder: shard.dataFolder });
  assert.is(await refusalOf(again.signIn('Ann-account')), LoginResult.worldNotReady);
  assert.match(again.warnings()[0].msg, 'in maintenance');
  await again.stop();
});

test(
  'a bad argument leaves the shard open',
  withShard(async (shard) => {
    for (const rest of ['2', 'soon', '0 why', `1 ${'x'.repeat(121)}`])
      assert.match(await commandsOn(shard)(`/maintenance ${rest}`), /^refused/);
    await shard.join('Ann');
  }),
);

test("in a cluster, a zone's queue is turned away, and the player can enter afterwards", async () => {
  const cluster = await steppedCluster({ 'limits.players': 1 });
  const ticket = async () => {
    const lobby = await LoginClient.connect('login', cluster.options);
    await lobby.signIn('Bob', PASSWORD);
    if ((await lobby.listCharacters()).length === 0) await lobby.createCharacter('Bob', KNIGHT);
    return lobby.getTicket('Bob');
  };
  await cluster.joinAsGm('Ann');
  const waiting = tryToEnter(cluster, await cluster.run(ticket()));
  await cluster.until(() => Object.values(cluster.zones).some(({ zone }) => zone.waiting.size > 0));
  await commandsOn(cluster)('/maintenance 1 back at 10');
  assert.equal(await cluster.run(waiting), [NOTICE]);
  await cluster.until(() => online(cluster).length === 1);

  await changeAccount(cluster.store, 'Ann', { gmLevel: 0 });
  await commandsOn(cluster)('/announce_maintenance 0');
  await cluster.until(() => online(cluster).length === 0);
  await commandsOn(cluster)('/maintenance 0');
  assert.is(await cluster.run(tryToEnter(cluster, await cluster.run(ticket()))), 'entered');
  await cluster.stop();
  assert.equal(cluster.errors, []);
});

test.run();
