// The dialogs in which any client can take and hand in quests, and manage titles.

import type { Choice } from '../../components/conversation.ts';
import { findEntity, NOBODY, nameOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NO_GOODS, type Quest, type Task, type Title } from '../../src/tables/quest.ts';
import { showDialog } from '../dialogs/dialogs.ts';
import { describeGoods } from '../items/exchange.ts';
import { describeProgress, progressOf, recountHeld } from './goals.ts';
import type { QuestRequest, TitleRequest } from './messages.ts';
import { requestQuest, stageOf } from './quests.ts';
import { requestTitle, type TitleStage, titleStageOf } from './titles.ts';

const LEAVE: Choice = { label: 'Not now' };

function linesOf(world: World, { text, goals }: Task, counts: readonly number[] = []): string[] {
  return [...text.split('\n'), ...goals.map((goal, index) => describeProgress(world, goal, counts[index]))];
}

export function describeReward(world: World, { reward, choices }: Quest): string {
  const options = choices.map((stack) => describeGoods(world, { ...NO_GOODS, items: [stack] })).join(' or ');
  return [describeGoods(world, reward), options].filter(Boolean).join(', and ');
}

/** `npcId` is 0 in the journal. */
function showQuest(world: World, player: number, quest: Quest, npcId: number): void {
  const { tid, name, doneText } = quest;
  const npc = findEntity(world, npcId, 'Npc');
  const ask = (label: string, action: QuestRequest['action'], choice = 0): Choice => ({
    label,
    pick() {
      const isDone = requestQuest(world, player, { kind: 'quest', action, tid, npcId, choice });
      if (isDone && action === 'complete' && npc !== NOBODY) offerQuests(world, player, npcId);
    },
  });
  const stage = stageOf(world, player, quest);
  const isHandingIn = stage === 'ready' && (npc !== NOBODY || quest.needsNoNpc);
  const rewards = quest.choices.map((stack, index) =>
    ask(`Hand in, for ${describeGoods(world, { ...NO_GOODS, items: [stack] })}`, 'complete', index),
  );
  const handIn = rewards.length > 0 ? rewards : [ask('Hand in', 'complete')];
  const other = stage === 'open' ? ask('Accept', 'accept') : ask('Abandon', 'abandon');
  const counts = progressOf(world.components.Journal.quests[player], tid)?.counts;
  const reward = describeReward(world, quest);
  const lines = [
    name,
    ...(isHandingIn ? doneText.split('\n') : linesOf(world, quest, counts)),
    reward && `Reward: ${reward}`,
  ];
  showDialog(world, player, {
    npcId,
    title: npc === NOBODY ? 'Quest' : nameOf(world, npc),
    lines: lines.filter(Boolean),
    hasHeading: true,
    // Abandoning is never the first choice, which a double click would take.
    choices: isHandingIn ? [...handIn, LEAVE] : stage === 'open' ? [other, LEAVE] : [LEAVE, other],
  });
}

function entryOf(world: World, player: number, quest: Quest, npcId: number): Choice {
  const notes = { open: 'new', ready: 'ready', running: 'under way', done: 'done', locked: 'locked' };
  return {
    label: `${quest.name} (${notes[stageOf(world, player, quest)]})`,
    pick: () => showQuest(world, player, quest, npcId),
  };
}

/** Adds the NPC's quests to the dialog that a script has opened with it, or opens one of its own. */
export function offerQuests(world: World, player: number, npcId: number): void {
  const npc = findEntity(world, npcId, 'Npc');
  if (npc === NOBODY) return;
  const { given, received } = world.questBook.at(world.components.Npc.placement[npc]);
  const at = (quests: readonly Quest[], stage: string): Quest[] =>
    quests.filter((quest) => stageOf(world, player, quest) === stage);
  const quests = [...at(received, 'ready'), ...at(given, 'open'), ...at(received, 'running')];
  const open = world.components.Conversation.dialog[player];
  if (quests.length === 0 || (open && open.npcId !== npcId)) return;
  if (quests.length === 1 && !open) return showQuest(world, player, quests[0], npcId);
  const base = open ?? { npcId, title: nameOf(world, npc), lines: ['What brings you here?'], choices: [] };
  const entries = quests.map((quest) => entryOf(world, player, quest, npcId));
  showDialog(world, player, { ...base, choices: [...base.choices, ...entries] });
}

function showJournal(world: World, player: number): void {
  const { quests } = world.questBook;
  recountHeld(world, player);
  const running = world.components.Journal.quests[player].flatMap(({ tid }) => quests.get(tid) ?? []);
  const offered = [...quests.values()].filter((quest) => quest.needsNoNpc && stageOf(world, player, quest) === 'open');
  const choices = [...running, ...offered].map((quest) => entryOf(world, player, quest, 0));
  const lines = [choices.length > 0 ? 'Choose one to read it.' : 'You have none. Talk to villagers to find some.'];
  showDialog(world, player, { npcId: 0, title: 'Quests', lines, choices });
}

const TITLE_ACTIONS: Record<TitleStage, Partial<Record<TitleRequest['action'], string>>> = {
  locked: {},
  open: { take: 'Work for it' },
  running: { drop: 'Give it up' },
  ready: { claim: 'Claim it' },
  owned: { wear: 'Wear it', drop: 'Delete it' },
  worn: { takeOff: 'Take it off' },
};

function showTitle(world: World, player: number, title: Title): void {
  const { tid, name, text } = title;
  const stage = titleStageOf(world, player, title);
  const counts = progressOf(world.components.Journal.titleGoals[player], tid)?.counts;
  const price = stage === 'open' && describeGoods(world, title.price);
  const lines = stage === 'owned' || stage === 'worn' ? [text] : linesOf(world, title, counts);
  const actions = Object.entries(TITLE_ACTIONS[stage]) as [TitleRequest['action'], string][];
  // An automatic one would come straight back.
  const offered = actions.filter(([action]) => action !== 'drop' || !title.isAutomatic);
  const choices = offered.map(([action, label]) => ({
    label,
    pick() {
      requestTitle(world, player, { kind: 'title', action, tid });
      if (action === 'take' && titleStageOf(world, player, title) !== 'open') showTitle(world, player, title);
    },
  }));
  showDialog(world, player, {
    npcId: 0,
    title: name,
    lines: [...lines, price ? `Price: ${price}` : ''].filter(Boolean),
    choices: stage === 'running' ? [LEAVE, ...choices] : [...choices, LEAVE],
  });
}

export function showTitles(world: World, player: number): void {
  const choices = [...world.questBook.titles.values()].flatMap((title) => {
    const stage = titleStageOf(world, player, title);
    return stage === 'locked' ? [] : { label: `${title.name} (${stage})`, pick: () => showTitle(world, player, title) };
  });
  const lines = [choices.length > 0 ? 'Choose one to read it.' : 'None is open to you yet.'];
  showDialog(world, player, { npcId: 0, title: 'Titles', lines, choices });
}

/** Each exists while the book has any of what it is named for. A script's command of the same name replaces it. */
export const JOURNAL_COMMANDS = {
  quests: { help: 'Lists your quests', show: showJournal },
  titles: { help: 'Lists your titles, and those that you can earn', show: showTitles },
};
