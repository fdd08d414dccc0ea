// Casts, hits, effects, trainers and the shortcut bar.

import type { SkillUse } from '../../../../../components/casting.ts';
import { skillIdOf } from '../../../../../components/skills.ts';
import type { Status } from '../../../../../components/statuses.ts';
import { UTF8 } from '../../../../base/text.ts';
import { isPlayer, NOBODY } from '../../../../engine/entities.ts';
import type { EventOf } from '../../../../engine/events.ts';
import type { World } from '../../../../engine/world.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import { NORMAL_ATTACK_TID } from '../../../../tables/skill.ts';
import { FORMAT_32 } from '../../codec/formats.ts';
import { action, CharacterOp, character, HitResult } from '../../codec/layouts/character.ts';
import { EventKind } from '../../codec/layouts/npc.ts';
import {
  LearnResult,
  ObjectKind,
  SHORTCUT_SLOTS,
  ShortcutOp,
  SkillAction,
  SkillOp,
  skill,
  skillMaster,
  TrainerOp,
  UpgradeResult,
  uiStatus,
} from '../../codec/layouts/skill.ts';
import type { FieldsOf } from '../../codec/packets.ts';
import { woundOf } from './factors.ts';
import { Outbox } from './outbox.ts';

/** What a 32-bit field holds, for a status that has no end. */
const MAX_EFFECT_MS = 2 ** 32 - 1;

const ref = (id: number): { kind: number; id: number } => ({ kind: ObjectKind.character, id });

function skillFields(op: number, cid: number, { skillId, tid, level }: SkillUse): FieldsOf<'skill'> {
  const factors = { dirt: { skillLevel: level, skillPoints: level, skillExp: 0 } };
  return op === SkillOp.add
    ? { op, skillId, owner: ref(cid), factors, tid, status: 0 }
    : { op, skillId, owner: ref(cid), factors };
}

/** Normal Attack, and those that the tables have. The game's own client has no field for a running cooldown. */
export function skillList(out: Outbox, world: World, player: number): FieldsOf<'skill'>[] {
  const { Casting, Identity, Skills } = world.components;
  const cid = Identity.id[player];
  return [{ tid: NORMAL_ATTACK_TID, level: 1 }, ...Skills.known[player]].flatMap((known, place) => {
    if (place > 0 && !world.content.skills.has(known.tid)) return [];
    const cooldownMs = Math.ceil((Casting.readyAt[player]?.get(known.tid) ?? 0) - world.now);
    const action = cooldownMs > 0 && out.encoding === UTF8 ? { cooldownMs } : undefined;
    return [{ action, ...skillFields(SkillOp.add, cid, { skillId: skillIdOf(cid, place - 1), ...known }) }];
  });
}

export function sendSkillChange(out: Outbox, cid: number, event: EventOf<'skillLearned' | 'skillUpgraded'>): void {
  out.packet(skill, skillFields(event.kind === 'skillLearned' ? SkillOp.add : SkillOp.update, cid, event.skill));
}

export function sendCast(out: Outbox, world: World, cid: number, event: EventOf<'castBegun'>): void {
  const {
    skill: { skillId, tid, level },
    at: position,
    castMs,
    durationMs,
    cooldownMs,
  } = event;
  const target = ref(world.components.Identity.id[event.target]);
  const begun = { kind: SkillAction.cast, target, position, castMs, durationMs, cooldownMs, level, queueResult: 1 };
  out.packet(skill, { op: SkillOp.cast, skillId, owner: ref(cid), tid, action: begun });
}

export function sendCastRefusal(out: Outbox, cid: number, { skillId, tid, reason }: EventOf<'castRefused'>): void {
  out.packet(skill, { op: SkillOp.cast, skillId, owner: ref(cid), tid, action: { kind: SkillAction[reason] } });
}

export function sendResult(
  out: Outbox,
  [casterCid, targetCid]: [number, number],
  { skillId, tid, level }: SkillUse,
  kind: number,
  factors?: FieldsOf<'action'>['factors'],
): void {
  const result = { kind, target: ref(targetCid), factors, level, queueResult: 1, extraEffect: 0 };
  out.packet(skill, { op: SkillOp.result, skillId, owner: ref(casterCid), tid, action: result });
}

export function sendHit(out: Outbox, world: World, target: number, event: EventOf<'struck'>): void {
  const { Identity, Vitals } = world.components;
  const { attacker, outcome, damage, hp, parts } = event;
  const [attackerCid, cid, mp] = [Identity.id[attacker], Identity.id[target], Vitals.mp[target]];
  if (event.skill) {
    if (outcome !== 'hit')
      return sendResult(
        out,
        [attackerCid, cid],
        event.skill,
        outcome === 'blocked' ? SkillAction.blocked : SkillAction.outranked,
      );
    return sendResult(out, [attackerCid, cid], event.skill, SkillAction.result, woundOf(event, mp));
  }
  // An attack packet would have the client draw a swing.
  const isNoSwing =
    event.origin === 'status' || attacker === NOBODY || (event.origin === 'script' && isPlayer(world, attacker));
  if (isNoSwing) return out.packet(character, { op: CharacterOp.update, cid, factors: woundOf(event, mp) });
  // The 32-bit client shows only the physical part of a critical hit.
  const isWhole = !parts || parts[0] === damage || (outcome === 'critical' && out.format === FORMAT_32);
  if (isWhole) return out.hit(attackerCid, cid, outcome, damage, hp, mp);
  out.packet(action, {
    attackerCid,
    targetCid: cid,
    result: HitResult[outcome],
    factors: woundOf(event, mp),
    combo: 1,
    forced: 1,
  });
}

/**
 * The game's own client draws an effect by its skill. One that a script defined goes by its name and its stacks, to
 * clients that have agreed on UTF-8, and to others only if it looks like a skill.
 */
export function sendEffect(out: Outbox, world: World, cid: number, status: Status, isAdded: boolean): void {
  const { effect, skillId, casterTid, stacks, until } = status;
  const isNamed = status.script !== undefined && out.encoding === UTF8;
  if (effect.name === undefined || !(isNamed || effect.skillTid)) return;
  const buff = {
    skillTid: effect.skillTid ?? 0,
    args: isNamed ? Buffer.from(`${effect.isHostile ? '-' : '+'}${effect.name}`) : undefined,
    ...(isAdded && {
      durationMs: BigInt(Math.min(MAX_EFFECT_MS, Math.max(0, Math.ceil(until - world.now)))),
      casterTid,
    }),
    chargeLevel: isAdded && isNamed ? stacks : undefined,
  };
  out.packet(skill, {
    op: isAdded ? SkillOp.effectAdded : SkillOp.effectRemoved,
    skillId,
    owner: ref(cid),
    buffs: [buff],
  });
}

export function sendEffects(out: Outbox, world: World, bearer: number, isAdded = true): void {
  const { Identity, Statuses } = world.components;
  for (const status of Statuses.list[bearer] ?? []) sendEffect(out, world, Identity.id[bearer], status, isAdded);
}

export function sendEffectRemoval(out: Outbox, cid: number, skillTid: number): void {
  out.packet(skill, { op: SkillOp.effectRemoved, skillId: 0, owner: ref(cid), buffs: [{ skillTid }] });
}

const trainerRef = (sourceId: number): FieldsOf<'skillMaster'>['event'] => ({
  kind: EventKind.character,
  sourceId,
  function: NpcFunction.trainer,
});

export function sendTrainerOpened(out: Outbox, cid: number, npcId: number): void {
  out.packet(skillMaster, { op: TrainerOp.opened, event: trainerRef(npcId), cid, result: 0 });
}

/** An outcome that has no code is a plain failure, which a chat line explains. */
export function sendTrainingAnswer(out: Outbox, cid: number, { request, outcome }: EventOf<'trainingAnswered'>): void {
  const results: Partial<Record<typeof outcome, number>> = request.kind === 'learnSkill' ? LearnResult : UpgradeResult;
  const about =
    request.kind === 'learnSkill'
      ? { op: TrainerOp.learned, skillTid: request.tid }
      : { op: TrainerOp.upgraded, skillId: request.skillId };
  const event = request.npcId === undefined ? undefined : trainerRef(request.npcId);
  out.packet(skillMaster, { event, cid, result: results[outcome] ?? results.failed, ...about });
}

/** A slot is sent empty while the player has no such thing. */
export function sendShortcuts(out: Outbox, world: World, player: number): void {
  const { Identity, Inventory, Skills } = world.components;
  const { slots: saved, showsHelmet, ...potions } = Skills.shortcuts[player];
  const skills = skillList(out, world, player);
  const slots: NonNullable<FieldsOf<'uiStatus'>['slot']>[] = Array.from(
    { length: SHORTCUT_SLOTS[out.format === FORMAT_32 ? 32 : 64] },
    () => ({}),
  );
  for (const { index, holds, tid } of saved) {
    const id =
      holds === 'skill'
        ? skills.find((one) => one.tid === tid)?.skillId
        : Inventory.items[player].find((one) => one.tid === tid)?.liveId;
    if (id !== undefined && index < slots.length) slots[index] = { kind: ObjectKind[holds], id };
  }
  out.packet(uiStatus, {
    op: ShortcutOp.all,
    cid: Identity.id[player],
    slots,
    showHelmet: Number(showsHelmet),
    ...potions,
  });
}
