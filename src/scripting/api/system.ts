import { z } from 'zod';
import type { Context, Kill, TimerOptions } from './context.ts';
import type { Creature, Fields, Values } from './entities.ts';
import { check, fieldsSchema, nameSchema, optionsSchema, runSchema, timersSchema } from './schema.ts';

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

export interface SystemContext<State extends Fields = Fields, TimerName extends string = string> extends Context {
  readonly state: Values<State>;
  readonly timers: Readonly<Record<TimerName, SystemTimer>>;
  readonly events: {
    /** Every death of the last tick. The killer is undefined if there was none, or it has died or left. */
    readonly died: readonly (readonly [victim: Creature, killer: Creature | undefined, kill: Kill])[];
  };
}

export interface SystemOptions<State extends Fields, TimerName extends string> {
  /** Unique. State and timers follow it across reloads. */
  readonly name: string;
  /** Names of built-in systems or of yours. With neither this nor `after`, it runs just before `behaviours`. */
  readonly before?: string | readonly string[];
  readonly after?: string | readonly string[];
  /** Fields for the whole world, with their first values. */
  readonly state?: State;
  readonly timers?: readonly TimerName[];
  /** Called once a tick. */
  run(context: SystemContext<State, TimerName>): void;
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
  run: runSchema,
});

/** Logic for the whole world. Export it from a file in the behaviours folder. */
export function defineSystem<State extends Fields = Record<never, never>, TimerName extends string = never>(
  options: SystemOptions<State, TimerName>,
): System {
  check('defineSystem', systemSchema, options);
  return { ...options, definition: 'system' } as System;
}
