import { defineComponent, i32, object, time } from '../src/ecs/component.ts';

export const ANYONE = 0;

/** Who may pick up a ground item while it is reserved. */
export interface Claim {
  readonly ownerId: number;
  /** Characters who may take it too. */
  readonly sharedWith?: readonly number[];
}

export const UNCLAIMED: Claim = { ownerId: ANYONE };

export interface Dropper {
  readonly id: number;
  readonly name: string;
}

/** Loot lying on the ground. Never saved. */
export const GroundDrop = defineComponent({
  count: i32({ public: true }),
  /** `ANYONE`, or a character id, because the owner may log out and come back as another entity. */
  ownerId: i32(),
  sharedWith: object<Claim['sharedWith']>(),
  freeAt: time(),
  /** The character who dropped it. Loot has none. */
  dropper: object<Dropper | undefined>(),
});
