// R-TITLE

import { unixMsOf } from '../../src/engine/clock.ts';
import type { World } from '../../src/engine/world.ts';
import { MAX_TITLES, NO_GOODS, type Title } from '../../src/tables/quest.ts';
import { tell } from '../chat/speech.ts';
import { findShortfall, takeGoods } from '../items/exchange.ts';
import { recomputeAndShowStats } from '../stats/stats.ts';
import { findUnmet, isMet, newProgress, noteChange, progressOf, recountHeld, without } from './goals.ts';
import type { TitleRequest } from './messages.ts';

export type TitleStage = 'locked' | 'open' | 'running' | 'ready' | 'owned' | 'worn';

const TOO_SOON = 'You changed your title too recently.';

function findUnmetForTitle(world: World, player: number, title: Title): string | undefined {
  const { Journal, Stats } = world.components;
  const [name, least] =
    Object.entries(title.attributes).find(([one, min]) => Stats[one as keyof Title['attributes']][player] < min) ?? [];
  return (
    findUnmet(world, player, title, Journal.titles[player]) ?? (name && `That needs ${least} ${name.toUpperCase()}.`)
  );
}

export function titleStageOf(world: World, player: number, title: Title): TitleStage {
  const { titleGoals, titles, wornTitle } = world.components.Journal;
  if (titles[player]?.[title.tid] !== undefined) return wornTitle[player]?.tid === title.tid ? 'worn' : 'owned';
  const progress = progressOf(titleGoals[player], title.tid);
  if (progress) return isMet(title, progress) ? 'ready' : 'running';
  return findUnmetForTitle(world, player, title) ? 'locked' : 'open';
}

function hasRoom(world: World, player: number): boolean {
  const { titleGoals, titles } = world.components.Journal;
  return titleGoals[player].length + Object.keys(titles[player] ?? {}).length < MAX_TITLES;
}

/** With no goals or price. Returns false if the player has it already, or has too many. */
export function grantTitle(world: World, player: number, { tid, name }: Title): boolean {
  const { titleGoals, titles } = world.components.Journal;
  titleGoals[player] = without(titleGoals[player], tid);
  if (titles[player]?.[tid] !== undefined || !hasRoom(world, player)) return false;
  titles[player] = { ...titles[player], [tid]: unixMsOf(world) };
  noteChange(world, player);
  world.events.toSelf(player, { kind: 'titleAnswered', action: 'claim', tid, outcome: 'done' });
  tell(world, player, `You have earned the title ${name}. Type /titles to wear it.`);
  return true;
}

function findTakeRefusal(world: World, player: number, title: Title): string | undefined {
  const stage = titleStageOf(world, player, title);
  if (stage === 'locked') return findUnmetForTitle(world, player, title);
  if (stage !== 'open') return 'You have taken that title already.';
  return hasRoom(world, player) ? findShortfall(world, player, title.price, NO_GOODS) : 'You have too many titles.';
}

function findRefusal(world: World, player: number, { action, tid }: TitleRequest): string | undefined {
  const worn = world.components.Journal.wornTitle[player];
  if (action === 'listTitles' || action === 'listGoals') return undefined;
  if (action === 'takeOff') return tid === 0 || tid === worn?.tid ? undefined : 'You are not wearing that title.';
  const title = world.questBook.titles.get(tid);
  if (!title) return 'There is no such title.';
  if (action === 'take') return findTakeRefusal(world, player, title);
  const stage = titleStageOf(world, player, title);
  if (action === 'claim') return stage === 'ready' ? undefined : 'That is not earned yet.';
  const isHeld = action === 'drop' ? stage !== 'open' && stage !== 'locked' : stage === 'owned' || stage === 'worn';
  if (!isHeld) return 'You do not have that title.';
  const readyAt = worn ? worn.changedAt + 60_000 * world.settings['titles.change_minutes'] : 0;
  return action === 'wear' && stage === 'owned' && unixMsOf(world) < readyAt ? TOO_SOON : undefined;
}

function take(world: World, player: number, title: Title): void {
  const { titleGoals } = world.components.Journal;
  takeGoods(world, player, title.price, { cause: 'title', other: title.name });
  titleGoals[player] = [...titleGoals[player], newProgress(world, title)];
  recountHeld(world, player);
}

/** A `tid` of 0 takes the title off, which starts no new wait. */
function wear(world: World, player: number, tid: number): void {
  const { wornTitle } = world.components.Journal;
  const before = wornTitle[player] ?? { tid: 0, changedAt: 0 };
  if (tid === before.tid) return;
  wornTitle[player] = { tid, changedAt: tid === 0 ? before.changedAt : unixMsOf(world) };
  world.events.toAll(player, { kind: 'titleShown', tid: tid || before.tid, isWorn: tid !== 0 });
  const name = world.questBook.titles.get(tid)?.name;
  tell(world, player, name ? `You now wear the title ${name}.` : 'You now wear no title.');
  recomputeAndShowStats(world, player);
}

function drop(world: World, player: number, { tid, name }: Title): void {
  const { titleGoals, titles, wornTitle } = world.components.Journal;
  if (wornTitle[player]?.tid === tid) wear(world, player, 0);
  const { [tid]: _dropped, ...rest } = titles[player] ?? {};
  titles[player] = rest;
  titleGoals[player] = without(titleGoals[player], tid);
  tell(world, player, `You have given up the title ${name}.`);
}

export function requestTitle(world: World, player: number, request: TitleRequest): void {
  const { action, tid } = request;
  const title = world.questBook.titles.get(tid);
  if (action === 'claim') recountHeld(world, player);
  const refusal = findRefusal(world, player, request);
  if (!refusal && title && action === 'claim') return void grantTitle(world, player, title);

  const outcome = refusal === TOO_SOON ? 'tooSoon' : refusal ? 'refused' : 'done';
  world.events.toSelf(player, { kind: 'titleAnswered', action, tid, outcome });
  if (refusal) return tell(world, player, refusal);
  if (action === 'listTitles' || action === 'listGoals') return;
  noteChange(world, player);
  if (action === 'wear' || action === 'takeOff') wear(world, player, action === 'wear' ? tid : 0);
  else if (title) (action === 'take' ? take : drop)(world, player, title);
}

const isFree = ({ price }: Title): boolean => price.gold + price.exp + price.items.length === 0;

/** R-TITLE-4 */
export function advanceAutomaticTitles(world: World, player: number): void {
  let hasEarned = false;
  for (const title of world.questBook.titles.values()) {
    if (!title.isAutomatic) continue;
    if (isFree(title) && titleStageOf(world, player, title) === 'open' && hasRoom(world, player))
      requestTitle(world, player, { kind: 'title', action: 'take', tid: title.tid });
    if (titleStageOf(world, player, title) === 'ready' && grantTitle(world, player, title)) hasEarned = true;
  }
  // One that comes earlier in the book may have been waiting for it.
  if (hasEarned) advanceAutomaticTitles(world, player);
}
