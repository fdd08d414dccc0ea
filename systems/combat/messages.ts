// The feature's requests and events, for adapters too.
import type { Point } from '../../src/tables/content.ts';

export type HitOutcome = 'miss' | 'hit' | 'critical' | 'evaded' | 'blocked';

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    combat: { readonly kind: 'attack'; readonly targetId: number } | { readonly kind: 'resurrect' };
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    combat: /** `hp` is what the subject had left after it. */
      | {
          readonly kind: 'struck';
          readonly attacker: number;
          readonly outcome: HitOutcome;
          readonly damage: number;
          readonly hp: number;
        }
      /** The subject will strike an area. `text` is its warning, and its audience is everyone in earshot. */
      | {
          readonly kind: 'telegraphed';
          readonly at: Point;
          readonly radius: number;
          readonly windUpMs: number;
          readonly text: string;
        }
      /** The same, for clients that can draw it. */
      | { readonly kind: 'areaMarked'; readonly at: Point; readonly radius: number; readonly windUpMs: number };
  }
}
