import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { reconnect } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { PASSWORD, withShard } from '../support/stepped-shard.ts';

const packetLines = ({ logs }) => logs.filter(({ msg }) => msg === 'packet');

test(
  'the packet log has both directions of one account, on both ports, and no password, key or payload',
  withShard(
    async (shard) => {
      await shard.join('Bob');
      const ticket = await shard.ticket('Ann');
      const ann = await shard.enter(ticket, { software: 'test' });
      sendAddOn(ann, { prefix: 'Dps', channel: 2, payload: Uint8Array.of(1, 2, 3) });
      ann.channel.send(reconnect, { op: 1, password: new TextEncoder().encode(PASSWORD), key: 424_242 });
      await ann.type('hello');
      const returnKey = await shard.run(ann.returnToLobby());

      // Signing in again, on a connection that is already logged.
      const lobby = await LoginClient.connect('login', shard.options);
      const hashKeys = [];
      lobby.channel.listeners.add(({ fields }) => fields.hashKey && hashKeys.push(fields.hashKey));
      await lobby.signIn('ann-account', PASSWORD);
      await lobby.signIn('ann-account', PASSWORD, returnKey);

      const lines = packetLines(shard);
      assert.equal(new Set(lines.map(({ account }) => account)), new Set(['Ann-account']));
      assert.is(new Set(lines.map(({ port, from }) => `${port} ${from}`)).size, 4);
      assert.equal(
        lines.filter(({ packet }) => packet === 'chat').map(({ from, fields }) => [from, fields.message]),
        [
          ['client', 'hello'],
          ['server', 'hello'],
        ],
      );
      assert.is(lines.filter(({ port, from }) => port === 'world' && from === 'server').length, ann.packets.length - 1);

      const text = JSON.stringify(lines.map(({ fields }) => fields));
      for (const secret of [PASSWORD, ticket.key, returnKey, 424_242, ...hashKeys])
        assert.not(text.includes(String(secret)), String(secret));
      for (const name of ['password', 'passwordLength', 'hashKey', 'authKey', 'key', 'payload']) {
        assert.equal(new Set(lines.map(({ fields }) => fields[name]).filter(Boolean)), new Set(['hidden']), name);
      }
    },
    { 'log.packets_of': 'ANN-account' },
  ),
);

test(
  '/packetlog starts and stops the log for a player who is already in',
  withShard(async (shard) => {
    const [gm, ann] = [await shard.joinAsGm('Gm'), await shard.join('Ann')];
    for (const [command, line] of [
      ['/packetlog nobody', 'one'],
      ['/packetlog ann-account', 'two'],
      ['/packetlog', 'three'],
    ]) {
      await gm.type(command);
      await ann.type(line);
    }
    assert.equal(
      packetLines(shard).map(({ character, fields }) => [character, fields.message]),
      [
        ['Ann', 'two'],
        ['Ann', 'two'],
      ],
    );
  }),
);

test.run();
