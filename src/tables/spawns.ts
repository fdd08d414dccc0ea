import { type Content, MAP_EDGE, type Point, type SpawnPoint } from './content.ts';
import type { Folders } from './folders.ts';
import { readRows } from './formats/headed.ts';
import { CODE, DISTANCE, ID, MAX_CREATURES, MAX_CREATURES_PER_POINT, NATURAL, type Range } from './limits.ts';
import { type Place, quote } from './problems.ts';

/** A row of `spawndatatable`: what spawns. `MobLV` and `Rate` are not read (T-SPAWN-4, T-SPAWN-5). */
interface Spawn {
  readonly place: Place;
  readonly tid: number;
  readonly count: number;
  readonly respawnSeconds: number;
  readonly aiTid: number;
}

/** A row of `spawninstancetable`: where a spawn is placed. */
interface Instance {
  readonly place: Place;
  readonly order: number;
  readonly name: string;
  readonly position: Point;
  readonly radius: number;
}

const CREATURES: Range = { min: 0, max: MAX_CREATURES_PER_POINT };
/** Small enough to fit in 32 bits as milliseconds. */
const RESPAWN_SECONDS: Range = { min: 0, max: 2_000_000 };
const RADIUS: Range = { ...DISTANCE, fractions: true };
const ORDINARY_WORLD = 0;

export function readSpawnPoints(folders: Folders, characters: Content['characters']): SpawnPoint[] {
  const { problems } = folders;
  const spawns = readSpawns(folders);
  const instancesByName = readInstances(folders);
  const points: SpawnPoint[] = [];
  let creatures = 0;

  const instances = [...instancesByName.values()].flat().sort((a, b) => a.order - b.order);
  for (const { place, name, position, radius } of instances) {
    const spawn = spawns.get(name);
    if (!spawn) {
      problems.tally(place, 'spawn instances whose Name is not in spawndatatable, skipped', quote(name));
    } else if (!characters.has(spawn.tid)) {
      problems.tally(
        spawn.place,
        'spawn points whose MobTID is not in characterdatatable, skipped',
        `TID ${spawn.tid}`,
      );
    } else {
      const { tid, count, respawnSeconds, aiTid } = spawn;
      points.push(folders.placed({ name, tid, position, radius, count, respawnSeconds, aiTid }, place));
      if (creatures <= MAX_CREATURES && creatures + spawn.count > MAX_CREATURES) {
        problems.error(
          place,
          `${quote(name)} takes the world past ${MAX_CREATURES} creatures; lower TotalMobCount or remove points`,
        );
      }
      creatures += spawn.count;
    }
  }
  for (const [name, { place }] of spawns) {
    if (!instancesByName.has(name))
      problems.tally(place, 'spawn rows that spawninstancetable never places, skipped', quote(name));
  }
  return points;
}

function readSpawns(folders: Folders): Map<string, Spawn> {
  return folders.merge<string, Spawn>('spawndatatable', (file, layer) => {
    const columns = {
      required: ['Name', 'MobTID', 'TotalMobCount'],
      optional: ['Spawntime', 'SiegeWarType', 'MobAITID'],
    } as const;
    for (const row of readRows(file, columns)) {
      const name = row.name('Name');
      if (name === '') row.reject('Name', 'write the name that spawninstancetable places');
      layer.put(row, 'Name', name, () => {
        const count = row.number('TotalMobCount', CREATURES);
        return {
          place: row.place,
          tid: row.requiredNumber('MobTID', ID),
          count: row.number('SiegeWarType', CODE) === ORDINARY_WORLD ? count : 0,
          respawnSeconds: row.number('Spawntime', RESPAWN_SECONDS),
          aiTid: row.number('MobAITID', NATURAL),
        };
      });
    }
  });
}

/** A name can be placed many times (T-SPAWN-2). */
function readInstances(folders: Folders): Map<string, Instance[]> {
  let order = 0;
  return folders.merge<string, Instance[]>('spawninstancetable', (file, layer) => {
    for (const row of readRows(file, { required: ['Name', 'Position'], optional: ['Radius'] })) {
      const name = row.name('Name');
      if (name === '') row.reject('Name', 'write the Name of a row of spawndatatable');
      const position = row.point('Position');
      const radius = row.number('Radius', RADIUS);
      const room = MAP_EDGE - Math.max(Math.abs(position.x), Math.abs(position.z));
      if (radius > room) row.reject('Radius', `homes would lie off the map; write at most ${room} or move the point`);
      layer.append(name, row.place.line, {
        place: row.place,
        order: order++,
        name,
        position,
        radius: Math.min(radius, room),
      });
    }
  });
}
