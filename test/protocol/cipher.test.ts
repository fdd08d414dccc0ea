import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CommonBlocks } from '../../src/protocols/aupacket/codec/common-blocks.ts';
import { paddedSize, SERVER_FRAME, sealFrame } from '../../src/protocols/aupacket/codec/frames.ts';
import { Sealer } from '../../src/protocols/aupacket/codec/sealer.ts';
import { Blowfish, initialSchedule } from '../../src/protocols/common/codec/blowfish.ts';
import { rc4 } from '../../src/protocols/common/codec/rc4.ts';
import { toHex } from '../support/bytes.ts';
import { check } from '../support/seeded.ts';

const key = fc.uint8Array({ minLength: 32, maxLength: 32 });

/** Bytes with a packet's size field, and with runs of zeros, which the sealer treats apart. */
const packet = fc
  .array(
    fc.oneof(
      fc.uint8Array({ maxLength: 40 }),
      fc.nat(30).map((length) => new Uint8Array(length)),
    ),
  )
  .map((runs) => {
    const bytes = Buffer.concat([new Uint8Array(21), ...runs]);
    bytes.writeUint32LE(bytes.length, 1);
    return bytes;
  });

function sealAll(sealer: Sealer, slot: number, packets: Uint8Array[], counter: number) {
  const padded = packets.map((bytes) => Buffer.concat([bytes], paddedSize(bytes.length)));
  const offsets = Int32Array.from(padded, (_, index) => Buffer.concat(padded.slice(0, index)).length);
  const all = Buffer.concat(padded);
  sealer.stage(all, offsets);
  return toHex(sealer.seal(slot, 0, packets.length, all.length, counter));
}

const sealPlainly = (keyBytes: Uint8Array, packets: Uint8Array[], counter: number) =>
  packets
    .map((bytes, index) => toHex(sealFrame(bytes, SERVER_FRAME, counter + index, new Blowfish(keyBytes))))
    .join('');

test('the Blowfish tables are the digits of π', () => {
  const words = new Uint32Array(initialSchedule().buffer);
  assert.equal([words[0], words[17], words[18], words[1041]], [0x243f6a88, 0x8979fb1b, 0xd1310ba6, 0x3ac372e6]);
});

test("Blowfish gives the textbook answer for a zero key and block, with each word's bytes reversed", () => {
  const block = new Uint8Array(8);
  new Blowfish(new Uint8Array(8)).encrypt(block);
  assert.is(toHex(block), '4597f94e78dd9861');
});

test('RC4 gives the textbook answer', () => {
  assert.is(toHex(rc4(Buffer.from('Key'), Buffer.from('Plaintext'))), 'bbf316e8d940af0ad3');
});

test('the WebAssembly cipher seals any packets under any key exactly as the plain one does', () => {
  const sealer = new Sealer();
  check(
    fc.property(
      key,
      fc.array(packet, { minLength: 1 }),
      fc.integer(),
      fc.boolean(),
      (keyBytes, packets, counter, keep) => {
        const slot = sealer.addKey(keyBytes);
        assert.is(sealAll(sealer, slot, packets, counter), sealPlainly(keyBytes, packets, counter));
        if (!keep) sealer.removeKey(slot);
      },
    ),
  );
});

test('both ciphers decrypt what the plain one encrypts, at any length', () => {
  const sealer = new Sealer();
  check(
    fc.property(key, fc.constantFrom(1, 3, 50, 2_048, 2_049, 20_000), (keyBytes, blocks) => {
      const plain = Uint8Array.from({ length: 8 * blocks }, (_, at) => at * keyBytes[0] + (at >> 8));
      const cipher = new Blowfish(keyBytes);
      const data = plain.slice();
      cipher.encrypt(data);
      assert.is(toHex(sealer.decryptInPlace(sealer.addKey(keyBytes), data.slice())), toHex(plain));
      cipher.decrypt(data);
      assert.is(toHex(data), toHex(plain));
    }),
    30,
  );
});

test('keys survive the memory growing for other keys and for a huge flush', () => {
  const sealer = new Sealer();
  const keys = fc.sample(key, { numRuns: 300, seed: 1 });
  const slots = keys.map((keyBytes) => sealer.addKey(keyBytes));
  const huge = Buffer.alloc(3_000_001, 7);
  huge.writeUint32LE(huge.length, 1);
  for (const index of [0, 299, 150])
    assert.ok(sealAll(sealer, slots[index], [huge], 1) === sealPlainly(keys[index], [huge], 1));
});

/** Packets of one kind share most of their blocks. */
function traffic(kind: number, count: number) {
  return Array.from({ length: count }, (_, index) => {
    const bytes = Buffer.from(Uint8Array.from({ length: 800 }, (_, at) => kind + at + 7 * (at >> 8)));
    bytes.writeUint32LE(bytes.length, 1);
    bytes.writeUint32LE(index, 400);
    return bytes;
  });
}

test('the blocks that repeat in traffic are learned, and replaced when the traffic changes', () => {
  const common = new CommonBlocks(128);
  const queue = Int32Array.from({ length: 2_000 }, (_, index) => 800 * index);
  for (const kind of [1, 2]) {
    const packets = Buffer.concat(traffic(kind, queue.length));
    const changes = Array.from({ length: 40 }, () => common.watch(packets, queue));
    assert.equal([changes.slice(0, 20).includes(true), changes.slice(20).includes(true)], [true, false]);
    assert.is(common.blocks[0], 0n);
    assert.ok(common.blocks.includes(packets.readBigUint64LE(792)));
  }
});

test('keys that are old, new, reused or waiting for the list of common blocks all seal as the plain cipher does', () => {
  const sealer = new Sealer();
  const keys = fc.sample(key, { numRuns: 150, seed: 2 });
  const slots = keys.map((keyBytes) => sealer.addKey(keyBytes));
  const queue = Int32Array.from({ length: 2_000 }, (_, index) => 800 * index);
  for (let round = 0; round < 36; round++) {
    const packets = traffic(Math.floor(round / 12), queue.length);
    sealer.removeKey(slots[round]);
    keys[round] = keys[round].map((byte) => byte + 1);
    slots[round] = sealer.addKey(keys[round]);
    sealer.stage(Buffer.concat(packets), queue);
    for (const [index, slot] of slots.entries()) {
      const sealed = toHex(sealer.seal(slot, index, 1, 800, round));
      assert.is(sealed, sealPlainly(keys[index], [packets[index]], round), `round ${round}, key ${index}`);
    }
  }
});

test.run();
