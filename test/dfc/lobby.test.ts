import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MAX_LARGE_FRAMES } from '../../src/protocols/dfc/adapter/wire.ts';
import { AVATAR_CLASSES } from '../../src/protocols/dfc/codec/names.ts';
import { written } from '../../src/protocols/dfc/codec/values.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { dfcOn, FIGHTER, hearDfc, nameOfListed } from '../support/dfc.ts';
import { withShard } from '../support/stepped-shard.ts';

const MAGE = 6;
const CLOSED = 'the connection was closed';

/** The client is cut off with no further word. Gives the reason in the log. */
async function refusalOf(shard, client, act: () => unknown) {
  const before = client.heard.length;
  act();
  await shard.run(client.closed);
  assert.equal([client.ending.message, client.heard.slice(before)], [CLOSED, []]);
  return shard.warnings().at(-1).reason;
}

test(
  'a wrong, reused or expired key closes the connection, and no key is logged',
  withShard(
    async (shard) => {
      const dfc = dfcOn(shard);
      const refuse = async (key: number) => {
        const client = await dfc.connect();
        assert.match(await refusalOf(shard, client, () => client.sendByRoute({ kind: 'logIn', key })), 'its key is');
      };
      const [key, late] = [await dfc.key('Ada'), await dfc.key('Ada')];
      await refuse(key + 2 ** 31);
      await shard.run((await dfc.connect()).logIn(key));
      await refuse(key);
      await shard.step(5_000);
      await refuse(late);
      assert.not.match(JSON.stringify(shard.logs), new RegExp(`${key}|${late}`));
    },
    { 'auth.ticket_seconds': 5 },
  ),
);

test(
  'before the opening a heartbeat is answered, and a channel message is refused',
  withShard(async (shard) => {
    const client = await dfcOn(shard).connect();
    const answer = client.next('heartbeat');
    client.sendByRoute({ kind: 'heartbeat' });
    await shard.run(answer);
    const reason = await refusalOf(shard, client, () => client.send({ kind: 'listCharacters' }));
    assert.is(reason, 'a channel message came before logging in');
  }),
);

test(
  'uncompressed frames with junk in their headers are understood, a byte at a time, and unknown ones are ignored',
  withShard(async (shard) => {
    const dfc = dfcOn(shard);
    const [client, key] = [await dfc.connect(), await dfc.key('Ada')];
    const plain = (type: string, data: string) =>
      `${type}a1b2c3${toHex(written((out) => out.u32(data.length / 2 + 0x0a00_0000)))}${data}`;
    const onChannel = (hex: string) => plain('06', `0132000100010000${hex}`);
    const frames = [
      plain('02', `00000001${toHex(written((out) => out.u32(key).text('it crashed')))}`),
      ...['0a01', '047f', '06ff', '', '0401', '0900', '0d06', '0602686900'].map(onChannel),
      plain('10', '0403'),
      plain('02', '000900'),
      ...['0300', '0301', '0400', '0403'].map(onChannel),
    ];
    const list = client.next('characterList');
    for (const byte of fromHex(frames.join(''))) client.sendRaw(Uint8Array.of(byte));
    await shard.run(list);
    assert.equal(client.heard, [
      { kind: 'authorised' },
      { kind: 'address', address: '1.50' },
      { kind: 'userConnected', name: 'Ada-account' },
      { kind: 'userRosters' },
      { kind: 'characterConnected' },
      { kind: 'characterList', characters: [] },
    ]);
  }),
);

test(
  "a few frames may be as large as the protocol allows, and then the shard's limit holds",
  withShard(async (shard) => {
    const client = await dfcOn(shard).logIn('Ada');
    const sendLarge = () => client.send({ kind: 'unknown', bytes: new Uint8Array(1_048_576) });
    for (let sent = 0; sent < MAX_LARGE_FRAMES; sent++) sendLarge();
    await shard.run(client.listCharacters());
    assert.match(await refusalOf(shard, client, sendLarge), 'more than 8 frames of over 32768 bytes');
  }),
);

test(
  'every class can be created, keeps its looks, and is a character for AuPacket too',
  withShard(async (shard) => {
    const tids: number[] = [];
    for (const [index, className] of AVATAR_CLASSES.entries()) {
      const client = await dfcOn(shard).logIn(`Hero${index}`);
      const looks = { class: className, skin: 9, face: 200, faceFeature: 7, hair: 1, hairColor: 255 };
      const created: any = await shard.run(client.createCharacter(`Hero${index}`, looks));
      const [{ characterId, character }] = await shard.run(client.listCharacters());
      assert.equal(created, { kind: 'characterCreated', account: `Hero${index}-account`, characterId, character });
      const [{ gcClass, properties }] = character.children;
      assert.equal([gcClass, ...Object.values(properties)], [className, 9, 200, 7, 1, 255, 0, 0, 0, 1]);
      tids.push((await shard.join(`Hero${index}`)).model.self.tid);
    }
    assert.equal(tids, [96, 96, 1, 1, 6, 6]);
  }),
);

test(
  'a taken or bad name, an unknown class and a fourth character are answered with the unchanged list',
  withShard(async (shard) => {
    const client = await dfcOn(shard).logIn('Ada');
    const create = (name: string, looks = FIGHTER) => shard.run(client.createCharacter(name, looks));
    const names = () => (client.heard.at(-1) as any).characters.map(nameOfListed);
    await create('Ada');
    for (const [name, className] of [['ADA'], ['a'], ['no spaces'], ['x'.repeat(5_000)], ['Bard', 'Player']]) {
      assert.is(await create(name, { ...FIGHTER, class: className ?? FIGHTER.class }), undefined);
      assert.equal(names(), ['Ada']);
    }
    for (const name of ['Bea', 'Cat', 'Dot']) await create(name, { ...FIGHTER, class: FIGHTER.class.toLowerCase() });
    assert.equal(names(), ['Ada', 'Bea', 'Cat']);
  }),
);

test(
  "another account's character is refused, and an empty selection takes the first of one's own",
  withShard(async (shard) => {
    const dfc = dfcOn(shard);
    await shard.ticket('Mia', MAGE);
    const thief = await dfc.logIn('Thief');
    await shard.run(thief.createCharacter('Thief', FIGHTER));
    const owner = await dfc.logIn('Mia');
    const [{ characterId }] = await shard.run(owner.listCharacters());
    const reason = await refusalOf(shard, thief, () => {
      thief.send({ kind: 'selectCharacter', characterId });
      thief.send({ kind: 'groupConnect' });
    });
    assert.match(reason, 'its account does not have');
    assert.is(shard.world.names.size, 0);

    await shard.run(owner.enter());
    assert.equal([owner.model.self.name, owner.model.self.class], ['Mia', 'avatar.classes.WarlockFemale']);
  }),
);

test(
  'a player waits in the login queue and is told so, and a second login replaces the first',
  withShard(
    async (shard) => {
      const dfc = dfcOn(shard);
      const first = await shard.join('First');
      const ada = await dfc.logIn('Ada');
      await shard.run(ada.createCharacter('Ada', FIGHTER));
      for (const kind of ['selectCharacter', 'groupConnect', 'zoneLoaded'] as const) ada.send({ kind });
      await shard.run(hearDfc(ada, 'You are number 1 in the queue'));
      await first.close();
      await shard.run(ada.until(() => ada.model.hasControl));
      await shard.join('Ada');
      await shard.run(ada.closed);
      assert.is(ada.ending.message, CLOSED);
    },
    { 'limits.players': 1 },
  ),
);

test.run();
