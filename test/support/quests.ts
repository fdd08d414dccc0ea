// Quests and titles for tests, and an arena that has them.

import { QuestBook } from '../../src/engine/quest-book.ts';
import { publicSheetOf } from '../../src/engine/snapshots.ts';
import { NO_GOODS } from '../../src/tables/quest.ts';
import { refreshEveryJournal } from '../../systems/quests/progress.ts';
import { Arena, item, PREY, TOUGH } from './arena.ts';

export const [WOLF, BOAR] = [5_000, 5_001];
export const [PELT, RING, CLOAK, TONIC] = [700, 701, 702, 703];

const TASK = { text: '', minLevel: 0, maxLevel: 0, races: [], classes: [], after: [], goals: [] };

/** It needs no NPC unless it has `givers`. */
export const quest = (tid: number, { reward, ...fields }: any = {}) => ({
  ...TASK,
  tid,
  name: `Quest ${tid}`,
  needsNoNpc: !fields.givers,
  givers: [],
  receivers: fields.givers ?? [],
  doneText: '',
  drops: [],
  reward: { ...NO_GOODS, ...reward },
  choices: [],
  isDaily: false,
  ...fields,
});

export const title = (tid: number, { price, ...fields }: any = {}) => ({
  ...TASK,
  tid,
  name: `Title ${tid}`,
  isAutomatic: false,
  attributes: {},
  price: { ...NO_GOODS, ...price },
  skills: [],
  stats: {},
  ...fields,
});

export const kill = (monster: number | string, count = 1) => ({ kind: 'kill', monsters: [monster], count });
export const stack = (tid: number, count = 1) => ({ tid, count });

/** As a reload of scripts does. */
export function setBook(world, quests, titles = []) {
  world.questBook = new QuestBook(quests, titles);
  refreshEveryJournal(world);
}

/** Wolves and boars that die of one hit stand at 200. */
export function questArena({ quests = [], titles = [], ...options }: any) {
  const arena = new Arena({
    dice: 0,
    growth: TOUGH,
    monsters: ['Wolf', 'Boar'].map((name) => ({ ...PREY, name, count: 4, respawnSeconds: 1_000 })),
    items: [
      item(PELT, { name: 'Pelt', stack: 10 }),
      item(RING, { name: 'Ring' }),
      item(CLOAK, { name: 'Cloak' }),
      item(TONIC, { name: 'Tonic', itemType: 1, stack: 10, restoresHp: 1, cooldownMs: 2_000 }),
    ],
    ...options,
  });
  setBook(arena.world, quests, titles);
  return arena;
}

export const slayOne = (player, tid: number) =>
  player.slay(player.arena.monsters.find((monster) => monster.tid === tid && monster.hp > 0));

export const noticesIn = (events) => events.filter(({ kind }) => kind === 'notice').map(({ text }) => text);

/** Steps one tick. Returns `done`, or what the player was told of the refusal. */
export function askQuest(player, action: string, tid: number, fields = {}) {
  const events = player.ask({ kind: 'quest', action, tid, npcId: 0, choice: 0, ...fields });
  return events.find(({ kind }) => kind === 'questAnswered').isDone ? 'done' : noticesIn(events).join();
}

/** Likewise. */
export function askTitle(player, action: string, tid: number) {
  const events = player.ask({ kind: 'title', action, tid });
  return events.find(({ kind }) => kind === 'titleAnswered').outcome === 'done' ? 'done' : noticesIn(events).join();
}

/** Steps one tick, and returns the system messages in it. */
export const typeLine = (player, text: string) => noticesIn(player.ask({ kind: 'chat', text }));

export const countsOf = ({ state }, tid: number, list = 'quests') =>
  state[list]?.find((progress) => progress.tid === tid)?.counts;

export const heldBy = ({ items }, tid: number) =>
  items.reduce((sum, held) => sum + (held.tid === tid ? held.count : 0), 0);

/** Of the last tick. */
export const ledgerOf = ({ world }) =>
  world.bus.of('inventoryChanged').map(({ entry }) => [entry.cause, entry.other, entry.tid, entry.change]);

export function unite(arena, players) {
  const members = players.map(({ entity }) => publicSheetOf(arena.world, entity));
  const news = { kind: 'party', party: { id: 1, members, sharing: { exp: 'byLevel', loot: 'inTurn' } } };
  arena.world.commands.push({
    kind: 'order',
    serial: 0,
    order: { kind: 'news', playerIds: players.map(({ id }) => id), news },
  });
  arena.step();
}

/** Leaves, and enters again with the state as it was saved. */
export function relog(player) {
  const { arena, id } = player;
  const { position, ...state } = JSON.parse(JSON.stringify(player.state));
  player.leave();
  arena.step();
  return arena.join(position, { ...state, id });
}
