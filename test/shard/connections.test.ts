import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MemoryLink } from '../../bench/memory-link.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { character } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { item } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { charManager, handshake, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { fromHex } from '../support/bytes.ts';
import { withShard } from '../support/stepped-shard.ts';

const packetOfType = (type: string, body: string) =>
  fromHex(`d6${(20 + body.length / 2).toString(16)}000000${type}${'00'.repeat(13)}${body}6b`);
const request = encodePacket(handshake, { op: 0 });
const clientKey = (bytes: number) => encodePacket(handshake, { op: 2, key: new Uint8Array(bytes) });

for (const [what, units, cause] of [
  ['an HTTP request', [Buffer.from('GET / HTTP/1.1\r\n')], /starts neither/],
  ['its key first', [clientKey(32)], /op 2 came where op 0 belongs/],
  ['two requests', [request, request], /op 0 came where op 2 belongs/],
  ['a short key', [request, clientKey(16)], /has 16 bytes, not 32/],
  ['another packet during the handshake', [packetOfType('18', '0100')], /where handshake belongs/],
  ['a frame during the handshake', [request, fromHex(`b122000000${'00'.repeat(28)}bf`)], /before the handshake/],
  ['a clear packet after the handshake', [request, clientKey(32), request], /clear packet came after/],
] as const) {
  test(
    `a client that sends ${what} is closed, with one log line`,
    withShard(async (shard) => {
      let isClosed = false;
      const stream = await shard.options.dial('login', { data() {}, closed: () => (isClosed = true) });
      for (const unit of units) stream.send(new Uint8Array(unit));
      await shard.step();
      assert.ok(isClosed);
      assert.is(shard.logs.length, 1);
      assert.match(shard.warnings()[0].reason, cause);
    }),
  );
}

for (const [what, send, cause] of [
  ['a frame that claims 4 GB', (channel) => channel.sendRaw(fromHex('b1ffffffff')), /the limit is 32768/],
  ['a frame with a wrong end', (channel) => channel.sendRaw(fromHex(`b122000000${'00'.repeat(29)}`)), /ends with 0x00/],
  [
    'a frame under another key',
    (channel) => channel.sendRaw(fromHex(`b122000000${'00'.repeat(28)}bf`)),
    /does not decrypt|packet/,
  ],
  ['a move that is cut short', (channel) => channel.sendPacket(packetOfType('40', '0407')), /12 bytes are needed/],
] as const) {
  test(
    `a player who sends ${what} is closed and saved, and nobody else is affected`,
    withShard(async (shard) => {
      const [ann, bea] = [await shard.join('Ann'), await shard.join('Bea')];
      shard.logs.length = 0;
      send(ann.channel);
      await shard.step(100);
      assert.ok(ann.channel.ending);
      assert.equal(
        shard.logs.map(({ character }) => character),
        ['Ann'],
      );
      assert.match(shard.warnings()[0].reason, cause);
      assert.equal([bea.channel.ending, bea.model.others('player')], [undefined, []]);
      await shard.join('Ann');
    }),
  );
}

test(
  'well-formed packets of types and ops that the shard does not handle are skipped',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const lobby = await shard.signIn('alice');
    for (const { channel } of [ann, lobby]) {
      channel.sendPacket(packetOfType('61', 'ffff'));
      channel.sendPacket(packetOfType('60', '01ffff'));
      channel.sendPacket(packetOfType('ac', '01000000ff'));
      channel.send(character, { op: 17, cid: 1, optionFlags: 3 });
    }
    assert.not.ok(await shard.run(ann.pickUp(1)));
    assert.equal([await lobby.listWorlds(), shard.warnings()], [['Aushard'], []]);
  }),
);

test(
  'R-CHAR-8: a player who sends nothing for 60 s is disconnected, and a keepalive prevents it',
  withShard(async (shard) => {
    const [bea, ann] = [await shard.join('Bea'), await shard.join('Ann')];
    await shard.step(59_000);
    assert.is(ann.channel.ending, undefined);
    bea.channel.send(charManager, { op: ManagerOp.keepalive, number: 0 });
    await shard.step(2_100);
    assert.ok(ann.channel.ending);
    assert.equal([bea.channel.ending, bea.model.others('player')], [undefined, []]);
  }),
);

test(
  'a connection that never signs in is closed, however much it talks',
  withShard(
    async (shard) => {
      const [idler, signedIn] = [await shard.channel('world'), await shard.signIn('alice')];
      for (let second = 0; second < 6; second++) {
        idler.send(charManager, { op: ManagerOp.keepalive, number: 0 });
        await shard.step(1_000);
      }
      assert.equal([idler.ending?.message, signedIn.channel.ending], ['the connection was closed', undefined]);
    },
    { 'limits.sign_in_seconds': 5 },
  ),
);

test(
  'a flood is paused and answered a few packets a tick, with none lost',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    await shard.step();
    const flow: string[] = [];
    Object.assign(ann.link, { pause: () => flow.push('pause'), resume: () => flow.push('resume') });
    ann.packets.length = 0;
    for (let iid = 0; iid < 100; iid++) ann.channel.send(item, { op: 11, iid });
    await shard.step();
    assert.equal([ann.packets.length, flow], [32, ['pause']]);
    await shard.step(150);
    assert.equal(
      ann.packets.map(({ fields }) => fields.iid),
      [...Array(100).keys()],
    );
    assert.equal(flow, ['pause', 'resume']);
  }),
);

test(
  'a client that falls too far behind in reading is dropped',
  withShard(
    async (shard) => {
      const [ann, bea] = [await shard.join('Ann'), await shard.join('Bea')];
      for (const [backlog, isDropped] of [
        [65_536, false],
        [65_537, true],
      ] as const) {
        ann.link.write = () => backlog;
        bea.stop();
        await shard.step(100);
        assert.is(ann.channel.ending !== undefined, isDropped);
      }
      assert.match(shard.warnings()[0].reason, /reads too slowly/);
      assert.equal(bea.model.others('player'), []);
    },
    { 'limits.send_queue_bytes': 65_536 },
  ),
);

const acceptFrom = (shard, address: string) => shard.accept('login', Object.assign(new MemoryLink(), { address }));

test(
  'limits.per_address refuses more from one address until one leaves, but not from loopback',
  withShard(
    async (shard) => {
      const [first, second, third] = [1, 2, 3].map(() => acceptFrom(shard, '192.0.2.1'));
      assert.equal([!!first, !!second, !!third, !!acceptFrom(shard, '192.0.2.2')], [true, true, false, true]);
      first.closed();
      assert.ok(acceptFrom(shard, '192.0.2.1'));
      assert.equal(
        [1, 2, 3, 4, 5].map(() => !!acceptFrom(shard, '127.0.0.1')),
        [true, true, true, true, false],
      );
      assert.equal(
        shard.warnings().map(({ reason }) => reason),
        ['limits.per_address is reached', 'limits.connections is reached'],
      );
    },
    { 'limits.per_address': 2, 'limits.connections': 7 },
  ),
);

test(
  'naming a trusted proxy ends the leniency for loopback',
  withShard(
    async (shard) => {
      assert.equal(
        [1, 2].map(() => !!acceptFrom(shard, '127.0.0.1')),
        [true, false],
      );
    },
    { 'limits.per_address': 1, 'net.trusted_proxies': ['127.0.0.1'] },
  ),
);

test(
  'a client that hangs up while its ticket is being checked leaves no ghost behind',
  withShard(async (shard) => {
    const { name, key } = await shard.ticket('Ann');
    const channel = await shard.channel('world');
    channel.send(charManager, { op: ManagerOp.enter, name, authKey: key });
    await channel.close();
    await shard.step(200);
    assert.ok(shard.logs.some(({ msg }) => msg === 'character admitted'));
    assert.not.ok(shard.world.entityById.has(1));
    assert.is((await shard.join('Ann')).model.cid, 1);
  }),
);

test.run();
