import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginClient } from '../../src/client/login-client.ts';
import { Dialect } from '../../src/contracts/dialects.ts';
import { encryptCredential } from '../../src/protocols/aupacket/codec/credentials.ts';
import { LoginResult } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { chunked, toHex } from '../support/bytes.ts';
import { nearestMonster } from '../support/hunting.ts';
import { block32, chars, clientKey32, frame32, joined, packet32, u32 } from '../support/sheet-32.ts';
import { label, PASSWORD, refusalOf, starter, withShard } from '../support/stepped-shard.ts';

const AS_32 = { bits: 32 };
const CLIENT_KEY = new Uint8Array(32).fill(9);
const REQUEST = packet32(0x48, '01 00', 11);

/** A client with none of our codec, which sends a byte at a time and checks each frame's envelope. */
async function plainClient(shard, port: string) {
  const received: Uint8Array[] = [];
  const stream = await shard.options.dial(port, { data: (chunk) => received.push(chunk), closed() {} });
  const exchange = async (bytes: Uint8Array) => {
    for (const chunk of chunked(bytes, [1])) stream.send(chunk);
    await nextTurn();
    return joined(...received.splice(0));
  };
  const answer = await exchange(REQUEST);
  const serverKey = answer.subarray(17, 49);
  assert.is(toHex(answer), toHex(packet32(0x48, joined('03 01 2000', serverKey), 11)));
  assert.is(toHex(await exchange(clientKey32(serverKey, CLIENT_KEY, 12))), toHex(packet32(0x48, '01 03', 12)));

  const packets: Buffer[] = [];
  let counter = 0;
  return {
    send: (...packet: Parameters<typeof packet32>) =>
      stream.send(frame32('client', CLIENT_KEY, 0, packet32(...packet))),
    /** What has come, once something has. */
    async take() {
      for (let ticks = 0; received.length === 0; ticks++) {
        assert.ok(ticks < 5_000, 'nothing came');
        await shard.step();
      }
      for (let rest = joined(...received.splice(0)); rest.length > 0; rest = rest.subarray(rest.readUint16LE(1))) {
        const frame = rest.subarray(0, rest.readUint16LE(1));
        const data = Buffer.from(frame.subarray(7, -1));
        new Blowfish(serverKey).decrypt(data);
        packets.push(data.subarray(0, data.readUint16LE(1)));
        assert.is(toHex(frame), toHex(frame32('server', serverKey, ++counter, packets.at(-1))));
      }
      return packets.splice(0);
    },
  };
}

async function plainPlayer(shard, name: string) {
  const { key } = await shard.ticket(name);
  const client = await plainClient(shard, 'world');
  client.send(0x03, joined('49 02', chars(`${name}#Aushard`, 49), u32(key)), 20);
  const opening = await client.take();
  client.send(0x03, '01 09', 21);
  await shard.step(500);
  return { ...client, opening, entry: await client.take() };
}

test(
  'the handshake is short and clear, and sign-in takes a 33-byte password field',
  withShard(async (shard) => {
    await shard.ticket('Ann');
    const client = await plainClient(shard, 'login');
    client.send(0x0d, '0108 00 0900 03 0d000000 00000000', 0xffff_fffe);
    const [greeting] = await client.take();
    const hashKey = greeting.toString('latin1', 16, 24);
    assert.is(toHex(greeting), toHex(packet32(0x0d, joined('0300 00', chars(hashKey, 32)), 0xffff_fffe)));

    const field = (text: string, size: number) =>
      joined(Buffer.concat([encryptCredential(hashKey, text)], size), Uint8Array.of(text.length));
    client.send(0x0d, joined('3d00 01', field('Ann-account', 49), field(PASSWORD, 33)), 14);
    // It keeps the account that it is answered with, so that is plain text.
    const welcome = joined('05c0 01', chars('Ann-account', 49), '00000000 00000000');
    assert.equal((await client.take()).map(toHex), [toHex(packet32(0x0d, welcome, 14))]);
  }),
);

test(
  "each client's packets carry its own last tick, and types from 0x63 up are neither answered nor sent",
  withShard(async (shard) => {
    const [ann, bea] = [await plainPlayer(shard, 'Ann'), await plainPlayer(shard, 'Bea')];
    const headers = (packets: Buffer[]) => packets.map((packet) => [packet[3], packet.readUint32LE(9)]);
    assert.equal(
      headers(ann.opening),
      [0x01, 0x02, 0x03, 0x11].map((type) => [type, 20]),
    );
    assert.ok(headers(bea.entry).every(([type, tick]) => type < 0x63 && tick === 21));
    await ann.take();

    bea.send(0x63, '01000000 01', 30);
    bea.send(0xac, '01000000 00', 31);
    ann.send(0x0f, joined('45 00 00', block32(Buffer.from('hi'))), 40);
    const line = joined('57 00 01000000 00', chars('Ann', 49), '0200 6869');
    await shard.step();
    for (const [client, tick] of [
      [ann, 40],
      [bea, 31],
    ] as const) {
      const lines = (await client.take()).filter((packet) => packet[3] === 0x0f || packet[3] >= 0x63);
      assert.equal(lines.map(toHex), [toHex(packet32(0x0f, line, tick))]);
    }
    assert.equal(shard.warnings(), []);
  }),
);

test(
  'onlookers of both dialects are told the same of a walk, a fight, its loot and a leaving',
  withShard(async (shard) => {
    const wide = await shard.join('Wide');
    assert.is(shard.zone.codecs.made[Dialect.aupacket32], undefined);
    const narrow = await shard.enter(await shard.ticket('Narrow'), AS_32);
    await shard.step(1_000);
    for (const { packets } of [wide, narrow]) packets.length = 0;

    const gm = await shard.joinAsGm('Gm');
    for (const line of ['/level 30', '/money 50', '/spawn 450']) await gm.type(line);
    gm.bag.dropGold(5);
    const prey = nearestMonster(gm, 450);
    gm.attack(prey.cid);
    await shard.run(gm.until(() => prey.dead));
    gm.moveTo({ ...prey.lastMove.to, x: prey.lastMove.to.x + 500 });
    await shard.step(200);
    await gm.close();
    await shard.step(10_500);

    assert.equal(narrow.packets, wide.packets);
    const seen = new Set(narrow.packets.map(label));
    assert.equal(
      ['character:0', 'character:2', 'view:1', 'move', 'action', 'item:0'].filter((kind) => !seen.has(kind)),
      [],
    );
    assert.equal(narrow.model.contradictions, []);
  }),
);

test(
  'a 32-bit player returns to the character screen, and cannot be sent an add-on message',
  withShard(async (shard) => {
    const ann = await shard.enter(await shard.ticket('Ann'), AS_32);
    const bea = await shard.enter(await shard.ticket('Bea'), { software: 'test' });
    sendAddOn(bea, { prefix: 'Dps', channel: 1, target: 'Ann' });
    assert.is((await shard.run(bea.until(() => bea.model.addOns[0]))).result, 8);

    const key = await shard.run(ann.returnToLobby());
    const lobby = await LoginClient.connect('login', { ...shard.options, ...AS_32 });
    await lobby.signIn('Ann-account', PASSWORD, key);
    assert.is((await lobby.listCharacters())[0].name, 'Ann');
    assert.is(await refusalOf(lobby.signIn('Ann-account', 'x'.repeat(33))), LoginResult.malformed);
  }),
);

test(
  "a wrong, expired or used key is refused, and so is another account's character",
  withShard(
    async (shard) => {
      const enter = (ticket) => refusalOf(shard.enter(ticket, AS_32));
      const CLOSED = 'the connection was closed';
      const [expired] = [await shard.ticket('Ann'), await shard.ticket('Bea')];
      await shard.step(1_100);
      assert.is(await enter(expired), CLOSED);
      const wrong = await shard.ticket('Ann');
      assert.is(await enter({ ...wrong, key: wrong.key ^ 1 }), CLOSED);
      assert.is(await enter({ ...(await shard.ticket('Ann')), name: 'Bea#Aushard' }), CLOSED);
      const good = await shard.ticket('Ann');
      assert.equal([await enter(good), await enter(good)], ['accepted', CLOSED]);
      assert.equal(
        shard.warnings().map(({ reason }) => reason),
        Array(4).fill('its ticket is wrong, used or expired'),
      );

      const lobby = await LoginClient.connect('login', { ...shard.options, ...AS_32 });
      await lobby.signIn('Ann-account', PASSWORD);
      const answers = lobby.channel.collect(({ name }) => name === 'world');
      lobby.channel.sendPacket(packet32(0x0d, joined('0101 08', block32('0200', chars('Bea', 49)))));
      await lobby.listWorlds();
      assert.equal((await answers).map(label), ['world:2']);
    },
    { 'auth.ticket_seconds': 1 },
  ),
);

test(
  'with aupacket.accept_32_bit off, both ports refuse it and say why, and the 64-bit client plays',
  withShard(
    async (shard) => {
      for (const port of ['login', 'world']) {
        const refusal = await refusalOf(LoginClient.connect(port, { ...shard.options, ...AS_32 }));
        assert.equal([refusal, shard.links.at(-1).bytesReceived], ['the connection was closed', 0]);
        assert.match(shard.warnings().at(-1).reason, 'aupacket.accept_32_bit is off');
      }
      assert.is((await shard.join('Ann')).model.self.name, 'Ann');
    },
    { 'aupacket.accept_32_bit': false },
  ),
);

test(
  'the packet log reads its packets and hides its keys, also when frames are sealed with the client key',
  withShard(
    async (shard) => {
      const ann = await shard.enter(await shard.ticket('Ann'), AS_32);
      await ann.type('hello');
      const key = await shard.run(ann.returnToLobby());
      const lines = shard.logs.filter(({ msg, port }) => msg === 'packet' && port === 'world');
      assert.equal(
        lines.filter(({ from }) => from === 'server').map(({ packet }) => packet),
        ann.packets.map(({ name }) => name),
      );
      const { from, size, fields } = lines.find(({ packet }) => packet === 'chat');
      assert.equal([from, size, fields.message], ['client', 28, 'hello']);
      assert.not(JSON.stringify(lines).includes(String(key)));
    },
    { 'log.packets_of': 'Ann-account', 'aupacket.frame_key': 'client' },
  ),
);

const functions = Array.from({ length: 3_000 }, () => ({ function: 21, value: 1 }));

test(
  'an NPC with more functions than a frame holds is shown with the first of them',
  withShard(
    async (shard) => {
      const { packets } = await shard.enter(await shard.ticket('Ann'), AS_32);
      assert.is(packets.find(({ fields }) => fields.events).fields.events.length, 900);
    },
    {},
    { content: { ...starter, npcs: starter.npcs.map((npc) => ({ ...npc, functions })) } },
  ),
);

test.run();
