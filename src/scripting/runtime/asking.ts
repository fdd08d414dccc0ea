import type { World } from '../../engine/world.ts';
import type { Act } from '../api/act.ts';
import type { AwakeMonsters } from './awake-monsters.ts';
import type { Checks } from './checks.ts';
import type { ScriptComponents } from './components.ts';

/** An action that waits for its script to return. */
export interface Request {
  readonly name: string;
  readonly checks: Checks;
  readonly work: () => void;
}

/** The part of a script that its actions use. */
export interface Asker {
  readonly name: string;
  /** A system runs in every zone, and a behaviour only where its monsters are. */
  readonly isSystem?: boolean;
  ask(request: Request): void;
  /** Carries it out now, on the script's account, unless the script is switched off. */
  perform(request: Request): void;
  refuse(action: string, why: string): void;
}

/** Checks an action's arguments while the script runs, and returns what is to be done once it has returned. */
type Plan<Action> = Action extends (...args: infer Args) => void ? (check: Checks, ...args: Args) => () => void : never;
export type Plans<Name extends keyof Act = keyof Act> = { [One in Name]: Plan<Act[One]> };

/** What actions work on. */
export interface Services {
  readonly world: World;
  readonly components: ScriptComponents;
  readonly awakeMonsters: AwakeMonsters;
}
