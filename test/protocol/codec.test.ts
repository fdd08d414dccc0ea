import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { encodePacket, PacketWriter } from '../../src/protocols/aupacket/codec/codec.ts';
import { character, move } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { chat } from '../../src/protocols/aupacket/codec/layouts/chat.ts';
import { world } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { decodePacket, LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { stencil } from '../../src/protocols/aupacket/codec/stencil.ts';
import { decodeText, encodeText } from '../../src/protocols/common/codec/windows-1252.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { anyPacket } from '../support/packet-arbitraries.ts';
import { check } from '../support/seeded.ts';

const HEADER_REST = '00'.repeat(13);

test('a packet is its header, its flags, its present fields in order, and an end marker', () => {
  const bytes = encodePacket(move, { moveFlags: 0x10, cid: 258, destination: { x: 1, y: -2, z: 0.5 } });
  assert.is(toHex(bytes), `d62600000040${HEADER_REST}25 02010000 0000803f 000000c0 0000003f 10 6b`.replaceAll(' ', ''));
});

test('any values of any packet type survive a round trip', () => {
  check(
    fc.property(anyPacket, ({ name, fields }) => {
      assert.equal(decodePacket(encodePacket(LAYOUTS[name], fields)), { name, fields });
    }),
    1_500,
  );
});

test('a damaged packet either decodes or is called malformed, and never throws anything else', () => {
  const outcomes = { decoded: 0, malformed: 0 };
  check(
    fc.property(
      anyPacket,
      fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 }),
      ({ name, fields }, damage) => {
        const bytes = encodePacket(LAYOUTS[name], fields);
        for (const [at, value] of damage) bytes[at % bytes.length] = value;
        try {
          decodePacket(bytes);
          outcomes.decoded++;
        } catch (error) {
          assert.instance(error, MalformedError);
          outcomes.malformed++;
        }
      },
    ),
    1_500,
  );
  assert.ok(outcomes.decoded > 100 && outcomes.malformed > 100);
});

test('what a client puts in the header, and bytes after the last field, are ignored', () => {
  assert.equal(decodePacket(fromHex(`d61900000018${'ee'.repeat(13)}01 00 aabbcc 6b`.replaceAll(' ', ''))), {
    name: 'world',
    fields: { op: 0 },
  });
});

test('text is Windows-1252, with a question mark for each character outside it', () => {
  assert.is(toHex(encodeText('é€Ÿ똠😀')), 'e9809f3f3f');
  const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  assert.equal(encodeText(decodeText(everyByte)), everyByte);
});

test('fixed-size text is cut to leave room for its final zero', () => {
  assert.equal(decodePacket(encodePacket(world, { name: 'x'.repeat(40), status: 1 })).fields, {
    name: 'x'.repeat(31),
    status: 1,
  });
});

test('a value that the layout does not have is a named error, not a silent omission', () => {
  assert.throws(() => encodePacket(chat, { sender: 1 } as never), /chat has no field sender/);
});

test('a stencil with its holes filled equals the packet encoded afresh', () => {
  const fields = (hp: number) => ({ op: 1, name: 'Ann', factors: { result: { points: { hp } }, points: { hp: 5 } } });
  const { bytes, at } = stencil(character, fields(0), { hp: 'factors.result.points.hp' });
  new DataView(bytes.buffer).setInt32(at.hp, -77, true);
  const expected = new PacketWriter();
  expected.append(encodePacket(character, fields(-77)));
  expected.appendZeros(-expected.length & 7);
  assert.equal(bytes, expected.copy());
  assert.throws(() => stencil(character, {}, { cid: 'cid' }), /has no cid/);
});

test.run();
