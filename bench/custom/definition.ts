import type { Random } from '../../src/base/random.ts';
import type { WorldClient } from '../../src/client/world-client.ts';
import type { Point } from '../../src/tables/content.ts';

export interface StartContext {
  /** The player's number, from 0. */
  readonly index: number;
  readonly players: number;
  /** Where the monsters are densest. */
  readonly centre: Point;
  /** Seeded by `--seed`. */
  readonly random: Random;
}

export interface BotContext extends StartContext {
  /** Its `model` is what the player sees, and `model.clock()` is the time in ms. */
  readonly client: WorldClient;
  readonly start: Point;
}

export interface ScenarioDefinition {
  /** The time between a bot's turns. The default is 250. */
  readonly everyMs?: number;
  /** Where a player starts, and returns to when it resurrects. The default is `centre`. */
  readonly start?: (context: StartContext) => Point;
  /** Called when a player has entered the world. Returns its turn, which is not run again while it is awaited. */
  readonly bot: (context: BotContext) => () => unknown;
}

/** Declares a workload for `--scenario FILE`. It must be the file's default export. */
export function defineScenario(definition: ScenarioDefinition): ScenarioDefinition {
  const { bot, start, everyMs = 1, ...rest } = definition;
  const [unknown] = Object.keys(rest);
  if (unknown) throw new Error(`a scenario has no ${unknown}; it has start, bot and everyMs`);
  if (typeof bot !== 'function') throw new Error("a scenario needs bot, a function that returns a bot's turn");
  if (start !== undefined && typeof start !== 'function') throw new Error('start must be a function');
  if (!(Number.isFinite(everyMs) && everyMs > 0)) throw new Error('everyMs must be a number above 0');
  return definition;
}
