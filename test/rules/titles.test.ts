import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GOLD_TID } from '../../src/tables/content.ts';
import { at, inBag, range } from '../support/arena.ts';
import {
  askQuest,
  askTitle,
  countsOf,
  heldBy,
  kill,
  ledgerOf,
  PELT,
  quest,
  questArena,
  relog,
  setBook,
  slayOne,
  stack,
  title,
  unite,
  WOLF,
} from '../support/quests.ts';

const TOO_SOON = 'You changed your title too recently.';
const owning = (...tids) => ({ titles: Object.fromEntries(tids.map((tid) => [tid, 0])) });
const ownedBy = ({ state }) => Object.keys(state.titles ?? {}).map(Number);

function assertRefused(player, reason: string, action: string, tid: number) {
  const before = player.state;
  assert.is(askTitle(player, action, tid), reason);
  assert.equal(player.state, before);
}

test('R-TITLE-1: taking a title checks its requirements', () => {
  const needs = [
    { minLevel: 2 },
    { classes: [2] },
    { attributes: { str: 18 } },
    { after: [5] },
    { attributes: { str: 17 } },
  ];
  const ann = questArena({ titles: needs.map((fields, index) => title(index + 1, fields)) }).join();
  assertRefused(ann, 'That needs level 2.', 'take', 1);
  assertRefused(ann, 'That is not for your class.', 'take', 2);
  assertRefused(ann, 'That needs 18 STR.', 'take', 3);
  assert.is(askTitle(ann, 'take', 5), 'done');
  assertRefused(ann, 'Another must be done before that.', 'take', 4);
  assert.equal([askTitle(ann, 'claim', 5), askTitle(ann, 'take', 4)], ['done', 'done']);
});

test('R-TITLE-1: the price is taken once, whole or not at all, and is in the ledger', () => {
  const arena = questArena({ titles: [title(1, { price: { gold: 30, items: [stack(PELT, 2)] } })] });
  const holding = (gold, pelts) => arena.join(at(0), { gold, items: [inBag(PELT, 0, pelts)] });
  for (const poor of [holding(29, 2), holding(30, 1)])
    assertRefused(poor, 'You do not have what that takes.', 'take', 1);
  const ann = holding(70, 5);
  assert.is(askTitle(ann, 'take', 1), 'done');
  assert.equal(ledgerOf(arena), [
    ['title', 'Title 1', PELT, -2],
    ['title', 'Title 1', GOLD_TID, -30],
  ]);
  assertRefused(ann, 'You have taken that title already.', 'take', 1);
  assert.equal([askTitle(ann, 'claim', 1), ownedBy(ann), ann.state.gold, heldBy(ann, PELT)], ['done', [1], 40, 3]);
  assertRefused(ann, 'You have taken that title already.', 'take', 1);
});

test('R-TITLE-1: goals and titles together are 500 at most', () => {
  const ann = questArena({ titles: [title(1), title(2)] }).join(
    at(0),
    owning(...range(499).map((index) => index + 10)),
  );
  assert.is(askTitle(ann, 'take', 1), 'done');
  assertRefused(ann, 'You have too many titles.', 'take', 2);
  assert.equal([askTitle(ann, 'claim', 1), ownedBy(ann).length], ['done', 500]);
});

test('R-TITLE-2: counting starts with the taking, takes in the party, and ends with a claim', () => {
  const goals = [kill(WOLF, 2), { kind: 'quest', tid: 1, count: 1 }, { kind: 'level', count: 1 }];
  const arena = questArena({ quests: [quest(1)], titles: [title(1, { goals })] });
  const [ann, bob] = [arena.join(), arena.join()];
  unite(arena, [ann, bob]);
  slayOne(ann, WOLF);
  assertRefused(ann, 'That is not earned yet.', 'claim', 1);
  askTitle(ann, 'take', 1);
  slayOne(ann, WOLF);
  slayOne(bob, WOLF);
  assert.equal(countsOf(ann, 1, 'titleGoals'), [2, 0, 1]);
  assertRefused(ann, 'That is not earned yet.', 'claim', 1);
  assertRefused(ann, 'You do not have that title.', 'wear', 1);
  for (const action of ['accept', 'complete']) askQuest(ann, action, 1);
  assert.equal(
    [ownedBy(ann), askTitle(ann, 'claim', 1), ownedBy(ann), ann.state.titleGoals],
    [[], 'done', [1], undefined],
  );
  assertRefused(ann, 'That is not earned yet.', 'claim', 1);
});

test('R-TITLE-3: stats and passives act only while it is worn, and viewers see it', () => {
  const skills = [
    { tid: 9, kind: 'passive', requirement: 0, levels: [{ effect: { key: 'skill 9', points: { dex: 4 } } }] },
  ];
  const titles = [title(1, { stats: { str: 10 }, skills: [9] })];
  const arena = questArena({ titles, skills });
  const [ann, bob] = [arena.join(at(0), owning(1)), arena.join()];
  const statsOf = ({ stats }) => [stats.str, stats.dex];
  assert.equal([statsOf(ann), askTitle(ann, 'wear', 1), statsOf(ann)], [[17, 12], 'done', [27, 16]]);
  const back = relog(ann);
  assert.equal(statsOf(back), [27, 16]);

  for (const [book, expected] of [
    [[], [17, 12]],
    [titles, [27, 16]],
  ] as any) {
    setBook(arena.world, [], book);
    arena.step();
    assert.equal(statsOf(back), expected);
  }
  assert.equal([askTitle(back, 'takeOff', 1), statsOf(back)], ['done', [17, 12]]);
  assert.equal(
    bob.heard('titleShown').map(({ tid, isWorn }) => [tid, isWorn]),
    [
      [1, true],
      [1, false],
    ],
  );
});

test('R-TITLE-3: titles are put on two hours apart, whatever is taken off or saved in between', () => {
  const arena = questArena({ titles: [title(1), title(2)] });
  const ann = arena.join(at(0), owning(1, 2));
  askTitle(ann, 'wear', 1);
  const { changedAt } = ann.state.wornTitle;
  assertRefused(ann, TOO_SOON, 'wear', 2);
  assertRefused(ann, 'You are not wearing that title.', 'takeOff', 2);
  assert.is(askTitle(ann, 'takeOff', 0), 'done');
  const back = relog(ann);
  arena.world.unixMsAtZero = changedAt + 7_200_000 - 100 - arena.now;
  assertRefused(back, TOO_SOON, 'wear', 1);
  assert.equal([askTitle(back, 'wear', 2), back.state.wornTitle.tid], ['done', 2]);
});

test('R-TITLE-3: a title or a goal can be deleted, and a worn one comes off', () => {
  const titles = [title(1, { stats: { str: 1 } }), title(2, { goals: [kill(WOLF, 2)] })];
  const ann = questArena({ titles }).join(at(0), owning(1));
  for (const action of ['take', 'claim', 'wear', 'drop']) assertRefused(ann, 'There is no such title.', action, 3);
  assertRefused(ann, 'You do not have that title.', 'drop', 2);
  askTitle(ann, 'wear', 1);
  askTitle(ann, 'take', 2);
  slayOne(ann, WOLF);
  assert.equal([askTitle(ann, 'drop', 1), askTitle(ann, 'drop', 2)], ['done', 'done']);
  assert.equal([ownedBy(ann), ann.state.wornTitle.tid, ann.stats.str], [[], 0, 17]);
  assert.equal([askTitle(ann, 'take', 2), countsOf(ann, 2, 'titleGoals')], ['done', [0]]);
});

test('R-TITLE-4: an automatic title comes unasked, with those that follow from it, but is never bought unasked', () => {
  const fields = [{ after: [2] }, { goals: [kill(WOLF)] }, { price: { gold: 5 } }, { price: { gold: 99 } }];
  const arena = questArena({ titles: fields.map((one, index) => title(index + 1, { ...one, isAutomatic: true })) });
  const ann = arena.join(at(0), { gold: 10 });
  arena.step();
  assert.equal([ownedBy(ann), ann.notices], [[], []]);
  slayOne(ann, WOLF);
  assert.equal([ownedBy(ann), ann.state.gold], [[1, 2], 10]);
  assert.equal([askTitle(ann, 'take', 3), ownedBy(ann), ann.state.gold], ['done', [1, 2, 3], 5]);
});

test('R-PACE-1: lists of titles are paced, and need no save', () => {
  const arena = questArena({ titles: [title(1)] });
  const ann = arena.join();
  arena.world.components.Saved.unsaved.drain();
  for (const _ of range(40)) ann.send({ kind: 'title', action: 'listTitles', tid: 0 });
  arena.step();
  assert.equal([ann.heard('titleAnswered').length, arena.world.components.Saved.unsaved.size], [30, 0]);
});

test.run();
