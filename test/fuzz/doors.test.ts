// Hostile packets through a whole shard, so that what is done with a decoded value is tried too.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { positionOf } from '../../src/engine/entities.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { paddedSize, withoutPadding } from '../../src/protocols/aupacket/codec/frames.ts';
import { LoginOp, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { decodePacket, LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { isOnMap } from '../../src/tables/content.ts';
import { fuzzAsync } from '../support/seeded.ts';
import { withShard } from '../support/stepped-shard.ts';
import { attempt, tally } from './damage.ts';
import { anyRequest, hostile, requestOf } from './hostile-packets.ts';

const { action, charManager, chat, extension, item, login, move, shop } = LAYOUTS;
const PATIENT = { 'limits.failed_sign_ins': 1_000_000, 'limits.idle_seconds': 86_400 };
const ERROR_LEVEL = 50;

/** It is refused, so the connection's closing shows that all before it has been handled. */
const LAST_STRAW = encodePacket(login, {}).fill(0xee, -1);

/** Gives the log since the last call, which must hold no fault of the shard's own. */
function takeLog(shard) {
  const lines = shard.logs.splice(0);
  assert.equal(
    lines.filter(({ level }) => level >= ERROR_LEVEL),
    [],
    JSON.stringify(lines),
  );
  shard.links.length = 0;
  return lines;
}

const lobbyRequest = fc.oneof(
  { arbitrary: requestOf(login, fc.constantFrom(...Object.values(LoginOp))), weight: 4 },
  requestOf(charManager, fc.constant(ManagerOp.enter)),
  anyRequest,
);

test(
  'on either port, signed in or not, any packets are answered, ignored or refused',
  withShard(async (shard) => {
    const outcomes = tally();
    const doors = {
      login: () => shard.channel('login'),
      world: () => shard.channel('world'),
      'signed in': async () => (await shard.signIn('fuzzer')).channel,
    };
    const packets = fc.array(hostile(lobbyRequest), { minLength: 1, maxLength: 4 });
    await fuzzAsync(
      fc.asyncProperty(fc.constantFrom(...Object.keys(doors)), packets, async (door, list) => {
        const channel = await doors[door]();
        channel.listeners.add(() => outcomes.add('answered'));
        for (const packet of [...list, LAST_STRAW]) channel.sendPacket(packet);
        await channel.closed;
        assert.is(channel.ending.message, 'the connection was closed');
        const { reason } = takeLog(shard).find(({ msg }) => msg === 'connection closed');
        outcomes.add(`${door}: ${/ends with 0xEE/.test(reason) ? 'heard out' : 'refused'}`);
      }),
      200,
    );
    outcomes.expect('answered', ...Object.keys(doors).flatMap((door) => [`${door}: heard out`, `${door}: refused`]));
    assert.is(shard.gateway.totals().connections, 0);
  }, PATIENT),
);

const playRequest = fc.oneof(
  requestOf(move),
  requestOf(action),
  requestOf(item),
  requestOf(shop, fc.nat(4)),
  requestOf(chat, fc.constant(0)),
  requestOf(extension, fc.constant(2)),
  anyRequest,
);
/** As it comes out of a frame. */
const isWellFormed = (packet: Uint8Array) =>
  'value' in
  attempt(MalformedError, () => decodePacket(withoutPadding(Buffer.concat([packet], paddedSize(packet.length)))));

test(
  'in the world, any packets leave their sender on the map or cut it off, and a bystander can read all that it is sent',
  withShard(async (shard) => {
    const outcomes = tally();
    const bystander = await shard.join('Bystander');
    let player = await shard.join('Fuzzer');
    const packets = fc.tuple(
      fc.array(hostile(playRequest).filter(isWellFormed), { maxLength: 8 }),
      hostile(playRequest),
    );
    await fuzzAsync(
      fc.asyncProperty(packets, async ([wellFormed, last]) => {
        if (!shard.world.entityById.has(player.model.cid)) player = await shard.join('Fuzzer');
        for (const packet of [...wellFormed, last]) player.channel.sendPacket(packet);
        bystander.channel.send(charManager, { op: ManagerOp.keepalive });
        await shard.step(100);
        takeLog(shard);
        const isInside = shard.world.entityById.has(player.model.cid);
        if (isInside) assert.ok(isOnMap(positionOf(shard.world, player.entity)), 'it has left the map');
        assert.is(player.channel.ending?.message, isWellFormed(last) ? undefined : 'the connection was closed');
        assert.is(bystander.channel.ending, undefined);
        outcomes.add(isInside ? 'inside' : 'cut off');
        for (const { name } of bystander.packets.splice(0)) outcomes.add(name);
        player.packets.length = 0;
      }),
      150,
    );
    outcomes.expect('inside', 'cut off', 'move', 'chat');
  }, PATIENT),
);

test.run();
