import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { describePacket } from '../../src/protocols/aupacket/adapter/packet-log.ts';
import { decodeRequest } from '../../src/protocols/aupacket/adapter/zone/requests.ts';
import { CATALOGUE } from '../../src/protocols/aupacket/codec/catalogue.ts';
import { decodePacket } from '../../src/protocols/aupacket/codec/packets.ts';
import { fuzz } from '../support/seeded.ts';
import { attempt, tally } from './damage.ts';
import { anyBody, anyGroupRequest, anyRequest, enveloped, hostile, hostileCataloguePacket } from './hostile-packets.ts';

/** The names and defaults that a decoder adds. */
const SIZE_OF_EXTRAS = 64;

/** Its values, characters and bytes. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((sum: number, inner) => sum + sizeOf(inner), 1);
}

/** A view into a larger buffer, as a packet from a socket is. */
const among = (filler: number, packet: Uint8Array) =>
  new Uint8Array(Buffer.concat([Buffer.alloc(8, filler), packet, Buffer.alloc(8, filler)])).subarray(8, -8);

/** Gives the value, or `malformed`. */
function decodeSafely(decode: (packet: Uint8Array) => any, packet: Uint8Array) {
  const [outcome, again] = [0, 0xff].map((filler) => attempt(MalformedError, () => decode(among(filler, packet))));
  deepStrictEqual(again, outcome, 'bytes outside the packet changed its meaning');
  assert.ok(sizeOf(outcome.value) <= packet.length + SIZE_OF_EXTRAS, 'the value is larger than its packet');
  return 'refusal' in outcome ? 'malformed' : outcome.value;
}

test('any body, as each type in the catalogue, is a value no larger than its packet, or is malformed', () => {
  const outcomes = tally();
  const types = new Set(CATALOGUE.layouts.map(({ type }) => type));
  fuzz(
    fc.property(anyBody, (body) => {
      for (const type of types) {
        const value = decodeSafely((packet) => CATALOGUE.decode(packet), enveloped(type, body));
        outcomes.add(value === 'malformed' ? value : 'decoded');
      }
    }),
    50,
  );
  outcomes.expect('decoded', 'malformed');
});

test('a spoiled packet of any layout is a value no larger than it, or is malformed', () => {
  const outcomes = tally();
  fuzz(
    fc.property(hostileCataloguePacket, (bytes) => {
      const value = decodeSafely((packet) => CATALOGUE.decode(packet), bytes);
      outcomes.add(value.name ?? value);
    }),
    1_000,
  );
  outcomes.expect('view', 'title', 'malformed');
});

/** Gives the tally of the kinds of request that came of it. */
function fuzzRequests(requests: fc.Arbitrary<Uint8Array>) {
  const outcomes = tally();
  fuzz(
    fc.property(hostile(requests), (bytes) => {
      const isMalformed = decodeSafely(decodePacket, bytes) === 'malformed';
      const request = decodeSafely(decodeRequest, bytes);
      const logged = JSON.parse(JSON.stringify(describePacket(bytes)));
      assert.equal([request === 'malformed', logged.packet === 'malformed'], [isMalformed, isMalformed]);
      outcomes.add(request?.kind ?? request ?? 'ignored');
      if (request?.request) outcomes.add(`${request.kind} ${request.request.kind}`);
    }),
    1_000,
  );
  return outcomes;
}

test('the play decoder and the packet log take what the shard can decode, and call the rest malformed', () => {
  fuzzRequests(anyRequest).expect('move', 'attack', 'ignored', 'malformed');
});

test('they do so for every request about a party, a guild, a contact or a trade', () => {
  const kinds = Object.entries({
    party: 'invite accept decline kick handOver leave',
    guild: 'create join decline invite kick letLeave leave setNotice disband',
    contact: 'ask accept decline remove locate ignore setBlocks',
    trade: 'ask accept cancel offerItem takeBack offerGold lock unlock confirm',
  }).flatMap(([about, steps]) => steps.split(' ').map((step) => `${about} ${step}`));
  fuzzRequests(anyGroupRequest).expect(...kinds, 'openGuildDesk', 'ignored', 'malformed');
});

test.run();
