import { ANYONE, type Claim, type Dropper } from '../../components/ground-drop.ts';
import { positionOf, spawn } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { FirstId } from '../../src/messages/characters.ts';
import type { ItemStack, Point } from '../../src/tables/content.ts';
import { scatter } from '../formulas/scatter.ts';

const SCATTER = 150;
const RESERVED_MS = 30_000;
export const PILE_LIFETIME_MS = 45_000;

export function isGroundFull(world: World): boolean {
  return world.counts.groundItems >= world.settings['limits.ground_items'];
}

/** Lays a pile on the ground, reserved for its owner (R-PICK-1, R-LOOT-9). Past `limits.ground_items` it is only counted. */
export function dropPile(
  world: World,
  { tid, count }: ItemStack,
  position: Point,
  { ownerId, sharedWith }: Claim,
  dropper?: Dropper,
): void {
  const { counts } = world;
  if (isGroundFull(world)) {
    counts.pilesLost++;
    world.limitHits.ground_items++;
    return;
  }
  const { GroundDrop } = world.components;
  const id = FirstId.groundItem + (++counts.pilesMade % (FirstId.npc - FirstId.groundItem));
  const pile = spawn(world, { kind: 'drop', id, tid, position });
  counts.groundItems++;
  GroundDrop.count[pile] = count;
  GroundDrop.ownerId[pile] = ownerId;
  GroundDrop.sharedWith[pile] = sharedWith;
  GroundDrop.dropper[pile] = dropper;
  GroundDrop.freeAt[pile] = ownerId === ANYONE ? world.now : world.now + RESERVED_MS;
  world.components.Lifetime.expiryTimer.set(pile, world.now + PILE_LIFETIME_MS);
  world.views.toShow.push(pile);
}

/** R-LOOT-8 */
export function dropLoot(world: World, corpse: number, piles: readonly ItemStack[], claim: Claim): void {
  const centre = positionOf(world, corpse);
  for (const pile of piles) dropPile(world, pile, scatter(world.random, centre, SCATTER), claim);
}
