import { findFocus } from '../adapters/spectator/camera.ts';
import type { Cameras } from '../adapters/spectator/cameras.ts';
import type { World } from '../engine/world.ts';
import type { CameraLinks } from '../messages/clips.ts';

/** For a realm on the zone's own thread. The zone is made after it, so both are asked for when needed. */
export function nearCameras(cameras: () => Cameras, world: () => World): CameraLinks {
  return {
    start: async (take) =>
      cameras().start(take) ? { stop: () => cameras().stop(take.take), isLost: () => false } : undefined,
    locate: async (id) => findFocus(world(), { kind: 'player', id, name: '' }),
  };
}
