import { type Content, GOLD_TID, type ItemStack, NpcFunction } from './content.ts';
import type { Folders } from './folders.ts';
import type { Row } from './formats/row.ts';
import { AMOUNT, CODE, ID, LEVEL, NATURAL, PERCENT, type Range } from './limits.ts';
import { type Goal, isInCycle, type Quest, type QuestDrop } from './quest.ts';
import { type QuestGroup, readQuestGroups } from './quest-groups.ts';

type References = Pick<Content, 'characters' | 'items' | 'npcs'>;
type Pair = readonly [tid: string, count: string];

const HUNTS = ['A', 'B'].map((letter) => ({
  monster: [`Complete_Monster${letter}_Tid`, `Complete_Monster${letter}_Count`] as const,
  drop: [`DropItem${letter}_TID`, `DropItem${letter}_Count`] as const,
  percent: `DropItem${letter}_Property`,
}));
const WANTED: Pair = ['Complete_ItemTid', 'Complete_ItemCount'];
const GIFTS = ['A', 'B', 'C', 'D'].map((letter): Pair => [`Gift_Item${letter}_Tid`, `Gift_Item${letter}_Count`]);
const CHOICES = [1, 2, 3, 4, 5, 6, 7, 8].map((digit): Pair => [`SelectItem${digit}_Tid`, `SelectItem${digit}_Count`]);

const COLUMNS = {
  required: ['Tid'],
  optional: [
    'QuestName',
    'Need_Level_Min',
    'Need_Level_Max',
    'Need_Race',
    'Need_Class',
    'Need_PreviousQuestTid',
    'Self_Quest',
    'Complete_Level',
    'Gift_Money',
    'Gift_Exp',
    ...HUNTS.flatMap(({ monster, drop, percent }) => [...monster, ...drop, percent]),
    ...[WANTED, ...GIFTS, ...CHOICES].flat(),
  ],
};

const FLAG: Range = { min: 0, max: 1 };
/** Tables write 999 for "any level". */
const NEEDED_LEVEL: Range = { min: 0, max: 999 };
const DROP_PERCENT: Range = { ...PERCENT, fractions: true };

export function readQuests(folders: Folders, references: References): Map<number, Quest> {
  const groups = readQuestGroups(folders);
  const [givers, receivers] = [groupsByQuest(groups, 'given'), groupsByQuest(groups, 'received')];
  const rows = folders.mergeById('questtemplate', COLUMNS, ['Tid', ID], (row, tid) => {
    const quest = { ...readQuest(row, tid), givers: givers.get(tid) ?? [], receivers: receivers.get(tid) ?? [] };
    return folders.placed<Quest>(quest, row.place);
  });
  for (const { given, received, place } of folders.isUnread('questtemplate') ? [] : groups)
    for (const tid of new Set([...given, ...received]))
      if (!rows.has(tid)) folders.problems.tally(place, 'listed quests that are not in questtemplate', `quest ${tid}`);

  const quests = new Map([...rows].filter(([, quest]) => checkReferences(quest, references, folders)));
  checkAvailability(quests, references, folders);
  return quests;
}

function groupsByQuest(groups: readonly QuestGroup[], list: 'given' | 'received'): Map<number, number[]> {
  const ids = new Map<number, number[]>();
  for (const group of groups)
    for (const tid of new Set(group[list])) if (!ids.get(tid)?.push(group.id)) ids.set(tid, [group.id]);
  return ids;
}

/** None if its TID is empty. */
function readStack(row: Row<string>, [tidColumn, countColumn]: Pair): ItemStack[] {
  const [tid, count] = [row.leadingNumber(tidColumn, NATURAL), row.number(countColumn, AMOUNT) || 1];
  return tid > 0 ? [{ tid, count }] : [];
}

function readQuest(row: Row<string>, tid: number): Omit<Quest, 'givers' | 'receivers'> {
  const goals: Goal[] = [];
  const drops: QuestDrop[] = [];
  for (const [counter, hunt] of HUNTS.entries()) {
    const [monster, count] = [row.leadingNumber(hunt.monster[0], NATURAL), row.number(hunt.monster[1], AMOUNT)];
    const percent = row.number(hunt.percent, DROP_PERCENT, 100);
    const [drop] = readStack(row, hunt.drop);
    if (monster > 0 && count > 0) goals.push({ kind: 'kill', monsters: [monster], count, counter });
    if (monster > 0 && drop) drops.push({ ...drop, monsters: [monster], percent });
  }
  for (const stack of readStack(row, WANTED)) goals.push({ kind: 'collect', ...stack });
  const level = row.number('Complete_Level', LEVEL);
  if (level > 0) goals.push({ kind: 'level', count: level });

  const [minLevel, maxLevel] = [row.number('Need_Level_Min', NEEDED_LEVEL), row.number('Need_Level_Max', NEEDED_LEVEL)];
  if (maxLevel > 0 && minLevel > maxLevel)
    row.reject('Need_Level_Min', `it is above Need_Level_Max (${maxLevel}); lower it, or empty that for no maximum`);
  return {
    tid,
    name: row.name('QuestName') || `#${tid}`,
    text: '',
    doneText: '',
    minLevel,
    maxLevel,
    races: row.list('Need_Race', CODE).filter(Boolean),
    classes: row.list('Need_Class', CODE).filter(Boolean),
    after: [row.number('Need_PreviousQuestTid', NATURAL)].filter(Boolean),
    needsNoNpc: row.number('Self_Quest', FLAG) === 1,
    isDaily: false,
    goals,
    drops,
    reward: {
      gold: row.number('Gift_Money', AMOUNT),
      exp: row.number('Gift_Exp', AMOUNT),
      items: GIFTS.flatMap((pair) => readStack(row, pair)),
    },
    choices: CHOICES.flatMap((pair) => readStack(row, pair)),
  };
}

/** Returns whether to keep it. A quest is done only once, so none is offered with a part missing. */
function checkReferences(quest: Quest, { characters, items }: References, folders: Folders): boolean {
  const { goals, drops, reward, choices } = quest;
  const monster = [...goals, ...drops]
    .flatMap((part) => ('monsters' in part ? part.monsters : []))
    .find((tid) => !characters.has(Number(tid)));
  const item = [...goals, ...drops, ...reward.items, ...choices]
    .flatMap((part) => ('tid' in part ? part.tid : []))
    .find((tid) => tid === GOLD_TID || !items.has(tid));
  const tally = (kind: string, detail: string): void =>
    folders.problems.tally(folders.placeOf(quest), kind, `quest ${quest.tid}, ${detail}`);

  if (monster) tally('quests with a monster that is not in characterdatatable, left out', `TID ${monster}`);
  if (item) tally('quests with an item that is gold or not in itemdatatable, left out', `item ${item}`);
  for (const drop of drops)
    if (drop.percent === 0) tally('quest drops with a Property of 0, which never drop', `item ${drop.tid}`);
  return !monster && !item;
}

/** Only warnings, as a script may add the NPC or the earlier quest. */
function checkAvailability(quests: ReadonlyMap<number, Quest>, { npcs }: References, folders: Folders): void {
  const offers = npcs.flatMap(({ functions }) => functions.filter((offer) => offer.function === NpcFunction.quests));
  const placed = new Set<unknown>(offers.map(({ value }) => value));
  for (const quest of quests.values()) {
    const tally = (kind: string): void => folders.problems.tally(folders.placeOf(quest), kind, `quest ${quest.tid}`);
    if (quest.after.some((tid) => tid === quest.tid || !quests.has(tid)))
      tally('quests whose Need_PreviousQuestTid is no other quest, so that nobody can take them');
    if (isInCycle(quest, quests))
      tally('quests whose Need_PreviousQuestTid leads back to them, so that nobody can take them');
    if (quest.needsNoNpc || folders.isUnread('questgroup')) continue;
    if (!quest.givers.some((id) => placed.has(id))) tally("quests that no NPC's QuestGroupID gives");
    if (!quest.receivers.some((id) => placed.has(id))) tally("quests that no NPC's QuestGroupID receives");
  }
}
