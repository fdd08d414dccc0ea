// The add-on messages by which /play gets dialogs and the journal.

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { QuestBook } from '../../src/engine/quest-book.ts';
import { encodeParts, MAX_PART_BYTES, PartReader } from '../../src/protocols/aupacket/codec/quest-ui.ts';
import { MAX_RUNNING_QUESTS, MAX_TITLES, NO_GOODS } from '../../src/tables/quest.ts';
import { showDialog } from '../../systems/dialogs/dialogs.ts';
import { credit } from '../../systems/quests/goals.ts';
import { journalOf } from '../../systems/quests/journal.ts';
import { acceptQuest } from '../../systems/quests/quests.ts';
import { errand, honour } from '../support/quest-books.ts';
import { RECONNECTING, resume } from '../support/reconnecting.ts';
import { steppedCluster } from '../support/stepped-cluster.ts';
import { withShard } from '../support/stepped-shard.ts';

const PLAY = { software: 'test/1', hasQuestUi: true };
const MERCHANT = '<Merchant> Odile Farrow';
const GRUBS = { kind: 'kill', monsters: [450], count: 2 } as const;
const HUNT = errand(1, {
  needsNoNpc: false,
  givers: [MERCHANT],
  receivers: [MERCHANT],
  goals: [GRUBS],
  reward: { ...NO_GOODS, gold: 7 },
});

const join = async (shard, name, options: object = PLAY) => {
  const client = await shard.enter(await shard.ticket(name), options);
  await shard.step(100);
  return client;
};
const merchantOf = ({ model }) => model.others('npc').find(({ name }) => name === MERCHANT).cid;
const addOnsOf = (packets) => packets.filter(({ name, fields }) => name === 'extension' && fields.payload);
const question = (title: string) => ({ npcId: 0, title, lines: ['Well?'], choices: [{ label: 'Yes' }] });
const asJson = ({ quests, titles, marks, titleNames }) =>
  JSON.stringify([quests, titles, marks, titleNames].map((list) => Object.fromEntries(list)));

test(
  'a quest is taken and handed in by dialog, and the mark over its giver follows it',
  withShard(async (shard) => {
    shard.world.questBook = new QuestBook([HUNT]);
    const ann = await join(shard, 'Ann');
    const { journal } = ann.model;
    const talkAndChoose = async (label: string) => {
      ann.talkTo(merchantOf(ann));
      await shard.step(100);
      assert.is(journal.dialog.title, MERCHANT);
      ann.journal.choose(journal.dialog, journal.dialog.choices.indexOf(label));
      await shard.step(100);
      assert.is(journal.dialog, undefined);
    };
    assert.equal([...journal.marks], [[merchantOf(ann), 'open']]);
    await talkAndChoose('Accept');
    assert.equal([...journal.marks.values()], ['running']);
    assert.equal(journal.quests.get(1).goals, [{ text: 'Kill Furrow Grub', count: 0, needed: 2 }]);

    credit(shard.world, ann.entity, 2, () => true);
    await shard.step(100);
    assert.equal([...journal.marks.values()], ['ready']);
    assert.equal(journal.quests.get(1).receiver, { name: MERCHANT, place: { x: -475_355, z: -66_219 } });
    await talkAndChoose('Hand in');
    assert.equal([journal.marks.size, journal.quests.size, ann.model.self.gold], [0, 0, 7]);
  }),
);

test(
  'a client that has not asked for quest-ui gets numbered chat lines, and one that has gets none',
  withShard(async (shard) => {
    shard.world.questBook = new QuestBook([HUNT], [honour(1)]);
    const [ann, ...others] = [
      await join(shard, 'Ann'),
      await join(shard, 'Bea', { software: 'test/1' }),
      await join(shard, 'Cal', {}),
    ];
    for (const client of [ann, ...others]) client.talkTo(merchantOf(client));
    await shard.step(100);
    const hasLine = ({ model }, text: string) => model.chat.some((line) => line.text === text);
    for (const client of others) assert.equal([hasLine(client, '1. Accept'), addOnsOf(client.packets)], [true, []]);
    assert.not.ok(hasLine(ann, '1. Accept'));

    // The page may have closed the window, so a bare number must not choose in it.
    ann.talk.say('1');
    await shard.step(100);
    assert.equal([hasLine(ann, '1'), ann.model.journal.quests.size], [true, 0]);
  }),
);

test(
  'a full journal arrives in bounded parts, and a kill then sends only its quest',
  withShard(async (shard) => {
    const { world } = shard;
    const text = '긴 이야기 '.repeat(60);
    const tids = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
    const quests = tids(MAX_RUNNING_QUESTS).map((tid) => errand(tid, { text, goals: [GRUBS] }));
    const titles = tids(MAX_TITLES + 20).map((tid) => honour(tid, { text, isAutomatic: tid > 40 }));
    world.questBook = new QuestBook(quests, titles);
    const ann = await join(shard, 'Ann');
    for (const quest of quests) acceptQuest(world, ann.entity, quest);
    await shard.step(100);
    const { journal } = ann.model;
    assert.is(asJson(journal), asJson(journalOf(world, ann.entity)));
    assert.equal([journal.quests.size, journal.titles.size, journal.titleNames.size], [60, 500, 520]);
    assert.is([...journal.titles.values()].filter(({ stage }) => stage === 'owned').length, 480);
    const sizes = addOnsOf(ann.packets.splice(0)).map(({ fields }) => fields.payload.length);
    assert.is(Math.max(...sizes), MAX_PART_BYTES);

    credit(world, ann.entity, 1, (_goal, { tid }) => tid === 7);
    await shard.step(100);
    const messages = addOnsOf(ann.packets).map(({ fields }) => new PartReader().read(fields.payload));
    assert.equal(messages, [{ isWhole: false, quests: [[7, journal.quests.get(7)]] }]);
    assert.is(journal.quests.get(7).goals[0].count, 1);
  }),
);

test('text is cut and loses its control characters, and a message that was cut off spoils no later one', () => {
  const lines = ['a\u202eb\0c\nd', ...Array.from({ length: 9 }, () => '가'.repeat(3_000))];
  const parts = encodeParts({ npcId: 0, title: '', lines, choices: [], serial: 1 });
  const reader = new PartReader();
  const message: any = [parts[0], ...parts].map((part) => reader.read(part)).at(-1);
  assert.equal(message.lines, ['ab c\nd', ...lines.slice(1).map((line) => line.slice(0, 2_000))]);
});

test(
  'a client that reconnects gets the journal, the dialog and the title as they now are',
  withShard(async (shard) => {
    const { world } = shard;
    world.questBook = new QuestBook([errand(1), errand(2, { after: [1], goals: [GRUBS] })], [honour(5)]);
    const ann = await join(shard, 'Ann');
    const { journal, self } = ann.model;
    ann.journal.title('wear', 5);
    ann.journal.accept(1);
    await shard.step(100);
    // It hears no answer to this.
    ann.channel.listeners.clear();
    ann.journal.handIn(1);
    await shard.step(100);
    await ann.close();
    await shard.step(100);
    showDialog(world, ann.entity, question('Meanwhile'));
    await shard.step(100);
    assert.equal([...journal.quests.keys()], [1]);

    await resume({ ...shard, options: { ...shard.options, ...PLAY } }, ann);
    assert.equal([[...journal.quests.keys()], journal.dialog.title, self.titleTid], [[2], 'Meanwhile', 5]);
  }, RECONNECTING),
);

test(
  'others see a worn title, also one that is locked to them',
  withShard(async (shard) => {
    shard.world.questBook = new QuestBook([], [honour(5, { classes: [1] })]);
    const ann = await join(shard, 'Ann');
    ann.journal.title('wear', 5);
    await shard.step(100);
    const { model } = await shard.enter(await shard.ticket('Bea', 1), PLAY);
    await shard.step(500);
    const shown = () => model.journal.titleNames.get(model.characters.get(ann.model.cid).titleTid);
    assert.equal([shown(), model.journal.titles.size], ['Honour 5', 0]);
    ann.journal.title('takeOff', 5);
    await shard.step(500);
    assert.is(shown(), undefined);
  }),
);

test('after a handoff the old dialog closes, and the next zone sends its own and the journal', async () => {
  const cluster = await steppedCluster({ 'cluster.zones': ['west: x < -474000', 'east: x >= -474000'] });
  try {
    const [west, east] = [cluster.zones.west.zone.world, cluster.zones.east.zone.world];
    for (const world of [west, east]) world.questBook = new QuestBook([HUNT, errand(2, { goals: [GRUBS] })]);
    Object.assign(cluster.options, PLAY);
    const ann = await cluster.joinAsGm('Ann');
    const { journal, cid } = ann.model;
    ann.journal.accept(2);
    showDialog(west, west.entityById.get(cid), question('West'));
    await cluster.step(200);
    assert.equal([journal.dialog.title, journal.marks.size], ['West', 1]);

    ann.talk.say('/move -470000,-66219');
    await cluster.until(() => cluster.zonesOf(ann)[0] === 'east');
    await cluster.step(500);
    assert.equal([journal.dialog, journal.marks.size, journal.quests.get(2).stage], [undefined, 0, 'running']);
    showDialog(east, east.entityById.get(cid), question('East'));
    await cluster.step(200);
    assert.is(journal.dialog.title, 'East');
  } finally {
    await cluster.stop();
  }
});

test.run();
