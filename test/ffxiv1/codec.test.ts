import { deflateSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { Admissions } from '../../src/protocols/ffxiv1/adapter/admissions.ts';
import { readCapture } from '../../src/protocols/ffxiv1/codec/capture.ts';
import { deriveKey, LobbyCipher } from '../../src/protocols/ffxiv1/codec/cipher.ts';
import { firstPacket, newSubpacket, PacketSplitter, wrap } from '../../src/protocols/ffxiv1/codec/envelope.ts';
import { splitText } from '../../src/protocols/ffxiv1/codec/fields.ts';
import { encode } from '../../src/protocols/ffxiv1/codec/layout.ts';
import { encodeAnswer, LOBBY_HELLO, LOBBY_REQUESTS } from '../../src/protocols/ffxiv1/codec/lobby.ts';
import { decodeCreation, looksOf, modelOf, toGameBase64 } from '../../src/protocols/ffxiv1/codec/looks.ts';
import {
  encodeGroup,
  playerScript,
  WORLD_REQUESTS,
  WORLD_SERVER_MESSAGES,
} from '../../src/protocols/ffxiv1/codec/world.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { aushard, json } from '../support/command-line.ts';

const PHRASE = new TextEncoder().encode('Test Ticket Data');
/** A select, encrypted with the key of client number 1356916754. */
const SELECT =
  '01000000480001000068e5cf8b01000038000300686800e0686800e00000000027c8eebe34451b0b1ddf78611c5370e842897fdc6c173ecc76967da1ac111caf724487053a1e1eb6';
const KEY = deriveKey(PHRASE, 1_356_916_754);

const bodyOf = (subpacket: Uint8Array) => Buffer.from(subpacket.subarray(32));
const isMalformed = (pattern: RegExp) => (error) => error instanceof MalformedError && pattern.test(error.message);

function packetOf(contents: Uint8Array, { count = 1, isCompressed = false } = {}) {
  const packet = Buffer.concat([Buffer.alloc(16), isCompressed ? deflateSync(contents) : contents]);
  packet[1] = Number(isCompressed);
  packet.writeUInt16LE(packet.length, 4);
  packet.writeUInt16LE(count, 6);
  return packet;
}

test('a select is sealed to the byte, with a key that needs the sign extension', () => {
  const select = encodeAnswer(LOBBY_REQUESTS.select, { sequence: 3n, characterId: 7, ticket: 9n });
  assert.is(toHex(wrap([select], { timeMs: 1_700_000_000_000, cipher: new LobbyCipher(KEY) })), SELECT);
  assert.throws(() => new LobbyCipher(KEY).decrypt(new Uint8Array(12)), isMalformed(/no multiple of 8/));
});

test('the ticket phrase counts up to its first zero, or for 32 bytes', () => {
  assert.equal(deriveKey(Uint8Array.of(...PHRASE, 0, 7), 1), deriveKey(PHRASE, 1));
  assert.equal(deriveKey(new Uint8Array(64).fill(65), 1), deriveKey(new Uint8Array(32).fill(65), 1));
  assert.not.equal(deriveKey(new Uint8Array(31).fill(65), 1), deriveKey(new Uint8Array(32).fill(65), 1));
});

test('sizes that cannot be are refused', () => {
  const sized = (size: number, type: number) => packetOf(Buffer.from(newSubpacket(type, 8)).fill(size, 0, 1));
  assert.throws(() => firstPacket(fromHex('010000000f00')), isMalformed(/less than its header/));
  assert.throws(() => firstPacket(sized(0x0f, 7)), isMalformed(/headers take 16/));
  assert.throws(() => firstPacket(sized(0x18, 3)), isMalformed(/headers take 32/));
  assert.throws(() => firstPacket(sized(0x19, 7)), isMalformed(/24 are left/));
  assert.throws(() => firstPacket(packetOf(newSubpacket(7, 8), { count: 2 })), isMalformed(/overruns/));
  assert.throws(() => firstPacket(fromHex('010000000110'), 4_096), isMalformed(/limit is 4096/));
});

test('a packet inflates to 0xFFFF bytes, and no further', () => {
  const inflating = (size: number) => packetOf(Buffer.concat([newSubpacket(7, 0xffef)], size), { isCompressed: true });
  assert.is(firstPacket(inflating(0xffff)).subpackets[0].length, 0xffff);
  for (const size of [0x1_0000, 8_000_000])
    assert.throws(() => firstPacket(inflating(size)), isMalformed(/more than 65535/));
});

test('many SubPackets go in packets under 0x1000 bytes, and come out as they were', () => {
  const subpackets = Array.from({ length: 20 }, (_, index) => encode(WORLD_SERVER_MESSAGES.chat, { text: `${index}` }));
  const splitter = new PacketSplitter();
  splitter.push(wrap(subpackets, { timeMs: 0 }));
  const packets = [splitter.next(), splitter.next(), splitter.next(), splitter.next()];
  assert.is(splitter.next(), undefined);
  assert.ok(packets.every(({ size }) => size < 0x1000));
  assert.equal(
    packets.flatMap((packet) => packet.subpackets),
    subpackets,
  );
});

test('text is cut between characters, and keeps its final zero', () => {
  assert.is(
    bodyOf(encode(WORLD_SERVER_MESSAGES.name, { name: 'é'.repeat(20) })).toString('hex'),
    `ffffffff${'c3a9'.repeat(15)}${'00'.repeat(6)}`,
  );
  assert.equal(splitText('a😀😀b', 6), ['a😀', '😀b']);
});

test("a player's own script has its twenty zeros", () => {
  const path = Buffer.from('/Chara/Player/Player_work').toString('hex');
  const parameters = `02${path}0004040403000000000004${'0000000000'.repeat(20)}030f`;
  assert.is(
    bodyOf(encode(WORLD_SERVER_MESSAGES.bindScript, playerScript(7, true))).toString('hex', 0x44),
    parameters.padEnd(2 * 0xc4, '0'),
  );
});

test('creation data becomes a model and looks', () => {
  const data = Buffer.alloc(0x60, 0xff);
  data.set([13, 4, 9, 0, 3, 2, 33, 17, 5], 0x08);
  data.set([6, 1, 5, 4, 3, 2, 1, 70, 0], 0x15);
  data.set([11, 0, 90, 0, 7, 8, 12, 30, 22, 0], 0x22);
  data[0x48] = 3;
  const creation = decodeCreation(toGameBase64(data));
  const face =
    17 | (5 << 5) | (33 << 8) | (1 << 14) | (2 << 16) | (3 << 18) | (4 << 20) | (5 << 23) | (1 << 26) | (6 << 27);
  assert.equal(looksOf(creation), [
    4,
    11 | (70 << 10) | (90 << 20),
    face,
    3 | (2 << 5) | (9 << 10),
    7,
    ...Array(23).fill(0),
  ]);
  assert.equal(
    [modelOf(creation), creation.guardian, creation.month, creation.day, creation.class, creation.town],
    [8, 8, 12, 30, 22, 3],
  );
  assert.throws(() => decodeCreation(toGameBase64(data.subarray(0, 0x48))), isMalformed(/needs 73/));
});

test('a group of nine takes two messages of members', () => {
  const members = Array.from({ length: 9 }, (_, index) => ({
    id: index + 1,
    name: `M${index + 1}`,
    isOnline: index % 2,
  }));
  const bodies = encodeGroup({ id: 5, type: 20_002, name: 'Ring', members }, 128, 6).map(bodyOf);
  const [header, begin, first, second, end] = bodies;
  const words = (body: Buffer, ...offsets: number[]) => offsets.map((offset) => body.readInt32LE(offset));
  assert.equal(
    bodies.map((body) => [body.length, ...words(body, 0, 8)]),
    [0x78, 0x20, 0x198, 0x198, 0x18].map((size) => [size, 128, 6]),
  );
  assert.equal(words(header, 0x10, 0x18, 0x28, 0x30, 0x40, 0x64, 0x70, 0x74), [3, 5, 5, 20_002, -1, 5, 5, 9]);
  assert.equal([words(begin, 0x10, 0x18), words(end, 0x10)], [[5, 9], [5]]);
  assert.equal(
    [words(first, 0x40, 0x44, 0x190), words(second, 0x10, 0x190)],
    [
      [2, -1, 8],
      [9, 1],
    ],
  );
  assert.equal([header.toString('latin1', 0x44, 0x49), first.toString('latin1', 0x4d, 0x51)], ['Ring\0', '\x01M2\0']);
});

test('a capture tells the directions apart by size, unless it is told', () => {
  const subpackets = [
    encode(WORLD_REQUESTS.position, {}),
    encode(WORLD_SERVER_MESSAGES.addActor, {}),
    encode(WORLD_REQUESTS.loaded, { time: 1 }),
    encode(WORLD_SERVER_MESSAGES.removeAll, {}),
    encode(WORLD_REQUESTS.chat, {}),
    encode(WORLD_SERVER_MESSAGES.setMap, {}),
    newSubpacket(1_002, 8),
  ];
  const names = (bytes, keys = {}) => Array.from(readCapture(bytes, keys), ({ name }) => name).join();
  const all = 'position,addActor,loaded,removeAll,chat,setMap,unknown';
  assert.is(names(wrap(subpackets, { timeMs: 0 })), all);
  assert.is(names(Buffer.concat(subpackets)), all);
  assert.is(names(subpackets[3], { from: 'client' }), 'loaded');
  assert.equal([names(fromHex(SELECT)), names(fromHex(SELECT), { key: KEY })], ['encrypted', 'select']);
  assert.throws(() => names(fromHex(SELECT), { key: KEY.subarray(1) }), /--key has 15 bytes/);
});

test('inspect learns the key from the hello, and says where bad bytes are', async () => {
  const hello = toHex(wrap([encode(LOBBY_HELLO, { phrase: PHRASE, clientNumber: 1_356_916_754 })], { timeMs: 0 }));
  const [first, second] = await json('inspect', '--protocol', 'ffxiv1', '--hex', hello + SELECT);
  assert.equal(
    [first.name, first.fields.phrase, second.name, second.offset],
    ['lobbyHello', 'Test Ticket Data', 'select', 0x288],
  );
  assert.equal([second.fields.characterId, second.fields.ticket], [7, '9']);
  const { status, stderr } = await aushard(['inspect', '--protocol', 'ffxiv1', '--hex', hello + SELECT.slice(0, -2)]);
  assert.is(status, 1);
  assert.match(stderr, /^error: bad bytes in the packet at offset 648: the input ends inside a BasePacket[^\n]*\n$/);
});

test('an admission runs out, and takes a Chat connection that has no Zone with it', () => {
  let nowMs = 0;
  const closed: string[] = [];
  const admissions = new Admissions(1_000, () => nowMs);
  const claim = (id: number, side) =>
    Boolean(admissions.claim(id, side, { address: 'here', close: () => closed.push(`${id} ${side}`) } as any));
  for (const id of [1, 2]) admissions.grant({ id, name: '', account: '', key: 0, address: 'here' });
  nowMs = 999;
  assert.equal([claim(1, 'chat'), claim(2, 'zone')], [true, true]);
  nowMs = 1_000;
  assert.equal([claim(1, 'zone'), claim(2, 'chat'), closed], [false, false, ['1 chat']]);
});

test.run();
