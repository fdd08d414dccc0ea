import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { CLIENT_FRAME, sealFrame, UnitSplitter } from '../../src/protocols/aupacket/codec/frames.ts';
import { LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';
import { chunked, fromHex, toHex } from '../support/bytes.ts';
import { anyPacket } from '../support/packet-arbitraries.ts';
import { check } from '../support/seeded.ts';

const cipher = new Blowfish(new Uint8Array(32));

test('a stream gives the same packets and frames however it is chunked, and however late it is read', () => {
  const unit = fc.tuple(anyPacket, fc.boolean()).map(([{ name, fields }, framed]) => {
    const bytes = encodePacket(LAYOUTS[name], fields);
    return framed ? sealFrame(bytes, CLIENT_FRAME, 1, cipher) : bytes;
  });
  const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 900 })), { minLength: 1 });
  check(
    fc.property(
      fc.array(unit, { maxLength: 6 }),
      sizes,
      fc.integer({ min: 1, max: 5 }),
      (units, chunkSizes, readEvery) => {
        const splitter = new UnitSplitter(CLIENT_FRAME, 1_000_000);
        const read: (Uint8Array | undefined)[] = [];
        for (const [index, chunk] of chunked(Buffer.concat(units), chunkSizes).entries()) {
          splitter.push(chunk);
          if (index % readEvery === 0) read.push(splitter.next());
        }
        for (let next = splitter.next(); next; next = splitter.next()) read.push(next);
        assert.equal(read.filter((bytes) => bytes !== undefined).map(toHex), units.map(toHex));
      },
    ),
  );
});

for (const [hex, cause] of [
  ['47', /0x47 starts neither/],
  ['a1', /0xA1 starts neither/],
  ['b1ffffffff', /claims 4294967295 bytes; the limit is 4096/],
  ['d601100000', /claims 4097 bytes/],
  ['d614000000', /no packet can have 20 bytes/],
  ['b100000000', /no frame can have 0 bytes/],
  ['b123000000', /no frame can have 35 bytes/],
] as const) {
  test(`a stream that starts ${hex} is refused without waiting for more`, () => {
    const splitter = new UnitSplitter(CLIENT_FRAME, 4_096);
    splitter.push(fromHex(hex));
    assert.throws(() => splitter.next(), cause);
  });
}

test.run();
