import type { Holdings } from '../../../systems/items/exchange.ts';
import type { World } from '../../engine/world.ts';
import type { Act } from '../api/act.ts';
import type { PlayerContext } from '../api/context.ts';
import type { Player } from '../api/entities.ts';
import type { AwakeMonsters } from './awake-monsters.ts';
import type { Checks } from './checks.ts';
import type { ScriptComponents } from './components.ts';
import type { LogLine } from './script-output.ts';

/** An action that waits for its script to return. */
export interface Request {
  readonly name: string;
  readonly checks: Checks;
  readonly work: () => void;
}

/** The part of a script that its actions use. */
export interface Asker {
  readonly name: string;
  readonly isSystem?: boolean;
  /** Other scripts run only where their monsters, their caller or their home is. */
  readonly runsInEveryZone?: boolean;
  /** Rises when its code is replaced or deleted. */
  readonly version: number;
  readonly current: Run;
  ask(request: Request): void;
  /** Carries it out now, on the script's account, unless the script is switched off. */
  perform(request: Request): void;
  refuse(action: string, why: string): void;
  /** Runs `work` now for a player, who is told if it refuses or fails. */
  answer(player: Player, work: (context: PlayerContext) => unknown): void;
}

/** What one call of a script's code has asked for, and how it ended. */
export class Run {
  readonly requests: Request[] = [];
  /** These are done as soon as it returns, in the tick and so in the checkpoint of its saved data. */
  readonly savedRequests: Request[] = [];
  /** By player: what it will hold after those. */
  readonly holdings = new Map<number, Holdings>();
  readonly logged: LogLine[] = [];
  failure: { error: unknown } | { timeout: string } | { refusal: string } | undefined;
}

/** Thrown by a context's `refuse`. It is no fault. */
export class Refusal {
  readonly why: string;

  constructor(why: string) {
    this.why = why;
  }
}

/**
 * Checks an action's arguments while the script runs, and returns what is to be done once it has returned. One that
 * changes saved data asks for that by itself, and returns whether it has.
 */
type Plan<Action> = Action extends (...args: infer Args) => unknown
  ? (check: Checks, ...args: Args) => (() => void) | boolean
  : never;
export type Plans<Name extends keyof Act = keyof Act> = { [One in Name]: Plan<Act[One]> };

/** What actions work on. */
export interface Services {
  readonly world: World;
  readonly components: ScriptComponents;
  readonly awakeMonsters: AwakeMonsters;
  /** Calls to make right after this tick's commands, before any system hears of those. */
  readonly callbacks: (() => void)[];
}
