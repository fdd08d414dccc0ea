import { distanceBetween, findEntity, isAlive, NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { takeSocialTurn } from '../social/social-state.ts';

export const TALKING_RANGE = 1_500;

/** The NPC's dialog or shop, by the function's number. */
export function offerOf(world: World, npc: number, npcFunction: number): number | undefined {
  return world.components.Npc.placement[npc].functions.find((offer) => offer.function === npcFunction)?.value;
}

/** The NPC, if the player is near enough to talk to it. */
export function findNpcNear(world: World, player: number, npcId: number): number {
  const npc = findEntity(world, npcId, 'Npc');
  return npc !== NOBODY && distanceBetween(world, player, npc) <= TALKING_RANGE ? npc : NOBODY;
}

/** Likewise, if it has the function. */
export function findNpcOffering(world: World, player: number, npcId: number, npcFunction: number): number {
  const npc = findNpcNear(world, player, npcId);
  return npc !== NOBODY && offerOf(world, npc, npcFunction) !== undefined ? npc : NOBODY;
}

/** R-NPC-2: a refusal gets no answer. */
export function requestDialog(world: World, player: number, npcId: number): void {
  const npc = findNpcNear(world, player, npcId);
  if (npc === NOBODY) return;
  if (offerOf(world, npc, NpcFunction.dialog) !== undefined)
    world.events.toSelf(player, { kind: 'dialogGranted', npcId });
  talkTo(world, player, npc);
}

/** Quests and scripts hear of it, but not so often that a player could keep them busy. */
export function talkTo(world: World, player: number, npc: number): void {
  if (isAlive(world, player) && takeSocialTurn(world, player)) world.bus.emit({ kind: 'talked', player, npc });
}
