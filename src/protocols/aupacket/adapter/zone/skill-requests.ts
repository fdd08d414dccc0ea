import type { Request } from '../../../../engine/commands.ts';
import { ObjectKind, ShortcutOp, SkillOp, TrainerOp } from '../../codec/layouts/skill.ts';
import type { FieldsOf } from '../../codec/packets.ts';

export function castRequest({ op, skillId = 0, action }: FieldsOf<'skill'>): Request | undefined {
  const { kind = ObjectKind.character, id = 0 } = action?.target ?? {};
  return op === SkillOp.cast ? { kind: 'cast', skillId, targetId: kind === ObjectKind.character ? id : 0 } : undefined;
}

export function trainerRequest({ op, event, skillId = 0, skillTid = 0 }: FieldsOf<'skillMaster'>): Request | undefined {
  const npcId = event?.sourceId;
  if (op === TrainerOp.open) return { kind: 'openTrainer', npcId: npcId ?? 0 };
  if (op === TrainerOp.learn) return { kind: 'learnSkill', npcId, tid: skillTid };
  return op === TrainerOp.upgrade ? { kind: 'upgradeSkill', npcId, skillId } : undefined;
}

export function shortcutRequest(fields: FieldsOf<'uiStatus'>): Request | undefined {
  const { op, index, slot, showHelmet, hpPotionTid, mpPotionTid, hpPercent, mpPercent } = fields;
  if (op === ShortcutOp.helmet && showHelmet !== undefined)
    return { kind: 'setShortcuts', options: { showsHelmet: showHelmet !== 0 } };
  if (op !== ShortcutOp.set) return undefined;
  const options = Object.entries({ hpPotionTid, mpPotionTid, hpPercent, mpPercent }).filter(
    ([, value]) => value !== undefined,
  );
  const holds = !slot?.id ? undefined : slot.kind === ObjectKind.item ? 'item' : 'skill';
  return {
    kind: 'setShortcuts',
    slot: index === undefined ? undefined : { index, holds, id: slot?.id ?? 0 },
    options: Object.fromEntries(options),
  };
}
