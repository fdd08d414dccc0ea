import type { TitleRequest } from '../../../../../systems/quests/messages.ts';
import type { Progress } from '../../../../contracts/characters.ts';
import { unixMsOf } from '../../../../engine/clock.ts';
import { findEntity, NOBODY, nameOf } from '../../../../engine/entities.ts';
import type { EventOf } from '../../../../engine/events.ts';
import type { World } from '../../../../engine/world.ts';
import { FORMAT_32 } from '../../codec/formats.ts';
import {
  encodeTitle,
  TITLE_COUNTERS,
  type TitleFields,
  TitleGoalOp,
  TitleOp,
  TOO_SOON_CODE,
} from '../../codec/layouts/title.ts';
import { secondsOf } from './guilds.ts';
import type { Outbox } from './outbox.ts';

const MANAGER_PREFIX = '<Title Manager>';

const ACTION_BY_OP = new Map<unknown, TitleRequest['action']>([
  [TitleOp.list, 'listTitles'],
  [TitleOp.drop, 'drop'],
]);
const ACTION_BY_GOAL_OP = new Map<unknown, TitleRequest['action']>([
  [TitleGoalOp.take, 'take'],
  [TitleGoalOp.claim, 'claim'],
  [TitleGoalOp.list, 'listGoals'],
]);

export function titleRequest({ op, subOp, on, titleTid: tid = 0 }: TitleFields): TitleRequest | undefined {
  if (op === TitleOp.wear) return { kind: 'title', action: on ? 'wear' : 'takeOff', tid };
  const action = op === TitleOp.goal ? ACTION_BY_GOAL_OP.get(subOp) : ACTION_BY_OP.get(op);
  return action && { kind: 'title', action, tid };
}

const countersOf = ({ counts }: Progress): number[] =>
  Array.from({ length: TITLE_COUNTERS }, (_, at) => counts[at] ?? 0);

/** Encodes 0x60 packets. The 32-bit client gets none, as its offsets are not known. */
export class Titles {
  private readonly world: World;
  private readonly out: Outbox;

  constructor(world: World, out: Outbox) {
    this.world = world;
    this.out = out;
  }

  /** All that the player's own client holds. */
  sendAll(player: number): void {
    this.sendOwned(player);
    this.sendGoals(player);
    this.sendWorn(player, true);
  }

  /** Shows or hides the title that it wears, if any. */
  sendWorn(player: number, isWorn: boolean): void {
    const tid = this.world.components.Journal.wornTitle[player]?.tid;
    if (tid && this.world.questBook.titles.has(tid)) this.sendShown(player, { tid, isWorn });
  }

  sendShown(player: number, { tid, isWorn }: Omit<EventOf<'titleShown'>, 'kind'>): void {
    this.send(player, tid, { op: TitleOp.shown, on: Number(isWorn) });
  }

  sendProgress(player: number, progress: Progress): void {
    const counters = countersOf(progress);
    this.send(player, progress.tid, { op: TitleOp.goal, subOp: TitleGoalOp.progress, counters, valid: 1 });
  }

  sendAnswer(player: number, { action, tid, outcome }: EventOf<'titleAnswered'>): void {
    const result = Number(outcome === 'done');
    const time = result ? secondsOf(unixMsOf(this.world)) : 0n;
    switch (action) {
      case 'take':
        return this.send(player, tid, { op: TitleOp.goal, subOp: TitleGoalOp.takeAnswer, acceptedAt: time, result });
      case 'claim':
        this.send(player, tid, { op: TitleOp.goal, subOp: TitleGoalOp.claimAnswer, completedAt: time, result });
        if (result) this.send(player, tid, { op: TitleOp.granted, result, skillTid: this.skillOf(tid) });
        return;
      case 'wear':
      case 'takeOff': {
        const [on, code] = [Number(action === 'wear'), outcome === 'tooSoon' ? TOO_SOON_CODE : 0];
        return this.send(player, tid, { op: TitleOp.wearAnswer, on, result, changedAt: this.changedAt(player), code });
      }
      case 'drop':
        return this.send(player, tid, { op: TitleOp.dropAnswer, result });
      case 'listTitles':
        return this.sendOwned(player);
      case 'listGoals':
        return this.sendGoals(player);
    }
  }

  /** Returns false, having sent nothing, if the NPC answers with an ordinary dialog. */
  openWindow(player: number, npcId: number): boolean {
    const npc = findEntity(this.world, npcId, 'Npc');
    const opens = this.out.format !== FORMAT_32 && npc !== NOBODY && nameOf(this.world, npc).startsWith(MANAGER_PREFIX);
    if (opens) this.send(player, 0, { op: TitleOp.openWindow });
    return opens;
  }

  private sendOwned(player: number): void {
    const { components, questBook } = this.world;
    const tids = Object.keys(components.Journal.titles[player] ?? {}).map(Number);
    const owned = tids.filter((tid) => questBook.titles.has(tid));
    if (owned.length === 0) this.send(player, 0, { op: TitleOp.owned, changedAt: 0n, valid: 0, skillTid: 0 });
    for (const tid of owned)
      this.send(player, tid, {
        op: TitleOp.owned,
        changedAt: this.changedAt(player),
        valid: 1,
        skillTid: this.skillOf(tid),
      });
  }

  private sendGoals(player: number): void {
    for (const progress of this.world.components.Journal.titleGoals[player]) {
      if (!this.world.questBook.titles.has(progress.tid)) continue;
      const [acceptedAt, counters] = [secondsOf(progress.takenAt), countersOf(progress)];
      this.send(player, progress.tid, { op: TitleOp.goal, subOp: TitleGoalOp.running, valid: 1, acceptedAt, counters });
    }
  }

  private changedAt(player: number): bigint {
    return secondsOf(this.world.components.Journal.wornTitle[player]?.changedAt ?? 0);
  }

  private skillOf(tid: number): number {
    return this.world.questBook.titles.get(tid)?.skills[0] ?? 0;
  }

  private send(player: number, titleTid: number, fields: TitleFields): void {
    if (this.out.format !== FORMAT_32)
      this.out.sink.add(encodeTitle({ name: nameOf(this.world, player), titleTid, ...fields }));
  }
}
