// R-SKILL-14. The client draws the bar, and the server only keeps it.

import { SHORTCUT_ROWS, SHORTCUTS_PER_ROW, skillIdOf } from '../../components/skills.ts';
import type { ShortcutBar } from '../../src/contracts/schemas/characters.ts';
import { markUnsaved } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NORMAL_ATTACK_TID } from '../../src/tables/skill.ts';
import { findItem } from '../items/inventory.ts';
import { noteViolation } from '../session/violations.ts';
import type { ShortcutRequest } from './messages.ts';
import { findSkill } from './training.ts';

const rowOf = (index: number): number => Math.floor(index / SHORTCUTS_PER_ROW);

/** A request that names no slot of the bar, or nothing of the player's own, changes nothing. */
export function requestShortcuts(world: World, player: number, { slot, options }: ShortcutRequest): void {
  const { shortcuts } = world.components.Skills;
  const bar = shortcuts[player];
  const slots = slot ? withSlot(world, player, bar.slots, slot) : bar.slots;
  const isPercent = (value = 0): boolean => value >= 0 && value <= 100;
  if (!slots || !isPercent(options.hpPercent) || !isPercent(options.mpPercent))
    return noteViolation(world, player, 'refused');
  shortcuts[player] = { ...bar, ...options, slots };
  markUnsaved(world, player);
}

type Slots = ShortcutBar['slots'];

function withSlot(
  world: World,
  player: number,
  slots: Slots,
  { index, holds, id }: NonNullable<ShortcutRequest['slot']>,
): Slots | undefined {
  if (index < 0 || rowOf(index) >= SHORTCUT_ROWS) return undefined;
  const others = slots.filter((other) => other.index !== index);
  if (!holds) return others;

  const isNormalAttack = id === skillIdOf(world.components.Identity.id[player], -1);
  const tid =
    holds === 'item'
      ? findItem(world, player, id)?.tid
      : isNormalAttack
        ? NORMAL_ATTACK_TID
        : findSkill(world, player, id)?.tid;
  if (tid === undefined) return undefined;
  const isTwin = (other: Slots[number]): boolean =>
    other.holds === holds && other.tid === tid && rowOf(other.index) === rowOf(index);
  return [...others.filter((other) => !isTwin(other)), { index, holds, tid }];
}
