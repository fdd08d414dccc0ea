// Checks for what the terrain keeps players away from.
import { villageKeyOf, villageOf } from '../../../systems/session/villages.ts';
import type { Spot } from '../../base/shape.ts';
import { type Place, quote } from '../../tables/problems.ts';
import { Blocks, MAP_TILES, type Terrain, tileOf } from '../../terrain/terrain.ts';
import { type HazardContext, playableTemplates } from './review.ts';

/** Ground on which one can walk more tiles away than this is a land of its own, whether or not a way leads to it. */
const MAX_ENCLOSURE_REACH = 64;
/** Bounds the time and memory of the check. What is left after it is judged only by its own tile. */
const MAX_TILES_SEARCHED = 2_000_000;
const SIDES = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
];

/** Open ground that is all connected. Doors count as open. */
interface Ground {
  isLarge: boolean;
  /** Players can arrive on it other than on foot. */
  hasWayIn: boolean;
  hasWayOut: boolean;
}

/** Returns a function that finds the ground under a place, or undefined for a blocked tile. */
function groundFinder(terrain: Terrain): (place: Spot) => Ground | undefined {
  const found = new Map<number, Ground>();
  const isOpen = (x: number, z: number): boolean => (terrain.tileAt(x, z) & Blocks.walking) === 0;
  return (place) => {
    const [firstX, firstZ] = [tileOf(place.x), tileOf(place.z)];
    if (!isOpen(firstX, firstZ)) return undefined;
    const first = firstZ * MAP_TILES + firstX;
    const known = found.get(first);
    if (known) return known;
    const ground = { isLarge: found.size >= MAX_TILES_SEARCHED, hasWayIn: false, hasWayOut: false };
    // Depth first, which gets far from its start in few steps.
    const stack = [first];
    found.set(first, ground);
    for (let tile = stack.pop(); tile !== undefined && !ground.isLarge; tile = stack.pop()) {
      const [x, z] = [tile % MAP_TILES, Math.floor(tile / MAP_TILES)];
      ground.isLarge = Math.max(Math.abs(x - firstX), Math.abs(z - firstZ)) > MAX_ENCLOSURE_REACH;
      for (const [dx, dz] of SIDES) {
        if (!isOpen(x + dx, z + dz)) continue;
        const beside = tile + dz * MAP_TILES + dx;
        const other = found.get(beside);
        // Only the search of a large ground ends with open tiles beside it.
        if (other && other !== ground) ground.isLarge = true;
        if (other) continue;
        found.set(beside, ground);
        stack.push(beside);
      }
    }
    return ground;
  };
}

export function checkWalls({ content, origins, settings, problems }: HazardContext): void {
  const { map, portals, resurrectionPoints, items } = content;
  if (!map) return;
  const groundAt = groundFinder(map.terrain);
  const mark = (places: Iterable<Spot>, way: 'hasWayIn' | 'hasWayOut'): void => {
    for (const place of places) {
      const ground = groundAt(place);
      if (ground) ground[way] = true;
    }
  };
  const starts = new Map(playableTemplates(content).map(({ race }) => [villageKeyOf(race), villageOf(settings, race)]));
  // A portal is often a solid object, round which travellers land.
  const landings = [...portals.values()].flatMap(({ position: { x, z }, maxRadius }) =>
    [-maxRadius, 0, maxRadius].flatMap((offset) => [
      { x: x + offset, z },
      { x, z: z + offset },
    ]),
  );
  const scrollEnds = [...items.values()].flatMap(({ scroll }) => (scroll?.kind === 'place' ? [scroll.to] : []));
  // Scripts send players to named places, as into a dungeon.
  mark([...starts.values(), ...landings, ...scrollEnds, ...map.places.values()], 'hasWayIn');
  mark(landings, 'hasWayOut');
  // A wall round the whole world shuts nobody in.
  const grounds = new Set(content.spawnPoints.map(({ position }) => groundAt(position)));
  if (grounds.size === 1) mark([content.spawnPoints[0].position], 'hasWayOut');

  const check = (what: string, name: string, place: Place, at: Spot, way: 'hasWayIn' | 'hasWayOut'): void => {
    const ground = groundAt(at);
    if (ground && (ground.isLarge || ground[way])) return;
    const fault = ground ? `with no way ${way === 'hasWayIn' ? 'in' : 'out'}; open one` : 'on a blocked tile; clear it';
    problems.tally(place, `${what} that are walled in, ${fault} or move them`, `${name} at ${at.x},${at.z}`);
  };
  for (const point of content.spawnPoints)
    if (point.count > 0) check('spawn points', quote(point.name), origins.placeOf(point), point.position, 'hasWayIn');
  for (const npc of content.npcs) check('NPCs', quote(npc.name), origins.placeOf(npc), npc.position, 'hasWayIn');
  for (const [key, start] of starts) check('start points', key, origins.placeOf(map), start, 'hasWayOut');
  for (const point of resurrectionPoints)
    check('resurrection points', quote(point.region), origins.placeOf(point), point.position, 'hasWayOut');
}
