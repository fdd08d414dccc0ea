import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readCapture } from '../../src/protocols/aupacket/codec/capture.ts';
import { CATALOGUE, CATALOGUE_32 } from '../../src/protocols/aupacket/codec/catalogue.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { encodeIn } from '../../src/protocols/aupacket/codec/dialect-32.ts';
import { FORMAT_32 } from '../../src/protocols/aupacket/codec/formats.ts';
import { paddedSize, SERVER_FRAME, sealFrame } from '../../src/protocols/aupacket/codec/frames.ts';
import { decodeIn, LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { Sealer } from '../../src/protocols/aupacket/codec/sealer.ts';
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { needsReference, referencePath } from '../support/reference.ts';
import { check } from '../support/seeded.ts';
import { block32, chars, clientKey32, frame32, joined, packet32 } from '../support/sheet-32.ts';

const hexOf = (name: string, fields) => toHex(encodeIn(FORMAT_32, LAYOUTS[name], fields));
const decode = (bytes: Uint8Array) => decodeIn(FORMAT_32, new Uint8Array(bytes));

test('the first packet has 16 bytes, with its type at offset 3', () => {
  assert.is(hexOf('handshake', { op: 0 }), toHex(joined('d6 1000 48 00 00000000 00000000 01 00 6b')));
});

const PASSWORD_FIELD = new Uint8Array(33).fill(7);

/** A name, a type, values, and the bytes from the field flags on. */
const PACKETS: [string, number, object, string | Uint8Array][] = [
  ['dialog', 0x37, { op: 0, event: { kind: 3, function: 21 }, cid: 7 }, '07 00 0600 09 03 15000000 07000000'],
  ['chat', 0x0f, { op: 0, message: 'hé' }, '41 00 0200 68e9'],
  ['charManager', 0x03, { op: 2, name: 'A#B', authKey: 5 }, joined('49 02', chars('A#B', 49), '05000000')],
  ['login', 0x0d, { password: PASSWORD_FIELD, passwordLength: 8 }, joined('3000', PASSWORD_FIELD, '08')],
  ['login', 0x0d, { op: 0, version: { major: 13, minor: 0 } }, '0108 00 0900 03 0d000000 00000000'],
  [
    'character',
    0x02,
    { name: 'A', money: 2n ** 40n, criminalTimeLeft: -1n, murdererTimeLeft: 2n, lastArenaDeath: 2n ** 31n },
    '08010026 0200 4100 0000000000010000 ffffffff 02000000 00000080',
  ],
  [
    'item',
    0x04,
    { cooldownMs: 1n, transformCooldownMs: 2n, cashInfo: { timeLeftMs: 3n, expiresAt: 4n } },
    '0000c400 01000000 02000000 0d00 06 0300000000000000 04000000',
  ],
  ['shop', 0x32, { detail: { column: 3 }, timestamp: 9n, result: 2 }, '7000 0400 4000 0300 09000000 02000000'],
  ['trade', 0x07, { op: 23, money: 1_000_000_000n }, '2100 17 00ca9a3b'],
  ['party', 0x08, { members: [7, 8], itemSharing: 1 }, '2004 0800 07000000 08000000 01'],
  [
    'guild',
    0x15,
    { numbers: [5], createdAt: 6n, member: { joinedAt: 7n, level: 8n } },
    '50000100 05000000 06000000 0900 0c 07000000 08000000',
  ],
  ['view', 0x42, { equipment: [{ iid: 1 }] }, '0400 01 0800 01000000 01000000'],
  [
    'view',
    0x42,
    { events: [{ event: { function: 25 }, data: { race: 1 } }], items: [{ op: 0 }, { op: 1 }] },
    joined(
      '5000',
      block32(packet32(0x3c, '03 0500 08 19000000 0200 01 01')),
      block32(packet32(0x04, '01000000 00'), packet32(0x04, '01000000 01')),
    ),
  ],
  [
    'quest',
    0x13,
    { info: { tid: 1, killsB: 2, itemTid: 3, text: 'A' }, doneFlags0: Uint8Array.of(4), doneFlags2: Uint8Array.of(5) },
    joined('8802', block32('1d 01000000 02000000 03000000', chars('A', 49)), '0100 04 0100 05'),
  ],
  ['ignoreList', 0x2b, { op: 15, count: 1 }, '05000000 0f 0100'],
];

test('each layout that differs has the widths, flags and lengths of the 32-bit client', () => {
  for (const [name, type, fields, body] of PACKETS) {
    assert.is(hexOf(name, fields), toHex(packet32(type, body)), name);
    assert.equal(decode(packet32(type, body, 0xdead_beef)), { name, fields }, name);
  }
  const buff = packet32(0x05, '0001 01 0a00 1200 01000000 02000000');
  assert.equal(CATALOGUE_32.decode(buff).fields, { buffs: [{ durationMs: 1, elapsedMs: 2 }] });
});

test('a field that only the 64-bit client has is left out, and its flag is refused', () => {
  for (const [name, type, fields, empty, flagged] of [
    ['charManager', 0x03, { clientData: new Uint8Array(248) }, '00', '80'],
    ['item', 0x04, { convertText: Uint8Array.of(1), uniqueId: 1n }, '00000000', '00000002'],
    ['party', 0x08, { extra: Uint8Array.of(1) }, '0000', '0008'],
    ['quest', 0x13, { rewardChoice: 1 }, '0000', '0004'],
    ['quest', 0x13, { info: { objectivesMet: 1, value: 0 } }, '0800 0100 00', '0800 0100 20'],
    ['shop', 0x32, { detail: { extra1: 1 } }, '1000 0200 0000', '1000 0200 8000'],
    ['view', 0x42, { character: { extra: 1 } }, '0200 0400 00000000', '0200 0400 00000002'],
    ['view', 0x42, { equipment: [{ extra: Uint8Array.of(1) }] }, '0400 01 0400 00000000', '0400 01 0400 00001000'],
  ] as const) {
    assert.is(hexOf(name, fields), toHex(packet32(type, empty)), name);
    assert.throws(() => decode(packet32(type, flagged)), /names no field/, name);
  }
  const worn = (count: number) => packet32(0x42, `0400 ${count.toString(16)} ${'0400 00000000'.repeat(count)}`);
  assert.is(decode(worn(31)).fields.equipment.length, 31);
  assert.throws(() => decode(worn(32)), /the limit is 31/);
});

test('a number that does not fit is sent as the nearest that does', () => {
  assert.is(hexOf('trade', { money: 2n ** 63n - 1n }), toHex(packet32(0x07, '2000 ffffff7f')));
  assert.is(hexOf('trade', { money: -(2n ** 40n) }), toHex(packet32(0x07, '2000 00000080')));
  assert.is(hexOf('item', { cooldownMs: 2n ** 32n }), toHex(packet32(0x04, '00000400 ffffffff')));
});

test('a packet is refused if its frame would pass 65,535 bytes, or if its type is from 0x63 up', () => {
  const line = (length: number) => hexOf('chat', { message: 'x'.repeat(length - 17) });
  assert.is(frame32('server', new Uint8Array(32), 1, fromHex(line(65_520))).readUint16LE(1), 65_528);
  assert.throws(() => line(65_521), /no chat packet of 65521 bytes/);
  assert.throws(() => hexOf('reconnect', { op: 2 }), /no reconnect packet/);
  for (const type of [0x63, 0xac]) assert.equal(decode(packet32(type, 'ff')), { name: 'unknown', fields: { type } });
});

test("the WebAssembly cipher stamps and frames one staged packet for each client, beside a 64-bit client's", () => {
  const sealer = new Sealer();
  const key = fc.uint8Array({ minLength: 32, maxLength: 32 });
  const word = fc.integer({ min: 0, max: 2 ** 32 - 9 });
  const body = fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 90 }), fc.constant(new Uint8Array(65_506)));
  const wide = encodePacket(LAYOUTS.handshake, { op: 3 });
  const clients = fc.array(fc.tuple(key, word, word), { minLength: 2, maxLength: 2 });
  check(
    fc.property(fc.array(body, { minLength: 1, maxLength: 3 }), clients, (bodies, list) => {
      const padded = [wide, ...bodies.map((bytes) => packet32(1, bytes))].map((bytes) =>
        Buffer.concat([bytes], paddedSize(bytes.length)),
      );
      const slots = list.map(([keyBytes]) => sealer.addKey(keyBytes));
      const staged = Buffer.concat(padded);
      sealer.stage(
        staged,
        Int32Array.from(padded, (_, index) => Buffer.concat(padded.slice(0, index)).length),
      );
      for (const [index, [keyBytes, counter, tick]] of list.entries()) {
        const frames = bodies.map((bytes, at) => frame32('server', keyBytes, counter + at, packet32(1, bytes, tick)));
        const sealed = sealer.seal32(slots[index], 1, bodies.length, staged.length - 24, counter | 0, tick | 0);
        assert.ok(joined(...frames).equals(sealed));
        assert.equal(sealer.seal(slots[index], 0, 1, 24, 1), sealFrame(wide, SERVER_FRAME, 1, new Blowfish(keyBytes)));
      }
    }),
    25,
  );
});

test('a capture may hold connections of both clients, whose frames are opened with their own keys', () => {
  const [serverKey, clientKey] = [1, 2].map((byte) => new Uint8Array(32).fill(byte));
  const offer = packet32(0x07, '2100 17 fa000000', 99);
  const wide = encodePacket(LAYOUTS.trade, { op: 23, money: 250n });
  const capture = joined(
    packet32(0x48, '01 00'),
    packet32(0x48, joined('03 01', block32(serverKey))),
    clientKey32(serverKey, clientKey),
    frame32('client', clientKey, 5, offer),
    wide,
    sealFrame(wide, SERVER_FRAME, 1, new Blowfish(serverKey)),
    frame32('server', serverKey, 6, offer),
    packet32(0x63, 'ff'),
    packet32(0x00, '00'),
    CATALOGUE.encode({ name: 'rift', fields: { f9: new Uint8Array(1) } }),
    offer,
  );
  const read = [...readCapture(new Uint8Array(capture), {})];
  assert.equal(
    read.slice(3).map(({ name, dialect, frame, fields }) => [name, dialect, frame?.counter, fields.money]),
    [
      ['trade', '32-bit', 5, 250],
      ['trade', undefined, undefined, 250n],
      ['trade', undefined, 1, 250n],
      ['trade', '32-bit', 6, 250],
      ['unknown', '32-bit', undefined, undefined],
      ['unknown', '32-bit', undefined, undefined],
      ['rift', undefined, undefined, undefined],
      ['trade', '32-bit', undefined, 250],
    ],
  );
  assert.throws(() => [...readCapture(offer.subarray(0, -1), {})], /claims 21 bytes, but 20 are left/);
});

needsReference(test, 'protocol/vectors.json')('every vector of a type that it has keeps its values', () => {
  const { packets } = JSON.parse(readFileSync(referencePath('protocol/vectors.json'), 'utf8'));
  const shared = packets.filter(({ name }) => name in LAYOUTS && LAYOUTS[name].type < 0x63);
  assert.ok(shared.length > 50);
  for (const { id, name, hex } of shared) {
    const { clientData: _, ...fields } = decodeIn(LAYOUTS[name].format, fromHex(hex)).fields as any;
    const narrow = fromHex(hexOf(name, fields));
    assert.equal(decode(narrow), { name, fields: { ...fields, ...narrowed(name, fields) } }, id);
    assert.equal(CATALOGUE_32.encode(CATALOGUE_32.decode(narrow)), narrow, id);
  }
});

function narrowed(name: string, { password, numbers, info }) {
  if (name === 'quest' && info) return { info: { tid: info.tid, killsA: info.killsA, killsB: info.killsB } };
  if (name === 'login' && password) return { password: password.slice(0, 33) };
  return numbers && { numbers: numbers.slice(0, 1) };
}

test.run();
