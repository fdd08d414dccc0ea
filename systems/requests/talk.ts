import { Kind } from '../../components/identity.ts';
import { distanceBetween, findEntity, NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NpcFunction } from '../../src/tables/content.ts';

const TALKING_RANGE = 1_500;

/** R-NPC-2: a refusal gets no answer. */
export function requestDialog(world: World, player: number, npcId: number): void {
  const npc = findEntity(world, npcId, Kind.npc);
  if (npc === NOBODY || distanceBetween(world, player, npc) > TALKING_RANGE) return;
  if (world.components.Npc.placement[npc].functions.some((offer) => offer.function === NpcFunction.dialog)) {
    world.events.toSelf(player, { kind: 'dialogGranted', npcId });
  }
}
