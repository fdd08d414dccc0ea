import { z } from 'zod';
import { isBuiltInCommand, MAX_GM_LEVEL } from '../../contracts/gm-commands.ts';
import { type Arguments, decimal, type Parameter, sentence, whole, word } from '../../contracts/gm-parameters.ts';
import type { PlayerContext } from './context.ts';
import type { Player } from './entities.ts';
import { check, lineSchema, optionsSchema, runSchema } from './schema.ts';

export interface Argument<Value = unknown> extends Parameter<Value> {
  /** What `read` returns is a name, which the world must look up. */
  readonly isPlayer?: boolean;
  readonly fallback?: unknown;
}

type ArgumentList = Readonly<Record<string, Argument>>;

const rangeSchema = z.tuple([z.number(), z.number()]).refine(([min, max]) => min <= max, 'takes a min and a max');

const ranged =
  (name: string, parameter: typeof whole) =>
  (min: number, max: number): Argument<number> => {
    check(`arg.${name}`, rangeSchema, [min, max]);
    return parameter(min, max);
  };

function optional<Value>(argument: Argument<Value>): Argument<Value | undefined>;
function optional<Value>(argument: Argument<Value>, fallback: NoInfer<Value>): Argument<Value>;
function optional(argument: Argument, fallback?: unknown): Argument {
  return { ...argument, isOptional: true, fallback };
}

/** The kinds of argument that a command can take. */
export const arg = {
  whole: ranged('whole', whole),
  number: ranged('number', decimal),
  /** Or several, in double quotes. */
  word: (): Argument<string> => word,
  /** The rest of the line. */
  text: (): Argument<string> => sentence,
  /** In any case. */
  oneOf<const Word extends string>(...words: Word[]): Argument<Word> {
    check('arg.oneOf', z.array(z.string()).min(1), words);
    return { hint: words.join('|'), read: (text) => words.find((one) => one.toLowerCase() === text.toLowerCase()) };
  },
  /** The name of a player who is in this zone. */
  player: (): Argument<Player> => ({ ...(word as Parameter<unknown> as Parameter<Player>), isPlayer: true }),
  optional,
};

export interface CommandContext<Args extends object = object> extends PlayerContext {
  /** Who typed it. Reading this refuses a call from the console, which has no character. */
  readonly player: Player;
  /** The same, but undefined for the console. */
  readonly caller: Player | undefined;
  readonly args: Args;
  /** A line for whoever typed it, in chat or in the console. */
  readonly reply: (line: string) => void;
}

export interface CommandOptions<List extends ArgumentList> {
  /** Without the slash. */
  readonly name: string;
  /** The GM level that it needs. The default is 0: every player. */
  readonly level?: number;
  /** For `/help`. */
  readonly help?: string;
  /** In the order in which they are typed. */
  readonly args?: List;
  run(context: CommandContext<Arguments<List>>): void;
}

export interface Command extends Omit<CommandOptions<ArgumentList>, 'run'> {
  readonly definition: 'command';
  run(context: CommandContext): unknown;
}

const argumentSchema = z.custom<Argument>(
  (argument) => typeof (argument as Argument | undefined)?.read === 'function',
  'must be from arg, as in arg.whole(1, 100) or arg.word()',
);

const commandSchema = optionsSchema({
  definition: z.literal('command').optional(),
  name: z
    .string()
    .regex(/^[a-z][\w-]{0,31}$/i, 'must be up to 32 letters, digits, _ or -, and begin with a letter, not a slash')
    .refine((name) => !isBuiltInCommand(name), 'is that of a built-in command; give it another'),
  level: z.number().int().min(0).max(MAX_GM_LEVEL).optional(),
  help: lineSchema.optional(),
  args: z
    .record(z.string(), argumentSchema)
    .refine(
      (args) =>
        !Object.values(args)
          .slice(0, -1)
          .some(({ takesRest }) => takesRest),
      'arg.text() must be last',
    )
    .optional(),
  run: runSchema,
});

/** A chat command, which GMs can also type in the console. Export it from a file in the behaviours folder. */
export function defineCommand<List extends ArgumentList = Record<never, never>>(
  options: CommandOptions<List>,
): Command {
  check('defineCommand', commandSchema, options);
  return { ...options, definition: 'command' } as Command;
}
