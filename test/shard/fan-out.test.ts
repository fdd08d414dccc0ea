import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FanOut } from '../../src/roles/gateway/fan-out.ts';
import { check } from '../support/seeded.ts';

const SEATS = [0, 1, 64, 65, 130, 199];
const SEAT_COUNT = 200;
const FIRST_SEAT = 1_000;
/** As a batch names them, among those of the gateways on either side. */
const named = (seats: number[]) => [-1, ...seats, SEAT_COUNT].map((seat) => FIRST_SEAT + seat);
const someSeats = fc.subarray(SEATS);
const tick = fc.record({
  packets: fc.array(fc.record({ size: fc.constantFrom(8, 24, 40_000), seats: someSeats }), { maxLength: 4 }),
  urgent: fc.subarray(SEATS, { maxLength: 1 }),
  closing: fc.subarray(SEATS, { maxLength: 1 }),
  share: fc.constantFrom(-1, 0, 0.4, 0.7, 1),
});
const QUIET = { packets: [], urgent: [], closing: [], share: 0 };

test('every seat gets each of its packets once, in order, within three batches, and at once when urgent or closing', () => {
  check(
    fc.property(fc.array(tick, { minLength: 5, maxLength: 20 }), (ticks) => {
      const fanOut = new FanOut({ firstSeat: FIRST_SEAT, maxSeats: SEAT_COUNT, maxTurns: 3 });
      const owed = Array.from({ length: SEAT_COUNT }, () => [] as { mark: number; size: number; since: number }[]);
      let mark = 0;
      for (const [now, { packets, urgent, closing, share }] of [...ticks, QUIET, QUIET].entries()) {
        const chunks: Buffer[] = [];
        const deliveries: number[] = [];
        for (const { size, seats } of packets) {
          deliveries.push(Buffer.concat(chunks).length, size, named(seats).length);
          chunks.push(Buffer.alloc(size, ++mark));
          for (const seat of seats) owed[seat].push({ mark, size, since: now });
        }
        const batch = {
          bytes: Buffer.concat(chunks),
          deliveries: Int32Array.from(deliveries),
          seats: Int32Array.from(packets.flatMap(({ seats }) => named(seats))),
          urgent: Int32Array.from(named(urgent)),
          closings: named(closing).map((seat) => ({ seat, reason: '', cause: 'plain' as const })),
        };
        const flush = fanOut.next(batch, SEAT_COUNT, share);
        const first = urgent.filter((seat) => owed[seat].length > 0);
        assert.equal([...flush.due.subarray(0, first.length)], first);

        for (const seat of SEATS) {
          const count = flush.due.includes(seat) ? flush.counts[seat] : 0;
          const offsets = flush.queue.subarray(flush.ends[seat] - count, flush.ends[seat]);
          const sent = owed[seat].splice(0, offsets.length);
          assert.equal(
            [...offsets].map((at, index) => [flush.packets[at], flush.packets[at + sent[index].size - 1]]),
            sent.map((packet) => [packet.mark, packet.mark]),
          );
          if (sent.length > 0)
            assert.is(
              flush.sizes[seat],
              sent.reduce((sum, { size }) => sum + size, 0),
            );
          const mustBeSent = share === 1 || [...urgent, ...closing].includes(seat);
          assert.ok(owed[seat].every(({ since }) => !mustBeSent && now - since < 2));
        }
      }
    }),
  );
});

test('with no time to spare, news for everyone is spread over the ticks allowed, and a wait counts from the first packet', () => {
  const fanOut = new FanOut({ firstSeat: 0, maxSeats: SEAT_COUNT, maxTurns: 4 });
  const writesFor = (count: number) => {
    const seats = Int32Array.from({ length: count }, (_, seat) => seat);
    const batch = { bytes: new Uint8Array(8), deliveries: Int32Array.of(0, 8, count), seats, urgent: [], closings: [] };
    return fanOut.next(batch, SEAT_COUNT, 0).due.length;
  };
  assert.equal([0, 0, 0, 200, 0, 0, 0, 0].map(writesFor), [0, 0, 0, 50, 50, 50, 50, 0]);
});

test.run();
