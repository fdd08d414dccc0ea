import { z } from 'zod';
import type { COMPONENTS, ComponentName } from '../../../components/index.ts';
import type { PublicFields } from '../../ecs/component.ts';
import { check, fieldsSchema, nameSchema, optionsSchema } from './schema.ts';

/** A number that names one life of an entity. It goes stale when that dies or leaves, and is never used again. */
type Handle<Kind extends string> = number & { readonly handleOf: Kind };

export type Player = Handle<'player'>;
export type Monster = Handle<'monster'>;
export type Npc = Handle<'npc'>;
export type GroundDrop = Handle<'drop'>;
/** One party's copy of an area. */
export type Instance = Handle<'instance'>;
export type Creature = Player | Monster;
export type Entity = Creature | Npc | GroundDrop | Instance;

/** The first value of a field that holds a creature. It equals 0, and its sign tells saving to leave the field out. */
export const NOBODY = -0 as Creature;

/** X and Z are the ground, in units of about a centimetre. Y is the height, which no distance counts. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** Absent in the open world. What `look` and `random` return has it, so that it can be passed on. */
  readonly instance?: Instance;
}

/** Without `y`, a monster keeps the height that it has. */
export type Place = Omit<Point, 'y'> & { readonly y?: number };

/** A place, the name of one on a Tiled map, or wherever an entity is now. An instance is at its start. */
export type Where = Place | string | Entity;

/** Field names, each with its first value: a number, boolean, string, list, plain object, `Map` or `Set`. */
export type Fields = Record<string, number | boolean | string | object>;

type ValueOf<First> = First extends Creature
  ? Creature
  : First extends number
    ? number
    : First extends boolean
      ? boolean
      : First extends string
        ? string
        : First;

/** What those fields can hold. */
export type Values<F extends Fields> = { -readonly [Name in keyof F]: ValueOf<F[Name]> };

export interface Component<Data extends object = object, Holder extends Entity = Entity, Columns = object> {
  readonly definition: 'component';
  readonly name: string;
  /** Absent for a built-in one. */
  readonly fields?: Fields;
  readonly saved?: boolean;
  /** For the compiler alone. */
  readonly types?: { readonly data: Data; readonly holder: Holder; readonly columns: Columns };
}

/** What a query asks of an entity: a component, or `not` one. */
export type Filter = Component | { readonly not: Component };

export const not = (component: Component): Filter => ({ not: component });

export interface Resource<Data extends object = object> {
  readonly definition: 'resource';
  readonly name: string;
  readonly fields: Fields;
  readonly saved?: boolean;
  /** For the compiler alone. */
  readonly types?: { readonly data: Data };
}

/** An entity's index in every column. Use it only within one `run`, as another entity may have it later. */
export type Row<Holder extends Entity = Entity> = number & { readonly rowOf: Holder };

/** A typed array that is shared, and so must not be changed. */
export interface Rows<Holder extends Entity = Entity> extends ArrayLike<Row<Holder>>, Iterable<Row<Holder>> {
  subarray(first: number, end?: number): Rows<Holder>;
}

/** Searches that allocate nothing. Each returns how many it found, and puts them at the start of `found`. */
export interface Neighbours<Holder extends Entity = Entity> {
  readonly found: Rows<Holder>;
  /** The others within the radius. With `max`, only that many of the nearest. */
  of(row: Row, max?: number): number;
  /** In the open world. */
  at(x: number, z: number, max?: number): number;
}

/** The entities of the world, by their components. Changes to your own components take effect at once. */
export interface World {
  /**
   * Those that have all of the components. Name the kind first, as in `query(Monster, Invader)`. Dead monsters are
   * left out.
   */
  query<Holder extends Entity>(first: Component<object, Holder>, ...others: Filter[]): Holder[];
  has(entity: Entity, component: Component): boolean;
  /** Undefined if the entity lacks it. Yours can be written to; a built-in one is a copy. */
  get<Data extends object>(entity: Entity, component: Component<Data>): Data | undefined;
  /** It stays until it is removed, or the entity respawns. It goes when that leaves the world, unless it is saved. */
  add<Data extends object>(entity: Entity, component: Component<Data>, values?: Partial<Data>): void;
  remove(entity: Entity, component: Component): void;
  /** Its fields, to read and write. */
  resource<Data extends object>(resource: Resource<Data>): Data;

  /** As `query`, for use with columns. It costs nothing while the same entities match. */
  rows<Holder extends Entity>(first: Component<object, Holder>, ...others: Filter[]): Rows<Holder>;
  /** Its number and boolean fields as typed arrays, by row. Yours can be written to; a built-in one's are copies. */
  columns<Columns>(component: Component<object, Entity, Columns>): Columns;
  /** Finds those that match within `radius` of a place. Ask for it in each `run`. */
  neighbours<Holder extends Entity>(
    radius: number,
    first: Component<object, Holder>,
    ...others: Filter[]
  ): Neighbours<Holder>;
  entityAt<Holder extends Entity>(row: Row<Holder>): Holder;
  /** 0, which no entity has, for one that has gone. */
  rowOf<Holder extends Entity>(entity: Holder): Row<Holder>;
}

interface DataOptions<F extends Fields> {
  /** It is known by this, across files, reloads and restarts. */
  readonly name: string;
  readonly fields?: F;
  /** It outlives a restart, and is stored together with whatever the same `run` gave or took. */
  readonly saved?: boolean;
}

type OwnColumns<F extends Fields> = {
  readonly [Name in keyof F as F[Name] extends number | boolean ? Name : never]: F[Name] extends number
    ? Float64Array
    : Uint8Array;
};

const dataSchema = optionsSchema({ name: nameSchema, fields: fieldsSchema.optional(), saved: z.boolean().optional() });

/** Data that any script can put on any entity. Only a player's can be saved. */
export function defineComponent<F extends Fields = Record<never, never>>(
  options: DataOptions<F>,
): Component<Values<F>, Entity, OwnColumns<F>> {
  check('defineComponent', dataSchema, options);
  return { definition: 'component', ...options, fields: structuredClone(options.fields ?? {}) };
}

/** Data for the whole world, which several scripts can share through `world.resource`. */
export function defineResource<F extends Fields>(options: DataOptions<F>): Resource<Values<F>> {
  check('defineResource', dataSchema, options);
  return { definition: 'resource', ...options, fields: structuredClone(options.fields ?? {}) };
}

type BuiltIn<Name extends ComponentName, Extras, Holder extends Entity> = Component<
  Readonly<PublicFields<(typeof COMPONENTS)[Name]> & Extras>,
  Holder,
  Readonly<Record<keyof PublicFields<(typeof COMPONENTS)[Name]>, ArrayLike<number>>>
>;
type Named = { name: string; tid: number };
/** As numbered in the tables. */
type Breed = { race: number; class: number };

const builtIn = (name: ComponentName): Component<never, never, never> => ({ definition: 'component', name });

/** Players in game, alive or dead. */
export const Player: BuiltIn<'Player', Named & Breed, Player> = builtIn('Player');
/** `spawn` is the name of its spawn point. */
export const Monster: BuiltIn<'Monster', Named & Breed & { spawn: string }, Monster> = builtIn('Monster');
export const Npc: BuiltIn<'Npc', Named, Npc> = builtIn('Npc');
export const GroundDrop: BuiltIn<'GroundDrop', { tid: number }, GroundDrop> = builtIn('GroundDrop');
export const Instance: BuiltIn<'Instance', { name: string }, Instance> = builtIn('Instance');
export const Position: BuiltIn<'Position', unknown, Entity> = builtIn('Position');
export const Vitals: BuiltIn<'Vitals', unknown, Creature> = builtIn('Vitals');
/** Speeds are in tenths of a unit a second, and `attackSpeed` in hits a minute. */
export const Stats: BuiltIn<'Stats', unknown, Creature> = builtIn('Stats');
