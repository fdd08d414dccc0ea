// The feature's requests and events, for adapters too.
import type { SkillUse, Telegraph } from '../../components/casting.ts';
import type { Origin } from '../../src/engine/world-events.ts';
import type { DamageParts } from '../../src/tables/effects.ts';

export type HitOutcome = 'miss' | 'hit' | 'critical' | 'evaded' | 'dodged' | 'blocked';

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    combat: { readonly kind: 'attack'; readonly targetId: number } | { readonly kind: 'resurrect' };
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    combat: /** `hp` is what the subject had left after it. The attacker may be `NOBODY`. */
      | {
          readonly kind: 'struck';
          readonly attacker: number;
          readonly outcome: HitOutcome;
          readonly damage: number;
          readonly hp: number;
          readonly origin: Origin;
          readonly parts: DamageParts | undefined;
          readonly skill: SkillUse | undefined;
        }
      /** The subject warns everyone in earshot of a strike. */
      | { readonly kind: 'telegraphed'; readonly text: string }
      /** The strike's area, for clients that can draw it. */
      | {
          readonly kind: 'areaMarked';
          readonly telegraph: Telegraph;
          readonly stage: 'begun' | 'lingering' | 'cancelled';
        };
  }
}
