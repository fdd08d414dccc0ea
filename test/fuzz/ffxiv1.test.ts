import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { positionOf } from '../../src/engine/entities.ts';
import { readCapture } from '../../src/protocols/ffxiv1/codec/capture.ts';
import { PacketSplitter, wrap } from '../../src/protocols/ffxiv1/codec/envelope.ts';
import { encode, read } from '../../src/protocols/ffxiv1/codec/layout.ts';
import { LOBBY_ANSWERS, LOBBY_HELLO, LOBBY_REQUESTS, LOBBY_WELCOME } from '../../src/protocols/ffxiv1/codec/lobby.ts';
import { decodeCreation, encodeCreation, looksOf, toGameBase64 } from '../../src/protocols/ffxiv1/codec/looks.ts';
import { encodeSummary } from '../../src/protocols/ffxiv1/codec/summary.ts';
import {
  playerScript,
  WORLD_CONTROLS,
  WORLD_REQUESTS,
  WORLD_SERVER_MESSAGES,
} from '../../src/protocols/ffxiv1/codec/world.ts';
import { isOnMap } from '../../src/tables/content.ts';
import { Link } from '../clients/ffxiv1/link.ts';
import { chunked } from '../support/bytes.ts';
import { steppedFfxiv1 } from '../support/ffxiv1.ts';
import { decodeSummary } from '../support/ffxiv1-codec.ts';
import { fuzz, fuzzAsync } from '../support/seeded.ts';
import { withShard } from '../support/stepped-shard.ts';
import { attempt, damaged, edits, noise, tally } from './damage.ts';

const HEADERS = 32;
const ERROR_LEVEL = 50;
const PATIENT = { 'limits.idle_seconds': 86_400, 'limits.chat_burst': 10_000, 'log.packets_of': 'Fuzzer-account' };
/** It is refused, so the connection's closing shows that all before it has been handled. */
const LAST_STRAW = new Uint8Array(16);

const LAYOUTS = [
  { LOBBY_HELLO, LOBBY_WELCOME },
  LOBBY_REQUESTS,
  LOBBY_ANSWERS,
  WORLD_CONTROLS,
  WORLD_REQUESTS,
  WORLD_SERVER_MESSAGES,
].flatMap(Object.values);
const sampleOf = (layout) => encode(layout, layout === WORLD_SERVER_MESSAGES.bindScript ? playerScript(7, true) : {});
const outcomeOf = (parse: () => unknown) => ('value' in attempt(MalformedError, parse) ? 'read' : 'refused');

/** Its body is spoiled, and its envelope still fits. */
const spoiled = (subpackets: fc.Arbitrary<Uint8Array>) =>
  fc.tuple(subpackets, edits(0)).map(([subpacket, changes]) => {
    const body = damaged(subpacket.subarray(HEADERS), changes);
    const whole = Buffer.concat([subpacket.subarray(0, HEADERS), body], (HEADERS + body.length + 7) & ~7);
    whole.writeUInt16LE(whole.length, 0);
    return new Uint8Array(whole);
  });

const anySubpacket = spoiled(fc.constantFrom(...LAYOUTS).map(sampleOf));

function packetOf(subpackets: Uint8Array[], isCompressed: boolean) {
  const contents = Buffer.concat(subpackets);
  const packet = Buffer.concat([
    Uint8Array.of(1, Number(isCompressed), 1),
    Buffer.alloc(13),
    isCompressed ? deflateSync(contents) : contents,
  ]);
  packet.writeUInt16LE(packet.length, 4);
  packet.writeUInt16LE(subpackets.length, 6);
  return packet;
}

const anyStream = fc
  .tuple(
    fc.array(fc.tuple(fc.array(anySubpacket, { maxLength: 3 }), fc.boolean()), { minLength: 1, maxLength: 3 }),
    edits(0),
  )
  .map(([packets, changes]) => damaged(Buffer.concat(packets.map((packet) => packetOf(...packet))), changes));

function split(chunks: Uint8Array[]) {
  const [splitter, packets] = [new PacketSplitter(), []];
  const { refusal } = attempt(MalformedError, () => {
    for (const chunk of chunks) {
      splitter.push(chunk);
      for (let packet = splitter.next(); packet; packet = splitter.next()) packets.push(packet);
    }
  }) as any;
  return { packets, refusal };
}

test('a stream gives the same packets or the same refusal, however it is cut', () => {
  const outcomes = tally();
  fuzz(
    fc.property(anyStream, fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 }), (stream, sizes) => {
      const whole = split([stream]);
      assert.equal(split(chunked(stream, sizes)), whole);
      outcomes.add(whole.refusal ? 'refused' : whole.packets[0]?.isCompressed);
    }),
    150,
  );
  outcomes.expect('refused', true, false);
});

test('every layout reads any body or refuses it', () => {
  const outcomes = tally();
  fuzz(
    fc.property(edits(), noise(0x400), (changes, bytes) => {
      for (const layout of LAYOUTS) {
        const sample = sampleOf(layout);
        for (const body of [damaged(sample.subarray(HEADERS), changes), bytes])
          outcomes.add(outcomeOf(() => read(layout, Buffer.concat([sample.subarray(0, HEADERS), body]))));
      }
    }),
    60,
  );
  outcomes.expect('read', 'refused');
});

test('a capture, creation data and a summary are read or refused', () => {
  const outcomes = tally();
  const creation = encodeCreation({ tribe: 1 });
  const summary = encodeSummary({
    ...decodeCreation(creation),
    name: 'Ada',
    model: 1,
    looks: [],
    level: 1,
    job: 0,
    timeMs: 0n,
  });
  const key = fc.option(fc.uint8Array({ minLength: 16, maxLength: 16 }), { nil: undefined });
  fuzz(
    fc.property(fc.oneof(anyStream, anySubpacket, noise(64)), key, edits(), (bytes, key, changes) => {
      outcomes.add(`capture ${outcomeOf(() => [...readCapture(bytes, { key })])}`);
      const spoil = (text: string) => [
        toGameBase64(damaged(Buffer.from(text, 'base64url'), changes)),
        Buffer.from(damaged(Buffer.from(text), changes)).toString(),
      ];
      for (const text of spoil(creation)) outcomes.add(`creation ${outcomeOf(() => looksOf(decodeCreation(text)))}`);
      for (const text of spoil(summary)) outcomes.add(`summary ${outcomeOf(() => decodeSummary(text))}`);
    }),
    200,
  );
  outcomes.expect(...['capture', 'creation', 'summary'].flatMap((what) => [`${what} read`, `${what} refused`]));
});

function assertNoFault(shard) {
  const faults = shard.logs.splice(0).filter(({ level }) => level >= ERROR_LEVEL);
  assert.equal(faults, [], JSON.stringify(faults));
}

const modification = fc
  .record({
    command: fc.nat(6),
    characterId: fc.nat(4),
    worldId: fc.nat(1),
    name: fc.oneof(fc.stringMatching(/^[A-C ]{1,3}$/), fc.string({ unit: 'binary' })),
    creation: fc.oneof(noise(0x120).map(toGameBase64), fc.string()),
  })
  .map((fields) => encode(LOBBY_REQUESTS.modify, fields));

test(
  'on either port, signed in or not, any bytes are answered, ignored or refused',
  withShard(async (shard) => {
    const [outcomes, doors] = [tally(), steppedFfxiv1(shard)];
    const open = {
      world: () => Link.open('', doors.dialWorld(), WORLD_CONTROLS),
      lobby: async () => (await doors.lobby()).link,
      'signed in': async () => (await doors.lobby('Fuzzer-account')).link,
    };
    const requests = fc.array(fc.oneof(spoiled(modification), modification, anySubpacket), { maxLength: 6 });
    await fuzzAsync(
      fc.asyncProperty(fc.constantFrom(...Object.keys(open)), requests, anyStream, async (door, list, stream) => {
        const link = await open[door]();
        for (const subpacket of list) link.send(subpacket, 1);
        link.sendRaw(stream);
        // Zeros complete whatever packet is under way, and then are the last straw.
        link.sendRaw(Buffer.concat([LAST_STRAW], 0x1_0010));
        await shard.run(link.closed);
        assert.is(link.ending.message, 'the connection was closed');
        assertNoFault(shard);
        for (const { name } of link.heard) outcomes.add(name);
      }),
      80,
    );
    outcomes.expect('error', 'modified');
    assert.is(shard.gateway.totals().connections, 0);
  }, PATIENT),
);

const COMMANDS = [
  '',
  '/tell ',
  '/invite ',
  '/accept ',
  '/leader ',
  '/help ',
  '/s ',
  '/linkshell ',
  '/linkshell join ',
  '/linkshell notice ',
  '/linkshell invite ',
];
const line = fc
  .tuple(
    fc.constantFrom(...COMMANDS),
    fc.oneof(fc.constant('Bystander'), fc.string({ unit: 'binary', maxLength: 200, size: 'max' })),
  )
  .map((parts) => parts.join(''));
const nearVillage = (middle: number) => fc.oneof(fc.double({ min: middle - 5, max: middle + 5 }), fc.float());
const playRequest = fc.oneof(
  fc
    .record({ kind: fc.oneof(fc.constant(1), fc.nat(30)), text: line })
    .map((fields) => encode(WORLD_REQUESTS.chat, fields)),
  fc.record({ channel: fc.nat(3), text: line }).map((fields) => encode(WORLD_REQUESTS.groupChat, fields)),
  fc
    .record({ x: nearVillage(-3_966), y: nearVillage(38), z: nearVillage(-552), rotation: fc.float(), gait: fc.nat(9) })
    .map((fields) => encode(WORLD_REQUESTS.position, fields)),
);

test(
  'in the world, any messages leave their sender on the map or cut it off, and bystanders can read all that they are sent',
  withShard(async (shard) => {
    const [outcomes, doors] = [tally(), steppedFfxiv1(shard)];
    const [bystander, knight] = [await doors.join('Bystander'), await shard.join('Knight')];
    let player = await doors.join('Fuzzer');
    const requests = fc.array(fc.oneof({ arbitrary: playRequest, weight: 6 }, spoiled(playRequest), anySubpacket), {
      maxLength: 8,
    });
    await fuzzAsync(
      fc.asyncProperty(requests, async (list) => {
        if (player.zone.ending) player = await doors.join('Fuzzer');
        for (const link of [player.zone, player.chat]) link.sendRaw(wrap(list, { timeMs: 0 }));
        await shard.step(100);
        assertNoFault(shard);
        const entity = shard.world.entityById.get(player.id);
        assert.is(entity === undefined, player.zone.ending !== undefined);
        if (entity !== undefined) assert.ok(isOnMap(positionOf(shard.world, entity)), 'it has left the map');
        assert.equal([bystander.zone.ending, knight.channel.ending], [undefined, undefined]);
        outcomes.add(entity === undefined ? 'cut off' : 'inside');
        for (const { name, fields } of bystander.zone.heard.splice(0)) {
          if (name === 'move') assert.ok(Object.values(fields).every(Number.isFinite));
          outcomes.add(name);
        }
        knight.packets.length = 0;
      }),
      120,
    );
    outcomes.expect('inside', 'cut off', 'move', 'chat');
  }, PATIENT),
);

test.run();
