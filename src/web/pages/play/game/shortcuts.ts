// The skill bar is the first row of the shortcut bar that the server keeps.
import type { SeenSkill } from '../../../../client/skills-model.ts';
import { ObjectKind } from '../../../../protocols/aupacket/codec/layouts/skill.ts';
import type { Game } from './game.ts';

/** By slot. The potions have 1 and 2. */
export const SLOT_KEYS = ['3', '4', '5', '6', '7', '8', '9', '0', '-', '='] as const;

/** By slot. The game's own client may have put an item in one, which is shown as empty. */
export function skillsOnBar({ model: { skills } }: Game): (SeenSkill | undefined)[] {
  return SLOT_KEYS.map((_, index) => {
    const { kind, id = 0 } = skills.shortcuts.at(index) ?? {};
    return kind === ObjectKind.skill ? skills.known.get(id) : undefined;
  });
}

/** Returns -1 if the skill is not on the bar. */
export function slotOf(game: Game, skillId: number): number {
  return skillsOnBar(game).findIndex((skill) => skill?.skillId === skillId);
}

/** A skill that is already on the bar swaps places with what is in that slot. */
export function putOnBar(game: Game, skillId: number, index: number): void {
  const [from, displaced] = [slotOf(game, skillId), game.model.skills.shortcuts.at(index)];
  if (from === index) return;
  game.client.skills.setShortcut(index, { kind: ObjectKind.skill, id: skillId });
  if (from >= 0 && displaced?.id) game.client.skills.setShortcut(from, displaced);
  game.onChange();
}

export function takeOffBar(game: Game, skillId: number): void {
  const index = slotOf(game, skillId);
  if (index >= 0) game.client.skills.setShortcut(index);
  game.onChange();
}

export function putInFreeSlot(game: Game, { skillId, tid }: SeenSkill): void {
  const free = SLOT_KEYS.findIndex((_, index) => !game.model.skills.shortcuts.at(index)?.id);
  if (free >= 0 && !game.skillInfo(tid).isPassive && slotOf(game, skillId) < 0) putOnBar(game, skillId, free);
}
