import { EventKind } from '../protocols/aupacket/codec/layouts/npc.ts';
import {
  ObjectKind,
  ShortcutOp,
  SkillOp,
  skill,
  skillMaster,
  TrainerOp,
  uiStatus,
} from '../protocols/aupacket/codec/layouts/skill.ts';
import type { FieldsOf } from '../protocols/aupacket/codec/packets.ts';
import { NpcFunction } from '../tables/content.ts';
import { Requests } from './requests.ts';
import type { Shortcut } from './skills-model.ts';

/** Learning and casting. Skills are named by TID. */
export class Skills extends Requests {
  /** The server runs the player into reach. The cast, or its refusal, is a `skill` packet with `SkillOp.cast`. */
  cast(tid: number, targetCid = 0): void {
    const action = { kind: 0, target: { kind: ObjectKind.character, id: targetCid } };
    this.channel.send(skill, { op: SkillOp.cast, skillId: this.idOf(tid), action });
  }

  /** The answer is a `skillMaster` packet with `TrainerOp.opened`, or a notice if it teaches another class. */
  openTrainer(trainerCid: number): void {
    this.tellTrainer(trainerCid, { op: TrainerOp.open });
  }

  /** Resolves to one of `LearnResult`. */
  learn(trainerCid: number, skillTid: number): Promise<number | undefined> {
    return this.ask(trainerCid, { op: TrainerOp.learn, skillTid }, TrainerOp.learned);
  }

  /** Resolves to one of `UpgradeResult`. */
  upgrade(trainerCid: number, tid: number): Promise<number | undefined> {
    return this.ask(trainerCid, { op: TrainerOp.upgrade, skillId: this.idOf(tid) }, TrainerOp.upgraded);
  }

  /** Without `slot`, it empties that place. The server keeps the bar and does not answer, so the model follows at once. */
  setShortcut(index: number, slot?: Shortcut): void {
    this.channel.send(uiStatus, { op: ShortcutOp.set, cid: this.model.cid, index, slot });
    const rowOf = (place: number): number => Math.floor(place / 10);
    const isTwin = (other: Shortcut, place: number): boolean =>
      other.kind === slot?.kind && other.id === slot?.id && rowOf(place) === rowOf(index);
    const { skills } = this.model;
    skills.shortcuts = skills.shortcuts.map((other, place) =>
      place === index ? (slot ?? {}) : isTwin(other, place) ? {} : other,
    );
  }

  private idOf(tid: number): number {
    return this.model.skills.find(tid)?.skillId ?? 0;
  }

  private async ask(sourceId: number, request: FieldsOf<'skillMaster'>, answerOp: number): Promise<number | undefined> {
    const answer = this.channel.next('skillMaster', ({ op }) => op === answerOp);
    this.tellTrainer(sourceId, request);
    return (await answer).result;
  }

  private tellTrainer(sourceId: number, request: FieldsOf<'skillMaster'>): void {
    const event = { kind: EventKind.character, sourceId, function: NpcFunction.trainer };
    this.channel.send(skillMaster, { event, cid: this.model.cid, ...request });
  }
}
