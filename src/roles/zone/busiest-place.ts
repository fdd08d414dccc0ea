import { query } from 'bitecs';
import type { BusyPlace } from '../../contracts/inspector.ts';
import { isMonster, NOBODY } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';

interface Tally {
  news: number;
  weight: number;
  x: number;
  z: number;
}

/** Returns the place where the last tick sent the most events, or else where most players are. */
export function busiestPlace(world: World): BusyPlace | undefined {
  const { components, events, aoi } = world;
  const { x, z } = components.Position;
  const tallies = new Map<number, Tally>();
  function tally(entity: number, news: number): void {
    const cell = aoi.players.cellAt(x[entity], z[entity]);
    const here = tallies.get(cell) ?? { news: 0, weight: 0, x: 0, z: 0 };
    tallies.set(cell, here);
    const weight = Math.max(1, news);
    here.news += news;
    here.weight += weight;
    here.x += weight * x[entity];
    here.z += weight * z[entity];
  }

  for (let index = 0, start = 0; index < events.length; start = events.audienceEnds.items[index++]) {
    const subject = events.subjects.items[index];
    if (subject !== NOBODY) tally(subject, events.audienceEnds.items[index] - start);
  }
  for (const entity of world.components.Attack.attackers.members.subarray(0, world.components.Attack.attackers.size))
    tally(entity, 0);
  for (const player of query(world, [components.Player])) tally(player, 0);
  if (tallies.size === 0) return undefined;

  const busiest = [...tallies.values()].reduce((best, next) => (next.weight > best.weight ? next : best));
  const centre = { x: Math.round(busiest.x / busiest.weight), z: Math.round(busiest.z / busiest.weight) };
  const nonPlayers = aoi.nonPlayers.found.subarray(0, aoi.nonPlayers.collect(centre.x, centre.z, aoi.radius));
  return {
    ...centre,
    players: aoi.players.collect(centre.x, centre.z, aoi.radius),
    monsters: nonPlayers.filter((nonPlayer) => isMonster(world, nonPlayer)).length,
    news: busiest.news,
  };
}
