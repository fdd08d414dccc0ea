// How a component is declared. The registry derives everything else from the declaration.
import { EntitySet } from './entity-set.ts';
import { objectColumn } from './object-column.ts';
import { Timer } from './timers.ts';

export interface Policy {
  /** The key under which it is stored, such as `gold` or `position.x`. A saved field also goes from zone to zone. */
  readonly saved?: string;
  /** It goes from zone to zone, and is reset at a logout. */
  readonly handedOff?: boolean;
  /** It counts on through all uses of an entity id, and is never reset. */
  readonly survivesReuse?: boolean;
  /** Left out of the state hash and the inspector. For what is constant, or what no rule reads. */
  readonly hidden?: boolean;
  /** Scripts may read it, which makes it part of the public API. */
  readonly public?: boolean;
}

export interface NumberOptions extends Policy {
  /** The default is 0. */
  readonly initial?: number;
}

interface ObjectOptions<Value, Saved> extends Policy {
  /** The default is undefined. */
  initial?(): Value;
  /** The defaults copy the value, which must then be plain JSON. Undefined is not stored. */
  toSaved?(value: Value): Saved;
  fromSaved?(saved: Saved): Value;
  /** What the state hash and the inspector see in place of the value. */
  summarise?(value: Value): unknown;
  /** For a value that holds game times: returns it with each later by `ms`. Saved, they stand still while it is away. */
  shiftTimes?(value: Value, ms: number): Value;
}

export interface WorldSize {
  /** Entity ids are below this. */
  readonly capacity: number;
  readonly tickMs: number;
  readonly firstTick: number;
}

export interface Field<Column = unknown> extends Policy {
  readonly type: 'number' | 'flag' | 'time' | 'times' | 'handle' | 'object';
  createColumn(size: WorldSize): Column;
  /** For a column that is not an array. */
  readonly access?: {
    get(column: Column, entity: number): number;
    set(column: Column, entity: number, value: number): void;
  };
  initial(): unknown;
  toSaved?(value: unknown): unknown;
  fromSaved?(saved: unknown): unknown;
  summarise?(value: unknown): unknown;
  shiftTimes?(value: unknown, ms: number): unknown;
}

const numbers =
  <Column>(Column: new (length: number) => Column, type: Field['type'] = 'number') =>
  <const Options extends NumberOptions>(options = {} as Options): Field<Column> & Omit<Options, 'initial'> => ({
    ...options,
    type,
    createColumn: ({ capacity }: WorldSize) => new Column(capacity),
    initial: () => options.initial ?? 0,
  });

export const u8 = numbers<Uint8Array>(Uint8Array);
export const i16 = numbers<Int16Array>(Int16Array);
export const u16 = numbers<Uint16Array>(Uint16Array);
export const i32 = numbers<Int32Array>(Int32Array);
export const u32 = numbers<Uint32Array>(Uint32Array);
export const f32 = numbers<Float32Array>(Float32Array);
export const f64 = numbers<Float64Array>(Float64Array);
/** 0 or 1. */
export const flag = numbers<Uint8Array>(Uint8Array, 'flag');
/** One life of another entity, or 0. */
export const handle = numbers<Float64Array>(Float64Array, 'handle');
/**
 * In game milliseconds. Each zone has its own clock, so it travels as the distance from now. A saved time is stored only
 * while it is in the future, and runs on while the character is away.
 */
export const time = numbers<Float64Array>(Float64Array, 'time');

export function object<Value, Saved = Value>(options: ObjectOptions<Value, Saved> = {}): Field<Value[]> {
  return {
    initial: () => undefined,
    toSaved: (value) => structuredClone(value),
    fromSaved: (saved) => structuredClone(saved),
    ...options,
    type: 'object',
    createColumn: ({ capacity }) => objectColumn<Value>(capacity),
  };
}

/** A `time` for each of any numbers, such as a cooldown for each skill. Each is stored as `saved`, a space and its number. */
export function times(policy: Policy = {}): Field<(Map<number, number> | undefined)[]> {
  const shiftTimes = (byKey: Map<number, number> | undefined, ms: number): typeof byKey =>
    byKey && new Map([...byKey].map(([key, at]) => [key, at + ms]));
  return { ...object({ ...policy, shiftTimes }), type: 'times' };
}

/** A flag whose holders can be walked. Changing it is far cheaper than adding or removing a component. */
export function denseSet(policy: Policy = {}): Field<EntitySet> {
  return {
    ...policy,
    type: 'flag',
    createColumn: ({ capacity }) => new EntitySet(capacity),
    access: {
      get: (set, entity) => Number(set.has(entity)),
      set: (set, entity, value) => (value ? set.add(entity) : set.delete(entity)),
    },
    initial: () => 0,
  };
}

/** A time that a system is told of when it comes, so that waiting costs nothing. */
export function timer(policy: Policy = {}): Field<Timer> {
  const unset = Number.NEGATIVE_INFINITY;
  return {
    ...policy,
    type: 'time',
    createColumn: ({ capacity, firstTick, tickMs }) => new Timer(capacity, tickMs, firstTick),
    access: {
      get: (wheel, entity) => (wheel.isSet(entity) ? wheel.dueAt[entity] : unset),
      set: (wheel, entity, dueAt) => (dueAt === unset ? wheel.cancel(entity) : wheel.set(entity, dueAt)),
    },
    initial: () => unset,
  };
}

export type ComponentDefinition = Readonly<Record<string, Field>>;

/** One world's data for a component: a column for each field, indexed by entity id. */
export type StoreOf<Definition extends ComponentDefinition> = {
  readonly [Name in keyof Definition]: ReturnType<Definition[Name]['createColumn']>;
};

/** What a script reads of a component. */
export type PublicFields<Definition> = {
  [Name in keyof Definition as Definition[Name] extends { public: true } ? Name : never]: number;
};

export function defineComponent<const Fields extends ComponentDefinition>(fields: Fields): Fields {
  // bitecs takes an object with these for its own setter form.
  const reserved = ['component', 'data'].find((name) => name in fields);
  if (reserved) throw new TypeError(`a component's field cannot be named ${reserved}`);
  return fields;
}
