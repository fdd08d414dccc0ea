import { defineComponent, defineResource, defineSystem, NOBODY, Player } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { range } from '../support/arena.ts';
import { commanding } from '../support/commanding.ts';
import { textsOf, timesOf } from '../support/scripted.ts';

const HOUR_MS = 3_600_000;
const TOLERANT = { tolerateFaults: true };
const saved = (fields, name = 'diary') => defineComponent({ name, saved: true, fields });

test('every kind of field comes back after a relog and a restart, and a handle does not', () => {
  const first = {
    n: 0,
    on: false,
    text: '',
    list: [],
    map: {},
    byId: new Map(),
    seen: new Set(),
    best: 0,
    pet: NOBODY,
  };
  const values = {
    n: 0.1 + 0.2,
    on: true,
    text: '"\u2028\ud800 ü',
    list: [1, 'a', { deep: [null] }],
    map: { constructor: 1 },
    byId: new Map([[7, 'x']]),
    seen: new Set(['a']),
    best: Number.NEGATIVE_INFINITY,
  };
  const [Diary, Mood] = [saved(first), defineComponent({ name: 'mood' })];
  const { arena, ann, inCommand } = commanding();
  inCommand(({ player, world }) => {
    world.add(player, Diary, { ...structuredClone(values), pet: player });
    world.add(player, Mood);
  });
  for (const again of [() => ann.relog(), () => arena.restart()]) {
    again();
    assert.equal([ann.get(Diary), ann.get(Mood)], [{ ...values, pet: NOBODY }, undefined]);
  }
  inCommand(({ player, world }) => world.remove(player, Diary));
  ann.relog();
  assert.is(ann.get(Diary), undefined);
});

test("lists are each holder's own, and a map knows no inherited key", () => {
  const Diary = saved({ list: [], map: {} });
  const { arena, ann, inCommand } = commanding();
  const bob = arena.addPlayer();
  inCommand(({ player, world }) => {
    for (const other of world.query(Player)) world.add(other, Diary);
    const { list, map } = world.get(player, Diary) as any;
    list.push(1);
    for (const name of ['constructor', '__proto__']) map[name] = (map[name] ?? 0) + 1;
  });
  ann.relog();
  assert.is(JSON.stringify(ann.get(Diary)), '{"list":[1],"map":{"constructor":1,"__proto__":1}}');
  assert.equal(bob.get(Diary), { list: [], map: {} });
});

test('fields that a version lacks, or has as another kind, are kept for the next', () => {
  const { arena, ann, inCommand } = commanding();
  inCommand(({ player, world }) => world.add(player, saved({ a: 0, b: 0, c: 0 }), { a: 1, b: 2, c: 3 }));
  const Second = saved({ a: 0, c: 'text', added: 9 });
  inCommand(({ player, world }) => world.get(player, Second).a++);
  assert.equal(ann.get(Second), { a: 2, c: 'text', added: 9 });
  // With no script that knows the component.
  arena.restart();
  ann.relog();
  assert.equal(ann.get(saved({ a: 0, b: 0, c: 0, added: 0 })), { a: 2, b: 2, c: 3, added: 9 });
});

test('a component that becomes saved keeps what it holds', () => {
  const { arena, ann, inCommand } = commanding();
  inCommand(({ player, world }) => world.add(player, defineComponent({ name: 'diary', fields: { a: 0 } }), { a: 5 }));
  inCommand(({ player, world }) => world.has(player, saved({ a: 0 })));
  arena.restart();
  assert.equal(ann.get(saved({ a: 0 })), { a: 5 });
});

test('a run that throws or refuses neither pays nor remembers', () => {
  const [Diary, Pot] = [saved({ paid: 0 }), defineResource({ name: 'pot', saved: true, fields: { takers: [] } })];
  const { arena, ann, inCommand } = commanding([], TOLERANT);
  const pay = (then) => (context) => {
    const { player, world, act } = context;
    world.add(player, Diary);
    world.get(player, Diary).paid++;
    world.resource(Pot).takers.push('Ann');
    act.give(player, { gold: 5 });
    then(context);
  };
  const gold = ann.gold;
  assert.equal(inCommand(pay(() => JSON.parse('{'))), ['That did not work. The fault has been logged.']);
  assert.is(ann.get(Diary), undefined);
  inCommand(pay(() => {}));
  assert.equal(inCommand(pay(({ refuse }) => refuse('No.'))), ['No.']);
  arena.restart();
  assert.equal([ann.gold - gold, ann.get(Diary), arena.state(Pot)], [5, { paid: 1 }, { takers: ['Ann'] }]);
  assert.is(arena.events('fault').length, 1);
});

test('what cannot be saved is refused with its name, and the run with it', () => {
  const loop = [];
  loop.push(loop);
  const cases: [RegExp, object][] = [
    [/diary\.text cannot be saved: it has 1001 characters/, { text: 'x'.repeat(1_001) }],
    [/diary\.list cannot be saved: it has 1001 entries/, { list: range(1_001) }],
    [
      /diary\.list cannot be saved: diary would take \d+ bytes, and the limit is 16384/,
      { list: Array(99).fill('x'.repeat(999)) },
    ],
    [/diary\.n cannot be saved: it is NaN/, { n: Number.NaN }],
    [/diary\.list\[0\]\.at cannot be saved: it is 1970/, { list: [{ at: new Date(0) }] }],
    [/diary\.list\[0\]\[0\].* holds itself/, { list: loop }],
  ];
  for (const [expected, values] of cases) {
    const Diary = saved({ n: 0, text: '', list: [] });
    const { arena, ann, inCommand } = commanding([], TOLERANT);
    inCommand(({ player, world }) => world.add(player, Diary, { n: 1 }));
    const gold = ann.gold;
    inCommand(({ player, world, act }) => act.give(player, { gold: 5 }) && world.add(player, Diary, values));
    assert.match(arena.events('fault')[0].text, expected);
    assert.equal([ann.gold, ann.get(Diary)], [gold, { n: 1, text: '', list: [] }]);
  }
});

test("all of a character's components have a limit too", () => {
  const { inCommand } = commanding();
  const fill = (name) =>
    inCommand(({ player, world }) => world.add(player, saved({ list: Array(15).fill('x'.repeat(999)) }, name)));
  for (const name of 'abcd') fill(name);
  assert.throws(() => fill('e'), /e cannot be saved: the character's saved components would take \d+ bytes/);
});

test('what a system writes as a player leaves is in its last save', () => {
  const Diary = saved({ logouts: 0, lastSeen: 0 });
  const porter = defineSystem({
    name: 'porter',
    run({ events, world, clock }) {
      for (const [player] of events.left)
        world.add(player, Diary, { logouts: (world.get(player, Diary)?.logouts ?? 0) + 1, lastSeen: clock.unixMs });
    },
  });
  const { arena, ann } = commanding([porter], { date: '2031-05-05T00:00Z' });
  ann.relog();
  // The component is first used in this world for one who has already gone.
  arena.restart();
  const leftAt = Date.parse('2031-05-05T00:00Z') + arena.now + 50;
  ann.relog();
  assert.equal(ann.get(Diary), { logouts: 2, lastSeen: leftAt });
});

test("a list that a dialog's choice holds from an earlier run is saved", () => {
  const Diary = saved({ answers: [] });
  const { ann, inCommand } = commanding();
  inCommand(({ player, world, act }) => {
    world.add(player, Diary);
    const { answers } = world.get(player, Diary);
    act.dialog(player, { text: 'Well?', choices: [{ label: 'Yes', run: () => void answers.push('yes') }] });
  });
  ann.choose('Yes');
  ann.relog();
  assert.equal(ann.get(Diary), { answers: ['yes'] });
});

test('a choice is dropped if the list that it holds has been read back since, so it cannot pay unrecorded', () => {
  const Pot = defineResource({ name: 'pot', saved: true, fields: { takers: [] } });
  const { arena, ann, inCommand } = commanding();
  const offer = () =>
    inCommand(({ player, world, act }) => {
      const { takers } = world.resource(Pot);
      const run = () => takers.length === 0 && act.give(player, { gold: 5 }) && takers.push('Ann');
      act.dialog(player, { text: 'Well?', choices: [{ label: 'Yes', run }] });
    });
  const gold = ann.gold;
  offer();
  inCommand(({ world, refuse }) => world.resource(Pot).takers.push('nobody') && refuse('No.'));
  assert.equal(ann.choose('Yes'), ['That has changed. Ask again.']);
  offer();
  ann.choose('Yes');
  assert.equal([ann.gold - gold, arena.state(Pot)], [5, { takers: ['Ann'] }]);
});

test('a list outlives a version that only reads it as a map', () => {
  const { ann, inCommand } = commanding();
  inCommand(({ player, world }) => world.add(player, saved({ seen: [] }), { seen: [1, 2] }));
  inCommand(({ player, world }) => world.get(player, saved({ seen: {} })).seen);
  assert.equal(ann.get(saved({ seen: [] })), { seen: [1, 2] });
  inCommand(({ player, world }) => (world.get(player, saved({ seen: {} })).seen['a'] = 1));
  assert.equal(ann.get(saved({ seen: [] })), { seen: [] });
});

test('a system that a reload moves forward in the tick does not pay again', () => {
  let isDue = false;
  const run = ({ world, act }) => {
    if (isDue) act.give(world.query(Player)[0], { gold: 5 });
    isDue = false;
  };
  const { arena, ann } = commanding([defineSystem({ name: 'payer', after: 'death', run })]);
  const gold = ann.gold;
  isDue = true;
  arena.step();
  arena.reload([defineSystem({ name: 'payer', run })]);
  arena.step(200);
  assert.is(ann.gold - gold, 5);
});

const ledger = (state = {}, isSaved = true) =>
  defineSystem({
    name: 'ledger',
    saved: isSaved,
    state: { beats: 0, ...state },
    timers: ['beat'],
    run({ state: own, timers, act }) {
      timers.beat.every(HOUR_MS);
      if (timers.beat.fired) act.announce(`${++own.beats}`);
    },
  });

test("a saved system's state outlives restarts, edits and its own absence, and its timer keeps its beat", () => {
  const arena = createArena({ scripts: [ledger()] });
  arena.step();
  arena.restart({ downMs: 3.5 * HOUR_MS });
  assert.equal(arena.state('ledger'), { beats: 1 }, 'it fires once for the three that it missed');
  arena.reload([]);
  arena.restart();
  arena.reload([ledger({ added: 'new' })]);
  arena.skip(0.5 * HOUR_MS - 1_000);
  assert.equal(arena.state('ledger'), { beats: 1, added: 'new' });
  arena.step(1_000);
  assert.equal(arena.state('ledger'), { beats: 2, added: 'new' });
});

test('an unsaved system starts afresh', () => {
  const arena = createArena({ scripts: [ledger({}, false)] });
  arena.step();
  arena.restart({ downMs: 2 * HOUR_MS });
  assert.equal(arena.state('ledger'), { beats: 0 });
});

test('a saved timer whose run throws fires again', () => {
  let failures = 2;
  const system = defineSystem({
    name: 'payday',
    saved: true,
    timers: ['pay'],
    run({ timers, act }) {
      timers.pay.every(1_000);
      if (timers.pay.fired && failures-- > 0) throw new Error('not yet');
      if (timers.pay.fired) act.announce('Paid');
    },
  });
  const arena = createArena({ scripts: [system], ...TOLERANT });
  arena.addPlayer();
  arena.step(2_100);
  assert.equal(
    [textsOf(arena.events('announced')), timesOf(arena.events('announced'))],
    [
      ['Paid', 'Paid'],
      [1_150, 2_050],
    ],
  );
});

test.run();
