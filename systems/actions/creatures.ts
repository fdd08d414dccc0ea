import type { World } from '../../src/engine/world.ts';
import type { StatBlock } from '../../src/messages/characters.ts';
import type { Point } from '../../src/tables/content.ts';
import { playerStats } from '../formulas/stats.ts';
import { villageOf } from '../formulas/villages.ts';

export function setStats(world: World, creature: number, stats: Partial<StatBlock>): void {
  const { Stats } = world.components;
  for (const name in Stats) Stats[name as keyof StatBlock][creature] = stats[name as keyof StatBlock] ?? 0;
}

/** Works out a player's stats again, and cuts its points down to any lowered maximum. */
export function refreshPlayerStats(world: World, player: number, level: number): void {
  const { Identity, Inventory, Player, Vitals } = world.components;
  const stats = playerStats(world.content, Identity.tid[player], level, Inventory.items[player]);
  const factor = Player.speedFactor[player];
  setStats(world, player, { ...stats, walkSpeed: stats.walkSpeed * factor, runSpeed: stats.runSpeed * factor });
  Vitals.hp[player] = Math.min(Vitals.hp[player], stats.maxHp);
  Vitals.mp[player] = Math.min(Vitals.mp[player], stats.maxMp);
  Vitals.sp[player] = Math.min(Vitals.sp[player], stats.maxSp);
  Player.statsVersion[player]++;
}

export function refill(world: World, creature: number): void {
  const { Stats, Vitals } = world.components;
  Vitals.hp[creature] = Stats.maxHp[creature];
  Vitals.mp[creature] = Stats.maxMp[creature];
}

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
