import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { characterObject } from '../../src/protocols/dfc/codec/characters.ts';
import { decodeClientMessage, encodeClientMessage } from '../../src/protocols/dfc/codec/client-messages.ts';
import { appearanceOf, behaviourIdOf, removalOf } from '../../src/protocols/dfc/codec/entities.ts';
import { decodeFrame, writeFrame } from '../../src/protocols/dfc/codec/frames.ts';
import { gatewayMessageOf } from '../../src/protocols/dfc/codec/gateway-messages.ts';
import { hashOf } from '../../src/protocols/dfc/codec/names.ts';
import { readObject, writeObject } from '../../src/protocols/dfc/codec/objects.ts';
import { encodeServerMessage, readServerMessage } from '../../src/protocols/dfc/codec/server-messages.ts';
import { Reader, written } from '../../src/protocols/dfc/codec/values.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { FIGHTER } from '../support/dfc.ts';
import { needsReference, referencePath } from '../support/reference.ts';

const FILE = 'protocol/other-vectors.json';

function readWhole(hex: string): any {
  const reader = new Reader(fromHex(hex));
  const message = readServerMessage(reader, new Map());
  assert.is(reader.left, 0);
  assert.is(toHex(encodeServerMessage(message)), hex);
  return message;
}

const stream = (...operations) => ({ kind: 'entities', operations, isConnected: false });
const update = (fields) => ({ op: 'updateComponent', id: 10, ...fields, hitPoints: 100 });
const ada = { characterId: 7, character: characterObject('Ada', 1, FIGHTER) };

/** What each computed message of the server means. */
const MEANINGS = {
  'character-list': () => ({ kind: 'characterList', characters: [ada] }),
  'create-reply': () => ({ kind: 'characterCreated', account: 'ada', ...ada }),
  'zone-connect': () => ({ kind: 'zoneConnect', zone: 'town', seed: 30 }),
  interval: () => stream({ op: 'interval', tick: 1_000, tickMs: 33 }),
  'appear-self': ({ playerId, avatarId, behaviourId, ...appearance }) => {
    assert.equal([avatarId, behaviourId], [playerId + 1, behaviourIdOf(playerId)]);
    return { ...stream(...appearanceOf(playerId, appearance as any)), isConnected: true };
  },
  'spawn-and-control': () =>
    stream(
      update({ update: 'spawn', sequence: 255, x: 10, y: -20.5, z: 0 }),
      update({ update: 'control', isGiven: true }),
    ),
  'move-relay': () =>
    stream(update({ update: 'move', sequence: 0, steps: [{ flags: 2, heading: 270, x: 12, y: -20.5 }] })),
  leave: () => stream(...removalOf(1)),
  'chat-out': () => ({ kind: 'line', lineKind: 3, sender: 'Ada', text: 'hi' }),
};

const CHECKS = {
  frame({ hex, expect }) {
    const frame = decodeFrame(fromHex(hex));
    const inHex = (address) => address && toHex(written((out) => out.address(address)));
    const { name, looks } = decodeClientMessage(frame.payload) as any;
    const found = {
      type: frame.type,
      route: inHex(frame.route),
      source: inHex(frame.source),
      payload: toHex(frame.payload),
      key: (gatewayMessageOf(frame) as any)?.key,
      name,
      ...looks,
    };
    for (const [field, value] of Object.entries(expect)) assert.is(found[field], value, field);
    assert.equal(decodeFrame(written((out) => writeFrame(out, frame))), frame);
  },
  hash({ expect }) {
    for (const [name, hex] of Object.entries(expect)) assert.is(toHex(written((out) => out.u32(hashOf(name)))), hex);
  },
  object({ hex, expect }) {
    const object = readObject(new Reader(fromHex(hex)));
    assert.equal(object, expect);
    assert.is(toHex(written((out) => writeObject(out, object))), hex);
  },
  message({ id, hex, expect }) {
    if (id === 'character-list-dump') return checkDump(hex, expect);
    if (!MEANINGS[id]) {
      const meaning = id === 'chat-in' ? { kind: 'chat', to: 'zone', text: 'hi' } : { kind: 'move', ...expect };
      assert.equal(decodeClientMessage(fromHex(hex)), meaning);
      return assert.is(toHex(encodeClientMessage(meaning)), hex);
    }
    const [meaning, read] = [MEANINGS[id](expect), readWhole(hex)];
    assert.is(toHex(encodeServerMessage(meaning)), hex);
    // A character's trailer is read with the fields that its writer leaves out.
    if (!/^(character-list|create-reply)$/.test(id)) assert.equal(read, meaning);
    if (id !== 'character-list') return;
    const [{ characterId, character }] = read.characters;
    const [{ gcClass, properties }] = character.children;
    const { difficulty } = character.trailer;
    assert.equal({ characterId, name: character.properties.Name, class: gcClass, properties, difficulty }, expect);
  },
};

function checkDump(hex: string, expect) {
  const { characters } = readWhole(hex);
  const { children, properties, trailer } = characters[0].character;
  const { Hair, Skin, Level } = children[0].properties;
  const avatarChildren = children[0].children.length;
  assert.equal(
    {
      characterIds: characters.map(({ characterId }) => characterId),
      first: { name: properties.Name, avatarChildren, Hair, Skin, Level, difficulty: trailer.difficulty },
    },
    expect,
  );
}

needsReference(test, FILE)('every DFC vector is read as it says, and written back', () => {
  const vectors = JSON.parse(readFileSync(referencePath(FILE), 'utf8')).dfc;
  assert.ok(vectors.length >= 26);
  for (const vector of vectors) {
    try {
      CHECKS[vector.layer](vector);
    } catch (error) {
      throw Object.assign(error, { message: `${vector.id}: ${error.message}` });
    }
  }
});

test('the computed frames of all four structures are read', () => {
  for (const [hex, expect] of [
    ['0a0132001200000000030003000000789c6334620000006a0034', { type: 10, route: '000300', payload: '013200' }],
    ['0e01320016000000013200010001000002000000789c63610600000d0008', { source: '013200', payload: '0403' }],
    ['0c0132000e000000789c63610000000a000502000000', { type: 12, payload: '0400' }],
    ['100132000100000003', { type: 16, payload: '03' }],
  ] as const)
    CHECKS.frame({ hex, expect });
});

test('the computed messages are written byte for byte', () => {
  for (const [id, hex] of Object.entries({
    'zone-connect': '0d00746f776e001e0000000001000000',
    interval: '070de80300002100000000000000000000006400140006',
    'spawn-and-control': '07350a000404ff000a000080ebffff0000000000000200640000350a006401020064000006',
    'move-relay': '07350a0065000102000e0100000c000080ebffff020064000006',
    leave: '0705020005010006',
    'chat-in': '0602686900',
    'chat-out': '0600030041646100686900',
  }))
    CHECKS.message({ id, hex, expect: undefined });
});

test('the short answers have the bytes that a client expects', () => {
  for (const [hex, message] of Object.entries({
    '030061646100': { kind: 'userConnected', name: 'ada' },
    '030100000000000000000000': { kind: 'userRosters' },
    '0930070000000101': { kind: 'groupConnected', characterId: 7 },
    '0d01010000000100ffffffff': { kind: 'zoneReady', zoneId: 1, explored: [0xffff_ffff] },
    '0d050100000001000000': { kind: 'zoneInstance' },
    '0d026100': { kind: 'zoneLeave', text: 'a' },
    '060005026100686900': { kind: 'line', lineKind: 5, sender: 'a', text: 'hi' },
    '06000d686900': { kind: 'announcement', text: 'hi' },
    '060208': { kind: 'undelivered', reason: 8 },
    '07350a000411010001000000020000000300000200640000350a000401020001000000020000020064000006': stream(
      update({ update: 'warp', sequence: 1, x: 1, y: 2, z: 3 }),
      update({ update: 'walkTo', sequence: 2, x: 1, y: 2 }),
    ),
  }))
    assert.equal(readWhole(hex), message);
});

test.run();
