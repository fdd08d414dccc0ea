import { z } from 'zod';
import type { Cause, Context, Kill, TimerOptions } from './context.ts';
import type { Creature, Fields, Monster, Player, Values } from './entities.ts';
import { type MonsterKey, monsterKeySchema } from './monster.ts';
import { check, fieldsSchema, findUnknown, nameSchema, optionsSchema, runSchema, timersSchema } from './schema.ts';

/** Add whatever your behaviour needs to know about each. */
export interface Phase {
  /** It begins when the share of HP left is this or less. The first is 1, and begins with the fight. */
  readonly fromHealth: number;
}

/** One timer for each monster. A timer that comes due while its monster sleeps fires once, on waking. */
export interface Timer {
  /** The monsters whose timer fires in this tick. */
  readonly fired: readonly Monster[];
  /** Starts it afresh. */
  once(monster: Monster, ms: number, options?: TimerOptions): void;
  /** Safe to call in every tick: a timer that already repeats keeps its beat, and only takes on a changed period. */
  every(monster: Monster, ms: number, options?: TimerOptions): void;
  cancel(monster: Monster): void;
  isSet(monster: Monster): boolean;
}

/** What has happened to the behaviour's monsters since it last ran. Everyone named is alive, unless it says otherwise. */
export interface BehaviourEvents<P extends Phase = Phase> {
  /** Awake for the first time in this life. */
  readonly spawned: readonly Monster[];
  /** A fight has begun. */
  readonly engaged: readonly Monster[];
  readonly hit: readonly (readonly [monster: Monster, attacker: Creature, damage: number, cause: Cause])[];
  /** It has hurt another. */
  readonly struck: readonly (readonly [monster: Monster, target: Creature, damage: number, cause: Cause])[];
  /** One of its telegraphs has landed, on those of its enemies who were in the area. */
  readonly landed: readonly (readonly [monster: Monster, name: string, victims: readonly Creature[]])[];
  /** It has lost a wind-up, or a cast, which has its skill's name. */
  readonly interrupted: readonly (readonly [monster: Monster, name: string])[];
  /** Once each in a fight, in order, however large the hit. */
  readonly enteredPhase: readonly (readonly [monster: Monster, phase: P, index: number])[];
  /** The player is dead. */
  readonly killedPlayer: readonly (readonly [monster: Monster, player: Player])[];
  /** It gave up its fight. Its health, state, timers and phase have been reset, and its summons and boosts are gone. */
  readonly evaded: readonly Monster[];
  /** The monster is dead, though its state can still be read. The killer is undefined if it has died or left. */
  readonly died: readonly (readonly [monster: Monster, killer: Creature | undefined, kill: Kill])[];
}

export interface BehaviourContext<
  State extends Fields = Fields,
  Params extends object = object,
  P extends Phase = Phase,
  TimerName extends string = string,
> extends Context {
  /** The living, awake monsters that carry the behaviour. */
  readonly monsters: readonly Monster[];
  /** Those of them that are in a fight. */
  readonly fighting: readonly Monster[];
  readonly events: BehaviourEvents<P>;
  readonly timers: Readonly<Record<TimerName, Timer>>;
  readonly state: { of(monster: Monster): Values<State> };
  readonly params: { of(monster: Monster): Readonly<Params> };
  /** Outside a fight, it gives the first phase. */
  readonly phases: { of(monster: Monster): P };
}

interface Carriers {
  /** By template. */
  readonly monsters?: readonly MonsterKey[];
  /** By spawn name, in which `*` stands for anything. */
  readonly spawns?: readonly string[];
}

export interface BehaviourOptions<
  State extends Fields,
  Params extends object,
  P extends Phase,
  TimerName extends string,
> extends Carriers {
  /** Unique. State and timers follow it across reloads. */
  readonly name: string;
  /** Defaults, which `attach` can override for some monsters. */
  readonly params?: Params;
  /** Each monster's own fields, with their first values. */
  readonly state?: State;
  readonly timers?: readonly TimerName[];
  /** From the most health to the least. */
  readonly phases?: readonly P[];
  /** Its monsters still keep threat, evade and are leashed, but pick no target and chase nobody unless it says so. */
  readonly takesOver?: boolean;
  /** Called once a tick while any of its monsters is awake. */
  run(context: BehaviourContext<State, Params, P, TimerName>): void;
}

export interface Behaviour<Params extends object = object>
  extends Omit<BehaviourOptions<Fields, Params, Phase, string>, 'run'> {
  readonly definition: 'behaviour';
  run(context: BehaviourContext): unknown;
}

export interface Attachment extends Carriers {
  readonly definition: 'attachment';
  /** The behaviour's. */
  readonly name: string;
  readonly params?: object;
  /** It is used if no loaded file exports one of that name. */
  readonly behaviour?: Behaviour;
}

const carriers = {
  monsters: z.array(monsterKeySchema).optional(),
  spawns: z.array(z.string()).optional(),
  params: z.record(z.string(), z.unknown()).optional(),
};

const behaviourSchema = optionsSchema({
  ...carriers,
  definition: z.literal('behaviour').optional(),
  name: nameSchema,
  state: fieldsSchema.optional(),
  timers: timersSchema.optional(),
  phases: z
    .array(z.object({ fromHealth: z.number().gt(0).max(1) }))
    .max(100)
    .refine(
      (phases) =>
        phases.every(({ fromHealth }, index) =>
          index === 0 ? fromHealth === 1 : fromHealth < phases[index - 1].fromHealth,
        ),
      'fromHealth must start at 1 and fall',
    )
    .optional(),
  takesOver: z.boolean().optional(),
  run: runSchema,
});

/** A system over all awake monsters that carry it. Export it from a file in the behaviours folder. */
export function defineBehaviour<
  State extends Fields = Record<never, never>,
  Params extends object = Record<never, never>,
  P extends Phase = never,
  TimerName extends string = never,
>(options: BehaviourOptions<State, Params, P, TimerName>): Behaviour<Params> {
  check('defineBehaviour', behaviourSchema, options);
  return { ...options, definition: 'behaviour' } as Behaviour<Params>;
}

/** Gives more monsters a behaviour, with parameters of their own. Export it from any file in the behaviours folder. */
export function attach<Params extends object>(
  behaviour: Behaviour<Params> | string,
  options: Carriers & { readonly params?: Partial<NoInfer<Params>> },
): Attachment {
  const name = typeof behaviour === 'string' ? behaviour : behaviour?.name;
  check('attach: the behaviour', nameSchema, name);
  check('attach', optionsSchema(carriers), options);
  const unknown =
    typeof behaviour !== 'string' && findUnknown('parameter', options.params, Object.keys(behaviour.params ?? {}));
  if (unknown) throw new TypeError(`attach: ${name}: ${unknown}`);
  return {
    ...options,
    definition: 'attachment',
    name,
    behaviour: typeof behaviour === 'string' ? undefined : behaviour,
  };
}
