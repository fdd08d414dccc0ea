// The feature's requests and events, for adapters too.

import type { SkillUse } from '../../components/casting.ts';
import type { ShortcutBar } from '../../src/contracts/schemas/characters.ts';
import type { Point } from '../../src/tables/content.ts';

export type CastRefusal = 'failed' | 'badTarget' | 'wrongWeapon' | 'noMp' | 'notReady';
export type TrainingOutcome =
  'done' | 'failed' | 'known' | 'noPoints' | 'lowLevel' | 'wrongClass' | 'noGold' | 'heroic' | 'atTop';

/** Without `npcId`, any trainer within reach will do. */
export type TrainingRequest = { readonly npcId: number | undefined } & (
  | { readonly kind: 'learnSkill'; readonly tid: number }
  | { readonly kind: 'upgradeSkill'; readonly skillId: number }
);

export interface ShortcutRequest {
  readonly kind: 'setShortcuts';
  /** `id` is a skill's or an item's. Without `holds`, the slot is emptied. */
  readonly slot?: { readonly index: number; readonly holds?: 'skill' | 'item'; readonly id: number };
  readonly options: Partial<Omit<ShortcutBar, 'slots'>>;
}

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    skills:
      | { readonly kind: 'cast'; readonly skillId: number; readonly targetId: number }
      | { readonly kind: 'openTrainer'; readonly npcId: number }
      | TrainingRequest
      | ShortcutRequest;
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    /** A hostile skill that lands is `struck`. */
    skills:
      | {
          readonly kind: 'castBegun';
          readonly skill: SkillUse;
          readonly target: number;
          readonly at: Point;
          readonly castMs: number;
          readonly durationMs: number;
          readonly cooldownMs: number;
        }
      /** Also for a cast that is lost. `tid` is 0 if the subject has no such skill. */
      | { readonly kind: 'castRefused'; readonly skillId: number; readonly tid: number; readonly reason: CastRefusal }
      /** The subject bears a stronger effect. */
      | { readonly kind: 'effectOutranked'; readonly skill: SkillUse; readonly caster: number }
      | { readonly kind: 'skillLearned' | 'skillUpgraded'; readonly skill: SkillUse }
      | { readonly kind: 'trainerOpened'; readonly npcId: number }
      | { readonly kind: 'trainingAnswered'; readonly request: TrainingRequest; readonly outcome: TrainingOutcome }
      | { readonly kind: 'skillPointsSpent' };
  }
}
