// Hearing players, looking at them and acting on them.
import { arg, defineCommand, defineNpc, defineQuest, defineResource, defineSystem, defineTitle } from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { range } from '../support/arena.ts';
import { commanding } from '../support/commanding.ts';
import { duel, GRUB, textsOf } from '../support/scripted.ts';

const [TONIC, MORSEL, PELT, BLADE] = [190, 642, 721, 11];
const TOLERANT = { tolerateFaults: true };
const npc = (options = {}) => defineNpc({ name: '<Fence> Mab', like: 584, at: { x: 0, z: 0 }, ...options });

/** Every event as a line, with names for handles. */
function listener(options = {}) {
  const heard: string[] = [];
  const run = ({ events, look }) => {
    const shown = (value, index) => (index === 0 ? look.name(value) : value);
    for (const [kind, list] of Object.entries<any[]>(events))
      for (const entry of kind === 'died' ? [] : list) heard.push([kind, ...[entry].flat().map(shown)].join(' '));
  };
  return { heard, system: defineSystem({ name: 'listener', run, ...options }) };
}

test('a system hears each thing once, wherever it runs in the tick', () => {
  for (const place of [{}, { before: 'commands' }, { after: 'visibility' }]) {
    const { heard, system } = listener({ ...place, areas: { yard: { at: { x: 5_000, z: 0 }, radius: 100 } } });
    const errand = defineQuest({ name: 'Errand', reward: { exp: 10 } });
    const { arena, ann, inCommand } = commanding([system, errand, npc({ shop: [{ item: PELT, count: 2, price: 0 }] })]);
    ann.say('hello');
    ann.say('/p secret');
    ann.talkTo('Mab');
    ann.choose(1);
    ann.use(PELT);
    ann.hit(arena.addMonster(GRUB), 1e6);
    arena.step(500);
    ann.pickUp();
    inCommand(({ player, act }) => act.startQuest(player, errand));
    ann.say('/quests');
    for (const label of ['Errand', 'Hand in']) ann.choose(label);
    for (const x of [5_000, 5_050, 0]) {
      ann.teleport({ x, z: 0 });
      arena.step(150);
    }
    ann.leave();
    arena.step(100);
    assert.equal(
      heard.map((line) => line.replace(/^(talked .*|bought .*|looted .*) \d+$/, '$1 N')).sort(),
      [
        'entered Ann',
        'said Ann hello',
        'talked Ann N',
        'chose Ann 2 Prowler Pelt for nothing <Fence> Mab (NPC)',
        'bought Ann 721 2 N',
        'used Ann 721',
        'looted Ann 190 N',
        'looted Ann 268 N',
        'looted Ann 642 N',
        'acceptedQuest Ann Errand',
        'levelled Ann 2',
        'completedQuest Ann Errand',
        'enteredArea Ann yard',
        'leftArea Ann yard',
        'left  Ann',
      ].sort(),
    );
  }
});

test('a script sees bag, gold, class and party', () => {
  const { arena, ann, inCommand } = commanding();
  const bob = arena.addPlayer({ name: 'Bob', tid: 1, gmLevel: 2 });
  const seen = [];
  const note = ({ player, look }) => seen.push(look.party(player).map((member) => look.name(member)));
  inCommand(note);
  arena.addParty(bob, ann);
  inCommand(note);
  inCommand(({ player, look }) => {
    const other = look.findPlayer('BOB');
    seen.push([
      look.class(player),
      look.class(other),
      look.gmLevel(other),
      look.characterId(other),
      look.guild(player),
    ]);
    seen.push([look.gold(player), look.count(player, TONIC), look.count(player, BLADE), look.gold(0), look.bag(0)]);
    seen.push(look.bag(player).find(({ isWorn }) => isWorn));
  });
  assert.equal(seen, [
    ['Ann'],
    ['Bob', 'Ann'],
    [1, 2, 2, 2, undefined],
    [ann.gold, 6, 0, 0, []],
    { item: BLADE, name: 'Militia Blade', count: 1, isWorn: true },
  ]);
});

test('giving and taking is all or nothing, and counts what the same run has done', () => {
  const { ann, inCommand } = commanding();
  const gold = ann.gold;
  const results = [];
  const told = inCommand(({ player, act }) => {
    results.push(
      act.give(player, { gold: 10, items: [{ item: PELT, count: 30 }] }),
      act.take(player, { gold: 1, item: PELT, count: 31 }),
      act.exchange(player, { take: { item: PELT, count: 25 }, give: { item: MORSEL, exp: 4 } }),
      act.take(player, { item: PELT, count: 6 }),
      act.exchange(player, { take: { item: PELT }, give: { item: BLADE, count: 125 } }),
      act.give(player, { item: BLADE, count: 999 }),
      act.give(player, { gold: 1e9 }),
    );
  });
  assert.equal(results, [true, false, true, false, false, false, false]);
  assert.equal([ann.gold - gold, ann.count(PELT), ann.count(MORSEL), ann.exp], [10, 5, 1, 4]);
  assert.equal(told, ['You gain 4 experience.', 'Your bags are full.']);
});

test('bad goods and dialogs are refused with the cause, and change nothing', () => {
  const cases: [RegExp, (context) => unknown][] = [
    [/there is no item 5/, ({ act, player }) => act.give(player, { gold: 1, item: 5 })],
    [/gold: Too small/, ({ act, player }) => act.give(player, { gold: -1 })],
    [/gold: .*int/, ({ act, player }) => act.take(player, { gold: 0.5 })],
    [/no option xp; did you mean exp/, ({ act, player }) => act.give(player, { xp: 1 })],
    [/count needs an item/, ({ act, player }) => act.give(player, { count: 1 })],
    [/expected object/, ({ act, player }) => act.exchange(player, { give: { gold: 1 } })],
    [/no handle/, ({ act }) => act.give(undefined, { gold: 1 })],
    [/text: must be up to 12 lines/, ({ act, player }) => act.dialog(player, { text: 'x'.repeat(256) })],
    [/choices: Too big/, ({ act, player }) => act.dialog(player, { text: 'a', choices: range(101).map(String) })],
    [/npc is no handle/, ({ act, player }) => act.dialog(player, { text: 'a', npc: player })],
    [/there is no quest Lost/, ({ act, player }) => act.startQuest(player, 'Lost')],
  ];
  for (const [expected, work] of cases) {
    const { arena, ann, inCommand } = commanding([], TOLERANT);
    const gold = ann.gold;
    inCommand((context) => assert.is(work(context), false));
    assert.equal([arena.events('fault').length, ann.gold, ann.dialog], [1, gold, undefined]);
    assert.match(arena.events('fault')[0].text, expected);
  }
});

test('a dialog is numbered chat lines, takes one answer, and runs no code that has been replaced', () => {
  const { arena, ann, inCommand, command } = commanding();
  const gift = { label: 'A gift', run: ({ player, act }) => void act.give(player, { gold: 5 }) };
  const ask = () =>
    inCommand(({ player, act }) => act.dialog(player, { title: 'Imp', text: 'Pick.', choices: [false, gift, 'No'] }));
  const gold = ann.gold;
  assert.equal(ask(), ['Imp: Pick.', '1. A gift', '2. No', 'Type a number to choose.']);
  assert.equal([ann.say('1'), ann.say('/1'), ann.gold - gold], [[], ['There is no such choice now.'], 5]);
  ask();
  arena.reload([{ ...command }]);
  assert.equal([ann.choose(1), ann.gold - gold], [['That has changed. Ask again.'], 5]);
});

test('a command has typed arguments, a level and help, in chat and in the console', () => {
  const gift = defineCommand({
    name: 'gift',
    level: 2,
    help: 'Pays a player',
    args: {
      who: arg.player(),
      what: arg.oneOf('gold', 'exp'),
      amount: arg.whole(1, 9),
      note: arg.optional(arg.text(), 'none'),
    },
    run({ args: { who, what, amount, note }, caller, act, look, reply }) {
      act.give(who, { [what]: amount });
      reply(`${caller ? look.name(caller) : 'console'} ${what} ${note}`);
    },
  });
  const { arena, ann } = commanding([gift]);
  const [helper, gm] = [arena.addPlayer({ gmLevel: 1 }), arena.addPlayer({ name: 'Gm', gmLevel: 2 })];
  const usage = '/gift <who> <what: gold|exp> <amount: 1-9> [note]';
  const gold = ann.gold;
  assert.equal(
    [ann, helper, gm].map((player) => player.say('/gift ann GOLD 2 for  you')),
    [['Unknown command.'], ['/gift needs GM level 2.'], ['Gm gold for  you']],
  );
  const portal = '/portal - Opens the nearest portal';
  assert.equal(
    [ann.say('/help'), gm.say('/help')],
    [
      ['/do', portal],
      ['/do', `${usage} - Pays a player`, portal],
    ],
  );
  assert.equal(
    ['/gift Ann gold 3', '/gift Ann gold 10', '/gift Zed gold 1'].map((line) => arena.command(line)),
    [
      { ok: true, lines: ['console gold none'] },
      { ok: false, lines: [`Usage: ${usage}`] },
      { ok: false, lines: ['Zed is not here.'] },
    ],
  );
  assert.is(ann.gold - gold, 5);
});

test('a command that needs a character refuses the console, which is no fault', () => {
  const arena = createArena({
    scripts: [defineCommand({ name: 'me', run: ({ player, act }) => act.tell(player, 'You') })],
  });
  assert.equal(arena.command('/me'), { ok: false, lines: ['/me needs a character, so type it in the game.'] });
});

test('a shop works its wares out again at the sale, and its hook can refuse one', () => {
  const Stock = defineResource({ name: 'stock', fields: { left: 1 } });
  const fence = npc({
    shop: ({ world }) => [world.resource(Stock).left > 0 && { item: PELT, price: 1 }, { item: MORSEL, price: 1 }],
    bought: ({ world, refuse }, { item }) => (item === PELT ? world.resource(Stock).left-- : refuse('Not for you.')),
  });
  const { arena, ann } = commanding([fence]);
  const bob = arena.addPlayer();
  for (const player of [ann, bob]) {
    player.receive({ gold: 5 });
    player.talkTo(fence);
  }
  const gold = bob.gold;
  for (const player of [ann, bob]) player.choose('Pelt');
  assert.equal([ann.count(PELT), bob.dialog.text], [1, 'That is no longer on offer.']);
  assert.equal([bob.choose('Morsel'), bob.gold, bob.count(PELT) + bob.count(MORSEL)], [['Not for you.'], gold, 0]);
});

test('after a sale, a shop shows the wares for what the player then has', () => {
  const fence = npc({
    shop: ({ player, look }) => [
      { item: PELT, count: 1 - look.count(player, PELT), price: 0 },
      { item: MORSEL, price: 1 },
    ],
  });
  const { ann } = commanding([fence]);
  ann.talkTo(fence);
  ann.choose('Pelt');
  assert.equal(
    [ann.dialog.title, ann.dialog.text, ann.dialog.choices],
    ['<Fence> Mab', 'You bought Prowler Pelt for nothing.', ['Stringy Morsel for 1 gold']],
  );
  const forgetful = npc({ shop() {} });
  assert.throws(() => commanding([forgetful]).ann.talkTo(forgetful), /shop must return a list of wares/);
});

test('a misspelt price is refused, and is not taken for no price', () => {
  const { arena, ann, inCommand } = commanding([], TOLERANT);
  inCommand(({ player, act }) => act.exchange(player, { take: { gold: undefined }, give: { item: PELT } }));
  assert.is(ann.count(PELT), 0);
  assert.match(arena.events('fault')[0].text, /all that it names is undefined/);
});

test("a command's context can be spread, and its reply works from a dialog's choice", () => {
  const { ann, inCommand } = commanding();
  inCommand(({ reply, act, ...rest }) =>
    act.dialog(rest.player, { text: 'Sure?', choices: [{ label: 'Yes', run: () => reply('Done.') }] }),
  );
  assert.equal(ann.choose('Yes'), ['Done.']);
});

test('an NPC follows edits, lists its quests under its own choices, and goes with its definition', () => {
  const quest = defineQuest({ name: 'Errand', giver: 'Mab' });
  const talk = ({ player, act, npc: me }) => act.dialog(player, { npc: me, text: 'Psst.', choices: ['Who, me?'] });
  const { arena, ann } = commanding([npc({ greeting: 'Hello.' })]);
  assert.equal(ann.talkTo('Mab'), ['<Fence> Mab: Hello.']);
  arena.reload([npc({ at: { x: 9_000, z: 0 }, talk }), quest]);
  ann.talkTo('Mab');
  assert.equal([ann.position.x, ann.dialog.choices], [9_000, ['Who, me?', 'Errand (new)']]);
  arena.reload([]);
  assert.throws(() => ann.talkTo('Mab'), /there is no NPC Mab/);
});

test('a title with no goals comes only from a script, and its stats follow an edit', () => {
  const title = (maxHp) => defineTitle({ name: 'Chosen', stats: { maxHp } });
  const grant = defineCommand({ name: 'grant', run: ({ player, act }) => act.grantTitle(player, 'Chosen') });
  const arena = createArena({ scripts: [title(10), grant] });
  const ann = arena.addPlayer();
  const { maxHp } = ann;
  ann.say('/titles');
  assert.equal([ann.titles, ann.dialog.choices], [[], []]);
  ann.say('/grant');
  ann.say('/titles');
  for (const label of ['Chosen', 'Wear']) ann.choose(label);
  arena.reload([title(25)]);
  arena.step();
  assert.is(ann.maxHp - maxHp, 25);
});

test('a mistake in a command, an NPC, a quest or a title is named', () => {
  const run = () => {};
  const quest = (options) => defineQuest({ name: 'q', ...options });
  const atOnce: [RegExp, () => unknown][] = [
    [/name: is that of a built-in command/, () => defineCommand({ name: 'kick', run })],
    [/not a slash/, () => defineCommand({ name: '/roll', run })],
    [/args.n: must be from arg/, () => defineCommand({ name: 'a', args: { n: 'number' as never }, run })],
    [/arg.text\(\) must be last/, () => defineCommand({ name: 'a', args: { a: arg.text(), b: arg.word() }, run })],
    [/arg.oneOf: 0: .*expected string/, () => arg.oneOf(['a', 'b'] as never)],
    [/shop: 0.price/, () => npc({ shop: [{ item: PELT }] })],
    [/goals.0: must have one of kill, collect/, () => quest({ goals: [{ slay: 1 }] })],
    [/goals.0: there is no option cuont; did you mean count/, () => quest({ goals: [{ kill: 1, cuont: 2 }] })],
    [/no option rewards; did you mean reward/, () => quest({ rewards: {} })],
  ];
  for (const [expected, define] of atOnce) assert.throws(define, expected);
  const inTheWorld: [RegExp, any[]][] = [
    [/the quest q is left out: there is no monster 5/, [quest({ goals: [{ kill: 5 }] })]],
    [/there is no item 5/, [quest({ reward: { item: 5 } })]],
    [/there is no quest p/, [quest({ after: 'p' })]],
    [
      /s is left out: it comes after one that comes after it/,
      [quest({ after: 's' }), quest({ name: 'r', after: 'q' }), quest({ name: 's', after: 'r' })],
    ],
    [/minLevel is above its maxLevel/, [quest({ minLevel: 9, maxLevel: 2 })]],
    [/two goals collect the item 721/, [quest({ goals: [{ collect: PELT }, { collect: PELT }] })]],
    [/has no goal to collect/, [quest({ drops: [{ item: PELT, from: GRUB }] })]],
    [/q has the same tid/, [quest({ tid: 1 }), quest({ name: 'r', tid: 1 })]],
    [/no passive skill 5/, [defineTitle({ name: 't', skills: [5] })]],
    [/npctradelist has no shop 5/, [npc({ shop: 5 })]],
    [/there is no item 5/, [npc({ shop: [{ item: 5, price: 1 }] })]],
  ];
  for (const [expected, scripts] of inTheWorld) assert.throws(() => createArena({ scripts }).step(), expected);
});

test("the kit reads a monster's state, phase and threat, and a script's log", () => {
  const { arena, grub, ann } = duel({
    state: { hits: [] },
    phases: [{ fromHealth: 1 }, { fromHealth: 0.5 }],
    run({ events, state, log }) {
      for (const [me, , damage] of events.hit) log.info({ damage }, 'hit %d', state.of(me).hits.push(damage));
    },
  });
  assert.is(grub.phase(), undefined);
  ann.hit(grub, 60);
  arena.step(100);
  assert.equal([grub.state(), grub.phase('tested'), grub.threats[0].threat], [{ hits: [60] }, 1, 60]);
  assert.is(grub.threats[0].who, ann);
  assert.equal(textsOf(arena.events('logged')), ['hit 1 {"damage":60}']);
});

test.run();
