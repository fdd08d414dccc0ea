// Proposes zones: the map is cut in two again and again, where the parts balance and little lives.
import { UserError } from '../../base/errors.ts';
import { type Area, writeArea } from '../../settings/areas.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Content } from '../../tables/content.ts';

/** A cut within sight of 1% of what lives there costs as much as one that is 10% off balance. */
const COST_OF_CROWDING = 1;
/** Players gather at NPCs and villages, so each counts as that many creatures near a cut. */
const TOWN_WEIGHT = 20;
/** Only decides between cuts that are as good otherwise. */
const WORTH_OF_SPACE = 0.0001;
const VILLAGES = ['human', 'orc', 'moon_elf', 'dragon_scion'] as const;

export interface PlannedZone {
  readonly name: string;
  /** As `cluster.zones` takes it. */
  readonly setting: string;
  readonly creatures: number;
  readonly npcs: number;
  /** Its creatures and NPCs that a player may come within sight of while still in another zone. */
  readonly nearBorder: number;
}

interface Place {
  readonly x: number;
  readonly z: number;
  /** From how far it matters to a player. */
  readonly reach: number;
  readonly creatures: number;
  readonly npcs: number;
}

type Bounds = Omit<Area, 'name' | 'index'>;

interface Cut {
  readonly axis: 'x' | 'z';
  readonly at: number;
  readonly cost: number;
}

const weightOf = (places: readonly Place[]): number => total(places, 'creatures') + total(places, 'npcs');
const total = (places: readonly Place[], what: 'creatures' | 'npcs'): number =>
  places.reduce((sum, place) => sum + place[what], 0);

export function planZones(content: Content, settings: Settings, count: number): PlannedZone[] {
  const sight = settings['world.view_radius'] + settings['cluster.border_margin'];
  const empty = { reach: sight, creatures: 0, npcs: 0 };
  const places = [
    ...content.spawnPoints.flatMap(({ position, radius, count: creatures }) =>
      creatures > 0 ? [{ ...empty, ...position, reach: sight + radius, creatures }] : [],
    ),
    ...content.npcs.map(({ position }) => ({ ...empty, ...position, npcs: 1 })),
    ...VILLAGES.map((race) => settings[`villages.${race}`]).map(([x, , z]) => ({ ...empty, x, z })),
  ];
  const zones: PlannedZone[] = [];

  function divide(bounds: Bounds, inside: readonly Place[], parts: number): void {
    if (parts === 1) return void zones.push(describe(`zone-${zones.length + 1}`, bounds, inside));
    const lowParts = Math.floor(parts / 2);
    const cuts = (['x', 'z'] as const).flatMap((axis) => cutsAlong(axis, inside, lowParts, parts));
    if (cuts.length === 0) throw new UserError(`the tables have too few places for ${count} zones; ask for fewer`);
    const { axis, at } = cuts.reduce((best, cut) => (cut.cost < best.cost ? cut : best));
    const [low, high] = [inside.filter((place) => place[axis] < at), inside.filter((place) => place[axis] >= at)];
    divide({ ...bounds, [axis === 'x' ? 'maxX' : 'maxZ']: at }, low, lowParts);
    divide({ ...bounds, [axis === 'x' ? 'minX' : 'minZ']: at }, high, parts - lowParts);
  }

  divide({ minX: -Infinity, maxX: Infinity, minZ: -Infinity, maxZ: Infinity }, places, count);
  return zones;
}

/** Those between neighbours, and those just out of a place's reach. */
function cutsAlong(axis: Cut['axis'], places: readonly Place[], lowParts: number, parts: number): Cut[] {
  const crowd = ({ creatures }: Place): number => creatures || TOWN_WEIGHT;
  const centre = (place: Place): number => place[axis];
  const countBelow = sumBelow(places, centre, () => 1);
  const weightBelow = sumBelow(places, centre, (place) => weightOf([place]));
  const begunBelow = sumBelow(places, (place) => place[axis] - place.reach, crowd);
  const endedBelow = sumBelow(places, (place) => place[axis] + place.reach, crowd);
  const share = (Math.max(1, weightOf(places)) * lowParts) / parts;
  const wholeCrowd = places.reduce((sum, place) => sum + crowd(place), 0);

  const marks = places.flatMap((place) => [-1, 0, 1].map((side) => place[axis] + side * place.reach));
  marks.sort((a, b) => a - b);
  return marks.slice(1).flatMap((mark, index) => {
    const [at, space] = [Math.round((marks[index] + mark) / 2), mark - marks[index]];
    if (countBelow(at) < lowParts || places.length - countBelow(at) < parts - lowParts) return [];
    const imbalance = Math.abs(weightBelow(at) - share) / share;
    const crowding = (begunBelow(at) - endedBelow(at)) / wholeCrowd;
    const spaciousness = space / (space + places[0].reach);
    return { axis, at, cost: imbalance ** 2 + COST_OF_CROWDING * crowding - WORTH_OF_SPACE * spaciousness };
  });
}

/** Returns the sum over the places whose key is below a limit. The limits must be asked for in rising order. */
function sumBelow(
  places: readonly Place[],
  keyOf: (place: Place) => number,
  valueFor: (place: Place) => number,
): (limit: number) => number {
  const sorted = [...places].sort((a, b) => keyOf(a) - keyOf(b));
  let [next, sum] = [0, 0];
  return (limit) => {
    while (next < sorted.length && keyOf(sorted[next]) < limit) sum += valueFor(sorted[next++]);
    return sum;
  };
}

function describe(name: string, bounds: Bounds, inside: readonly Place[]): PlannedZone {
  const { minX, maxX, minZ, maxZ } = bounds;
  const isNear = ({ x, z, reach }: Place): boolean => Math.min(x - minX, maxX - x, z - minZ, maxZ - z) < reach;
  return {
    name,
    setting: writeArea({ name, ...bounds }),
    creatures: total(inside, 'creatures'),
    npcs: total(inside, 'npcs'),
    nearBorder: weightOf(inside.filter(isNear)),
  };
}
