import { defineComponent, f32 } from '../src/ecs/component.ts';

/** 32-bit, as on the wire, so that server and client agree on every distance. */
export const Position = defineComponent({
  x: f32({ saved: 'position.x', public: true }),
  y: f32({ saved: 'position.y', public: true }),
  z: f32({ saved: 'position.z', public: true }),
});
