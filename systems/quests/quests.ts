// R-QUEST: taking, handing in and abandoning.

import { Dialect, JOURNAL_SIZE_32 } from '../../src/contracts/dialects.ts';
import { unixMsOf } from '../../src/engine/clock.ts';
import { isAlive, NOBODY } from '../../src/engine/entities.ts';
import { isDone } from '../../src/engine/quest-days.ts';
import type { World } from '../../src/engine/world.ts';
import { type Goods, MAX_RUNNING_QUESTS, NO_GOODS, type Quest } from '../../src/tables/quest.ts';
import { tell } from '../chat/speech.ts';
import { describeGoods, findShortfall, giveGoods, takeGoods } from '../items/exchange.ts';
import { findNpcNear } from '../items/npcs.ts';
import { freeSlots } from '../items/slots.ts';
import { endEscort, findEscortRefusal, startEscort } from './escorts.ts';
import { credit, findUnmet, isMet, newProgress, noteChange, progressOf, recountHeld, without } from './goals.ts';
import type { QuestRequest } from './messages.ts';

export type QuestStage = 'locked' | 'open' | 'running' | 'ready' | 'done';

export function stageOf(world: World, player: number, quest: Quest): QuestStage {
  const { quests, questsDone } = world.components.Journal;
  const progress = progressOf(quests[player], quest.tid);
  if (progress) return isMet(quest, progress) ? 'ready' : 'running';
  if (isDone(world, player, quest)) return 'done';
  return findUnmet(world, player, quest, questsDone[player]) ? 'locked' : 'open';
}

function journalSizeOf(world: World, player: number): number {
  const { dialect } = world.components.Player.admission[player].route;
  return dialect === Dialect.aupacket32 ? JOURNAL_SIZE_32 : MAX_RUNNING_QUESTS;
}

/** R-QUEST-1, but for the NPC. Each of these three returns why it is refused, if it is. */
export function acceptQuest(world: World, player: number, quest: Quest): string | undefined {
  const { quests, questsDone } = world.components.Journal;
  const { tid, name } = quest;
  if (progressOf(quests[player], tid)) return 'You have that quest already.';
  if (isDone(world, player, quest)) return quest.isDaily ? 'You have done that today.' : 'You have done that already.';
  // One whose definition has gone cannot be abandoned, so it takes no place.
  if (quests[player].filter((other) => world.questBook.quests.has(other.tid)).length >= journalSizeOf(world, player))
    return 'Your journal is full.';
  const refusal = findUnmet(world, player, quest, questsDone[player]) ?? findEscortRefusal(world, player, quest);
  if (refusal) return refusal;

  const progress = newProgress(world, quest);
  quests[player] = [...quests[player], progress];
  noteChange(world, player);
  world.events.toSelf(player, { kind: 'questAnswered', action: 'accept', tid, isDone: true, progress });
  tell(world, player, `Quest accepted: ${name}. Type /quests for your journal.`);
  recountHeld(world, player);
  // The game's client waits for one even if nothing is held yet.
  if (progressOf(quests[player], tid) === progress) world.events.toSelf(player, { kind: 'questProgressed', progress });
  startEscort(world, player, quest);
  world.bus.emit({ kind: 'acceptedQuest', player, name });
  return undefined;
}

/** R-QUEST-4, but for the NPC. The journal and the reward change in one tick, and so are in one checkpoint. */
function completeQuest(world: World, player: number, quest: Quest, choice: number): string | undefined {
  const { quests, questsDone } = world.components.Journal;
  const { tid, name, goals, choices } = quest;
  recountHeld(world, player);
  if (stageOf(world, player, quest) !== 'ready') return 'That quest is not ready to hand in.';
  if (choices.length > 0 && !choices[choice]) return 'There is no such reward.';
  const taken = { ...NO_GOODS, items: goals.flatMap((goal) => (goal.kind === 'collect' ? [goal] : [])) };
  const reward: Goods = { ...quest.reward, items: [...quest.reward.items, ...choices.slice(choice, choice + 1)] };
  const slots = reward.items.length;
  if (freeSlots(world.components.Inventory.items[player], slots).length < slots)
    return `You need ${slots === 1 ? 'a free slot' : `${slots} free slots`} in your bags for the reward.`;
  const shortfall = findShortfall(world, player, taken, reward);
  if (shortfall) return shortfall;

  quests[player] = without(quests[player], tid);
  questsDone[player] = { ...questsDone[player], [tid]: unixMsOf(world) };
  noteChange(world, player);
  const why = { cause: 'quest', other: name } as const;
  takeGoods(world, player, taken, why);
  world.events.toSelf(player, { kind: 'questAnswered', action: 'complete', tid, isDone: true });
  tell(world, player, `Quest completed: ${name}. Reward: ${describeGoods(world, reward) || 'none'}.`);
  giveGoods(world, player, reward, why);
  credit(world, player, 1, (goal) => goal.kind === 'quest' && goal.tid === tid);
  world.bus.emit({ kind: 'completedQuest', player, name });
  return undefined;
}

/** R-QUEST-5 */
export function abandonQuest(
  world: World,
  player: number,
  { tid, name }: Quest,
  why = 'abandoned',
): string | undefined {
  const { quests } = world.components.Journal;
  if (!progressOf(quests[player], tid)) return 'You do not have that quest.';
  quests[player] = without(quests[player], tid);
  noteChange(world, player);
  endEscort(world, player, tid);
  world.events.toSelf(player, { kind: 'questAnswered', action: 'abandon', tid, isDone: true });
  tell(world, player, `Quest ${why}: ${name}.`);
  return undefined;
}

function carryOut(world: World, player: number, { action, tid, npcId, choice }: QuestRequest): string | undefined {
  const quest = world.questBook.quests.get(tid);
  if (!quest) return 'There is no such quest.';
  if (action === 'abandon') return abandonQuest(world, player, quest);
  if (!isAlive(world, player)) return 'The dead cannot do that.';
  const npc = findNpcNear(world, player, npcId);
  const atNpc = npc === NOBODY ? undefined : world.questBook.at(world.components.Npc.placement[npc]);
  if (!quest.needsNoNpc && !atNpc?.[action === 'accept' ? 'given' : 'received'].includes(quest))
    return 'Nobody near you deals with that quest.';
  return action === 'accept' ? acceptQuest(world, player, quest) : completeQuest(world, player, quest, choice);
}

/** Returns whether it was done. */
export function requestQuest(world: World, player: number, request: QuestRequest): boolean {
  const refusal = carryOut(world, player, request);
  if (!refusal) return true;
  world.events.toSelf(player, { kind: 'questAnswered', action: request.action, tid: request.tid, isDone: false });
  tell(world, player, refusal);
  return false;
}
