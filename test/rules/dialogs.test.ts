import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { showDialog } from '../../systems/dialogs/dialogs.ts';
import { JOURNAL_COMMANDS } from '../../systems/quests/menus.ts';
import { at, BRUTE, kindsOf, range } from '../support/arena.ts';
import {
  askQuest,
  CLOAK,
  countsOf,
  heldBy,
  kill,
  noticesIn,
  quest,
  questArena,
  RING,
  slayOne,
  stack,
  title,
  typeLine,
  WOLF,
} from '../support/quests.ts';

const PROMPT = 'Type a number to choose.';
const NO_CHOICE = ['There is no such choice now.'];

/** Returns the lines that the player is sent in the tick after `open`. */
function linesAfter(player, open) {
  const before = player.timeline.length;
  open(player.arena.world, player.entity);
  player.arena.step();
  return noticesIn(player.timeline.slice(before));
}

/** Ann has been asked by an NPC to pick among `count` choices. */
function asked(count: number, options = {}) {
  const arena = questArena({ npcs: [{}], ...options });
  const [ann, bob] = [arena.join(), arena.join()];
  const picked = [];
  const choices = range(count).map((index) => ({ label: `Way ${index + 1}`, pick: () => picked.push(index + 1) }));
  const dialog = { npcId: arena.npcs[0].id, title: 'Orla', lines: ['Which way?', 'Be quick.'], choices };
  const lines = linesAfter(ann, (world, player) => showDialog(world, player, dialog));
  return { arena, ann, bob, picked, lines, dialog };
}

const saidTo = (player) => player.heard('spoke').map(({ text }) => text);

test('R-DIALOG-1, R-DIALOG-2: a dialog is numbered lines, and one number that nobody hears answers it', () => {
  const { ann, bob, picked, lines } = asked(2);
  assert.equal(lines, ['Orla: Which way?', 'Be quick.', '1. Way 1', '2. Way 2', PROMPT]);
  for (const text of ['3', '0', '2 3', '2 wolves']) typeLine(ann, text);
  assert.equal([typeLine(ann, '/3'), typeLine(ann, '/0'), picked], [NO_CHOICE, NO_CHOICE, []]);
  for (const text of ['2', '1']) typeLine(ann, text);
  assert.equal([picked, saidTo(bob), bob.notices], [[2], ['3', '0', '2 3', '2 wolves', '1'], []]);
});

test('R-DIALOG-1: more than ten choices come in pages', () => {
  assert.is(asked(10).lines.at(-2), '10. Way 10');
  const { ann, picked, lines } = asked(20);
  assert.equal(lines.slice(-3, -1), ['9. Way 9', '10. More']);
  assert.equal(typeLine(ann, '10').slice(-3, -1), ['9. Way 18', '10. More']);
  assert.equal(typeLine(ann, '10').slice(2), ['1. Way 19', '2. Way 20', PROMPT]);
  typeLine(ann, '/2');
  assert.equal(picked, [20]);
});

test('R-DIALOG-2: an answer is for the dialog that the player has been shown', () => {
  const { arena, ann, picked, dialog } = asked(20);
  const serial = arena.world.components.Conversation.serial[ann.entity];
  ann.send({ kind: 'chat', text: '/10' });
  assert.is(typeLine(ann, '/1')[0], NO_CHOICE[0]);
  linesAfter(ann, (world, player) => showDialog(world, player, { ...dialog }));
  assert.equal([typeLine(ann, `/1 ${serial}`), picked], [NO_CHOICE, []]);
  typeLine(ann, `/1 ${arena.world.components.Conversation.serial[ann.entity]}`);
  assert.equal(picked, [1]);
});

test('R-DIALOG-3: an answer needs the NPC within 1,500, and death or another talk closes the dialog', () => {
  const { ann, picked } = asked(1);
  ann.teleport(at(1_501));
  assert.equal([typeLine(ann, '/1'), typeLine(ann, '1'), saidTo(ann)], [['You are too far from Orla.'], [], ['1']]);
  ann.teleport(at(1_500));
  typeLine(ann, '1');
  assert.equal(picked, [1]);

  const talker = asked(1);
  talker.ann.ask({ kind: 'talk', npcId: talker.arena.npcs[0].id });
  const victim = asked(1, { monsters: [BRUTE] });
  victim.ann.fallTo(victim.arena.monsters[0]);
  for (const one of [talker, victim]) assert.equal([typeLine(one.ann, '/1'), one.picked], [NO_CHOICE, []]);
});

test('R-NPC-3: a chain is taken and handed in by talking and typing numbers', () => {
  const first = { text: 'Wolves!\nHelp.', doneText: 'Thanks.', goals: [kill(WOLF)], reward: { gold: 5 } };
  const quests = [
    quest(1, { ...first, givers: ['Orla'], choices: [stack(RING), stack(CLOAK)] }),
    ...[2, 3].map((tid) => quest(tid, { givers: ['Orla'], after: [1] })),
  ];
  const arena = questArena({ npcs: [{ name: 'Orla' }], quests });
  const ann = arena.join();
  const talk = () => noticesIn(ann.ask({ kind: 'talk', npcId: arena.npcs[0].id }));
  const text = ['Orla: Quest 1', 'Wolves!', 'Help.', 'Kill Wolf (0/1)', 'Reward: 5 gold, and Ring or Cloak'];
  assert.equal(talk(), [...text, '1. Accept', '2. Not now', PROMPT]);
  typeLine(ann, '1');
  assert.equal(talk(), [...text, '1. Not now', '2. Abandon', PROMPT]);
  slayOne(ann, WOLF);
  assert.equal(talk().slice(1, -1), [
    'Thanks.',
    text[4],
    '1. Hand in, for Ring',
    '2. Hand in, for Cloak',
    '3. Not now',
  ]);
  assert.equal(typeLine(ann, '2'), [
    'Quest completed: Quest 1. Reward: Cloak, 5 gold.',
    'Orla: What brings you here?',
    '1. Quest 2 (new)',
    '2. Quest 3 (new)',
    PROMPT,
  ]);
  for (const number of ['2', '1']) typeLine(ann, number);
  assert.equal([heldBy(ann, CLOAK), countsOf(ann, 3)], [1, []]);
});

test('R-NPC-3: only an NPC with function 27 opens its quests, from within 1,500', () => {
  const arena = questArena({ npcs: [{ functions: [{ function: 27, value: 4 }] }, {}] });
  const [ann, far] = [arena.join(at(1_500)), arena.join(at(1_501))];
  const open = (player, npc) => kindsOf(player.ask({ kind: 'openQuests', npcId: arena.npcs[npc].id }));
  assert.equal([open(ann, 0), open(ann, 1), open(far, 0)], [['questsOpened'], [], []]);
});

test('R-DIALOG-4: the journal lists running quests and those that need no NPC', () => {
  const quests = [
    quest(1, { givers: ['Npc 1'] }),
    quest(2),
    quest(3, { minLevel: 9 }),
    quest(4, { givers: ['Npc 1'] }),
  ];
  const arena = questArena({ npcs: [{}], quests });
  const ann = arena.join();
  askQuest(ann, 'accept', 1, { npcId: arena.npcs[0].id });
  const open = () => linesAfter(ann, JOURNAL_COMMANDS.quests.show).slice(1, -1);
  const choose = (...numbers) => [open(), ...numbers.map((number) => typeLine(ann, `${number}`))].at(-1);
  assert.equal(open(), ['1. Quest 1 (ready)', '2. Quest 2 (new)']);
  assert.equal(choose(1), ['Quest: Quest 1', '1. Not now', '2. Abandon', PROMPT]);
  assert.equal(choose(1, 2), ['Quest abandoned: Quest 1.']);
  choose(1, 1);
  assert.equal(choose(1, 1), ['Quest completed: Quest 2. Reward: none.']);
  assert.equal(linesAfter(ann, JOURNAL_COMMANDS.quests.show), [
    'Quests: You have none. Talk to villagers to find some.',
  ]);
});

test('R-DIALOG-4: a title is bought, claimed, worn, taken off and deleted from its menu', () => {
  const ann = questArena({ titles: [title(1, { price: { gold: 5 } }), title(2, { minLevel: 9 })] }).join(at(0), {
    gold: 5,
  });
  const open = () => [
    linesAfter(ann, JOURNAL_COMMANDS.titles.show).slice(1, -1).join(),
    ...typeLine(ann, '1').slice(0, -2),
  ];
  assert.equal(open(), ['1. Title 1 (open)', 'Title 1: Price: 5 gold', '1. Work for it']);
  assert.equal(typeLine(ann, '1'), ['Title 1', '1. Claim it', '2. Not now', PROMPT]);
  typeLine(ann, '1');
  assert.equal(open(), ['1. Title 1 (owned)', 'Title 1', '1. Wear it', '2. Delete it']);
  assert.equal(typeLine(ann, '1'), ['You now wear the title Title 1.']);
  assert.equal(open(), ['1. Title 1 (worn)', 'Title 1', '1. Take it off']);
  assert.equal(typeLine(ann, '1'), ['You now wear no title.']);
  open();
  assert.equal(
    [typeLine(ann, '2'), ann.state.titles, ann.state.gold],
    [['You have given up the title Title 1.'], {}, 0],
  );
});

test.run();
