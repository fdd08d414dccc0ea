import { positionOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { boundVillageOf } from '../session/villages.ts';

export function homeOf(world: World, monster: number): Point {
  const { homeX, homeY, homeZ } = world.components.Monster;
  return { x: homeX[monster], y: homeY[monster], z: homeZ[monster] };
}

export function setHome(world: World, monster: number, { x, y, z }: Point): void {
  const { homeX, homeY, homeZ } = world.components.Monster;
  homeX[monster] = x;
  homeY[monster] = y;
  homeZ[monster] = z;
}

export function raceOf(world: World, player: number): number {
  return world.content.characters.get(world.components.Identity.tid[player])?.race ?? 0;
}

export function villageOfPlayer(world: World, player: number): Point {
  const boundTo = world.components.Traveller.boundTo[player];
  return boundVillageOf(world, raceOf(world, player), { boundTo, position: positionOf(world, player) });
}
