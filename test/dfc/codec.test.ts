import { deflateSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PlayerIds } from '../../src/protocols/dfc/adapter/ids.ts';
import { looksOf } from '../../src/protocols/dfc/adapter/looks.ts';
import { Sender } from '../../src/protocols/dfc/adapter/sender.ts';
import { readCapture } from '../../src/protocols/dfc/codec/capture.ts';
import { appearanceOf } from '../../src/protocols/dfc/codec/entities.ts';
import { decodeFrame, FrameSplitter, MAX_FRAME_BYTES, writeFrame } from '../../src/protocols/dfc/codec/frames.ts';
import { hashOf } from '../../src/protocols/dfc/codec/names.ts';
import {
  MAX_DEPTH,
  MAX_OBJECTS,
  MAX_PROPERTIES,
  readObject,
  writeObject,
} from '../../src/protocols/dfc/codec/objects.ts';
import { readServerMessage } from '../../src/protocols/dfc/codec/server-messages.ts';
import { Reader, written } from '../../src/protocols/dfc/codec/values.ts';
import { fromHex } from '../support/bytes.ts';
import { FIGHTER } from '../support/dfc.ts';

const frameOf = (type: number, payload: Uint8Array) =>
  written((out) => writeFrame(out, { type, destination: '1.50', payload }));

/** Each compressed structure, with its inflated size set to `size`. */
function claiming(size: number, payload: Uint8Array) {
  return Object.entries({ 14: 16, 10: 11, 12: -4 }).map(([type, at]) => {
    const frame = Buffer.from(frameOf(Number(type), payload));
    frame.writeUint32LE(size, at < 0 ? frame.length + at : at);
    return frame;
  });
}

test('a frame inflates to the size that it claims, up to the limit, and to no other', () => {
  for (const frame of claiming(MAX_FRAME_BYTES, new Uint8Array(MAX_FRAME_BYTES)))
    assert.is(decodeFrame(frame).payload.length, MAX_FRAME_BYTES);
  for (const frame of claiming(MAX_FRAME_BYTES + 1, new Uint8Array(MAX_FRAME_BYTES + 1)))
    assert.throws(() => decodeFrame(frame), /claims to inflate to 1048577 bytes/);
  for (const frame of claiming(10, new Uint8Array(4 * MAX_FRAME_BYTES)))
    assert.throws(() => decodeFrame(frame), /holds more than 10 bytes/);
  for (const frame of claiming(10, new Uint8Array(9)))
    assert.throws(() => decodeFrame(frame), /inflates to 9 bytes, but claims 10/);
  const empty = deflateSync(new Uint8Array(0));
  const heartbeat = written((out) =>
    out
      .u32(0x0a, empty.length + 7)
      .address('0.2')
      .u32(0)
      .raw(empty),
  );
  assert.is(decodeFrame(heartbeat).payload.length, 0);
});

test('an unknown type or too great a length is refused before the rest arrives', () => {
  for (const [hex, refusal] of [
    ['01', /0x01 is no type of frame/],
    ['0200000001001000', /claims 1048577 bytes/],
  ] as const) {
    const splitter = new FrameSplitter();
    splitter.push(fromHex(hex));
    assert.throws(() => splitter.next(), refusal);
  }
});

const node = (rest = {}) => ({
  native: 'Skills',
  nodeId: 0,
  nodeName: '',
  children: [],
  gcClass: 'Skills',
  properties: {},
  ...rest,
});
const reread = (object) => readObject(new Reader(written((out) => writeObject(out, object))));

test('objects are bounded in depth, by children or by fillers', () => {
  for (const wrap of [
    (inner) => node({ children: [inner] }),
    (filler) => node({ native: 'UnitContainer', trailer: { filler } }),
  ]) {
    const nested = (depth: number) => (depth === 1 ? node() : wrap(nested(depth - 1)));
    assert.equal(reread(nested(MAX_DEPTH)), nested(MAX_DEPTH));
    assert.throws(() => reread(nested(MAX_DEPTH + 1)), /nested more than 16 deep/);
  }
});

test('objects are bounded in number, and in properties', () => {
  const brood = (count: number) => node({ children: Array.from({ length: count }, () => node()) });
  assert.is(reread(brood(MAX_OBJECTS - 1)).children.length, MAX_OBJECTS - 1);
  assert.throws(() => reread(brood(MAX_OBJECTS)), /more than 4096 objects/);
  assert.throws(() => reread(node({ children: [brood(2_100), brood(2_100)] })), /more than 4096 objects/);
  const claim = written((out) => out.u8(0x2d).u32(1, 0).text('').u32(0xffff_ffff));
  assert.throws(() => readObject(new Reader(claim)), /more than 4096 objects/);

  const laden = (length: number) =>
    node({ properties: Object.fromEntries(Array.from({ length }, (_, index) => [`p${index}x${index}`, index])) });
  assert.is(Object.keys(reread(laden(MAX_PROPERTIES)).properties).length, MAX_PROPERTIES);
  assert.throws(() => reread(laden(MAX_PROPERTIES + 1)), /more than 256 properties/);
  assert.throws(() => readObject(new Reader(Uint8Array.of(0x2a))), /version 0x2A/);
});

test('text is written as ASCII with one zero, whatever it holds', () => {
  const bytes = written((out) => out.text('Zoë\0 €\n😀'));
  assert.is(Buffer.from(bytes).toString('latin1'), 'Zoe  ? ?\0');
});

test('an Avatar is read with its type as a hash, and with or without its optional fields', () => {
  const bytes = written((out) => {
    out.u8(0x07, 0x08).u16(2).u8(0x04).u32(hashOf(FIGHTER.class));
    out.u32(4).fixed(1, 2, 3, 90).u8(0x0f).zeros(11);
    out.u8(0x02, 5).u32(0).fixed(100).zeros(24).u8(1, 2, 3, 0x06);
  });
  const [{ type, avatar }] = (readServerMessage(new Reader(bytes), new Map()) as any).operations;
  assert.is(type, FIGHTER.class);
  const stance = { x: 1, y: 2, z: 3, heading: 90 };
  assert.equal(avatar, { ...stance, level: 5, playerId: 0, hitPoints: 100, mana: 0, face: 1, hair: 2, hairColor: 3 });
});

test('ids never overlap or pass 16 bits, and freed ones are used again', () => {
  const ids = new PlayerIds();
  const taken = Array.from({ length: 6_552 }, (_, index) => ids.take(index + 1));
  assert.equal(
    taken,
    taken.map((_, index) => 11 + 10 * index),
  );
  assert.is(ids.take(7_000), undefined);
  assert.is(ids.release(3), 31);
  assert.is(ids.release(3), undefined);
  assert.is(ids.take(7_000), 31);
});

test('a crowd too large for one frame appears in several', () => {
  const splitter = new FrameSplitter();
  const sender = new Sender({ write: (bytes) => splitter.push(bytes) } as any);
  const stance = { x: 0, y: 0, z: 0, heading: 0, level: 1, hitPoints: 1, mana: 1 };
  for (let index = 0; index < 3_000; index++)
    sender.operations(...appearanceOf(11 + 10 * index, { ...FIGHTER, ...stance, name: 'Ada', zoneId: 1 }));
  sender.write();
  const types = new Map();
  let size = 0;
  for (let frame = splitter.next(); frame; frame = splitter.next()) {
    const { payload } = decodeFrame(frame);
    size += payload.length;
    readServerMessage(new Reader(payload), types);
  }
  assert.ok(size > MAX_FRAME_BYTES);
  assert.is(types.size, 6_000);
});

test('looks that cannot be read give way to those of the template', () => {
  for (const dfc of ['', 'AAAA', Buffer.from('avatar.classes.Bard\0abcde').toString('base64')])
    assert.is(looksOf({ class: 4, gender: 2 } as any, { dfc }).class, 'avatar.classes.WarlockFemale');
});

test('a capture may be one bare channel message, which is never mistaken for frames', () => {
  const read = (hex: string, keys = {}) =>
    Array.from(readCapture(fromHex(hex), keys), ({ name, type, fields }) => [name, type, fields.from]);
  assert.equal(read('0602686900'), [['chat', 6, 'client']]);
  assert.equal(read('0600030041646100686900'), [['line', 6, 'server']]);
  assert.equal(read('0705020005010006'), [['entities', 7, 'server']]);
  assert.equal(read('060200', { from: 'server' }), [['undelivered', 6, 'server']]);
  // This whole frame would also pass for the answer to a select.
  assert.equal(read('0405000001000000ff'), [['unknown', 4, undefined]]);
  assert.throws(() => read('0602686900ff'), /ends inside the header/);
});

test.run();
