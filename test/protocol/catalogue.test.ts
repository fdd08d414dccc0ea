import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { CATALOGUE } from '../../src/protocols/aupacket/codec/catalogue.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { view } from '../../src/protocols/aupacket/codec/layouts/view.ts';
import { decodePacket } from '../../src/protocols/aupacket/codec/packets.ts';
import { toHex } from '../support/bytes.ts';
import { anyCataloguePacket } from '../support/packet-arbitraries.ts';
import { check } from '../support/seeded.ts';

test('any values of any type in the catalogue survive a round trip', () => {
  const seen = new Set<string>();
  check(
    fc.property(anyCataloguePacket, (packet) => {
      seen.add(packet.name);
      assert.equal(CATALOGUE.decode(CATALOGUE.encode(packet)), packet);
    }),
    2_000,
  );
  assert.is(seen.size, CATALOGUE.layouts.length);
});

test('a damaged packet of any type either decodes or is called malformed', () => {
  const outcomes = { decoded: 0, malformed: 0 };
  check(
    fc.property(anyCataloguePacket, fc.nat(), fc.nat(255), (packet, at, value) => {
      const bytes = CATALOGUE.encode(packet);
      bytes[at % bytes.length] = value;
      try {
        CATALOGUE.decode(bytes);
        outcomes.decoded++;
      } catch (error) {
        assert.instance(error, MalformedError);
        outcomes.malformed++;
      }
    }),
    1_000,
  );
  assert.ok(outcomes.decoded > 50 && outcomes.malformed > 50);
});

test('the shard skips a type that only the catalogue knows, without parsing it', () => {
  const bytes = CATALOGUE.encode({ name: 'casper', fields: { f0: 1 } });
  bytes[19] = 0xff;
  assert.equal(decodePacket(bytes), { name: 'unknown', fields: { type: 0x19 } });
  assert.throws(() => CATALOGUE.decode(bytes), /in casper, /);
});

test('bytes after the last field are kept, as for a title whose op has no struct', () => {
  for (const packet of [
    { name: 'warInfo', fields: { f0: 1 }, tail: Uint8Array.of(1, 2, 3) },
    { name: 'title', fields: { op: 99 }, tail: Uint8Array.of(4, 5) },
  ]) {
    assert.equal(CATALOGUE.decode(CATALOGUE.encode(packet)), packet);
  }
});

test('a title that is shorter than its struct is malformed', () => {
  const bytes = CATALOGUE.encode({ name: 'title', fields: { op: 4, name: 'Ann', titleTid: 1 } });
  bytes[20] = 9;
  assert.throws(() => CATALOGUE.decode(bytes), /in title, 4 bytes are needed at offset 76/);
});

test('views are opened two deep, however many are nested', () => {
  const layers = [encodePacket(view, {})];
  for (let depth = 0; depth < 5; depth++) layers.unshift(encodePacket(view, { converts: layers[0] }));
  const [inner] = CATALOGUE.decode(layers[0]).fields.converts as any[];
  assert.is(toHex(inner.fields.converts), toHex(layers[2]));
});

test.run();
