import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { IncomingLine, OutgoingLine } from '../../src/links/nats/lines.ts';
import { range } from '../support/arena.ts';

/** `copies` says how often each payload or receipt arrives. */
function connect(copies: () => number) {
  const link = { heard: [] as string[], failures: [] as boolean[], far: undefined as IncomingLine };
  const carry = (deliver: (bytes: Uint8Array) => void) => (bytes: Uint8Array) => {
    for (const _ of range(copies())) setImmediate(deliver, bytes);
  };
  const line = new OutgoingLine({
    number: 1,
    room: () => 4_000,
    publish: carry((payload) => link.heard.push(...link.far.receive(payload).map(String))),
    onFailure: (isFinal) => link.failures.push(isFinal) && isFinal && line.close(),
  });
  const replaceFarEnd = () => {
    link.far = new IncomingLine(carry((receipt) => line.takeReceipt(receipt)));
  };
  replaceFarEnd();
  return { link, line, replaceFarEnd };
}

test('messages of any size arrive once and in order, though payloads and receipts are lost or doubled', async () => {
  await Promise.all(
    range(20).map(async (seed) => {
      const random = new Random(seed);
      let left = 60;
      const { link, line } = connect(() => (left-- > 0 && random.between(0, 1) < 0.1 ? 2 * (left % 2) : 1));
      const messages = range(50).map((index) => `${index}`.repeat(index === 20 ? 5_000 : index % 7));
      for (const message of messages) {
        line.send(Buffer.from(message));
        await nextTurn();
      }
      await line.drained();
      assert.equal(link.heard, messages, `seed ${seed}`);
      assert.equal([line.backlogBytes, line.failingSince, link.failures.includes(true)], [0, undefined, false]);
    }),
  );
});

test('a far end that has lost its place ends the line, and hears nothing out of order', async () => {
  const { link, line, replaceFarEnd } = connect(() => 1);
  for (const message of ['first', 'second']) {
    line.send(Buffer.from(message));
    await line.drained();
    replaceFarEnd();
  }
  assert.equal([link.heard, link.failures.at(-1)], [['first'], true]);
});

test.run();
