// The parts of the map that a cluster's zones simulate, as listed in `cluster.zones`.
import { MAP_EDGE } from '../tables/content.ts';

export const MAX_ZONES = 256;

/** A rectangle that includes its lower edges and excludes its upper ones. At the map's border, an edge is infinite. */
export interface Area {
  readonly name: string;
  /** The area's index in `cluster.zones`. */
  readonly index: number;
  readonly minX: number;
  readonly maxX: number;
  readonly minZ: number;
  readonly maxZ: number;
}

const FORM = /^([a-z\d][\w-]{0,31})\s*(?::((?:\s*[xz]\s*[<>]=?\s*-?\d+)*))?\s*$/i;

/** Parses text such as `north-west: x < 0 z >= 5000`. Returns undefined for any other form. */
function readArea(text: string, index: number): Area | undefined {
  const [, name, bounds = ''] = FORM.exec(text) ?? [];
  const area = { name, index, minX: -Infinity, maxX: Infinity, minZ: -Infinity, maxZ: Infinity };
  for (const [, axis, sign, value] of bounds.matchAll(/([xz])\s*([<>])=?\s*(-?\d+)/gi)) {
    const edge = `${sign === '<' ? 'max' : 'min'}${axis.toUpperCase() as 'X' | 'Z'}` as const;
    area[edge] = (sign === '<' ? Math.min : Math.max)(area[edge], Number(value));
  }
  return name === undefined ? undefined : area;
}

export function writeArea({ name, minX, maxX, minZ, maxZ }: Omit<Area, 'index'>): string {
  const bounds = [`x >= ${minX}`, `x < ${maxX}`, `z >= ${minZ}`, `z < ${maxZ}`].filter((bound) => /\d$/.test(bound));
  return bounds.length > 0 ? `${name}: ${bounds.join(' ')}` : name;
}

/** The texts must have passed `faultInAreas`. */
export const readAreas = (texts: readonly string[]): Area[] =>
  texts.flatMap((text, index) => readArea(text, index) ?? []);

export function isIn({ minX, maxX, minZ, maxZ }: Area, x: number, z: number, margin = 0): boolean {
  return x >= minX - margin && x < maxX + margin && z >= minZ - margin && z < maxZ + margin;
}

export function areaAt(areas: readonly Area[], { x, z }: { x: number; z: number }): Area {
  return areas.find((area) => isIn(area, x, z)) ?? areas[0];
}

/** Returns why the areas fail to cover the map exactly once, or undefined if they do cover it. */
export function faultInAreas(texts: readonly string[]): string | undefined {
  if (texts.length < 1 || texts.length > MAX_ZONES) return `there must be from 1 to ${MAX_ZONES}`;
  const unread = texts.find((text, index) => !readArea(text, index));
  if (unread !== undefined) return `${JSON.stringify(unread)} does not have that form`;
  const areas = readAreas(texts);
  for (const area of areas) {
    if (Math.max(area.minX, -MAP_EDGE) >= Math.min(area.maxX, MAP_EDGE)) return `${area.name} has no width on the map`;
    if (Math.max(area.minZ, -MAP_EDGE) >= Math.min(area.maxZ, MAP_EDGE)) return `${area.name} has no depth on the map`;
    for (const other of areas.slice(0, area.index)) {
      if (other.name.toLowerCase() === area.name.toLowerCase()) return `two are named ${area.name}`;
      const overlaps =
        area.minX < other.maxX && other.minX < area.maxX && area.minZ < other.maxZ && other.minZ < area.maxZ;
      if (overlaps) return `${other.name} and ${area.name} overlap`;
    }
  }
  // Any gap has its lowest corner where two edges meet, so only those points need checking.
  const edges = (axis: 'maxX' | 'maxZ'): number[] =>
    [...new Set([-MAP_EDGE, ...areas.map((area) => area[axis])])].filter((edge) => edge <= MAP_EDGE);
  for (const x of edges('maxX'))
    for (const z of edges('maxZ')) if (!areas.some((area) => isIn(area, x, z))) return `none holds x ${x}, z ${z}`;
  return undefined;
}
