// Who gets what of a kill. An earner outside a party gets it all.

import type { Claim } from '../../components/ground-drop.ts';
import { distanceBetween, isAlive, resolve } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Death } from '../../src/engine/world-events.ts';
import { membersHere } from '../social/parties.ts';
import { apportion } from './apportion.ts';

/** R-PARTY-6: the earner, who comes last, and the living members within a view radius of the corpse. */
export function sharersOf(world: World, { earner, victim }: Death): number[] {
  const isInRange = (member: number): boolean =>
    member !== earner && isAlive(world, member) && distanceBetween(world, member, victim) <= world.aoi.radius;
  return [...membersHere(world, earner).filter(isInRange), earner];
}

function damageBy(world: World, member: number, { threat }: Death): number {
  return Math.max(0, threat?.find(({ attacker }) => resolve(world, attacker) === member)?.damage ?? 0);
}

/** R-PARTY-6: pairs of a player and its share. */
export function shareExperience(world: World, death: Death, whole: number): [player: number, share: number][] {
  const { Monster, Social, Stats } = world.components;
  if (!Monster.rewards[death.victim]) return [];
  const party = Social.party[death.earner];
  if (!party) return [[death.earner, whole]];
  const sharers = sharersOf(world, death);
  const weights = sharers.map((member) =>
    party.sharing.exp === 'byLevel' ? Stats.level[member] : damageBy(world, member, death),
  );
  return apportion(whole, weights).flatMap((share, index) => (share > 0 ? [[sharers[index], share]] : []));
}

/** R-PARTY-7. Call it once for a kill that drops something, as it moves the turn on. */
export function claimLoot(world: World, death: Death): Claim {
  const { Identity, Social } = world.components;
  const party = Social.party[death.earner];
  if (!party) return { ownerId: Identity.id[death.earner] };
  if (party.sharing.loot === 'free')
    return { ownerId: Identity.id[death.earner], sharedWith: party.members.map(({ id }) => id) };

  const isInTurn = party.sharing.loot === 'inTurn';
  const merit = (member: number): number => (isInTurn ? -Social.lootTurn[member] : damageBy(world, member, death));
  const owner = sharersOf(world, death).reduce((best, next) => (merit(next) >= merit(best) ? next : best));
  if (isInTurn) Social.lootTurn[owner] = ++world.counts.lootTurns;
  return { ownerId: Identity.id[owner] };
}
