import { distanceBetween, findEntity, NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NpcFunction } from '../../src/tables/content.ts';

export const TALKING_RANGE = 1_500;

/** The NPC's dialog or shop, by the function's number. */
export function offerOf(world: World, npc: number, npcFunction: number): number | undefined {
  return world.components.Npc.placement[npc].functions.find((offer) => offer.function === npcFunction)?.value;
}

/** The NPC, if it has the function and the player is near enough to use it. */
export function findNpcOffering(world: World, player: number, npcId: number, npcFunction: number): number {
  const npc = findEntity(world, npcId, 'Npc');
  const isNear = npc !== NOBODY && distanceBetween(world, player, npc) <= TALKING_RANGE;
  return isNear && offerOf(world, npc, npcFunction) !== undefined ? npc : NOBODY;
}

/** R-NPC-2: a refusal gets no answer. */
export function requestDialog(world: World, player: number, npcId: number): void {
  if (findNpcOffering(world, player, npcId, NpcFunction.dialog) === NOBODY) return;
  world.events.toSelf(player, { kind: 'dialogGranted', npcId });
}
