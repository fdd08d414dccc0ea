import type { Admission } from '../src/contracts/zone.ts';
import { defineComponent, denseSet, f64, i32, object, time, u8, u32 } from '../src/ecs/component.ts';

export const Presence = { loading: 1, entering: 2, inGame: 3, gone: 4 } as const;

/** A character in the world. */
export const Player = defineComponent({
  /** The character's profile and route. Its `state` is as of admission, and is not kept up to date. */
  admission: object<Admission>({ hidden: true }),
  presence: u8({ initial: Presence.loading }),
  exp: f64({ saved: 'exp', public: true }),
  gold: i32({ saved: 'gold', public: true }),
  lastFightAt: time({ initial: Number.NEGATIVE_INFINITY, handedOff: true }),
  /** The name of the instance that it enters once it has been handed off to that one's zone. */
  boundFor: object<string | undefined>({ handedOff: true }),
  /** Those who have arrived there. */
  arrivedFor: denseSet(),
  /** Rises when stats or worn items change, so that what was encoded from them can be cached. */
  statsVersion: u32({ survivesReuse: true }),
});
