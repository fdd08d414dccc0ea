import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { HEARTBEAT_PREFIX } from '../../src/protocols/aupacket/codec/layouts/extension.ts';
import { lastNotice } from '../support/groups.ts';
import { withShard } from '../support/stepped-shard.ts';

async function lastWordsTo(shard, player) {
  await shard.run(player.channel.closed);
  return lastNotice(player);
}

test(
  'a player is told why the shard ends its connection',
  withShard(async (shard) => {
    const [first, second] = [await shard.join('Ann'), await shard.join('Ann')];
    assert.match(await lastWordsTo(shard, first), 'from another place');
    await shard.run((await shard.signIn('Ann-account')).deleteCharacter('Ann'));
    assert.match(await lastWordsTo(shard, second), 'has been deleted');

    const bea = await shard.join('Bea');
    void shard.realm.drain();
    assert.match(await lastWordsTo(shard, bea), 'shutting down');
  }),
);

test(
  'only a client that asks for heartbeats gets them, every 4 s',
  withShard(async (shard) => {
    const players = [await shard.enter(await shard.ticket('Ann'), { software: 'test' }), await shard.join('Bea')];
    const counts = [0, 0];
    for (const [index, { channel }] of players.entries())
      channel.listeners.add(({ fields }) => (counts[index] += Number(fields.prefix === HEARTBEAT_PREFIX)));
    await shard.step(20_000);
    assert.equal(counts, [5, 0]);
  }),
);

test.run();
