// Quests and titles on the wire.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readCapture } from '../../src/protocols/aupacket/codec/capture.ts';
import { encodeTitle } from '../../src/protocols/aupacket/codec/layouts/title.ts';
import { LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { JOURNAL_COMMANDS } from '../../systems/quests/menus.ts';
import { arenaContent, at, item, PREY, range, TOUGH } from '../support/arena.ts';
import { dfcOn } from '../support/dfc.ts';
import { steppedFfxiv1 } from '../support/ffxiv1.ts';
import { CLOAK, kill, PELT, quest, RING, setBook, stack, title, WOLF } from '../support/quests.ts';
import { RECONNECTING, resume } from '../support/reconnecting.ts';
import { block32, joined, packet32 } from '../support/sheet-32.ts';
import { play } from '../support/socket-player.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { label, withShard } from '../support/stepped-shard.ts';
import { withWebShard } from '../support/web-shard.ts';

const HUNT = quest(9, {
  givers: [4],
  goals: [
    { ...kill(WOLF), counter: 1 },
    { kind: 'collect', ...stack(PELT) },
  ],
  drops: [{ ...stack(PELT), monsters: [WOLF], percent: 100 }],
  reward: { gold: 5, exp: 3 },
  choices: [stack(RING), stack(CLOAK)],
});
const LEVELLING = quest(20, { goals: [{ kind: 'level', count: 9 }] });
const QUESTS = [
  HUNT,
  LEVELLING,
  ...[2_050, 16_385, 49_151, 49_152, ...range(11).map((index) => 100 + index)].map((tid) => quest(tid)),
];
const content = arenaContent({
  growth: { ...TOUGH, dex: 500 },
  monsters: [{ ...PREY, count: 4, respawnSeconds: 1_000 }],
  items: [PELT, RING, CLOAK].map((tid) => item(tid)),
  npcs: [
    { functions: [{ function: 27, value: 4 }] },
    { name: '<Title Manager> Edda', functions: [{ function: 21, value: 1 }] },
  ],
});
const SETTINGS = { 'villages.human': [0, 0, 0] };
const TITLES = [title(1, { goals: [kill(WOLF)], skills: [77] }), title(2), title(3, { goals: [kill(WOLF, 9)] })];

const onShard = (body, settings = {}) =>
  withShard(
    (shard) => {
      setBook(shard.world, QUESTS, TITLES);
      return body(shard);
    },
    { ...SETTINGS, ...settings },
    { content },
  );

const fieldsOf = (packets, type) => packets.filter(({ name }) => name === type).map(({ fields }) => fields);
const npcWith = ({ model }, offered) => model.others('npc').find(({ functions }) => functions.has(offered)).cid;
const attackOne = (client) => client.attack(client.model.others('monster').find(({ dead }) => !dead).cid);
const sendTitle = ({ channel }, titleTid, fields) =>
  channel.sendPacket(encodeTitle({ name: 'Someone', titleTid, ...fields }));

/** For each block: its size, and the bits that are set. */
const flagsIn = ({ doneFlags0, doneFlags1, doneFlags2 }) =>
  [doneFlags0, doneFlags1, doneFlags2].map((block) => [
    block.length,
    ...range(8 * block.length).filter((bit) => block[Math.floor(bit / 8)] & (2 ** (bit % 8))),
  ]);

/** Steps while `act` takes effect, and returns what the client was sent. */
async function after(shard, client, act, ms = 100) {
  client.packets.length = 0;
  act();
  await shard.step(ms);
  return client.packets.splice(0);
}

const askQuest = (shard, client, op, ...tids) =>
  after(shard, client, () => {
    for (const questTid of tids) client.channel.send(LAYOUTS.quest, { op, questTid });
  });

test(
  'over TCP and WebSocket, in every dialect, a quest is opened, taken, counted and handed in',
  withWebShard(
    async (shard) => {
      const webAddress = `ws://127.0.0.1:${shard.ports.http}/ws/login`;
      const clients = [
        [shard.address, 'Wide', {}],
        [shard.address, 'Narrow', { bits: 32 }],
        [webAddress, 'Web', { software: 'test/1' }],
      ] as const;
      for (const [address, name, options] of clients) {
        const client = await play(address, name, options);
        const { channel, model } = client;
        const { cid } = model;
        const isNarrow = name === 'Narrow';
        const event = { kind: 3, sourceId: npcWith(client, 27), function: 27 };
        const infoWith = (killsB, objectivesMet) => ({
          tid: 9,
          killsA: 0,
          killsB,
          ...(!isNarrow && { objectivesMet, value: 0 }),
        });
        const ask = (fields, isLast) => {
          const packets = channel.collect(isLast);
          channel.send(LAYOUTS.quest, { cid: 999, questTid: 9, event, ...fields });
          return packets;
        };
        const quests = async (fields, lastOp) =>
          fieldsOf(await ask(fields, (packet) => label(packet) === `quest:${lastOp}`), 'quest');

        const opened = channel.next('questEvent', () => true);
        channel.send(LAYOUTS.questEvent, { op: 0, event, cid });
        assert.equal(await opened, { op: 0, event, cid });
        assert.equal(await quests({ op: 0, event: undefined }, 1), [{ op: 1, cid, questTid: 9, result: 0 }]);
        assert.equal(await quests({ op: 0 }, 10), [
          { op: 1, cid, info: infoWith(0, 0), questTid: 9, result: 1 },
          { op: 10, cid, info: infoWith(0, 0), questTid: 9 },
        ]);
        assert.equal(await quests({ op: 2 }, 3), [{ op: 3, cid, questTid: 9, result: 0 }]);

        const counted = channel.collect(({ fields }: any) => fields.message?.includes('ready to hand in'));
        attackOne(client);
        assert.equal(
          fieldsOf(await counted, 'quest').map(({ info }) => info),
          [infoWith(1, 0), infoWith(1, 1)],
        );

        const paid = await ask(
          { op: name === 'Wide' ? 15 : 2, rewardChoice: name === 'Web' ? 0 : 2 },
          ({ fields }) => fields.message === 'You gain 3 experience.',
        );
        const steps = paid.filter((packet) => packet.name !== 'chat').slice(-5);
        assert.equal(steps.map(label), ['item:1', 'quest:3', 'item:0', 'character:1', 'character:1']);
        assert.equal(
          [steps[1].fields.result, steps[2].fields.tid, model.self.exp],
          [1, name === 'Wide' ? CLOAK : RING, 3],
        );
        assert.equal(await quests({ op: 6 }, 7), [{ op: 7, cid, questTid: 9, result: 0 }]);
        await client.close();
      }
    },
    { ...SETTINGS, 'world.tick_ms': 10 },
    { content: { ...content, quests: new Map([[HUNT.tid, HUNT]]) } },
  ),
);

test(
  'R-QUEST-1, R-QUEST-5: world entry has the stored journal before the inventory, and the 32-bit client holds ten',
  onShard(async (shard) => {
    const ann = await shard.join('Ann');
    const done = [2_050, 16_385, 49_151, 49_152];
    await askQuest(shard, ann, 0, ...done, 20, ...range(10).map((index) => 100 + index));
    await askQuest(shard, ann, 2, ...done);
    await ann.close();
    await shard.step(1_500);
    assert.equal(checkStore(shard.store).problems, []);

    const wide = await shard.join('Ann');
    const { cid } = wide.model;
    assert.equal(wide.packets.map(label).slice(4, 18), [
      'character:0',
      'quest:5',
      ...Array(11).fill('quest:4'),
      'view:2',
    ]);
    const [flags, first] = fieldsOf(wide.packets, 'quest');
    assert.equal(flagsIn(flags), [
      [2_048, 2_050],
      [2_048, 1],
      [2_048, 16_383],
    ]);
    assert.equal(first, {
      op: 4,
      cid,
      info: { tid: 20, killsA: 0, killsB: 0, objectivesMet: 1, value: 0 },
      questTid: 20,
    });
    await wide.close();
    await shard.step(1_500);

    const narrow = await shard.enter(await shard.ticket('Ann'), { bits: 32 });
    const [narrowFlags, ...running] = fieldsOf(narrow.packets, 'quest');
    assert.equal([flagsIn(narrowFlags), running.length], [[[256], [256, 2], [256]], 10]);
    const results = async (op, tid) =>
      fieldsOf(await askQuest(shard, narrow, op, tid), 'quest')
        .slice(0, 1)
        .map(({ op, result }) => [op, result]);
    assert.equal(await results(15, 100), []);
    assert.equal([await results(6, 100), await results(0, 110)], [[[7, 1]], [[1, 0]]]);
    assert.equal([await results(6, 101), await results(0, 110)], [[[7, 1]], [[1, 1]]]);
  }),
);

test(
  'a title is taken, counted, claimed, worn and deleted, and onlookers see it',
  onShard(async (shard) => {
    const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
    const startedAt = BigInt(Math.floor(shard.store.now() / 1_000));
    /** With `now` for each time that is not 0. */
    const titlesIn = (packets) =>
      fieldsOf(packets, 'title').map(({ name, ...fields }) => {
        assert.is(name, 'Ann');
        const isNow = (value) => typeof value === 'bigint' && value >= startedAt - 2n && value < startedAt + 60n;
        return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, isNow(value) ? 'now' : value]));
      });
    const ask = async (titleTid, fields) => titlesIn(await after(shard, ann, () => sendTitle(ann, titleTid, fields)));
    const [take, claim] = [
      { op: 6, subOp: 0 },
      { op: 6, subOp: 4, skillTid: 0 },
    ];
    const none = [{ op: 5, titleTid: 0, changedAt: 0n, valid: 0, skillTid: 0 }];
    const shown = (on) => ({ op: 9, titleTid: 1, on });
    const worn = { op: 3, titleTid: 1, on: 1, result: 1, changedAt: 'now', code: 0 };
    assert.equal([titlesIn(ann.packets), await ask(0, { op: 4 })], [none, none]);

    assert.equal(await ask(404, take), [{ op: 6, subOp: 1, titleTid: 404, acceptedAt: 0n, result: 0 }]);
    assert.equal(await ask(1, take), [{ op: 6, subOp: 1, titleTid: 1, acceptedAt: 'now', result: 1 }]);
    assert.equal(await ask(1, claim), [{ op: 6, subOp: 5, titleTid: 1, completedAt: 0n, result: 0 }]);
    assert.equal(await ask(1, { op: 2, on: 1 }), [{ ...worn, result: 0, changedAt: 0n }]);
    const counters = [1, 0, 0, 0, 0];
    assert.equal(titlesIn(await after(shard, ann, () => attackOne(ann), 5_000)), [
      { op: 6, subOp: 3, titleTid: 1, counters, valid: 1 },
    ]);
    const goal = { op: 6, subOp: 7, titleTid: 1, valid: 1, acceptedAt: 'now', counters };
    assert.equal([await ask(0, { op: 6, subOp: 6 }), await ask(1, { op: 11, skillTid: 1 })], [[goal], []]);
    assert.equal(await ask(1, claim), [
      { op: 6, subOp: 5, titleTid: 1, completedAt: 'now', result: 1 },
      { op: 1, titleTid: 1, result: 1, skillTid: 77 },
    ]);

    bob.packets.length = 0;
    assert.equal([await ask(1, { op: 2, on: 1 }), titlesIn(bob.packets)], [[worn, shown(1)], [shown(1)]]);
    for (const [tid, fields] of [
      [2, take],
      [2, claim],
      [3, take],
    ])
      await ask(tid, fields);
    assert.equal(await ask(2, { op: 2, on: 1 }), [{ ...worn, titleTid: 2, result: 0, code: 3 }]);
    const [late, narrow] = [await shard.join('Cyd'), await shard.enter(await shard.ticket('Dee'), { bits: 32 })];
    assert.equal(titlesIn(late.packets.filter(({ fields }) => fields.name !== 'Cyd')), [shown(1)]);

    await ann.close();
    await shard.step(1_500);
    const back = await shard.join('Ann');
    const owned = { op: 5, titleTid: 1, changedAt: 'now', valid: 1, skillTid: 77 };
    assert.equal(titlesIn(back.packets), [
      owned,
      { ...owned, titleTid: 2, skillTid: 0 },
      { ...goal, titleTid: 3, counters: [0, 0, 0, 0, 0] },
      shown(1),
    ]);
    for (const expected of [[{ op: 8, titleTid: 1, result: 1 }, shown(0)], [{ op: 8, titleTid: 1, result: 0 }]])
      assert.equal(titlesIn(await after(shard, back, () => sendTitle(back, 1, { op: 7 }))), expected);

    const talk = async (client) => (await after(shard, client, () => client.talkTo(npcWith(client, 21)))).map(label);
    assert.equal(
      narrow.packets.filter(({ name }) => name === 'unknown'),
      [],
    );
    assert.equal([await talk(back), await talk(narrow)], [['title:10'], ['dialog:1']]);
  }),
);

test(
  'a client that reconnects gets its counts and titles again',
  onShard(async (shard) => {
    const ann = await shard.join('Ann');
    await askQuest(shard, ann, 0, 20);
    await after(shard, ann, () => sendTitle(ann, 3, { op: 6, subOp: 0 }));
    await ann.close();
    await shard.step(500);
    const { packets } = await resume(shard, ann);
    assert.equal(
      packets.map(label).filter((text) => /^(quest|title)/.test(text)),
      ['quest:5', 'quest:10', 'title:5', 'title:6'],
    );
  }, RECONNECTING),
);

test(
  'R-DIALOG-1: DFC and FFXIV players take a quest and wear a title through chat lines',
  withShard(async (shard) => {
    setBook(shard.world, [quest(1)], [title(1, { isAutomatic: true })]);
    const [ada, bea] = [await dfcOn(shard).join('Ada'), await steppedFfxiv1(shard).join('Bea Brook')];
    await shard.step(200);
    for (const menu of ['quests', 'titles']) {
      for (const player of shard.world.names.everyone()) JOURNAL_COMMANDS[menu].show(shard.world, player);
      for (const _ of range(2)) {
        await shard.step(200);
        for (const client of [ada, bea]) client.say('1');
      }
      await shard.step(200);
    }
    for (const { model } of [ada, bea])
      for (const line of ['1. Accept', 'Quest accepted: Quest 1.', 'You now wear the title Title 1.'])
        assert.ok(
          model.chat.some(({ text }: any) => text?.includes(line)),
          line,
        );
  }),
);

test('R-ZONE-3: quests and titles follow a handoff', async () => {
  const cluster = await steppedCluster({ 'cluster.zones': ['west: x < -474000', 'east: x >= -474000'] });
  try {
    const worlds = ['west', 'east'].map((name) => cluster.zones[name].zone.world);
    const goals = [{ kind: 'reach', place: at(-470_000, -66_219), radius: 500, count: 1 }];
    for (const world of worlds)
      setBook(world, [quest(1, { goals }), quest(2)], [title(1, { isAutomatic: true, stats: { str: 100 } })]);
    const ann = await cluster.joinAsGm('Ann');
    const hear = (text) => cluster.until(() => ann.model.chat.some((line) => line.text.includes(text)));
    await hear('You have earned');
    for (const [op, questTid] of [
      [0, 1],
      [0, 2],
      [2, 2],
    ])
      ann.channel.send(LAYOUTS.quest, { op, questTid });
    sendTitle(ann, 1, { op: 2, on: 1 });
    ann.talk.say('/move -470000,-66219');
    await hear('Quest 1 is ready');
    const { Journal, Stats } = worlds[1].components;
    const player = worlds[1].entityById.get(ann.model.cid);
    assert.equal(
      [Object.keys(Journal.questsDone[player]), Journal.wornTitle[player].tid, Stats.str[player] > 100],
      [['2'], 1, true],
    );
    assert.equal(cluster.errors, []);
  } finally {
    await cluster.stop();
  }
});

test('inspect reads a title, and a quest of the 32-bit client', () => {
  const shown = encodeTitle({ op: 9, name: 'Ann', titleTid: 3, on: 1 });
  const narrow = packet32(0x13, joined('8900 0a', block32('09 07000000 be000000'), block32('02')));
  assert.equal(
    [...readCapture(new Uint8Array(joined(shown, narrow)), {})].map(({ name, fields }) => [name, fields]),
    [
      ['title', { op: 9, name: 'Ann', titleTid: 3, on: 1 }],
      ['quest', { op: 10, info: { tid: 7, itemTid: 190 }, doneFlags0: Uint8Array.of(2) }],
    ],
  );
});

test.run();
