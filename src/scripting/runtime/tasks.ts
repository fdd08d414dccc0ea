// Turns `defineQuest` and `defineTitle` into the engine's quests and titles.
import { refreshEveryJournal } from '../../../systems/quests/progress.ts';
import { findTemplate } from '../../../systems/spawning/monsters.ts';
import { seedFromText } from '../../base/random.ts';
import { findRepeated } from '../../base/repeated.ts';
import { plainText } from '../../base/text.ts';
import { isNpcMatch, QuestBook } from '../../engine/quest-book.ts';
import type { World } from '../../engine/world.ts';
import type { NpcPlacement } from '../../tables/content.ts';
import * as engine from '../../tables/quest.ts';
import type { MonsterKey } from '../api/monster.ts';
import type { Goal, NpcKey, Quest, QuestKey, Title, TitleKey } from '../api/quest.ts';
import { BadArgument, keyOf, reject } from './checks.ts';
import { checkGoods, checkItem, checkStack } from './goods.ts';
import type { Definitions } from './module-cache.ts';
import type { Source, Sourced } from './source.ts';

/** The tables' TIDs lie below this. */
const FIRST_TID = 100_000;
const TIDS = 2_000_000_000;
const DEFAULT_RADIUS = 500;

type Named = Pick<engine.Task, 'name' | 'tid'>;

const listOf = <Item>(given: Item | readonly Item[] | undefined): Item[] => [given ?? []].flat() as Item[];
const namedOf = ({ name, tid }: Quest | Title): Named => ({
  name,
  tid: tid ?? FIRST_TID + (seedFromText(name) % TIDS),
});
const plainLines = (text = ''): string => text.split('\n').map(plainText).join('\n');

export function findTask<Task extends Named>(
  all: ReadonlyMap<number, Task>,
  key: QuestKey | TitleKey,
): Task | undefined {
  if (typeof key === 'number') return all.get(key);
  const name = keyOf(key);
  for (const task of all.values()) if (task.name === name) return task;
  return undefined;
}

/** Checks definitions against the tables and each other. */
class Converter {
  private readonly world: World;
  private readonly npcs: readonly NpcPlacement[];
  private readonly known: Record<'quest' | 'title', ReadonlyMap<number, Named>>;

  constructor(world: World, { npcs, quests, titles }: Definitions) {
    const byTid = (defined: Iterable<Sourced<Quest | Title>>, tabled: Iterable<Named> = []): Map<number, Named> =>
      new Map([...[...defined].map(({ definition }) => namedOf(definition)), ...tabled].map((one) => [one.tid, one]));
    this.world = world;
    this.npcs = [...world.content.npcs, ...[...npcs.keys()].map((name) => ({ name }) as NpcPlacement)];
    this.known = { quest: byTid(quests.values(), world.content.quests.values()), title: byTid(titles.values()) };
  }

  quest(definition: Quest): engine.Quest {
    const { giver, receiver = giver, doneText, drops = [], reward = {}, choices = [], daily = false } = definition;
    const task = this.task(definition);
    const neededOf = (tid: number): number =>
      task.goals.find((goal) => goal.kind === 'collect' && goal.tid === tid)?.count ??
      reject(`it drops the item ${tid}, but has no goal to collect that`);
    return {
      ...task,
      needsNoNpc: giver === undefined,
      givers: listOf(giver).map((key) => this.npc(key)),
      receivers: listOf(receiver).map((key) => this.npc(key)),
      doneText: plainLines(doneText),
      drops: drops.map(({ item, from, chance = 1 }) => ({
        tid: item,
        count: neededOf(item),
        monsters: listOf(from).map((key) => this.monster(key)),
        percent: 100 * chance,
      })),
      reward: checkGoods(this.world, reward),
      choices: choices.map((stack) => checkStack(this.world, stack)),
      isDaily: daily,
    };
  }

  title(definition: Title): engine.Title {
    const { price, stats = {}, skills = [] } = definition;
    const task = this.task(definition);
    for (const tid of skills)
      if (this.world.content.skills.get(tid)?.kind !== 'passive') reject(`there is no passive skill ${tid}`);
    return {
      ...task,
      // One that can only be granted is its own requirement, which no player meets.
      after: price || task.goals.length > 0 ? task.after : [task.tid],
      isAutomatic: !price,
      attributes: {},
      price: price ? checkGoods(this.world, price) : engine.NO_GOODS,
      skills: [...skills],
      stats: { ...stats },
    };
  }

  private task(definition: Quest | Title): engine.Task {
    const { name, text, minLevel = 0, maxLevel = 0, races = [], classes = [], after, goals = [] } = definition;
    const { tid } = namedOf(definition);
    const before = listOf<QuestKey | TitleKey>(after).map((key) => this.tidOf(definition.definition, key));
    if (before.includes(tid)) reject('it cannot come after itself');
    if (maxLevel > 0 && minLevel > maxLevel) reject('its minLevel is above its maxLevel');
    const collected = findRepeated(goals.flatMap((goal) => ('collect' in goal ? `${goal.collect}` : [])));
    if (collected) reject(`two goals collect the item ${collected}; make them one`);
    return {
      tid,
      name,
      text: plainLines(text),
      minLevel,
      maxLevel,
      races: [...races],
      classes: [...classes],
      after: before,
      goals: goals.map((goal) => ({ ...this.goal(goal), text: goal.text && plainText(goal.text) })),
    };
  }

  private goal(goal: Goal): engine.Goal {
    const { count = 1, radius = DEFAULT_RADIUS } = goal as { count?: number; radius?: number };
    if ('kill' in goal) return { kind: 'kill', count, monsters: listOf(goal.kill).map((key) => this.monster(key)) };
    if ('collect' in goal) return { kind: 'collect', ...checkStack(this.world, { item: goal.collect, count }) };
    if ('loot' in goal) return { kind: 'loot', count, tid: checkItem(this.world, goal.loot) };
    if ('use' in goal) return { kind: 'use', count, tid: checkItem(this.world, goal.use) };
    if ('talk' in goal) return { kind: 'talk', count, npc: this.npc(goal.talk) };
    if ('level' in goal) return { kind: 'level', count: goal.level };
    if ('quest' in goal) return { kind: 'quest', count, tid: this.tidOf('quest', goal.quest) };
    const { x, z } = 'reach' in goal ? goal.reach : goal.to;
    const destination = { count, place: { x, z }, radius };
    return 'reach' in goal
      ? { kind: 'reach', ...destination }
      : { kind: 'escort', monster: this.monster(goal.escort), ...destination };
  }

  private tidOf(kind: 'quest' | 'title', key: QuestKey | TitleKey): number {
    return findTask(this.known[kind], key)?.tid ?? reject(`there is no ${kind} ${keyOf(key)}`);
  }

  private monster(key: MonsterKey): engine.MonsterMatch {
    return findTemplate(this.world, keyOf(key)) ? keyOf(key) : reject(`there is no monster ${keyOf(key)}`);
  }

  private npc(key: NpcKey): string {
    const match = keyOf(key) as string;
    // The test kit has none of the tables' NPCs, and its tests name stand-ins as they please.
    const exists = this.world.content.npcs.length === 0 || this.npcs.some((npc) => isNpcMatch(match, npc));
    return exists ? match : reject(`there is no NPC ${match}`);
  }
}

/** Replaces the world's quest book. A definition with a mistake is left out, and players' progress in it is kept. */
export function updateQuestBook(
  world: World,
  definitions: Definitions,
  onMistake: (name: string, source: Source, message: string) => void,
): void {
  function convertAll<Definition extends Quest | Title, Task extends engine.Task>(
    defined: ReadonlyMap<string, Sourced<Definition>>,
    convert: (definition: Definition) => Task,
    tabled: ReadonlyMap<number, Task> = new Map(),
  ): Task[] {
    const [all, names] = [new Map(tabled), new Map<number, string>()];
    for (const { definition, source } of defined.values()) {
      try {
        const task = convert(definition);
        if (names.has(task.tid)) reject(`${names.get(task.tid)} has the same tid; give one of them another`);
        if (engine.isInCycle(task, all)) reject('it comes after one that comes after it');
        all.set(task.tid, task);
        names.set(task.tid, task.name);
      } catch (error) {
        if (!(error instanceof BadArgument)) throw error;
        onMistake(
          definition.name,
          source,
          `the ${definition.definition} ${definition.name} is left out: ${error.message}`,
        );
      }
    }
    return [...all.values()];
  }

  const converter = new Converter(world, definitions);
  const quests = convertAll(definitions.quests, (quest) => converter.quest(quest), world.content.quests);
  const titles = convertAll(definitions.titles, (title) => converter.title(title));
  const before = world.questBook;
  const book = new QuestBook(quests, titles);
  const contentsOf = (one: QuestBook): string => JSON.stringify([[...one.quests], [...one.titles]]);
  // Every player would be sent its journal again.
  if (contentsOf(book) === contentsOf(before)) return;
  world.questBook = book;
  refreshEveryJournal(world);
}
