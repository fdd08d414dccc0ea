import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { LoginResult, reconnect } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { nearestMonster } from '../support/hunting.ts';
import { label, PASSWORD, refusalOf, withShard } from '../support/stepped-shard.ts';

test(
  'a player who returns to the character screen leaves the world at once, and is hung up on 2 s later',
  withShard(async (shard) => {
    const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
    const key = await shard.run(ann.returnToLobby());
    assert.equal(ann.packets.at(-1).fields, { op: 5, cid: ann.model.cid, key });
    assert.equal([key > 0, bob.model.others('player')], [true, []]);

    // Cat takes the seat that Ann has left.
    const cat = await shard.join('Cat');
    const heard = ann.packets.length;
    ann.talk.say('from beyond');
    await cat.type('hello');
    await shard.step(1_500);
    assert.equal(
      [ann.channel.ending, ann.packets.length, bob.model.chat.map(({ text }) => text)],
      [undefined, heard, ['hello']],
    );
    await shard.step(300);
    assert.equal([!!ann.channel.ending, !!cat.channel.ending, shard.warnings()], [true, false, []]);
  }),
);

test(
  'the return key opens the login dialogue once, for its own account, and does not replace the password',
  withShard(async (shard) => {
    const key = await shard.run((await shard.join('Ann')).returnToLobby());
    const lobby = await LoginClient.connect('login', shard.options);
    const labels = [];
    lobby.channel.listeners.add((packet) => labels.push(label(packet)));
    for (const [account, shown] of [
      ['Bob-account', key],
      ['Ann-account', key + 1],
      ['Ann-account', 0],
    ]) {
      assert.is(await refusalOf(lobby.signIn(account, PASSWORD, shown)), LoginResult.wrongCredentials);
    }
    await lobby.signIn('Ann-account', PASSWORD, key);
    await lobby.chooseWorld('Aushard');
    assert.equal(labels.slice(3, 7), ['login:0', 'login:1', 'returnToLogin:7', 'login:3']);
    assert.is(await refusalOf(lobby.signIn('Ann-account', PASSWORD, key)), LoginResult.wrongCredentials);

    const again = await shard.run((await shard.enter(await lobby.getTicket('Ann'))).returnToLobby());
    assert.is(await refusalOf(lobby.signIn('Ann-account', 'not the password', again)), LoginResult.wrongCredentials);
  }),
);

test(
  'a player who is attacking, being attacked or dead may not return',
  withShard(async (shard) => {
    const gm = await shard.joinAsGm('Gm');
    const isRefused = async () => (await shard.run(gm.returnToLobby())) === undefined;
    const grub = nearestMonster(gm, 450);
    gm.attack(grub.cid);
    assert.ok(await isRefused());
    await shard.run(gm.until(() => gm.model.self.hp < gm.model.self.maxHp));
    gm.stop();
    assert.ok(await isRefused());
    await gm.type('/kill');
    assert.ok(await isRefused());
    assert.equal(gm.packets.at(-1).fields, { op: 2, cid: gm.model.cid });
    gm.resurrect();
    assert.not(await isRefused());
  }),
);

test(
  'a player may return in the tick after its killing hit',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const grub = nearestMonster(ann, 450);
    ann.attack(grub.cid);
    assert.ok(await shard.run(ann.until(() => grub.dead).then(() => ann.returnToLobby())));
  }),
);

test(
  'with limits.reconnect_seconds at 0 no key is sent, and a request closes the connection',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    assert.not(ann.packets.some(({ name }) => name === 'reconnect'));
    const channel = await shard.channel('world');
    channel.send(reconnect, { op: 1, cid: ann.model.cid, name: 'Ann', key: 1 });
    await shard.run(channel.closed);
    assert.equal([shard.warnings()[0].reason, ann.channel.ending], ['its ticket is wrong, used or expired', undefined]);
  }),
);

test.run();
