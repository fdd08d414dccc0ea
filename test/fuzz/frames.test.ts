import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { createWire } from '../../src/protocols/aupacket/adapter/wire.ts';
import { readCapture } from '../../src/protocols/aupacket/codec/capture.ts';
import { encodePacket, PACKET_START, readPacket } from '../../src/protocols/aupacket/codec/codec.ts';
import {
  CLIENT_FRAME,
  cipherTextOf,
  KEY_BYTES,
  SERVER_FRAME,
  sealFrame,
  UnitSplitter,
  withoutPadding,
} from '../../src/protocols/aupacket/codec/frames.ts';
import { HandshakeOp, handshake } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { chunked, toHex } from '../support/bytes.ts';
import { fuzz } from '../support/seeded.ts';
import { attempt, damaged, edits, noise, tally } from './damage.ts';
import { anyRequest, enveloped, hostile, requestOf } from './hostile-packets.ts';

const settings = resolveSettings();
const LIMIT = settings['limits.frame_bytes'];

const key = fc.uint8Array({ minLength: KEY_BYTES, maxLength: KEY_BYTES });
const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 5_000 })), {
  minLength: 1,
});
/** Around the WebAssembly cipher's small buffer, and around the limit. */
const longPacket = fc
  .tuple(fc.constantFrom(LIMIT / 2, LIMIT), fc.nat(60), fc.nat(255))
  .map(([edge, less, filler]) => enveloped(filler, new Uint8Array(edge - less).fill(filler)));
const packets = fc.array(fc.oneof({ arbitrary: hostile(anyRequest), weight: 12 }, longPacket), { maxLength: 5 });
const someDamage = fc.oneof(fc.constant([]), edits());

/** What a reader gives for the chunks, up to its refusal. */
function readAll(reader, chunks: Uint8Array[]) {
  const units: string[] = [];
  const { refusal } = attempt(MalformedError, () => {
    for (const chunk of chunks) {
      reader.push(new Uint8Array(chunk));
      for (let unit = reader.next(); unit; unit = reader.next()) units.push(toHex(unit));
    }
  });
  return { units, refusal };
}

const outcomeOf = ({ units, refusal }) => `${units.length > 0 ? 'some' : 'none'}, ${refusal ? 'refused' : 'open'}`;
const EVERY_OUTCOME = ['some, refused', 'some, open', 'none, refused', 'none, open'];

/** What the shard does after the handshake, with the cipher in JavaScript. */
function plainReader(cipher: Blowfish) {
  const splitter = new UnitSplitter(CLIENT_FRAME, LIMIT);
  return {
    push: (chunk: Uint8Array) => splitter.push(chunk),
    next() {
      const frame = splitter.next();
      if (!frame) return undefined;
      if (frame[0] === PACKET_START) throw new MalformedError('a clear packet came after the handshake');
      const data = cipherTextOf(frame, CLIENT_FRAME);
      cipher.decrypt(data);
      return withoutPadding(data);
    },
  };
}

function connect(wire) {
  const fromServer = new UnitSplitter(SERVER_FRAME, LIMIT);
  const session = wire.open({ handshakeDone() {}, write: (bytes) => fromServer.push(new Uint8Array(bytes)) });
  return { session, fromServer };
}

function shakeHands(wire, clientKey: Uint8Array) {
  const { session, fromServer } = connect(wire);
  readAll(session, [encodePacket(handshake, { op: HandshakeOp.request })]);
  const [, answer] = [fromServer.next(), fromServer.next()];
  const sealedKey = clientKey.slice();
  new Blowfish(readPacket(handshake, answer).key).encrypt(sealedKey);
  readAll(session, [encodePacket(handshake, { op: HandshakeOp.clientKey, key: sealedKey })]);
  return session;
}

test('any stream is cut into the same units up to the same refusal, however it is chunked', () => {
  const outcomes = tally();
  const cipher = new Blowfish(new Uint8Array(KEY_BYTES));
  const stream = fc.tuple(packets, someDamage).map(([list, changes]) => {
    const units = list.map((bytes, index) => (index % 2 ? bytes : sealFrame(bytes, CLIENT_FRAME, index, cipher)));
    return damaged(Buffer.concat(units), changes);
  });
  fuzz(
    fc.property(fc.oneof({ arbitrary: stream, weight: 9 }, noise(100)), chunkSizes, (bytes, sizes) => {
      const whole = readAll(new UnitSplitter(CLIENT_FRAME, LIMIT), [bytes]);
      assert.equal(readAll(new UnitSplitter(CLIENT_FRAME, LIMIT), chunked(bytes, sizes)), whole);
      const taken = whole.units.join('');
      assert.ok(toHex(bytes).startsWith(taken), 'the units are not the start of the stream');
      assert.ok(
        whole.units.every((hex) => hex.length / 2 <= LIMIT),
        'a unit is over the limit',
      );
      assert.ok(whole.refusal || bytes.length - taken.length / 2 < LIMIT, 'more than the limit is held');
      outcomes.add(outcomeOf(whole));
    }),
    300,
  );
  outcomes.expect(...EVERY_OUTCOME);
});

test('WebAssembly opens any frames in any chunks as JavaScript does, and the next connection is unharmed', () => {
  const outcomes = tally();
  const wire = createWire(settings);
  const neighbourKey = new Uint8Array(KEY_BYTES).fill(7);
  const neighbour = shakeHands(wire, neighbourKey);
  const greeting = enveloped(1, Buffer.from('still here'));
  const sealedGreeting = sealFrame(greeting, CLIENT_FRAME, 1, new Blowfish(neighbourKey));
  fuzz(
    fc.property(key, packets, someDamage, chunkSizes, (clientKey, list, changes, sizes) => {
      const cipher = new Blowfish(clientKey);
      const bytes = damaged(Buffer.concat(list.map((packet) => sealFrame(packet, CLIENT_FRAME, 1, cipher))), changes);
      const session = shakeHands(wire, clientKey);
      const opened = readAll(session, chunked(bytes, sizes));
      session.dispose();
      assert.equal(opened, readAll(plainReader(cipher), [bytes]));
      assert.equal(readAll(neighbour, [sealedGreeting]).units, [toHex(greeting)]);
      outcomes.add(outcomeOf(opened));
    }),
    300,
  );
  outcomes.expect(...EVERY_OUTCOME);
});

const handshakeSteps = fc.tuple(
  hostile(requestOf(handshake, fc.constant(HandshakeOp.request))),
  hostile(key.map((bytes) => encodePacket(handshake, { op: HandshakeOp.clientKey, key: bytes }))),
);

test('any handshake is answered or refused, and lets no clear packet through', () => {
  const outcomes = tally();
  const wire = createWire(settings);
  fuzz(
    fc.property(handshakeSteps, fc.array(anyRequest, { maxLength: 1 }), chunkSizes, (steps, after, sizes) => {
      const { session, fromServer } = connect(wire);
      const { units } = readAll(session, chunked(Buffer.concat([...steps, ...after]), sizes));
      session.dispose();
      assert.equal(units, []);
      const answers = readAll(fromServer, [new Uint8Array(0)]);
      assert.is(answers.refusal, undefined);
      outcomes.add(answers.units.length);
    }),
    300,
  );
  outcomes.expect(0, 2, 3);
});

test('any capture is packets that follow one another, up to its end or to the offset that is called bad', () => {
  const outcomes = tally();
  fuzz(
    fc.property(key, packets, someDamage, (serverKey, list, changes) => {
      const cipher = new Blowfish(serverKey);
      const opening = encodePacket(handshake, { op: HandshakeOp.serverKey, key: serverKey });
      const frames = list.map((packet, index) => sealFrame(packet, index % 2 ? CLIENT_FRAME : SERVER_FRAME, 1, cipher));
      const bytes = damaged(Buffer.concat([opening, ...frames]), changes);
      let end = 0;
      const { refusal } = attempt(MalformedError, () => {
        for (const { offset, size, frame, name } of readCapture(bytes, {})) {
          assert.is(offset, end);
          end += size;
          if (frame) outcomes.add(name === 'encrypted' ? name : 'opened');
        }
      });
      if (refusal) assert.match(refusal, `at offset ${end}:`);
      else assert.is(end, bytes.length);
      outcomes.add(refusal ? 'refused' : 'whole');
    }),
    200,
  );
  outcomes.expect('opened', 'encrypted', 'refused', 'whole');
});

test.run();
