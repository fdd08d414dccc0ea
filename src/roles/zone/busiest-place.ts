import { query } from 'bitecs';
import { OPEN_WORLD } from '../../../components/position.ts';
import type { BusyPlace } from '../../contracts/inspector.ts';
import { isMonster, NOBODY } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';

/** It runs after a slow tick, and must not make the next one slow too. */
const MAX_SAMPLES = 500;

interface Tally {
  events: number;
  weight: number;
  x: number;
  z: number;
}

/** Returns the place where the last tick sent the most events, or else where most players are. */
export function busiestPlace(world: World): BusyPlace | undefined {
  const { components, events, aoi } = world;
  const { x, z } = components.Position;
  const tallies = new Map<number, Tally>();
  function tally(count: number, entityAt: (index: number) => number, eventsAt?: (index: number) => number): void {
    const stride = Math.ceil(count / MAX_SAMPLES);
    for (let index = 0; index < count; index += stride) {
      const [entity, events] = [entityAt(index), eventsAt?.(index) ?? 0];
      if (entity === NOBODY) continue;
      const cell = aoi.players.cellAt(x[entity], z[entity]);
      const here = tallies.get(cell) ?? { events: 0, weight: 0, x: 0, z: 0 };
      tallies.set(cell, here);
      const weight = stride * Math.max(1, events);
      here.events += stride * events;
      here.weight += weight;
      here.x += weight * x[entity];
      here.z += weight * z[entity];
    }
  }

  const [ends, players, { attackers }] = [
    events.audienceEnds.items,
    query(world, [components.Player]),
    components.Attack,
  ];
  tally(
    events.length,
    (index) => events.subjects.items[index],
    (index) => ends[index] - (ends[index - 1] ?? 0),
  );
  tally(attackers.size, (index) => attackers.members[index]);
  tally(players.length, (index) => players[index]);
  if (tallies.size === 0) return undefined;

  const busiest = [...tallies.values()].reduce((best, next) => (next.weight > best.weight ? next : best));
  const centre = { x: Math.round(busiest.x / busiest.weight), z: Math.round(busiest.z / busiest.weight) };
  const nonPlayers = aoi.nonPlayers.found.subarray(
    0,
    aoi.nonPlayers.collect(centre.x, centre.z, OPEN_WORLD, aoi.radius),
  );
  return {
    ...centre,
    players: aoi.players.collect(centre.x, centre.z, OPEN_WORLD, aoi.radius),
    monsters: nonPlayers.filter((nonPlayer) => isMonster(world, nonPlayer)).length,
    news: busiest.events,
  };
}
