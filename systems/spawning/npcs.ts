import { FirstId } from '../../src/contracts/characters.ts';
import { spawn } from '../../src/engine/entities.ts';
import { MAX_DEFINED_NPCS, type World } from '../../src/engine/world.ts';
import { MAX_ZONES } from '../../src/settings/areas.ts';
import { MAX_LISTED, type NpcPlacement } from '../../src/tables/content.ts';
import { onGround } from './heights.ts';

const SECTIONS = FirstId.monster - FirstId.npc;
/** Each zone takes scripts' sections from a range of its own, in the upper half. */
const SECTIONS_PER_ZONE = Math.floor(SECTIONS / 2 / MAX_ZONES);

export const firstEntryIdOf = (index: number): number => FirstId.shopEntry + 1 + index * MAX_LISTED;

/** `index` gives its shop's entries their ids. Nobody sees it yet. */
export function addNpc(world: World, placement: NpcPlacement, index: number, instance?: number): number {
  const { section, tid, position } = placement;
  const npc = spawn(world, { kind: 'npc', id: FirstId.npc + section, tid, position, instance });
  world.components.Npc.placement[npc] = placement;
  world.components.Npc.firstEntryId[npc] = firstEntryIdOf(index);
  return npc;
}

/** It gets a new id, so that no client takes it for the one that it replaces. */
export function addDefinedNpc(world: World, placement: Omit<NpcPlacement, 'section'>, instance?: number): number {
  const { area, content, counts } = world;
  let section: number;
  do section = SECTIONS - 1 - (area?.index ?? 0) * SECTIONS_PER_ZONE - (counts.npcsMade++ % SECTIONS_PER_ZONE);
  while (world.entityById.has(FirstId.npc + section));
  const index = content.npcs.length + (counts.npcsMade % (2 * MAX_DEFINED_NPCS));
  const npc = addNpc(
    world,
    { ...placement, section, position: onGround(content, placement.position) },
    index,
    instance,
  );
  world.aoi.toShow.push(npc);
  return npc;
}
