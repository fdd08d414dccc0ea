import { ANYONE, type Claim, type Dropper } from '../../components/ground-drop.ts';
import { FirstId } from '../../src/contracts/characters.ts';
import { instanceOf, obstaclesOf, positionOf, spawn } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { ItemStack, Point } from '../../src/tables/content.ts';
import { scatterAmong } from '../movement/scatter.ts';

const SCATTER = 150;
const RESERVED_MS = 30_000;
export const GROUND_ITEM_LIFETIME_MS = 45_000;

export function isGroundFull(world: World): boolean {
  return world.counts.groundItems >= world.settings['limits.ground_items'];
}

/** The item is reserved for its owner (R-PICK-1, R-LOOT-9). Past `limits.ground_items` it is only counted. */
export function dropGroundItem(
  world: World,
  { tid, count }: ItemStack,
  { instance, ...position }: Point & { readonly instance?: number },
  { ownerId, sharedWith }: Claim,
  dropper?: Dropper,
): void {
  const { counts } = world;
  if (isGroundFull(world)) {
    counts.groundItemsLost++;
    world.limitHits.ground_items++;
    return;
  }
  const { GroundDrop } = world.components;
  const id = FirstId.groundItem + (++counts.groundItemsMade % (FirstId.npc - FirstId.groundItem));
  const groundItem = spawn(world, { kind: 'drop', id, tid, position, instance });
  counts.groundItems++;
  GroundDrop.count[groundItem] = count;
  GroundDrop.ownerId[groundItem] = ownerId;
  GroundDrop.sharedWith[groundItem] = sharedWith;
  GroundDrop.dropper[groundItem] = dropper;
  GroundDrop.freeAt[groundItem] = ownerId === ANYONE ? world.now : world.now + RESERVED_MS;
  world.components.Lifetime.expiryTimer.set(groundItem, world.now + GROUND_ITEM_LIFETIME_MS);
  world.aoi.toShow.push(groundItem);
}

/** R-LOOT-8 */
export function dropLoot(world: World, corpse: number, stacks: readonly ItemStack[], claim: Claim): void {
  const [centre, instance] = [positionOf(world, corpse), instanceOf(world, corpse)];
  for (const stack of stacks) {
    const place = scatterAmong(obstaclesOf(world, corpse), world.random, centre, SCATTER);
    dropGroundItem(world, stack, { instance, ...place }, claim);
  }
}
