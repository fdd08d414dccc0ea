import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { toJson } from '../../src/cli/packet-output.ts';
import { readCapture } from '../../src/protocols/aupacket/codec/capture.ts';
import { CATALOGUE } from '../../src/protocols/aupacket/codec/catalogue.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { decryptCredential, encryptCredential } from '../../src/protocols/aupacket/codec/credentials.ts';
import * as fields from '../../src/protocols/aupacket/codec/fields.ts';
import {
  CLIENT_FRAME,
  cipherTextOf,
  paddedSize,
  SERVER_FRAME,
  sealFrame,
  withoutPadding,
} from '../../src/protocols/aupacket/codec/frames.ts';
import { decodePacket, LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { Sealer } from '../../src/protocols/aupacket/codec/sealer.ts';
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';
import { ByteReader } from '../../src/protocols/common/codec/bytes.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { needsReference, referencePath } from '../support/reference.ts';

const withVectors = needsReference(test, 'protocol/vectors.json');
const read = (file: string) => JSON.parse(readFileSync(referencePath(`protocol/${file}`), 'utf8'));

/** From the vectors' JSON notation to our values. No text in them is all digits. */
function toValue(value, fromPacket = (packet) => packet) {
  if (typeof value === 'string' && /^-?\d+$/.test(value)) return BigInt(value);
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((inner) => toValue(inner, fromPacket));
  if ('hex' in value) return fromHex(value.hex);
  const object = Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, toValue(inner, fromPacket)]));
  return 'fields' in object ? fromPacket(object) : object;
}

withVectors('every vector encodes and decodes byte for byte through the catalogue, and prints as it is written', () => {
  const vectors = read('vectors.json').packets;
  assert.ok(vectors.some(({ name }) => !(name in LAYOUTS)));
  for (const { id, name, fields, hex } of vectors) {
    assert.is(toHex(CATALOGUE.encode({ name, fields: toValue(fields) })), hex, id);
    assert.equal(JSON.parse(toJson(CATALOGUE.decode(fromHex(hex)))), { name, fields }, id);
  }
});

withVectors("every vector of a type that the shard handles does the same through the shard's own layouts", () => {
  const vectors = read('vectors.json').packets.filter(({ name }) => name in LAYOUTS);
  assert.equal(
    Object.keys(LAYOUTS).filter((name) => vectors.every((vector) => vector.name !== name)),
    ['guildEvent', 'ignoreList', 'pvp', 'questEvent', 'skillMaster', 'uiStatus'],
  );
  for (const { id, name, fields, hex } of vectors) {
    const values = toValue(fields, (packet) => packet.fields);
    assert.is(toHex(encodePacket(LAYOUTS[name], values)), hex, id);
    assert.equal(decodePacket(fromHex(hex)), { name, fields: values }, id);
  }
});

withVectors('a vector of any other type is well formed, and so is skipped', () => {
  for (const { id, name, hex } of read('vectors.json').packets) {
    assert.is(decodePacket(fromHex(hex)).name, name in LAYOUTS || name === 'title' ? name : 'unknown', id);
  }
});

withVectors('every malformed vector is refused', () => {
  for (const { meaning, hex } of read('vectors.json').malformed) {
    const isMalformed = (error) => error instanceof MalformedError;
    assert.throws(() => decodePacket(fromHex(hex)), isMalformed, meaning);
    assert.throws(() => [...readCapture(fromHex(hex), {})], isMalformed, meaning);
  }
});

withVectors('the recorded handshake gives the keys of the frames that follow it', () => {
  const { steps, setAlgoLongForm } = read('vectors.json').handshake;
  const captured = [...readCapture(fromHex(steps.map(({ wire }) => wire).join('')), {})];
  assert.equal(
    captured.map((packet) => toHex(CATALOGUE.encode(packet))),
    steps.map(({ wire, packet = wire }) => packet),
  );
  assert.equal(CATALOGUE.decode(fromHex(setAlgoLongForm.wire)).fields, { op: 6 });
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

const NUMBERS = {
  INT8: fields.i8,
  UINT8: fields.u8,
  INT16: fields.i16,
  UINT16: fields.u16,
  INT32: fields.i32,
  UINT32: fields.u32,
  INT64: fields.i64,
  UINT64: fields.u64,
  FLOAT: fields.f32,
  VEC3F: fields.vec3,
};
const BLOCKS = {
  bytes: fields.bytes,
  text: fields.text,
  textz: fields.zeroEndedText,
  utf8: fields.utf8,
  int32s: fields.int32s,
};

function compareField(codec, { type, count, as, of }, label: string) {
  if (type in NUMBERS && count === 1) assert.is(codec, NUMBERS[type], label);
  else if (type in NUMBERS) assert.equal(codec.holds, { element: NUMBERS[type], count, isCounted: false }, label);
  else if (type === 'CHAR') assert.equal(codec.holds, { size: count, isText: as === 'text' }, label);
  else if (as === 'packets') {
    const block = fromHex(`16000000d61600000048${'00'.repeat(13)}01006b`);
    assert.equal(codec.read(new ByteReader(block)), [{ name: 'handshake', fields: { op: 0 } }], label);
  } else if (type === 'BLOCK') assert.is(codec, BLOCKS[as], label);
  else if (count > 1) {
    assert.is(codec.holds.layout?.name ?? codec.holds.element, of ?? fields.bytes, label);
    assert.throws(() => codec.read(new ByteReader(Uint8Array.of(255))), new RegExp(`the limit is ${count}$`), label);
  } else if (of) assert.equal([codec.holds.layout.name, codec.holds.isList], [of, false], label);
  else assert.is(codec, fields.bytes, label);
}

withVectors('every schema has a layout with its flag bytes, field order and field types', () => {
  const schemas = read('schemas.json');
  const compared = new Set();
  function compare({ name, type = null, flagBytes, whenOp, names, codecs }, isResult = false) {
    const schema = schemas.find((candidate) => candidate.name === name);
    const reachable = schema.fields.slice(0, 8 * flagBytes);
    assert.equal(
      [type, flagBytes, whenOp, names],
      [schema.type, schema.flagBytes, schema.whenOp, reachable.map((field) => field.name)],
      name,
    );
    compared.add(name);
    for (const [bit, field] of reachable.entries()) {
      const codec = codecs[bit];
      if (field.ofWhen) {
        compareChoices(codec, field);
        continue;
      }
      // A result inside a result stays raw bytes.
      compareField(
        codec,
        isResult && field.name === 'result' ? { ...field, of: undefined } : field,
        `${name}.${field.name}`,
      );
      if (codec.holds?.layout) compare(codec.holds.layout, name === 'factors' && field.name === 'result');
    }
  }
  /** Its layouts are hidden behind the choice, so each is made to read a mini of its schema, with every byte 0xFF. */
  function compareChoices(codec, { of, ofWhen }) {
    const [outer, inner] = ofWhen.path.split('.');
    for (const [value, name] of Object.entries({ 0: of, ...ofWhen.cases })) {
      const schema = schemas.find((candidate) => candidate.name === name);
      const body = schema.fields.flatMap(({ type }) => Array(Number(type.slice('INT'.length)) / 8).fill(0xff));
      const mini = Uint8Array.of(1 + body.length, 0, 0, 0, 2 ** schema.fields.length - 1, ...body);
      const values = codec.read(new ByteReader(mini), { [outer]: { [inner]: Number(value) } });
      assert.equal(
        Object.entries(values),
        schema.fields.map((field) => [field.name, -1]),
        schema.name,
      );
      compared.add(name);
    }
  }
  for (const layout of CATALOGUE.layouts) compare(layout as never);
  assert.equal(compared, new Set(schemas.map(({ name }) => name)));
});

withVectors('every title struct has the size, offsets and member types of its schema', () => {
  const { structs } = read('schemas.json').find(({ name }) => name === 'title');
  const title = CATALOGUE.layouts.find(({ name }) => name === 'title');
  for (const { op, subOp, packetSize, members } of structs) {
    const label = `title op ${op}.${subOp}`;
    const ours = title.structs.flatMap((choose) => Object.entries(choose({ op, subOp }) ?? {}));
    assert.equal(
      ours.map(([name, [offset]]) => [name, offset]),
      members.map(({ name, offset }) => [name, offset]),
      label,
    );
    for (const [index, member] of members.entries()) compareField(ours[index][1][1], member, label);

    const packet = Buffer.alloc(packetSize);
    packet.set([0xd6, packetSize, 0, 0, 0, title.type]);
    packet.set([1, op], 0x13);
    packet[0x4c] = subOp ?? 0;
    packet[packetSize - 1] = 0x6b;
    const decoded = CATALOGUE.decode(packet);
    assert.is(decoded.tail, undefined, label);
    assert.is(toHex(CATALOGUE.encode(decoded)), toHex(packet), label);
  }
});

test.run();
