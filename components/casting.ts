import type { Shape, Spot } from '../src/base/shape.ts';
import { defineComponent, denseSet, object, timer, times } from '../src/ecs/component.ts';

/** Whose copy of which skill. */
export interface SkillUse {
  readonly skillId: number;
  readonly tid: number;
  readonly level: number;
}

export interface Cast extends SkillUse {
  /** A handle, or 0 for a circle round the caster. */
  readonly target: number;
  /** Where the target stood when the cast began. An area lands there if the target has gone. */
  readonly aim: Spot;
}

/** An area that a script's monster has marked. */
export interface Telegraph {
  readonly id: number;
  readonly name: string;
  readonly script: string;
  readonly shape: Shape;
  /** Undefined for a silent one. */
  readonly warning: string | undefined;
  readonly isHarmless: boolean;
  readonly isInterruptible: boolean;
  readonly roots: boolean;
  /** It lands first at `landsAt`, and then every `periodMs` up to `until`. */
  readonly landsAt: number;
  readonly periodMs: number;
  readonly until: number;
  nextAt: number;
  /** Acts on those in the area, on the script's account. */
  readonly land: (victims: readonly number[]) => void;
}

export const Casting = defineComponent({
  /** The cast under way, or the one that waits until its caster is in reach. */
  cast: object<Cast | undefined>(),
  approaching: denseSet(),
  /** Set from when a cast begins until it lands. */
  landTimer: timer(),
  /** By the skill's TID. */
  readyAt: times({ saved: 'skill' }),

  /** Undefined when it has none. The list is replaced, never changed. */
  telegraphs: object<readonly Telegraph[] | undefined>(),
  telegraphers: denseSet(),
});
