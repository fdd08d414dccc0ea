import type { Progress } from '../../../../contracts/characters.ts';
import { JOURNAL_SIZE_32 } from '../../../../contracts/dialects.ts';
import type { Request } from '../../../../engine/commands.ts';
import type { EventOf } from '../../../../engine/events.ts';
import { isDone } from '../../../../engine/quest-days.ts';
import type { World } from '../../../../engine/world.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import { MAX_RUNNING_QUESTS } from '../../../../tables/quest.ts';
import { FORMAT_32, type Format } from '../../codec/formats.ts';
import { EventKind } from '../../codec/layouts/npc.ts';
import { QuestEventOp, QuestOp, quest, questEvent } from '../../codec/layouts/quest.ts';
import type { FieldsOf } from '../../codec/packets.ts';
import type { Outbox } from './outbox.ts';

const ANSWER_OPS = { accept: QuestOp.acceptAnswer, complete: QuestOp.completeAnswer, abandon: QuestOp.abandonAnswer };

export function questRequest(fields: FieldsOf<'quest'>, format: Format): Request | undefined {
  const { op, event, questTid: tid = 0, rewardChoice } = fields;
  const request = { kind: 'quest', tid, npcId: event?.sourceId ?? 0, choice: (rewardChoice || 1) - 1 } as const;
  if (op === QuestOp.accept) return { ...request, action: 'accept' };
  if (op === QuestOp.abandon) return { ...request, action: 'abandon' };
  const isHandingIn = op === QuestOp.complete || (op === QuestOp.completeWithChoice && format !== FORMAT_32);
  return isHandingIn ? { ...request, action: 'complete' } : undefined;
}

export function sendQuestsOpened(out: Outbox, cid: number, npcId: number): void {
  const event = { kind: EventKind.character, sourceId: npcId, function: NpcFunction.quests };
  out.packet(questEvent, { op: QuestEventOp.open, event, cid });
}

function infoOf(world: World, { tid, counts }: Progress): FieldsOf<'quest'>['info'] {
  const goals = (world.questBook.quests.get(tid)?.goals ?? []).map((goal, at) => ({ ...goal, had: counts[at] ?? 0 }));
  const kills = goals.filter((goal) => goal.kind === 'kill');
  const [killsA, killsB] = [0, 1].map(
    (wanted) => kills.find(({ counter }, at) => (counter ?? at) === wanted)?.had ?? 0,
  );
  // The client checks the level by itself.
  const isMet = goals.every(({ kind, had, count }) => kind === 'level' || had >= count);
  return { tid, killsA, killsB, objectivesMet: Number(isMet), value: 0 };
}

export function sendQuestAnswer(out: Outbox, world: World, cid: number, event: EventOf<'questAnswered'>): void {
  const info = event.progress && infoOf(world, event.progress);
  out.packet(quest, { op: ANSWER_OPS[event.action], cid, info, questTid: event.tid, result: Number(event.isDone) });
}

export function sendQuestProgress(
  out: Outbox,
  world: World,
  cid: number,
  progress: Progress,
  op: number = QuestOp.progress,
): void {
  out.packet(quest, { op, cid, info: infoOf(world, progress), questTid: progress.tid });
}

/** The finished quests, and then each running one as a packet with `op`. */
export function sendJournal(out: Outbox, world: World, player: number, op: number): void {
  const { Identity, Journal } = world.components;
  const { quests } = world.questBook;
  const cid = Identity.id[player];
  const [blockBytes, journalSize] = out.format === FORMAT_32 ? [256, JOURNAL_SIZE_32] : [2_048, MAX_RUNNING_QUESTS];
  const flags = new Uint8Array(3 * blockBytes);
  // A TID beyond the last block has no flag, and the array ignores the write.
  for (const tid of Object.keys(Journal.questsDone[player] ?? {}).map(Number))
    if (isDone(world, player, quests.get(tid) ?? { tid, isDaily: false })) flags[tid >>> 3] |= 1 << (tid & 7);
  const [doneFlags0, doneFlags1, doneFlags2] = [0, 1, 2].map((at) =>
    flags.subarray(at * blockBytes, (at + 1) * blockBytes),
  );
  out.packet(quest, { op: QuestOp.doneFlags, cid, doneFlags0, doneFlags1, doneFlags2 });

  const running = Journal.quests[player].filter(({ tid }) => quests.has(tid));
  for (const progress of running.slice(0, journalSize)) sendQuestProgress(out, world, cid, progress, op);
}
