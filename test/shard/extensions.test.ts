import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { encodePacket } from '../../src/protocols/aupacket/codec/codec.ts';
import { AddOnChannel, extension } from '../../src/protocols/aupacket/codec/layouts/extension.ts';
import { sendAddOn } from '../support/add-ons.ts';
import { range } from '../support/arena.ts';
import { withShard } from '../support/stepped-shard.ts';

const HELLO = { op: 0, versionMajor: 1, versionMinor: 0, software: 'test', capabilities: 'addon-msg/1' };
const MESSAGE = { prefix: 'Dps', channel: AddOnChannel.say, payload: Uint8Array.of(0, 0xff, 0x6b) };

const joinWithAddOns = async (shard, name) => shard.enter(await shard.ticket(name), { software: 'test 1.0' });

async function answersTo(shard, port, ...packets) {
  const channel = await shard.channel(port);
  const answers = [];
  channel.listeners.add(({ fields }) => answers.push(fields));
  for (const packet of packets)
    channel.sendPacket(packet instanceof Uint8Array ? packet : encodePacket(extension, packet));
  await shard.step();
  assert.is(channel.ending, undefined);
  return answers;
}

test(
  'HELLO is answered once on each port, and other ops before the world are ignored',
  withShard(async (shard) => {
    const ack = { ...HELLO, op: 1, software: 'aushard', maxPayload: 255, rateBurst: 20, ratePerSecond: 10 };
    for (const port of ['login', 'world']) {
      assert.equal(await answersTo(shard, port, { op: 9 }, HELLO, HELLO, { op: 2, ...MESSAGE, prefix: '' }), [ack]);
    }
  }),
);

test(
  'only capabilities that both sides have are granted, and none to another major version',
  withShard(async (shard) => {
    const granted = async (fields) => (await answersTo(shard, 'world', { ...HELLO, ...fields }))[0].capabilities;
    for (const fields of [{ capabilities: 'saved-vars/1;addon-msg/3' }, { versionMinor: 7 }, { op: undefined }]) {
      assert.is(await granted(fields), 'addon-msg/1');
    }
    for (const fields of [
      { versionMajor: 2 },
      { capabilities: undefined },
      { capabilities: 'addon-msg/0;addon-msgs/1' },
    ]) {
      assert.is(await granted(fields), undefined);
    }
  }),
);

test(
  'fields of a later version are ignored with their bytes',
  withShard(async (shard) => {
    const known = encodePacket(extension, HELLO);
    const later = Uint8Array.of(...known.subarray(0, -1), 1, 2, 3, 0x6b);
    later[1] += 3;
    later[22] |= 0x80;
    assert.is((await answersTo(shard, 'login', later))[0].capabilities, 'addon-msg/1');
  }),
);

test(
  'a message goes to those in range who said HELLO, and nothing of type 0xAC to anyone else',
  withShard(async (shard) => {
    const [ann, bob, plain] = [
      await joinWithAddOns(shard, 'Ann'),
      await joinWithAddOns(shard, 'Bob'),
      await shard.join('Plain'),
    ];
    const far = await shard.enter(await shard.ticket('Far', 4), { software: 'test' });
    sendAddOn(ann, MESSAGE);
    sendAddOn(ann, { prefix: 'Dps', channel: AddOnChannel.whisper, target: 'FAR', payload: new Uint8Array(0) });
    for (const message of [MESSAGE, { ...MESSAGE, prefix: '' }]) sendAddOn(plain, message);
    await shard.step();
    const sender = { op: 3, senderCid: ann.model.cid, senderName: 'Ann' };
    for (const { model } of [ann, bob]) assert.equal(model.addOns, [{ ...sender, ...MESSAGE }]);
    assert.equal(far.model.addOns, [{ ...sender, prefix: 'Dps', channel: AddOnChannel.whisper, target: 'Far' }]);
    assert.not(plain.packets.some(({ name }) => name === 'extension'));
  }),
);

test(
  'each bad message gets its result code, by the first check that it fails',
  withShard(async (shard) => {
    const [ann, gm] = [await joinWithAddOns(shard, 'Ann'), await shard.joinAsGm('Gm')];
    const resultOf = async (fields) => {
      sendAddOn(ann, { ...MESSAGE, requestId: 2 ** 32 - 1, ...fields });
      await shard.step();
      const { op, requestId, result } = ann.model.addOns.pop();
      return op === 3 ? 'sent' : requestId === 2 ** 32 - 1 && result;
    };
    const long = new Uint8Array(256);
    const cases: [object, unknown][] = [
      [{ prefix: '~'.repeat(16), payload: long.subarray(1) }, 'sent'],
      [{ prefix: 'ac.x' }, 'sent'],
      ...[undefined, 'x'.repeat(17), 'a b', 'é', 'AC. '].map((prefix): [object, number] => [
        { prefix, payload: long },
        1,
      ]),
      [{ prefix: 'AC.x', payload: long }, 7],
      [{ payload: long, channel: 9 }, 2],
      [{ channel: AddOnChannel.whisper, target: 'Nobody' }, 4],
      [{ channel: AddOnChannel.whisper, target: 'Gm' }, 8],
      ...[3, 4].map((channel): [object, number] => [{ channel }, 6]),
      ...[undefined, 5, 7, 200].map((channel): [object, number] => [{ channel }, 5]),
    ];
    for (const [fields, result] of cases)
      assert.is(await resultOf(fields), result, JSON.stringify(fields).slice(0, 80));
    await gm.type('/chatban Ann 1');
    assert.is(await resultOf({ prefix: '' }), 7);
  }),
);

test(
  'a connection may send 20 messages at once, and then 10 a second',
  withShard(async (shard) => {
    const ann = await joinWithAddOns(shard, 'Ann');
    const burst = async () => {
      for (const _ of range(25)) sendAddOn(ann, MESSAGE);
      await shard.step(1_000);
      return ann.model.addOns.splice(0).filter(({ result }) => result !== 3).length;
    };
    assert.equal([await burst(), await burst()], [20, 10]);
  }),
);

test.run();
