import { z } from 'zod';
import { MAP_EDGE } from '../../tables/content.ts';
import type { Context, Kill, TimerOptions } from './context.ts';
import type { Creature, Fields, Instance, Npc, Place, Player, Values } from './entities.ts';
import {
  check,
  fieldsSchema,
  namedPlaceSchema,
  nameSchema,
  optionsSchema,
  placeSchema,
  runSchema,
  timersSchema,
} from './schema.ts';

export interface SystemTimer {
  /** Whether it fires in this tick. */
  readonly fired: boolean;
  /** Starts it afresh. */
  once(ms: number, options?: TimerOptions): void;
  /** Safe to call in every tick: a timer that already repeats keeps its beat, and only takes on a changed period. */
  every(ms: number, options?: TimerOptions): void;
  cancel(): void;
  isSet(): boolean;
}

/** What has happened since the system last ran. Every player named is still in game, but in `left`. */
export interface SystemEvents<AreaName extends string = string> {
  /** Every death of the last tick. The killer is undefined if there was none, or it has died or left. */
  readonly died: readonly (readonly [victim: Creature, killer: Creature | undefined, kill: Kill])[];
  /** It has logged in. */
  readonly entered: readonly Player[];
  /** It has crossed from another zone. */
  readonly arrived: readonly Player[];
  /** It has logged out. Its components can still be read and saved, but no action reaches it. */
  readonly left: readonly (readonly [player: Player, name: string])[];
  readonly talked: readonly (readonly [player: Player, npc: Npc])[];
  readonly chose: readonly (readonly [player: Player, label: string, dialog: string])[];
  /** Aloud, and not to a party, a guild or one player. */
  readonly said: readonly (readonly [player: Player, text: string])[];
  readonly bought: readonly (readonly [player: Player, itemTid: number, count: number, npc: Npc])[];
  /** Gold is item 268. */
  readonly looted: readonly (readonly [player: Player, itemTid: number, count: number])[];
  /** Only a potion is used up by itself. */
  readonly used: readonly (readonly [player: Player, itemTid: number])[];
  readonly levelled: readonly (readonly [player: Player, level: number])[];
  readonly enteredArea: readonly (readonly [player: Player, area: AreaName])[];
  readonly leftArea: readonly (readonly [player: Player, area: AreaName])[];
  readonly enteredInstance: readonly (readonly [player: Player, instance: Instance])[];
  /** The instance may have ended since, so this has its name. */
  readonly leftInstance: readonly (readonly [player: Player, name: string])[];
  readonly acceptedQuest: readonly (readonly [player: Player, quest: string])[];
  readonly completedQuest: readonly (readonly [player: Player, quest: string])[];
}

export interface SystemContext<
  State extends Fields = Fields,
  TimerName extends string = string,
  AreaName extends string = string,
> extends Context {
  readonly state: Values<State>;
  readonly timers: Readonly<Record<TimerName, SystemTimer>>;
  readonly events: SystemEvents<AreaName>;
}

export interface SystemOptions<State extends Fields, TimerName extends string, AreaName extends string = string> {
  /** Unique. State and timers follow it across reloads. */
  readonly name: string;
  /** Names of built-in systems or of yours. With neither this nor `after`, it runs just before `behaviours`. */
  readonly before?: string | readonly string[];
  readonly after?: string | readonly string[];
  /** Fields for the whole world, with their first values. */
  readonly state?: State;
  readonly timers?: readonly TimerName[];
  /** Its state and timers outlive a restart. The timers go by the wall clock, and run on while the shard is down. */
  readonly saved?: boolean;
  /** In a cluster it runs only in the zone that has this place, and so has one state and not one for each zone. */
  readonly home?: Place;
  /** Circles for `events.enteredArea` and `events.leftArea`, by name. They are in every instance too. */
  readonly areas?: Readonly<Record<AreaName, { readonly at: Place | string; readonly radius: number }>>;
  /** Called once a tick. */
  run(context: SystemContext<State, TimerName, AreaName>): void;
}

export interface System extends Omit<SystemOptions<Fields, string>, 'run'> {
  readonly definition: 'system';
  run(context: SystemContext): unknown;
}

const systemNames = z.union([z.string(), z.array(z.string())]).optional();
const systemSchema = optionsSchema({
  definition: z.literal('system').optional(),
  name: nameSchema,
  before: systemNames,
  after: systemNames,
  state: fieldsSchema.optional(),
  timers: timersSchema.optional(),
  saved: z.boolean().optional(),
  home: placeSchema.optional(),
  areas: z
    .record(nameSchema, optionsSchema({ at: namedPlaceSchema, radius: z.number().positive().max(MAP_EDGE) }))
    .optional(),
  run: runSchema,
});

/** Logic for the whole world. Export it from a file in the behaviours folder. */
export function defineSystem<
  State extends Fields = Record<never, never>,
  TimerName extends string = never,
  AreaName extends string = never,
>(options: SystemOptions<State, TimerName, AreaName>): System {
  check('defineSystem', systemSchema, options);
  return { ...options, definition: 'system' } as System;
}
