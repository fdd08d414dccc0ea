import { OPEN_WORLD } from '../../../components/position.ts';
import { findInGame, NOBODY } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { System } from '../api/system.ts';
import { handleFor, pointOf } from './handles.ts';
import type { EventLists } from './player-events.ts';

/** Follows who is inside each of a system's areas. */
export class Areas {
  private readonly world: World;
  /** By area and character id: the last tick in which it was there. */
  private inside = new Map<string, Map<number, number>>();
  private areas: [string, { x: number; z: number; radius: number }][] = [];

  constructor(world: World) {
    this.world = world;
  }

  /** Those who are in an area that keeps its name do not enter it again. */
  update({ areas = {} }: System): void {
    this.areas = Object.entries(areas).map(([name, { at, radius }]) => [name, { ...pointOf(this.world, at), radius }]);
    this.inside = new Map(this.areas.map(([name]) => [name, this.inside.get(name) ?? new Map()]));
  }

  gather({ enteredArea, leftArea }: EventLists): void {
    const { world } = this;
    if (this.areas.length === 0) return;
    const [{ players }, { all }] = [world.aoi, world.components.Instance];
    const instances = [OPEN_WORLD, ...all.members.subarray(0, all.size)];
    for (const [name, { x, z, radius }] of this.areas) {
      const inside = this.inside.get(name) as Map<number, number>;
      let count = 0;
      for (const instance of instances)
        for (let index = players.collect(x, z, instance, radius) - 1; index >= 0; index--, count++) {
          const id = world.components.Identity.id[players.found[index]];
          if (!inside.has(id)) enteredArea.push([handleFor(world, players.found[index]), name]);
          inside.set(id, world.tick);
        }
      if (inside.size === count) continue;
      for (const [id, tick] of inside) {
        if (tick === world.tick) continue;
        inside.delete(id);
        const player = findInGame(world, id);
        if (player !== NOBODY) leftArea.push([handleFor(world, player), name]);
      }
    }
  }
}
