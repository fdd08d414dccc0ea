import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GOLD_CAP } from '../../src/contracts/characters.ts';
import { EXP_TID } from '../../src/contracts/ledger.ts';
import { HOUR_MS } from '../../src/engine/clock.ts';
import { NOBODY } from '../../src/engine/entities.ts';
import { GOLD_TID } from '../../src/tables/content.ts';
import { kill as killOutright } from '../../systems/combat/damage.ts';
import { always, at, BRUTE, filling, inBag, kindsOf, PREY, range, Thing, wearing } from '../support/arena.ts';
import {
  askQuest,
  BOAR,
  CLOAK,
  countsOf,
  heldBy,
  kill,
  ledgerOf,
  noticesIn,
  PELT,
  quest,
  questArena,
  RING,
  relog,
  setBook,
  slayOne,
  stack,
  TONIC,
  unite,
  WOLF,
} from '../support/quests.ts';

const NOT_READY = 'That quest is not ready to hand in.';
const NOBODY_NEAR = 'Nobody near you deals with that quest.';
const collect = (tid, count) => ({ kind: 'collect', tid, count });
const group = (value) => ({ functions: [{ function: 27, value }] });

/** Ann has taken quest 1. */
function begin(fields, { state = {}, ...options }: any = {}) {
  const arena = questArena({ quests: [quest(1, fields)], ...options });
  const ann = arena.join(at(0), state);
  assert.is(askQuest(ann, 'accept', 1), 'done');
  return { arena, ann };
}

function assertRefused(player, reason: string, ...request: [string, number, object?]) {
  const before = player.state;
  assert.is(askQuest(player, ...request), reason);
  assert.equal([player.state, ledgerOf(player.arena)], [before, []]);
}

const finish = (player, tid) => [askQuest(player, 'accept', tid), askQuest(player, 'complete', tid)];

test('R-QUEST-1, R-QUEST-4: a quest is taken from its giver and handed to its receiver, within 1,500', () => {
  const npcs = [group(4), { name: '<Chief> Orla' }];
  const arena = questArena({ npcs, quests: [quest(1, { givers: [4], receivers: ['Orla'] })] });
  const [giver, receiver] = arena.npcs.map(({ id }) => ({ npcId: id }));
  const [ann, far] = [arena.join(at(900, 1_200)), arena.join(at(900, 1_201))];
  assertRefused(far, NOBODY_NEAR, 'accept', 1, giver);
  for (const other of [receiver, {}, { npcId: arena.monsters[0].id }, { npcId: ann.id }])
    assertRefused(ann, NOBODY_NEAR, 'accept', 1, other);
  assert.is(askQuest(ann, 'accept', 1, giver), 'done');
  assertRefused(ann, 'You have that quest already.', 'accept', 1, giver);
  assertRefused(ann, NOBODY_NEAR, 'complete', 1, giver);
  assert.is(askQuest(ann, 'complete', 1, receiver), 'done');
  assertRefused(ann, 'You have done that already.', 'accept', 1, giver);
  assertRefused(ann, NOT_READY, 'complete', 1, receiver);
});

test('R-QUEST-1: level, race, class and earlier quests are required', () => {
  const needs = [{ minLevel: 4 }, { maxLevel: 2 }, { races: [2, 3] }, { classes: [4] }, { after: [6, 7] }];
  const fitting = { minLevel: 3, maxLevel: 3, races: [2, 1], classes: [1] };
  const arena = questArena({ quests: [...needs, fitting, {}].map((fields, index) => quest(index + 1, fields)) });
  const ann = arena.join(at(0), { level: 3 });
  assertRefused(ann, 'That needs level 4.', 'accept', 1);
  assertRefused(ann, 'That is for levels up to 2.', 'accept', 2);
  assertRefused(ann, 'That is not for your race.', 'accept', 3);
  assertRefused(ann, 'That is not for your class.', 'accept', 4);
  assert.equal([...finish(ann, 6), askQuest(ann, 'accept', 7)], ['done', 'done', 'done']);
  assertRefused(ann, 'Another must be done before that.', 'accept', 5);
  assert.equal([askQuest(ann, 'complete', 7), askQuest(ann, 'accept', 5)], ['done', 'done']);
});

test('R-QUEST-1: the journal holds 60', () => {
  const ann = questArena({ quests: range(61).map((index) => quest(index + 1)) }).join();
  for (const index of range(60)) assert.is(askQuest(ann, 'accept', index + 1), 'done');
  assertRefused(ann, 'Your journal is full.', 'accept', 61);
  assert.equal([askQuest(ann, 'abandon', 1), askQuest(ann, 'accept', 61)], ['done', 'done']);
});

test('R-QUEST-1: the dead take and hand in nothing, and an unknown quest is refused', () => {
  const { arena, ann } = begin({}, { monsters: [BRUTE], quests: [quest(1), quest(2)] });
  for (const action of ['accept', 'complete', 'abandon'])
    for (const tid of [0, -1, 3]) assertRefused(ann, 'There is no such quest.', action, tid);
  assertRefused(ann, 'You do not have that quest.', 'abandon', 2);
  assertRefused(ann, NOT_READY, 'complete', 2);
  ann.fallTo(arena.monsters[0]);
  assertRefused(ann, 'The dead cannot do that.', 'accept', 2);
  assertRefused(ann, 'The dead cannot do that.', 'complete', 1);
});

test('R-QUEST-2: a kill counts in each running quest, up to its count', () => {
  const quests = [quest(1, { goals: [kill(WOLF, 2), kill(BOAR)] }), quest(2, { goals: [kill(WOLF, 3)] })];
  const { ann } = begin({}, { quests });
  slayOne(ann, WOLF);
  askQuest(ann, 'accept', 2);
  slayOne(ann, WOLF);
  slayOne(ann, WOLF);
  assert.equal([countsOf(ann, 1), countsOf(ann, 2)], [[2, 0], [2]]);
  assertRefused(ann, NOT_READY, 'complete', 1);
  slayOne(ann, BOAR);
  assert.equal(
    ann.notices.filter((text) => text.startsWith('Quest 1')),
    [
      'Quest 1: Kill Wolf (1/2)',
      'Quest 1: Kill Wolf (2/2)',
      'Quest 1: Kill Boar (1/1)',
      'Quest 1 is ready to hand in.',
    ],
  );
  assert.is(askQuest(ann, 'complete', 1), 'done');
});

test('R-QUEST-2, R-QUEST-3: party members near the kill get the count and the drop, and nobody else does', () => {
  const drops = [{ ...stack(PELT), monsters: [WOLF], percent: 100 }];
  const { arena, ann } = begin({ goals: [kill(WOLF, 2)], drops });
  const [near, far, stranger, idle] = [0, 50_000, 0, 0].map((x) => arena.join(at(x)));
  for (const player of [near, far, stranger]) askQuest(player, 'accept', 1);
  unite(arena, [ann, near, far, idle]);
  slayOne(ann, WOLF);
  assert.equal(
    [ann, near, far, stranger, idle].map((player) => [countsOf(player, 1)?.[0], heldBy(player, PELT)]),
    [
      [1, 1],
      [1, 1],
      [0, 0],
      [0, 0],
      [undefined, 0],
    ],
  );
});

test('R-QUEST-3: a drop goes to the bag at its percent, while too few are held', () => {
  const drops = [{ ...stack(PELT, 2), monsters: [WOLF], percent: 30 }];
  const { arena, ann } = begin({ goals: [collect(PELT, 2)], drops });
  const after = (dice, monster) => {
    arena.loadDice(dice);
    slayOne(ann, monster);
    return heldBy(ann, PELT);
  };
  assert.equal([after(0, BOAR), after(0.3, WOLF), after(0.29, WOLF)], [0, 0, 1]);
  assert.equal([ledgerOf(arena), countsOf(ann, 1)], [[['quest', 'Quest 1', PELT, 1]], [1]]);
  assert.equal([after(0, WOLF), after(0, WOLF), arena.piles], [2, 2, []]);
});

test('R-QUEST-3: with no room a drop is lost', () => {
  const drops = [{ ...stack(PELT), monsters: [WOLF], percent: 100 }];
  const { arena, ann } = begin({ drops }, { state: { items: filling(RING) } });
  slayOne(ann, WOLF);
  assert.equal([heldBy(ann, PELT), arena.piles], [0, []]);
});

test('R-QUEST-8: a collect goal follows the bag, from the moment that the quest is taken', () => {
  const items = [inBag(PELT, 0, 2), inBag(PELT, 1), wearing(RING, 11)];
  const { ann } = begin({ goals: [collect(PELT, 3), collect(RING, 1)] }, { state: { items } });
  assert.equal(countsOf(ann, 1), [3, 0]);
  ann.ask({ kind: 'destroyItem', itemId: ann.inSlot(0).liveId });
  assert.equal(countsOf(ann, 1), [1, 0]);
  assertRefused(ann, NOT_READY, 'complete', 1);
});

test('R-QUEST-8: loot and use goals count what is picked up and used, and not what is held', () => {
  const goals = [
    { kind: 'loot', ...stack(PELT, 5) },
    { kind: 'use', ...stack(TONIC, 2) },
    { kind: 'use', ...stack(RING) },
  ];
  const state = { hp: 500, items: [inBag(TONIC, 0, 5), inBag(RING, 1), inBag(PELT, 2, 5)] };
  const { arena, ann } = begin({ goals }, { state, monsters: [{ ...PREY, drops: [always(PELT, 3)] }] });
  slayOne(ann, WOLF);
  assert.equal(countsOf(ann, 1), [0, 0, 0]);
  ann.tryToTake(arena.piles[0]);
  // The second tonic comes too soon, and is not drunk.
  for (const slot of [0, 0, 1]) ann.ask({ kind: 'useItem', itemId: ann.inSlot(slot).liveId });
  assert.equal(countsOf(ann, 1), [3, 1, 1]);
});

test('R-QUEST-8: talk and reach goals need the player to be there', () => {
  const goals = [
    { kind: 'talk', npc: 'Or*', count: 1 },
    { kind: 'reach', place: at(6_000), radius: 300, count: 1 },
  ];
  const { arena, ann } = begin({ goals }, { npcs: [{ name: 'Bram' }, { name: '<Chief> Orla', position: at(6_000) }] });
  for (const { id } of arena.npcs) ann.ask({ kind: 'talk', npcId: id });
  ann.teleport(at(5_699));
  arena.wait(1_000);
  assert.equal(countsOf(ann, 1), [0, 0]);
  ann.runTo(at(5_700));
  arena.wait(1_000);
  assert.equal([countsOf(ann, 1), arena.world.components.Journal.travellers.size], [[0, 1], 0]);
  ann.ask({ kind: 'talk', npcId: arena.npcs[1].id });
  assert.is(askQuest(ann, 'complete', 1), 'done');
});

test('R-QUEST-8: level and quest goals are met by another quest and its experience', () => {
  const goals = [
    { kind: 'level', count: 2 },
    { kind: 'quest', tid: 2, count: 1 },
  ];
  const quests = [quest(1, { goals }), quest(2, { reward: { exp: 10 } }), quest(3, { goals })];
  const { ann } = begin(
    {},
    {
      quests,
      expToLeave: new Map([
        [1, 10],
        [2, 99],
      ]),
    },
  );
  assert.equal(countsOf(ann, 1), [1, 0]);
  finish(ann, 2);
  assert.equal(
    [countsOf(ann, 1), finish(ann, 3)],
    [
      [2, 1],
      ['done', 'done'],
    ],
  );
});

const REWARD = { gold: 50, exp: 7, items: [stack(TONIC, 12)] };
const TRADE = { goals: [collect(PELT, 3)], reward: REWARD, choices: [stack(RING), stack(CLOAK)] };

test('R-QUEST-4: handing in takes the items, then pays the gifts and one choice, unscaled and in the ledger', () => {
  const state = { gold: 0, items: [inBag(PELT, 0, 2), inBag(PELT, 1, 2)] };
  const { arena, ann } = begin(TRADE, { state, settings: { 'rates.exp': 3, 'rates.gold': 3 } });
  for (const choice of [2, -1]) assertRefused(ann, 'There is no such reward.', 'complete', 1, { choice });
  const request = { kind: 'quest', action: 'complete', tid: 1, npcId: 0, choice: 1 };
  ann.send(request);
  const events = ann.ask(request);
  assert.equal(kindsOf(events).slice(0, 3), ['itemRemoved', 'itemChanged', 'questAnswered']);
  assert.equal(
    ledgerOf(arena),
    [
      [PELT, -2],
      [PELT, -1],
      [TONIC, 10],
      [TONIC, 2],
      [CLOAK, 1],
      [GOLD_TID, 50],
      [EXP_TID, 7],
    ].map((entry) => ['quest', 'Quest 1', ...entry]),
  );
  assert.equal([ann.state.gold, ann.state.exp, heldBy(ann, PELT), heldBy(ann, RING)], [50, 7, 1, 0]);
  assert.is(noticesIn(events).at(-1), NOT_READY);
});

test('R-QUEST-4: without a free slot for each reward, or room for the gold, nothing changes', () => {
  const withBag = (free, gold = 0) =>
    begin(TRADE, { state: { gold, items: [inBag(PELT, 0, 4), ...filling(RING, 1 + free)] } }).ann;
  assertRefused(withBag(1), 'You need 2 free slots in your bags for the reward.', 'complete', 1);
  // The twelve tonics are two stacks.
  assertRefused(withBag(2), 'Your bags are full.', 'complete', 1);
  assertRefused(withBag(3, GOLD_CAP - 49), 'You cannot hold that much more gold.', 'complete', 1);
  assert.is(askQuest(withBag(3, GOLD_CAP - 50), 'complete', 1), 'done');
});

test('R-QUEST-5: abandoning forgets the counts and leaves the items', () => {
  const { ann } = begin({ goals: [kill(WOLF, 2), collect(PELT, 2)] }, { state: { items: [inBag(PELT, 0)] } });
  slayOne(ann, WOLF);
  assert.equal([askQuest(ann, 'abandon', 1), countsOf(ann, 1), heldBy(ann, PELT)], ['done', undefined, 1]);
  slayOne(ann, WOLF);
  assert.equal([askQuest(ann, 'accept', 1), countsOf(ann, 1)], ['done', [0, 1]]);
});

test('R-QUEST-5: counts and finished quests are saved, and kept while their definition is gone', () => {
  const quests = [quest(1, { goals: [kill(WOLF, 3)] }), quest(2)];
  const { arena, ann } = begin({}, { quests });
  finish(ann, 2);
  arena.world.components.Saved.unsaved.drain();
  slayOne(ann, WOLF);
  assert.ok(arena.world.components.Saved.unsaved.has(ann.entity));
  setBook(arena.world, [quest(3)]);
  const back = relog(ann);
  slayOne(back, WOLF);
  assertRefused(back, 'There is no such quest.', 'abandon', 1);
  setBook(arena.world, quests);
  const again = relog(back);
  slayOne(again, WOLF);
  assert.equal(countsOf(again, 1), [2]);
  assertRefused(again, 'You have done that already.', 'accept', 2);
});

test('R-QUEST-6: a daily quest can be taken again from the reset hour, and counts each time', () => {
  const daily = quest(2, { isDaily: true, reward: { gold: 5 } });
  const quests = [quest(1, { goals: [{ kind: 'quest', tid: 2, count: 2 }] }), daily, quest(3, { after: [2] })];
  const { arena, ann } = begin({}, { quests, state: { gold: 0 }, settings: { 'quests.reset_hour': 6 } });
  const setTime = (hours, ms = 0) => (arena.world.unixMsAtZero = hours * HOUR_MS + ms - arena.now);
  setTime(47);
  finish(ann, 2);
  setTime(54, -100);
  assertRefused(ann, 'You have done that today.', 'accept', 2);
  assert.equal([countsOf(ann, 1), finish(ann, 2), countsOf(ann, 1), ann.state.gold], [[1], ['done', 'done'], [2], 10]);
  setTime(40);
  assertRefused(ann, 'You have done that today.', 'accept', 2);
  setTime(500);
  assert.is(askQuest(ann, 'accept', 3), 'done');
});

const escortTo = (x) => ({ kind: 'escort', monster: BOAR, place: at(x), radius: 400, count: 1 });
const FAILED = 'Quest failed, as the one you led is lost: Quest 1.';
const ledBy = ({ arena, entity }) => {
  const { Identity, Journal } = arena.world.components;
  return new Thing(arena, Identity.id[Journal.escorts[entity].get(1) % 2 ** 24]);
};

test('R-QUEST-7: an escort follows far beyond its leash, and each of a quest is led in turn', () => {
  const { arena, ann } = begin({ goals: [escortTo(12_000), escortTo(0)] });
  const first = ledBy(ann);
  ann.runTo(at(12_000), { running: false });
  arena.until(() => countsOf(ann, 1)[0] === 1);
  assert.equal([countsOf(ann, 1), first.exists, ledBy(ann).exists], [[1, 0], false, true]);
  ann.runTo(at(0), { running: false });
  arena.until(() => countsOf(ann, 1)[1] === 1);
  arena.wait(1_000);
  assert.equal([askQuest(ann, 'complete', 1), arena.world.counts.summons], ['done', 0]);
});

test('R-QUEST-7: an arrival counts for party members who are near and lead one too', () => {
  const { arena, ann } = begin({ goals: [escortTo(3_000)] });
  const [near, far] = [0, -4_000].map((x) => arena.join(at(x)));
  for (const player of [near, far]) askQuest(player, 'accept', 1);
  unite(arena, [ann, near, far]);
  ann.runTo(at(3_000));
  arena.until(() => countsOf(ann, 1)[0] === 1);
  arena.step();
  assert.equal([countsOf(near, 1), countsOf(far, 1), arena.world.counts.summons], [[1], [0], 1]);
});

const LOSSES = {
  'is left behind': (ann) => ann.teleport(at(-6_000)),
  dies(ann) {
    // A death is seen through only if it happens within a tick.
    ann.arena.world.bus.on('said', () => killOutright(ann.arena.world, ledBy(ann).entity, NOBODY));
    ann.send({ kind: 'chat', text: 'Look out' });
  },
  'is left by a logout': relog,
};

for (const [how, lose] of Object.entries(LOSSES)) {
  test(`R-QUEST-7: the quest fails if its escort ${how}, and can be taken again`, () => {
    const { arena, ann } = begin({ goals: [escortTo(12_000)] });
    const player = lose(ann) ?? ann;
    arena.wait(30_000);
    assert.equal([player.notices.at(-1), countsOf(player, 1), arena.world.counts.summons], [FAILED, undefined, 0]);
    assert.is(askQuest(player, 'accept', 1), 'done');
  });
}

test('R-QUEST-7: an escort goes with its quest, and none is taken beyond limits.summons', () => {
  const { arena, ann } = begin({ goals: [escortTo(12_000)] }, { settings: { 'limits.summons': 1 } });
  const bob = arena.join();
  assertRefused(bob, 'Nobody is ready to be led just now.', 'accept', 1);
  assert.equal([askQuest(ann, 'abandon', 1), askQuest(bob, 'accept', 1)], ['done', 'done']);
  setBook(arena.world, []);
  arena.wait(500);
  assert.equal([arena.world.counts.summons, countsOf(bob, 1)], [0, [0]]);
});

test.run();
