import type { CameraLinks } from '../contracts/clips.ts';
import type { World } from '../engine/world.ts';
import { findFocus } from '../protocols/spectator/adapter/camera.ts';
import type { Cameras } from '../protocols/spectator/adapter/cameras.ts';

/** Camera access for a realm on the zone's own thread. The zone is built after the realm, hence the getters. */
export function nearCameras(cameras: () => Cameras, world: () => World): CameraLinks {
  return {
    start: async (job) =>
      cameras().start(job) ? { stop: () => cameras().stop(job.id), isLost: () => false } : undefined,
    locate: async (id) => findFocus(world(), { kind: 'player', id, name: '' }),
  };
}
