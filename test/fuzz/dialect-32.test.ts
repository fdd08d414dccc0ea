import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { describePacket } from '../../src/protocols/aupacket/adapter/packet-log.ts';
import { createWire } from '../../src/protocols/aupacket/adapter/wire.ts';
import { decodeRequest } from '../../src/protocols/aupacket/adapter/zone/requests.ts';
import { readCapture } from '../../src/protocols/aupacket/codec/capture.ts';
import { CATALOGUE_32 } from '../../src/protocols/aupacket/codec/catalogue.ts';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { layoutIn } from '../../src/protocols/aupacket/codec/dialect-32.ts';
import { FORMAT_32 } from '../../src/protocols/aupacket/codec/formats.ts';
import { LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { chunked, toHex } from '../support/bytes.ts';
import { valuesOf } from '../support/packet-arbitraries.ts';
import { fuzz, fuzzAsync } from '../support/seeded.ts';
import { block32, clientKey32, frame32, joined, packet32 } from '../support/sheet-32.ts';
import { withShard } from '../support/stepped-shard.ts';
import { attempt, damaged, edits, tally } from './damage.ts';
import { anyBody } from './hostile-packets.ts';

const KEY = new Uint8Array(32).fill(3);

/** Any values at all, so those that do not fit too. */
const request = fc.oneof(
  ...Object.values(LAYOUTS).map((layout) =>
    fc
      .tuple(valuesOf(layout), fc.nat(29))
      .map(([values, op]) => encodePacket(layoutIn(FORMAT_32, layout), 'op' in values ? { ...values, op } : values)),
  ),
);
const wellWrapped = fc.oneof(
  request,
  fc.tuple(request, edits()).map(([bytes, changes]) => packet32(bytes[3], damaged(bytes.subarray(13, -1), changes))),
  fc.tuple(fc.constantFrom(...CATALOGUE_32.layouts), anyBody).map(([{ type }, body]) => packet32(type, body)),
);
const hostile = fc.oneof(
  { arbitrary: wellWrapped, weight: 5 },
  fc.tuple(request, edits()).map((both) => damaged(...both)),
);
const someDamage = fc.oneof(fc.constant([]), edits());

test('any packet is a request, is ignored or is malformed, and the log and the catalogue throw nothing else', () => {
  const outcomes = tally();
  fuzz(
    fc.property(hostile, (bytes) => {
      const { value, refusal } = attempt(MalformedError, () => decodeRequest(bytes, FORMAT_32));
      const logged = JSON.parse(JSON.stringify(describePacket(bytes, FORMAT_32)));
      assert.is(logged.packet === 'malformed', refusal !== undefined);
      attempt(MalformedError, () => CATALOGUE_32.decode(bytes));
      outcomes.add(refusal ? 'malformed' : (value?.kind ?? 'ignored'));
    }),
    1_000,
  );
  outcomes.expect('move', 'trade', 'guild', 'ignored', 'malformed');
});

test('a spoiled handshake and frames give the same packets up to the same refusal, however they are chunked', () => {
  const outcomes = tally();
  const wire = createWire(resolveSettings());
  function read(frames: Uint8Array[], [opening, rest], sizes: number[]) {
    let serverKey = KEY;
    const session = wire.open({ handshakeDone() {}, write: (bytes) => (serverKey = bytes.slice(17, 49)) });
    const packets: string[] = [];
    const feed = (bytes: Uint8Array) => {
      for (const chunk of chunked(bytes, sizes)) {
        session.push(chunk);
        for (let packet = session.next(); packet; packet = session.next()) packets.push(toHex(packet));
      }
    };
    const { refusal } = attempt(MalformedError, () => {
      feed(damaged(packet32(0x48, '01 00'), opening));
      // The server's key is random, so after any damage here the rest would be too.
      if (opening.length === 0) feed(joined(clientKey32(serverKey, KEY), damaged(joined(...frames), rest)));
    });
    session.dispose();
    return { packets, refusal };
  }
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  const damage = fc.tuple(someDamage, someDamage);
  fuzz(
    fc.property(fc.array(request, { maxLength: 4 }), damage, sizes, (list, changes, chunkSizes) => {
      const frames = list.map((packet) => frame32('client', KEY, 1, packet));
      const whole = read(frames, changes, [1_000_000]);
      assert.equal(read(frames, changes, chunkSizes), whole);
      if (changes.flat().length === 0) assert.equal(whole, { packets: list.map(toHex), refusal: undefined });
      outcomes.add(`${whole.packets.length > 0 ? 'some' : 'none'}, ${whole.refusal ? 'refused' : 'open'}`);
    }),
    300,
  );
  outcomes.expect('some, refused', 'some, open', 'none, refused', 'none, open');
});

test('any capture is read to its end, or to the offset that is called bad', () => {
  const outcomes = tally();
  const opening = packet32(0x48, joined('03 01', block32(KEY)));
  fuzz(
    fc.property(fc.array(hostile, { maxLength: 4 }), someDamage, (list, changes) => {
      const units = list.map((packet, index) => (index % 2 ? packet : frame32('server', KEY, index, packet)));
      const bytes = damaged(joined(opening, ...units), changes);
      let end = 0;
      const { refusal } = attempt(MalformedError, () => {
        for (const { size } of readCapture(bytes, {})) end += size;
      });
      if (refusal) assert.match(refusal, `at offset ${end}:`);
      else assert.is(end, bytes.length);
      outcomes.add(refusal ? 'refused' : 'whole');
    }),
    200,
  );
  outcomes.expect('refused', 'whole');
});

test(
  'in the world, any packets harm neither the shard nor bystanders of either dialect',
  withShard(
    async (shard) => {
      const outcomes = tally();
      const join32 = async (name: string) => shard.enter(await shard.ticket(name), { bits: 32 });
      const bystanders = [await shard.join('Wide'), await join32('Narrow')];
      let player = await join32('Fuzzer');
      await fuzzAsync(
        fc.asyncProperty(fc.array(request, { maxLength: 8 }), hostile, async (list, last) => {
          if (!shard.world.entityById.has(player.model.cid)) player = await join32('Fuzzer');
          for (const packet of [...list, last]) player.channel.sendPacket(packet);
          await shard.step(100);
          assert.equal(
            shard.logs.splice(0).filter(({ level }) => level >= 50),
            [],
          );
          for (const { channel } of bystanders) assert.is(channel.ending, undefined);
          outcomes.add(player.channel.ending?.message ?? 'inside');
          for (const { packets } of [...bystanders, player]) packets.length = 0;
        }),
        80,
      );
      outcomes.expect('inside', 'the connection was closed');
    },
    { 'limits.idle_seconds': 86_400 },
  ),
);

test.run();
