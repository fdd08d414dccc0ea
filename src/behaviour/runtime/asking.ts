import type { World } from '../../engine/world.ts';
import type { Checks } from './checks.ts';
import type { ScriptComponents } from './components.ts';
import type { Wakefulness } from './wakefulness.ts';

/** An action that waits for its script to return. */
export interface Request {
  readonly name: string;
  readonly checks: Checks;
  readonly work: () => void;
}

/** A script, as its actions know it. */
export interface Asker {
  readonly name: string;
  /** As a system does. A behaviour runs only where its monsters are. */
  readonly runsInEveryZone?: boolean;
  ask(request: Request): void;
  refuse(action: string, why: string): void;
}

/** What actions work on. */
export interface Services {
  readonly world: World;
  readonly components: ScriptComponents;
  readonly wakefulness: Wakefulness;
}
