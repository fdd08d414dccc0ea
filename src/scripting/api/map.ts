import { z } from 'zod';
import { MAX_DOOR_TILES } from '../../terrain/doors.ts';
import { MAP_EDGE, tileOf } from '../../terrain/terrain.ts';
import type { Place } from './entities.ts';
import { type MonsterKey, monsterKeySchema } from './monster.ts';
import { check, namedPlaceSchema, nameSchema, optionsSchema, placeSchema } from './schema.ts';

/** By two opposite corners. */
export interface Rectangle {
  readonly from: Place;
  readonly to: Place;
}

/** It covers every tile of 400 units that the rectangle has a point in, up to 16 on each axis. */
export interface DoorOptions extends Rectangle {
  readonly name: string;
  /** As it begins. The default is false. */
  readonly open?: boolean;
}

export interface Door extends DoorOptions {
  readonly definition: 'door';
}

/** One from `defineDoor`, or the name of any. */
export type DoorKey = Door | string;

export interface InstanceOptions {
  readonly name: string;
  /** The name of a region, or a rectangle. A player who goes out of it is in the open world again. */
  readonly area: string | Rectangle;
  /** Where players arrive, in the area. Like the other places, it may be the name of one on a Tiled map. */
  readonly start: Place | string;
  /** In the open world: where a player stands when the instance has ended, or the shard has restarted. */
  readonly entrance: Place | string;
  /** Besides copies of the tables' monsters and of the NPCs in the area. All have one life. */
  readonly monsters?: readonly {
    readonly what: MonsterKey;
    readonly at: Place | string;
    /** The default is 1. */
    readonly count?: number;
    /** The default is 0 for one monster, and otherwise 300. */
    readonly radius?: number;
    /** A spawn name, for behaviours to attach by. */
    readonly spawn?: string;
  }[];
}

export interface InstanceDefinition extends InstanceOptions {
  readonly definition: 'instance';
}

const rectangle = { from: placeSchema, to: placeSchema };

const doorSchema = optionsSchema({
  ...rectangle,
  definition: z.literal('door').optional(),
  name: nameSchema,
  open: z.boolean().optional(),
});

const instanceSchema = optionsSchema({
  definition: z.literal('instance').optional(),
  name: nameSchema,
  area: z.union([z.string(), optionsSchema(rectangle)]),
  start: namedPlaceSchema,
  entrance: namedPlaceSchema,
  monsters: z
    .array(
      optionsSchema({
        what: monsterKeySchema,
        at: namedPlaceSchema,
        count: z.number().int().min(1).max(10_000).optional(),
        radius: z.number().min(0).max(MAP_EDGE).optional(),
        spawn: z.string().optional(),
      }),
    )
    .max(1_000)
    .optional(),
});

/** For a world whose doors are not drawn in Tiled. Export it from a file in the behaviours folder. */
export function defineDoor(options: DoorOptions): Door {
  check('defineDoor', doorSchema, options);
  const { from, to } = options;
  if ((['x', 'z'] as const).some((axis) => Math.abs(tileOf(to[axis]) - tileOf(from[axis])) >= MAX_DOOR_TILES))
    throw new TypeError(`defineDoor: a door covers up to ${MAX_DOOR_TILES} tiles on each axis`);
  return { ...options, definition: 'door' };
}

/** An area of which each party gets its own copy. Export it from a file in the behaviours folder. */
export function defineInstance(options: InstanceOptions): InstanceDefinition {
  check('defineInstance', instanceSchema, options);
  return { ...options, definition: 'instance' };
}
