import { defineComponent, f32, i32 } from '../src/ecs/component.ts';

/** The `instance` of whatever is in none. */
export const OPEN_WORLD = 0;

/** 32-bit, as on the wire, so that server and client agree on every distance. */
export const Position = defineComponent({
  x: f32({ saved: 'position.x', public: true }),
  y: f32({ saved: 'position.y', public: true }),
  z: f32({ saved: 'position.z', public: true }),
  /** The entity of the instance that it is in. Those in different ones are infinitely far apart. */
  instance: i32(),
});
