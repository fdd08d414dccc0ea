import type { COMPONENTS, ComponentName } from '../../../components/index.ts';
import type { PublicFields } from '../../ecs/component.ts';
import { check, fieldsSchema, nameSchema, optionsSchema } from './schema.ts';

/** A number that names one life of an entity. It goes stale when that dies or leaves, and is never used again. */
type Handle<Kind extends string> = number & { readonly handleOf: Kind };

export type Player = Handle<'player'>;
export type Monster = Handle<'monster'>;
export type Npc = Handle<'npc'>;
export type GroundDrop = Handle<'drop'>;
export type Creature = Player | Monster;
export type Entity = Creature | Npc | GroundDrop;

/** The first value of a field that holds a creature. */
export const NOBODY = 0 as Creature;

/** X and Z are the ground, in units of about a centimetre. Y is the height, which no distance counts. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Without `y`, a monster keeps the height that it has. */
export type Place = Omit<Point, 'y'> & { readonly y?: number };

/** A place, or wherever an entity is now. */
export type Where = Place | Entity;

/** Field names, each with its first value. */
export type Fields = Record<string, number | boolean | string>;

type ValueOf<First> = First extends Creature
  ? Creature
  : First extends number
    ? number
    : First extends boolean
      ? boolean
      : string;

/** What those fields can hold. */
export type Values<F extends Fields> = { -readonly [Name in keyof F]: ValueOf<F[Name]> };

export interface Component<Data extends object = object, Holder extends Entity = Entity> {
  readonly definition: 'component';
  readonly name: string;
  /** Absent for a built-in one. */
  readonly fields?: Fields;
  /** For the compiler alone. */
  readonly types?: { readonly data: Data; readonly holder: Holder };
}

/** The entities of the world, by their components. Changes to your own components take effect at once. */
export interface World {
  /**
   * Those that have all of the components. Name the kind first, as in `query(Monster, Invader)`. Dead monsters are
   * left out.
   */
  query<Holder extends Entity>(first: Component<object, Holder>, ...others: Component[]): Holder[];
  has(entity: Entity, component: Component): boolean;
  /** Undefined if the entity lacks it. Yours can be written to; a built-in one is a copy. */
  get<Data extends object>(entity: Entity, component: Component<Data>): Data | undefined;
  /** It stays until it is removed, or the entity leaves the world or respawns. */
  add<Data extends object>(entity: Entity, component: Component<Data>, values?: Partial<Data>): void;
  remove(entity: Entity, component: Component): void;
}

const componentSchema = optionsSchema({ name: nameSchema, fields: fieldsSchema.optional() });

/** Data that any script can put on any entity. It is known by its name, and is reset if its fields change. */
export function defineComponent<F extends Fields = Record<never, never>>(options: {
  name: string;
  fields?: F;
}): Component<Values<F>> {
  check('defineComponent', componentSchema, options);
  return { definition: 'component', name: options.name, fields: options.fields ?? {} };
}

type BuiltIn<Name extends ComponentName, Extras, Holder extends Entity> = Component<
  Readonly<PublicFields<(typeof COMPONENTS)[Name]> & Extras>,
  Holder
>;
type Named = { name: string; tid: number };
/** As numbered in the tables. */
type Breed = { race: number; class: number };

const builtIn = (name: ComponentName): Component<never, never> => ({ definition: 'component', name });

/** Players in game, alive or dead. */
export const Player: BuiltIn<'Player', Named & Breed, Player> = builtIn('Player');
/** `spawn` is the name of its spawn point. */
export const Monster: BuiltIn<'Monster', Named & Breed & { spawn: string }, Monster> = builtIn('Monster');
export const Npc: BuiltIn<'Npc', Named, Npc> = builtIn('Npc');
export const GroundDrop: BuiltIn<'GroundDrop', { tid: number }, GroundDrop> = builtIn('GroundDrop');
export const Position: BuiltIn<'Position', unknown, Entity> = builtIn('Position');
export const Vitals: BuiltIn<'Vitals', unknown, Creature> = builtIn('Vitals');
/** Speeds are in tenths of a unit a second, and `attackSpeed` in hits a minute. */
export const Stats: BuiltIn<'Stats', unknown, Creature> = builtIn('Stats');
