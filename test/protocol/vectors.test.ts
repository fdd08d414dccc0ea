import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/messages/errors.ts';
import { encodePacket } from '../../src/protocol/aupacket/codec.ts';
import { decryptCredential, encryptCredential } from '../../src/protocol/aupacket/credentials.ts';
import * as fields from '../../src/protocol/aupacket/fields.ts';
import {
  CLIENT_FRAME,
  cipherTextOf,
  paddedSize,
  SERVER_FRAME,
  sealFrame,
  withoutPadding,
} from '../../src/protocol/aupacket/frames.ts';
import { decodePacket, LAYOUTS } from '../../src/protocol/aupacket/packets.ts';
import { Sealer } from '../../src/protocol/aupacket/sealer.ts';
import { Blowfish } from '../../src/protocol/common/blowfish.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { needsReference, referencePath } from '../support/reference.ts';

const withVectors = needsReference(test, 'protocol/vectors.json');
const read = (file: string) => JSON.parse(readFileSync(referencePath(`protocol/${file}`), 'utf8'));

const WIDE = /^(money|bankMoney|cash|specialStatus|\w+TimeLeft|lastArenaDeath|gameTimeMs|cooldownMs)$/;

/** From the vectors' JSON notation to our values. */
function toValue(value, name = '') {
  if (Array.isArray(value)) return value.map((packet) => toValue(packet.fields));
  if (typeof value !== 'object') return WIDE.test(name) ? BigInt(value) : value;
  if ('hex' in value) return fromHex(value.hex);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, toValue(inner, key)]));
}

withVectors('every vector of a known packet type encodes and decodes byte for byte', () => {
  const vectors = read('vectors.json').packets.filter(({ name }) => name in LAYOUTS);
  assert.equal(new Set(vectors.map(({ name }) => name)), new Set(Object.keys(LAYOUTS)));
  for (const { id, name, fields, hex } of vectors) {
    assert.is(toHex(encodePacket(LAYOUTS[name], toValue(fields))), hex, id);
    assert.equal(decodePacket(fromHex(hex)), { name, fields: toValue(fields) }, id);
  }
});

withVectors('a vector of any other type is well formed, and so is skipped', () => {
  for (const { id, name, hex } of read('vectors.json').packets) {
    assert.is(decodePacket(fromHex(hex)).name, name in LAYOUTS ? name : 'unknown', id);
  }
});

withVectors('every malformed vector is refused', () => {
  for (const { meaning, hex } of read('vectors.json').malformed) {
    assert.throws(
      () => decodePacket(fromHex(hex)),
      (error) => error instanceof MalformedError,
      meaning,
    );
  }
});

withVectors('both Blowfish versions match the cipher vectors', () => {
  for (const { key, plain, cipher } of read('vectors.json').blowfish) {
    const data = fromHex(plain);
    new Blowfish(fromHex(key)).encrypt(data);
    assert.is(toHex(data), cipher);
    const sealer = new Sealer();
    assert.is(toHex(sealer.decryptInPlace(sealer.addKey(fromHex(key)), data)), plain);
  }
});

withVectors('credentials match the RC4 vectors', () => {
  for (const { hashKey, text, cipher } of read('vectors.json').rc4) {
    assert.is(toHex(encryptCredential(hashKey, text)), cipher);
    assert.is(decryptCredential(hashKey, fromHex(cipher.padEnd(130, '0')), cipher.length / 2), text);
  }
});

withVectors('frames match their vectors, from the plain cipher and the WebAssembly one', () => {
  for (const { from, key, counter, packet, frame } of read('vectors.json').frames) {
    const markers = from === 'client' ? CLIENT_FRAME : SERVER_FRAME;
    assert.is(toHex(sealFrame(fromHex(packet), markers, counter, new Blowfish(fromHex(key)))), frame);

    const sealer = new Sealer();
    const slot = sealer.addKey(fromHex(key));
    assert.is(toHex(withoutPadding(sealer.decryptInPlace(slot, cipherTextOf(fromHex(frame), markers)))), packet);
    if (from === 'client') continue;
    const padded = fromHex(packet.padEnd(2 * paddedSize(packet.length / 2), '0'));
    sealer.stage(padded, new Int32Array(1));
    assert.is(toHex(sealer.seal(slot, 0, 1, padded.length, counter)), frame);
  }
});

withVectors('every layout, nested ones too, has the flag bytes, field order and field types of its schema', () => {
  const schemas = read('schemas.json');
  const { i8, u8, i16, u16, i32, u32, i64, u64, f32, vec3 } = fields;
  const numbers = {
    INT8: i8,
    UINT8: u8,
    INT16: i16,
    UINT16: u16,
    INT32: i32,
    UINT32: u32,
    INT64: i64,
    UINT64: u64,
    FLOAT: f32,
    VEC3F: vec3,
  };
  function compare({ name, type = null, flagBytes, names, codecs }) {
    const schema = schemas.find((candidate) => candidate.name === name);
    const reachable = schema.fields.slice(0, 8 * flagBytes);
    assert.equal([type, flagBytes, names], [schema.type, schema.flagBytes, reachable.map((field) => field.name)], name);
    for (const [bit, field] of reachable.entries()) {
      const { layout, size } = codecs[bit].holds ?? {};
      if (field.type in numbers) assert.is(codecs[bit], numbers[field.type], `${name}.${field.name}`);
      else assert.is(size, field.type === 'CHAR' ? field.count : undefined, `${name}.${field.name}`);
      if (layout && field.of) assert.is(layout.name, field.of);
      if (layout) compare(layout);
    }
  }
  for (const layout of Object.values(LAYOUTS)) compare(layout as never);
});

test.run();
