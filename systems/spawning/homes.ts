import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { villageOf } from '../session/villages.ts';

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

export function villageOfPlayer(world: World, player: number): Point {
  const template = world.content.characters.get(world.components.Identity.tid[player]);
  return villageOf(world.settings, template?.race ?? 0);
}
