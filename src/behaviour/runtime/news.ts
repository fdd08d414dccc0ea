import type { ScriptProblem } from '../../messages/scripts.ts';

/** What those who host scripts are told of them. */
export type ScriptNews =
  | { readonly kind: 'loaded'; readonly file: string; readonly names: readonly string[] }
  | { readonly kind: 'unloaded'; readonly file: string }
  /** Its earlier version, if there is one, goes on running. */
  | { readonly kind: 'notLoaded'; readonly problem: ScriptProblem }
  | { readonly kind: 'attached'; readonly script: string; readonly monsters: number }
  | { readonly kind: 'enteredPhase'; readonly script: string; readonly monster: number; readonly index: number }
  | { readonly kind: 'threw'; readonly script: string; readonly problem: ScriptProblem; readonly error: unknown }
  | {
      readonly kind: 'switchedOff';
      readonly script: string;
      readonly problem: ScriptProblem;
      readonly ranOutOfTime: boolean;
    }
  /** `mistake` is a definition that cannot be used as it stands. */
  | { readonly kind: 'refused' | 'mistake'; readonly script: string; readonly problem: ScriptProblem };

export type Listener = (news: ScriptNews) => void;
