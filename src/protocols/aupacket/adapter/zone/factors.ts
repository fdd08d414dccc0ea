// A creature's stats and wounds, as packet fields.

import { isPlayer } from '../../../../engine/entities.ts';
import type { EventOf } from '../../../../engine/events.ts';
import { sheetOf } from '../../../../engine/snapshots.ts';
import type { World } from '../../../../engine/world.ts';
import { NO_SECONDARY_STATS, State } from '../../../../tables/effects.ts';
import { STATE_BITS } from '../../codec/layouts/skill.ts';
import type { FieldsOf } from '../../codec/packets.ts';
import { monsterFactors, playerFactors } from '../sheets.ts';

type Factors = FieldsOf<'character'>['factors'];

/** In the order of `DamageParts`. */
const DAMAGE_FIELDS = [
  'damageNormal',
  'damageMagic',
  'damageWater',
  'damageFire',
  'damageEarth',
  'damageAir',
  'damagePoison',
  'damageLightning',
  'damageIce',
] as const;

/** Secondary stats would double the packet, so they go only with a player who has some, or has just lost them. */
export function factorsOf(world: World, creature: number, hasSecondaryChanged = false): Factors {
  const sheet = sheetOf(world, creature);
  if (!isPlayer(world, creature)) return monsterFactors(sheet, world.settings);
  const { Skills, Stats } = world.components;
  const secondary = Stats.secondary[creature];
  const isSent = hasSecondaryChanged || secondary !== NO_SECONDARY_STATS;
  return playerFactors(sheet, world.settings, {
    skillPoints: Skills.points[creature],
    secondary: isSent ? secondary : undefined,
  });
}

/** Each part is negative, and the HP lost is their sum. */
export function woundOf(
  { damage, hp, parts = [damage] }: Pick<EventOf<'struck'>, 'damage' | 'hp' | 'parts'>,
  mp: number,
): Factors {
  const points: Partial<Record<'hp' | 'mp' | (typeof DAMAGE_FIELDS)[number], number>> = { hp, mp };
  for (const [type, part] of parts.entries()) if (part > 0) points[DAMAGE_FIELDS[type]] = -part;
  return { result: { points }, points: { hp, mp } };
}

export function specialStatusOf(world: World, creature: number): bigint {
  const states = world.components.Statuses.states[creature];
  // The nearest that the game's client has to a script's `untargetable`.
  const shown = states & State.untargetable ? states | State.invincible : states;
  let bits = 0n;
  for (let number = 1; shown >> number !== 0; number++) if (shown & (1 << number)) bits |= STATE_BITS[number] ?? 0n;
  return bits;
}
