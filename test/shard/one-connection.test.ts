import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WorldClient } from '../../src/client/world-client.ts';
import { KNIGHT, refusalOf, withShard } from '../support/stepped-shard.ts';

test(
  "of two characters who both wait for their account's third to leave, only the later stays",
  withShard(async (shard) => {
    const [witness, ann] = [await shard.join('Witness'), await shard.join('Ann')];
    const lobby = await shard.signIn('Ann-account');
    const tickets = [];
    for (const name of ['Bea', 'Cat']) {
      await lobby.createCharacter(name, KNIGHT);
      tickets.push(await lobby.getTicket(name));
    }
    const entries = tickets.map((ticket) => refusalOf(WorldClient.enter(ticket, shard.options)));
    assert.equal(await shard.run(Promise.all(entries)), ['the connection was closed', 'accepted']);
    assert.ok(ann.channel.ending);
    assert.equal(
      witness.model.others('player').map(({ name }) => name),
      ['Cat'],
    );
  }),
);

test(
  'a bad packet from a gateway on another thread, which cannot catch the error, closes its own connection only',
  withShard(async (shard) => {
    const [ann, bea] = [await shard.join('Ann'), await shard.join('Bea')];
    const seat = shard.world.components.Connection.seat[ann.entity];
    shard.zone.receive({ kind: 'packet', seat, bytes: Uint8Array.of(0xd6, 1, 2) });
    await shard.step();
    assert.equal([!!ann.channel.ending, bea.channel.ending, bea.model.others('player')], [true, undefined, []]);
  }),
);

test.run();
