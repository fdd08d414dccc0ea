import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decodeContent, encodeContent } from '../../src/protocols/spectator/codec/blocks.ts';
import { readCapture } from '../../src/protocols/spectator/codec/capture.ts';
import { readBlocks } from '../../src/protocols/spectator/codec/framing.ts';
import { LAYOUTS } from '../../src/protocols/spectator/codec/layouts.ts';
import { MAX_SEGMENT_BYTES, unwrapSegment } from '../../src/protocols/spectator/codec/wrapping.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { recoverKey, wrapSegment, writeSegment } from '../support/spectator-codec.ts';

const bytesOf = (spaced: string) => fromHex(spaced.replaceAll(' ', ''));
const decode = (type: number, spaced: string) => decodeContent({ type, content: bytesOf(spaced) });
const zeros = (name, size: number) => decodeContent({ type: LAYOUTS[name].type, content: new Uint8Array(size) });

test('each field of a header is short exactly when it can be', () => {
  const block = (timeMs, type, param, length) => ({ timeMs, type, param, content: new Uint8Array(length) });
  const blocks = [block(1_000, 7, 5, 0), block(1_255, 7, 132, 255), block(1_511, 8, 260, 256), block(1_500, 8, 259, 1)];
  const segment = writeSegment(blocks);
  const read = [...readBlocks(segment)];
  assert.equal(
    read.map(({ offset, size, content }) => segment.subarray(offset, offset + size - content.length)),
    [
      '03 0000803f 00000000 07 05000000',
      'f3 ff ff 7f',
      '03 7368c13f 00010000 08 04010000',
      '53 0000c03f 01 03010000',
    ].map(bytesOf),
  );
  assert.equal(
    read.map(({ timeMs, type, param, content }) => ({ timeMs, type, param, content })),
    blocks,
  );
});

test('a large param step is unsigned, and times are exact to the end of the longest clip', () => {
  assert.is([...readBlocks(bytesOf('13 00000000 00 51 01000000 f3 00 00 ff'))][1].param, 256);
  const times = Array.from({ length: 2_000 }, (_, index) => 14_400_000 - 257 * (2_000 - index));
  const segment = writeSegment(times.map((timeMs) => ({ timeMs, type: 1, param: 0, content: new Uint8Array(0) })));
  assert.equal(
    [...readBlocks(segment)].map(({ timeMs }) => timeMs),
    times,
  );
});

test('bad framing is refused, with its offset', () => {
  const first = '13 00000000 00 51 01000000';
  for (const [hex, cause] of [
    ['93 00 00 51 01000000', /offset 0 .* the first/],
    ['53 00000000 00 01000000', /the first/],
    ['33 00000000 00 51 01', /the first/],
    [`${first} f3 00`, /block at offset 11 .* needed/],
    [`${first} e3 00 ffffffff 00`, /4294967295 bytes are needed/],
    ['13 0000c07f 00 51 01000000', /time is not a number/],
  ] as const)
    assert.throws(() => [...readBlocks(bytesOf(hex))], cause);
  assert.equal([...readBlocks(new Uint8Array(0))], []);
});

test('waypoints are relative where they can be, and one beyond 16 bits is refused', () => {
  const encode = (...units) => encodeContent('waypoints', { stampSeconds: 12.5, units }).content;
  const walk = {
    entity: 0x40000019,
    waypoints: [
      [100, -200],
      [110, -205],
      [500, -200],
    ],
  };
  const jump = { entity: 1, teleport: 9, waypoints: [[-1, 1]] };
  const bytes = encode(walk, { waypoints: [] }, jump);
  assert.equal(bytes, bytesOf('00004841 0300 06 19000040 0b 6400 38ff 0a fb f401 05 00 03 01000000 09 ffff 0100'));
  assert.equal(decodeContent({ type: 0x61, content: bytes }).fields.units, [walk, { waypoints: [] }, jump]);
  assert.equal(decode(0x61, '00000000 0200 01 04 01000000 ff 0100 0100 01 01').fields.units[1].waypoints, [
    [1, 1],
    [2, 2],
  ]);
  assert.throws(
    () =>
      encode({
        entity: 1,
        waypoints: [
          [32_767, 0],
          [32_768, 0],
        ],
      }),
    RangeError,
  );
  assert.throws(() => encode({ entity: 1, waypoints: Array(128).fill([0, 0]) }), RangeError);
});

test('each fixed layout has its size: a byte more is kept, and a byte less is malformed', () => {
  const sizes = {
    spawnMinion: 16,
    abilityLevel: 3,
    goldReward: 12,
    summonerData: 530,
    playerHeader: 195,
    startOfSpawning: 2,
    damage: 15,
    purchase: 8,
    gameId: 136,
    towerHeader: 74,
    gameTimer: 4,
    goldGained: 8,
  };
  for (const [name, size] of Object.entries(sizes)) {
    const longer = zeros(name, size + 1);
    assert.equal([longer.name, longer.tail.length, zeros(name, size - 1).name], [name, 1, 'malformed']);
    assert.is(encodeContent(name, longer.fields).content.length, size, name);
  }
});

test('the blocks with two forms are read in both', () => {
  assert.equal([zeros('endOfSpawning', 0).name, zeros('endOfSpawning', 1).tail.length], ['endOfSpawning', 0]);
  assert.equal(decode(0x85, '02 00000040 000080bf').fields, { slot: 2, secondsLeft: 2, fullLength: -1 });
  assert.equal(decode(0x85, '02 01 00000040 000080bf').fields, { slot: 2, flags: 1, secondsLeft: 2, fullLength: -1 });
  assert.equal(decode(0x6f, '07000000 e9030000 02 0100 00').fields, {
    buyer: 7,
    item: 1_001,
    slot: 2,
    count: 1,
    flags: 0,
  });
  assert.equal(
    [decode(0x5e, '00000000 07000000 00002041').fields.seconds, zeros('deathTimer', 11).name],
    [10, 'malformed'],
  );
  assert.equal(decode(0x46, '06000000 aabb').fields, { size: 6, data: bytesOf('aabb') });
});

test('inspect goes on after a malformed block, reads the escape, and passes unknown types through', () => {
  const blocks = [
    [0x65, '00'],
    [0xfe, '0c01 aa'],
    [0xfe, 'c100 0000803f'],
    [0x21, 'bb'],
  ] as const;
  const segment = writeSegment(blocks.map(([type, hex]) => ({ timeMs: 0, type, param: 0, content: bytesOf(hex) })));
  const key = bytesOf('0102030405060708');
  for (const packets of [readCapture(segment, {}), readCapture(wrapSegment(segment, key), { key })])
    assert.equal(
      [...packets].map(({ name, type, tail = [] }) => [name, type, toHex(tail)]),
      [
        ['malformed', 0x65, '00'],
        ['inventory', 0x10c, 'aa'],
        ['gameTimer', 0xc1, ''],
        ['unknown', 0x21, 'bb'],
      ],
    );
});

test('chat carries any text, and a name is cut between characters and read up to its zero', () => {
  const text = `\uFEFFa\0b ${'한'.repeat(300)}`;
  assert.is(decodeContent(encodeContent('chat', { speaker: 1, kind: 0, text })).fields.text, text);
  assert.equal(
    encodeContent('chat', { speaker: 5, kind: 1, text: 'é' }).content,
    bytesOf(`05000000 00 01000000 00000000 02000000 ${'00'.repeat(32)} c3a9 00`),
  );
  assert.is(decodeContent(encodeContent('gameId', { id: 1n, name: '한'.repeat(50) })).fields.name, '한'.repeat(42));
  assert.is(decode(0x92, `${'00'.repeat(8)} 4100 ${'ff'.repeat(126)}`).fields.name, 'A');
});

test('unwrapping uses stock Blowfish, names a wrong key, and stops at its bound', () => {
  const key = recoverKey('7jmos2n4u2tQWshTxFeQOSokMqa3zqNl', '1234567890');
  assert.is(toHex(key), '78797a7b7c7d7e7f8081828384858687');
  const wrapped = (size: number) => wrapSegment(new Uint8Array(size), key);
  assert.throws(() => unwrapSegment(wrapped(5), bytesOf('01')), /key is wrong|damaged/);
  assert.throws(() => unwrapSegment(wrapped(5), new Uint8Array(0)), /the key has 0 bytes/);
  assert.throws(() => unwrapSegment(wrapped(5).subarray(1), key), /not whole cipher blocks/);
  assert.is(unwrapSegment(wrapped(MAX_SEGMENT_BYTES), key).length, MAX_SEGMENT_BYTES);
  assert.throws(() => unwrapSegment(wrapped(MAX_SEGMENT_BYTES + 1), key), /more than 16777216 bytes/);
});

test.run();
