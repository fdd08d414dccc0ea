import type { ScriptProblem } from '../../contracts/scripts.ts';
import type { LogLine } from './script-output.ts';

/** What those who host scripts are told of them. */
export type ScriptEvent =
  | { readonly kind: 'loaded'; readonly file: string; readonly names: readonly string[] }
  | { readonly kind: 'unloaded'; readonly file: string }
  /** The tables have no spawn point that its `onlyIf` names. */
  | { readonly kind: 'leftOut'; readonly file: string; readonly spawn: string }
  /** Its earlier version, if there is one, goes on running. */
  | { readonly kind: 'notLoaded'; readonly problem: ScriptProblem }
  | { readonly kind: 'attached'; readonly script: string; readonly monsters: number }
  | { readonly kind: 'enteredPhase'; readonly script: string; readonly monster: number; readonly index: number }
  | { readonly kind: 'threw'; readonly script: string; readonly problem: ScriptProblem; readonly error: unknown }
  | ({ readonly kind: 'logged'; readonly script: string } & LogLine)
  /** The one thing in a tick that the machine's speed decides. `switchedOff` or `fellBack` follows. */
  | { readonly kind: 'timedOut'; readonly script: string; readonly actionsDone: number }
  | { readonly kind: 'switchedOff'; readonly script: string; readonly problem: ScriptProblem; readonly pauseMs: number }
  | { readonly kind: 'resumed'; readonly script: string }
  /** The last good version of its file runs from the next tick. */
  | { readonly kind: 'fellBack'; readonly script: string; readonly problem: ScriptProblem }
  /** `mistake` is a definition that cannot be used as it stands. */
  | { readonly kind: 'refused' | 'mistake'; readonly script: string; readonly problem: ScriptProblem };

export type Listener = (event: ScriptEvent) => void;
