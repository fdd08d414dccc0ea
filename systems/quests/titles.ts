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

function take(world: World, player: number, title: Title): string | undefined {
  const { titleGoals } = world.components.Journal;
  if (titleStageOf(world, player, title) !== 'open')
    return findUnmetForTitle(world, player, title) ?? 'You have taken that title already.';
  const refusal = hasRoom(world, player)
    ? findShortfall(world, player, title.price, NO_GOODS)
    : 'You have too many titles.';
  if (refusal) return refusal;
  takeGoods(world, player, title.price, { cause: 'title', other: title.name });
  titleGoals[player] = [...titleGoals[player], newProgress(world, title)];
  return undefined;
}

/** A `tid` of 0 takes the title off, which need not wait. */
function wear(world: World, player: number, tid: number): string | undefined {
  const { wornTitle } = world.components.Journal;
  const before = wornTitle[player] ?? { tid: 0, changedAt: 0 };
  const waitMs = 60_000 * world.settings['titles.change_minutes'];
  if (tid === before.tid) return undefined;
  if (tid !== 0 && wornTitle[player] && unixMsOf(world) < before.changedAt + waitMs) return TOO_SOON;
  wornTitle[player] = { tid, changedAt: tid === 0 ? before.changedAt : unixMsOf(world) };
  world.events.toAll(player, { kind: 'titleShown', tid: tid || before.tid, isWorn: tid !== 0 });
  recomputeAndShowStats(world, player);
  return undefined;
}

function drop(world: World, player: number, tid: number): void {
  const { titleGoals, titles, wornTitle } = world.components.Journal;
  if (wornTitle[player]?.tid === tid) wear(world, player, 0);
  const { [tid]: _dropped, ...rest } = titles[player] ?? {};
  titles[player] = rest;
  titleGoals[player] = without(titleGoals[player], tid);
}

function carryOut(world: World, player: number, { action, tid }: TitleRequest): string | undefined {
  if (action === 'listTitles' || action === 'listGoals') return undefined;
  if (action === 'takeOff') return wear(world, player, 0);
  const title = world.questBook.titles.get(tid);
  if (!title) return 'There is no such title.';
  if (action === 'take') return take(world, player, title);
  recountHeld(world, player);
  const stage = titleStageOf(world, player, title);
  if (action === 'claim')
    return stage === 'ready' && grantTitle(world, player, title) ? undefined : 'That is not earned yet.';
  if (action === 'wear' && (stage === 'owned' || stage === 'worn')) return wear(world, player, tid);
  if (action === 'wear' || stage === 'open' || stage === 'locked') return 'You do not have that title.';
  drop(world, player, tid);
  return undefined;
}

export function requestTitle(world: World, player: number, request: TitleRequest): void {
  const { action, tid } = request;
  const refusal = carryOut(world, player, request);
  const outcome = refusal === TOO_SOON ? 'tooSoon' : refusal ? 'refused' : 'done';
  // `grantTitle` has answered a claim.
  if (refusal || action !== 'claim') world.events.toSelf(player, { kind: 'titleAnswered', action, tid, outcome });
  if (refusal) tell(world, player, refusal);
  else noteChange(world, player);
}

/** R-TITLE-4 */
export function advanceAutomaticTitles(world: World, player: number): void {
  for (const title of world.questBook.titles.values()) {
    if (!title.isAutomatic) continue;
    if (titleStageOf(world, player, title) === 'open' && hasRoom(world, player)) {
      requestTitle(world, player, { kind: 'title', action: 'take', tid: title.tid });
      recountHeld(world, player);
    }
    if (titleStageOf(world, player, title) === 'ready') grantTitle(world, player, title);
  }
}
