import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MalformedError } from '../../src/base/errors.ts';
import { positionOf } from '../../src/engine/entities.ts';
import { readCapture } from '../../src/protocols/dfc/codec/capture.ts';
import { characterObject } from '../../src/protocols/dfc/codec/characters.ts';
import { decodeClientMessage, encodeClientMessage } from '../../src/protocols/dfc/codec/client-messages.ts';
import { appearanceOf, removalOf } from '../../src/protocols/dfc/codec/entities.ts';
import { decodeFrame, FrameSplitter, writeFrame } from '../../src/protocols/dfc/codec/frames.ts';
import { encodeServerMessage, readServerMessage } from '../../src/protocols/dfc/codec/server-messages.ts';
import { Reader, written } from '../../src/protocols/dfc/codec/values.ts';
import { isOnMap } from '../../src/tables/content.ts';
import { chunked } from '../support/bytes.ts';
import { dfcOn, FIGHTER } from '../support/dfc.ts';
import { fuzz, fuzzAsync } from '../support/seeded.ts';
import { withShard } from '../support/stepped-shard.ts';
import { attempt, damaged, edits, noise, tally } from './damage.ts';

const TYPES = [0x02, 0x04, 0x06, 0x10, 0x08, 0x0e, 0x18, 0x0c, 0x12, 0x14, 0x16, 0x0a, 0x1a];
const PATIENT = { 'limits.idle_seconds': 86_400, 'limits.chat_per_minute': 6_000 };
const ERROR_LEVEL = 50;
/** Where new Humans stand. */
const VILLAGE = { x: -50_100.5, y: -6_970.5 };

const spoiled = (bytes: fc.Arbitrary<Uint8Array>) =>
  fc.oneof(
    { arbitrary: fc.tuple(bytes, edits(0)).map(([whole, changes]) => damaged(whole, changes)), weight: 9 },
    noise(64),
  );

const offset = fc.oneof(fc.integer({ min: -50, max: 50 }), fc.integer());
const step = fc
  .tuple(fc.nat(255), fc.nat(359), offset, offset)
  .map(([flags, heading, x, y]) => ({ flags, heading, x: VILLAGE.x + x, y: VILLAGE.y + y }));
const steps = fc.array(step, { maxLength: 3 });
const text = fc
  .tuple(fc.constantFrom('', '/', '/party ', '/party invite ', 'Bystander ', '"'), fc.string())
  .map((parts) => parts.join(''));
const just = fc.constant;

const clientMessage = fc
  .oneof(
    fc.record({ kind: fc.constantFrom('userConnect', 'userRosters', 'characterConnect', 'listCharacters') }),
    fc.record({ kind: fc.constantFrom('selectCharacter', 'groupConnect', 'zoneLoaded') }),
    fc.record({ kind: just('createCharacter'), name: text, looks: just(FIGHTER) }),
    fc.record({ kind: just('move'), behaviourId: just(10), sequence: fc.nat(255), steps }),
    fc.record({ kind: just('chat'), to: fc.constantFrom('zone', 'world', 'group', 'tell'), text }),
  )
  .map((message: any) => encodeClientMessage(message));

const ada = { characterId: 7, character: characterObject('Ada', 1, FIGHTER) };
const stance = { ...VILLAGE, z: 0, heading: 0, level: 1, hitPoints: 1, mana: 1 };
const appearance = appearanceOf(1, { ...FIGHTER, ...stance, name: 'Ada', zoneId: 1 });
const update = fc.record({
  op: just('updateComponent'),
  id: just(10),
  sequence: just(0),
  steps,
  x: offset,
  y: offset,
  z: offset,
  update: fc.constantFrom('move', 'control', 'spawn', 'warp', 'walkTo'),
});
const serverMessage = fc
  .oneof(
    just({ kind: 'characterList', characters: [ada, ada] }),
    just({ kind: 'characterCreated', account: 'ada', ...ada }),
    just({ kind: 'entities', operations: [{ op: 'interval', tick: 1, tickMs: 33 }, ...appearance, ...removalOf(1)] }),
    fc.record({ kind: just('entities'), operations: fc.array(update, { maxLength: 3 }) }),
    fc.record({ kind: fc.constantFrom('line', 'announcement'), lineKind: fc.nat(12), sender: text, text }),
    just({ kind: 'zoneReady', zoneId: 1, explored: [1, 2] }),
    just({ kind: 'zoneConnect', zone: 'town', seed: 1 }),
  )
  .map((message: any) => encodeServerMessage(message));

const frameOf = (type: number, payload: Uint8Array, route: any = '1.15') =>
  written((out) => writeFrame(out, { type, destination: '1.50', route, source: '1.50', payload }));

test('frames of every type come back whole, however the stream is cut', () => {
  const frames = fc.array(fc.tuple(fc.constantFrom(...TYPES), noise(600)), { maxLength: 5 });
  fuzz(
    fc.property(frames, fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1 }), (list, sizes) => {
      const [splitter, units] = [new FrameSplitter(), []];
      for (const chunk of chunked(Buffer.concat(list.map(([type, payload]) => frameOf(type, payload))), sizes)) {
        splitter.push(chunk);
        for (let unit = splitter.next(); unit; unit = splitter.next()) units.push(unit);
      }
      assert.equal(
        units.map(decodeFrame).map(({ type, payload }) => [type, Buffer.from(payload).toString('hex')]),
        list.map(([type, payload]) => [type, Buffer.from(payload).toString('hex')]),
      );
    }),
    150,
  );
});

test('any message is read or refused, and what is read can be written and read again', () => {
  const readServers = (bytes: Uint8Array) => readServerMessage(new Reader(bytes), new Map());
  for (const [messages, read, write, kinds] of [
    [clientMessage, decodeClientMessage, encodeClientMessage, ['move', 'chat', 'createCharacter']],
    [serverMessage, readServers, encodeServerMessage, ['entities', 'characterList', 'line']],
  ] as any) {
    const outcomes = tally();
    fuzz(
      fc.property(spoiled(messages), (bytes) => {
        const { value } = attempt(MalformedError, () => read(bytes));
        outcomes.add(value?.kind ?? 'refused');
        if (value) assert.is(read(write(value)).kind, value.kind);
      }),
      600,
    );
    outcomes.expect('refused', 'unknown', ...kinds);
  }
});

test('any capture is read to its end, or refused with an offset', () => {
  const outcomes = tally();
  const frame = fc
    .tuple(fc.constantFrom(...TYPES), spoiled(fc.oneof(clientMessage, serverMessage)))
    .map(([type, payload]) => frameOf(type, payload));
  const capture = spoiled(fc.array(frame, { maxLength: 3 }).map((frames) => Buffer.concat(frames)));
  fuzz(
    fc.property(capture, fc.constantFrom<any>(undefined, 'client', 'server'), (bytes, from) => {
      const { value, refusal } = attempt(MalformedError, () => [...readCapture(bytes, { from })]);
      if (refusal) assert.match(refusal, /^bad bytes in the frame at offset \d+/);
      else
        assert.is(
          value.reduce((sum, { size }) => sum + size, 0),
          bytes.length,
        );
      outcomes.add(refusal ? 'refused' : value.length);
    }),
    500,
  );
  outcomes.expect('refused', 1, 2);
});

function assertNoFault(shard) {
  assert.equal(
    shard.logs.splice(0).filter(({ level }) => level >= ERROR_LEVEL),
    [],
  );
}

const channelFrame = fc
  .tuple(fc.constantFrom(0x06, 0x0e), fc.oneof(clientMessage, spoiled(clientMessage)))
  .map(([type, payload]) => frameOf(type, payload));
const gatewayFrame = fc
  .tuple(
    fc.constantFrom(0x02, 0x0a),
    spoiled(just(Uint8Array.of(1, 1, 2, 3, 4, 0))),
    fc.constantFrom('0.0', '0.2', '0.3'),
  )
  .map((parts) => frameOf(...parts));

test(
  'at the open port, logged in or not, any bytes are answered, ignored or refused',
  withShard(async (shard) => {
    const [dfc, outcomes] = [dfcOn(shard), tally()];
    await (await dfc.join('Fuzzer')).close();
    const frames = fc.array(fc.oneof(channelFrame, gatewayFrame, spoiled(channelFrame)), {
      minLength: 1,
      maxLength: 3,
    });
    await fuzzAsync(
      fc.asyncProperty(fc.boolean(), frames, async (logsIn, list) => {
        const client = await dfc.connect();
        if (logsIn) await client.logIn((await shard.realm.web.issueKey(shard.principalOf('Fuzzer-account'))).key);
        const before = client.heard.length;
        client.sendRaw(Buffer.concat(list));
        await shard.step();
        outcomes.add(`${logsIn} ${client.ending ? 'refused' : client.heard.length > before ? 'answered' : 'ignored'}`);
        await client.close();
        assert.is(client.ending.message, 'the connection was closed');
        assertNoFault(shard);
      }),
      200,
    );
    outcomes.expect('true refused', 'true answered', 'true ignored', 'false refused', 'false answered');
    assert.is(shard.gateway.totals().connections, 0);
  }, PATIENT),
);

test(
  'in the world, any messages leave their sender on the map or cut it off, and bystanders can read all that they get',
  withShard(async (shard) => {
    const [dfc, outcomes] = [dfcOn(shard), tally()];
    const [bystander, knight] = [await dfc.join('Bystander'), await shard.join('Knight')];
    let player = await dfc.join('Fuzzer');
    await fuzzAsync(
      fc.asyncProperty(fc.array(channelFrame, { minLength: 1, maxLength: 4 }), async (list) => {
        if (player.ending) player = await dfc.join('Fuzzer');
        player.sendRaw(Buffer.concat(list));
        await shard.step(100);
        assertNoFault(shard);
        if (player.ending) assert.is(player.ending.message, 'the connection was closed');
        else assert.ok(isOnMap(positionOf(shard.world, player.entity)), 'it has left the map');
        assert.equal([bystander.ending, knight.channel.ending], [undefined, undefined]);
        outcomes.add(player.ending ? 'cut off' : 'inside');
        for (const { name } of knight.packets.splice(0)) outcomes.add(name);
        for (const { kind } of bystander.heard.splice(0)) outcomes.add(kind);
      }),
      150,
    );
    outcomes.expect('inside', 'cut off', 'move', 'chat', 'line');
  }, PATIENT),
);

test.run();
