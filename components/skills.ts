import type { KnownSkill, ShortcutBar } from '../src/contracts/characters.ts';
import { defineComponent, i32, object } from '../src/ecs/component.ts';
import { NORMAL_ATTACK_TID } from '../src/tables/skill.ts';

/** With Normal Attack. */
const IDS_PER_PLAYER = 256;
export const MAX_KNOWN_SKILLS = IDS_PER_PLAYER - 1;
const FIRST_MONSTER_SKILL_ID = 0x2000_0000;

/**
 * The id that clients know a player's skill by. `index` is its place in `known`, and -1 for Normal Attack. It is worked
 * out, so that it is the same after a handoff, a reconnect or a crash.
 */
export function skillIdOf(playerId: number, index: number): number {
  return ((playerId * IDS_PER_PLAYER) % FIRST_MONSTER_SKILL_ID) + index + 1;
}

export const monsterSkillIdOf = (tid: number): number => FIRST_MONSTER_SKILL_ID + tid;

export const SHORTCUT_ROWS = 5;
export const SHORTCUTS_PER_ROW = 10;

/** As the game's own server starts a character. */
export const FIRST_SHORTCUTS: ShortcutBar = {
  slots: [{ index: 0, holds: 'skill', tid: NORMAL_ATTACK_TID }],
  hpPotionTid: 190,
  mpPotionTid: 193,
  hpPercent: 50,
  mpPercent: 50,
  showsHelmet: true,
};

const NONE: readonly KnownSkill[] = [];

/** Both objects are replaced, never changed. */
export const Skills = defineComponent({
  /** In the order of learning. One whose TID has left the tables is kept. */
  known: object<readonly KnownSkill[], readonly KnownSkill[] | undefined>({
    initial: () => NONE,
    saved: 'skills',
    toSaved: (known) => (known.length > 0 ? known : undefined),
  }),
  /** Those left to spend, which follow from its level and `known` (R-SKILL-2). */
  points: i32(),
  shortcuts: object<ShortcutBar, ShortcutBar | undefined>({
    initial: () => FIRST_SHORTCUTS,
    saved: 'shortcuts',
    toSaved: (bar) => (bar === FIRST_SHORTCUTS ? undefined : bar),
  }),
});
