import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';
import { readCapture } from '../../src/protocols/ffxiv1/codec/capture.ts';
import { deriveKey, keyMaterial, LobbyCipher } from '../../src/protocols/ffxiv1/codec/cipher.ts';
import { firstPacket, sourceOf, targetOf, typeOf, wrap } from '../../src/protocols/ffxiv1/codec/envelope.ts';
import { encode, opcodeOf } from '../../src/protocols/ffxiv1/codec/layout.ts';
import {
  encodeAnswer,
  encodeList,
  LOBBY_ANSWERS,
  LOBBY_HELLO,
  LOBBY_ID,
  LOBBY_REQUESTS,
  LOBBY_WELCOME,
  LobbyError,
} from '../../src/protocols/ffxiv1/codec/lobby.ts';
import { encodeSummary } from '../../src/protocols/ffxiv1/codec/summary.ts';
import { playerScript, WORLD_CONTROLS, WORLD_SERVER_MESSAGES } from '../../src/protocols/ffxiv1/codec/world.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { decodeSummary, TICKET_PHRASE } from '../support/ffxiv1-codec.ts';
import { needsReference, referencePath } from '../support/reference.ts';

const FILE = 'protocol/other-vectors.json';
const withVectors = needsReference(test, FILE);
const vectors = () => JSON.parse(readFileSync(referencePath(FILE), 'utf8')).ffxiv1;
const vector = (id: string) => vectors().find((one) => one.id === id);
const utf8 = (text: string) => new TextEncoder().encode(text);
const TIME_MS = 1_700_000_000_000;

const outline = (subpacket: Uint8Array) => ({
  size: subpacket.length,
  type: typeOf(subpacket),
  source: sourceOf(subpacket),
  target: targetOf(subpacket),
  ...(opcodeOf(subpacket) !== undefined && { opcode: opcodeOf(subpacket) }),
});

function readPackets({ hex, key, layer }) {
  const [{ fields, size, type }, ...rest] = [...readCapture(fromHex(hex), { key: key && fromHex(key) })] as any[];
  assert.equal(rest, []);
  const packet = layer === 'packet' ? firstPacket(fromHex(hex)) : undefined;
  const whole = packet && { compressed: packet.isCompressed, subpackets: packet.subpackets.map(outline) };
  return { ...fields, size, type, ...whole, worlds: fields.entries, actorId: Number(fields.actorId) };
}

/** By layer: what a vector's bytes mean, under the names that it expects. */
const READERS = {
  key({ hex, expect: { ticket, clientNumber } }) {
    assert.is(toHex(keyMaterial(utf8(ticket), clientNumber)), hex);
    return { ticket: TICKET_PHRASE, clientNumber, key: toHex(deriveKey(utf8(ticket), clientNumber)) };
  },
  cipher({ hex, key }) {
    const [ours, stock, cipher] = [fromHex(hex), fromHex(hex), new LobbyCipher(fromHex(key))];
    cipher.encrypt(ours);
    new Blowfish(fromHex(key)).encrypt(stock);
    const encrypted = toHex(ours);
    cipher.decrypt(ours);
    assert.is(toHex(ours), hex);
    return { encrypted, wrongWithoutQuirk: toHex(stock) };
  },
  summary({ hex, expect }) {
    const summary = decodeSummary(expect.text);
    const text = encodeSummary(summary);
    assert.is(Buffer.from(text, 'base64url').toString('hex'), hex);
    return { ...summary, time: summary.timeMs, text };
  },
  packet: readPackets,
  subpacket: readPackets,
  'game-message': readPackets,
  'encrypted-packet': readPackets,
};

withVectors('every vector means what it is said to', () => {
  assert.ok(vectors().length >= 24);
  for (const one of vectors()) {
    const found = READERS[one.layer](one);
    const values = Object.keys(one.expect).map((name) => [
      name,
      typeof found[name] === 'bigint' ? Number(found[name]) : found[name],
    ]);
    assert.equal(Object.fromEntries(values), one.expect, one.id);
  }
});

withVectors('every computed packet is made again to the byte', () => {
  const { key, expect: session } = vector('lobby-session');
  const cipher = new LobbyCipher(fromHex(key));
  const sealed = (layout, values) => wrap([encodeAnswer(layout, values)], { timeMs: TIME_MS, cipher });
  const bare = (subpacket, target?) => wrap([subpacket], { timeMs: TIME_MS, target }).subarray(16);
  const hello = { phrase: utf8(TICKET_PHRASE), clientNumber: vector('key').expect.clientNumber };
  const ada = { id: 7, zone: 128, name: 'Ada Byron', worldName: 'Shard', summary: vector('summary').expect.text };
  const made = {
    'lobby-hello': wrap([encode(LOBBY_HELLO, hello)], { timeMs: 0, connectionType: 3 }),
    'lobby-ack': wrap([encode(LOBBY_WELCOME, { connectionId: LOBBY_ID })], { timeMs: 0, firstByte: 0, cipher }),
    'lobby-session': sealed(LOBBY_REQUESTS.session, { ...session, sequence: 1n }),
    'lobby-select': sealed(LOBBY_REQUESTS.select, { sequence: 3n, characterId: 7, ticket: 9n }),
    'lobby-go': sealed(LOBBY_ANSWERS.goToWorld, { ...vector('lobby-go').expect, sequence: 3n, ticket: 9n }),
    'lobby-name-taken': bare(encodeAnswer(LOBBY_ANSWERS.error, { sequence: 2n, ...LobbyError.nameTaken })),
    'character-list': bare(encodeList(LOBBY_ANSWERS.characters, [ada, { slot: 1 }])[0]),
    'world-hello': wrap([encode(WORLD_CONTROLS.hello, { actorId: '7' })], { timeMs: 0, connectionType: 1 }),
    'chat-out': bare(encode(WORLD_SERVER_MESSAGES.chat, { sender: 'Ada Byron', kind: 1, text: 'hi' }, 7), 8),
    'bind-other': bare(encode(WORLD_SERVER_MESSAGES.bindScript, playerScript(7, false), 7), 8),
  };
  const computed = vectors().filter(({ origin, layer }) => origin === 'computed' && layer !== 'summary');
  for (const { id, hex } of computed) assert.is(toHex(made[id]), hex, id);
});

withVectors("what the server sends has the bodies that retail's had", () => {
  const speeds = [0, 2, 5, 5].map((speed, index) => ({ speed, index }));
  const made = {
    pong: encode(WORLD_SERVER_MESSAGES.pong, vector('pong').expect),
    'add-actor': encode(WORLD_SERVER_MESSAGES.addActor, {}),
    place: encode(WORLD_SERVER_MESSAGES.place, vector('place').expect),
    speeds: encode(WORLD_SERVER_MESSAGES.speeds, { speeds }),
    move: encode(WORLD_SERVER_MESSAGES.move, vector('move').expect),
    'remove-actor': encode(WORLD_SERVER_MESSAGES.removeActor, {}),
    'world-list-last': encodeList(LOBBY_ANSWERS.worlds, [
      ...Array(6).fill({}),
      ...vector('world-list-last').expect.worlds,
    ])[1],
  };
  for (const [id, subpacket] of Object.entries(made)) {
    const body = toHex(subpacket.subarray(32));
    assert.is(vector(id).hex.slice(-body.length), body, id);
  }
});

test.run();
