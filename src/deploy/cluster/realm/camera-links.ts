import type { CameraLinks } from '../../../contracts/clips.ts';
import { answerWithin } from '../node.ts';
import type { Placements } from './placements.ts';
import type { ZoneRegistry } from './zone-registry.ts';

/** A camera that starts later is told at its first output that it is not wanted. */
const PATIENCE_MS = 3_000;

/** A camera is in the zone that has its player, or the centre of its place. */
export function routeCameras(zones: ZoneRegistry, placements: Placements): CameraLinks {
  return {
    async start(job) {
      const { subject } = job;
      const zone = subject.kind === 'place' ? zones.at(subject) : placements.of(subject.id)?.zone;
      if (!zone || !(await answerWithin(PATIENCE_MS, zone.call('startCamera', job)))) return undefined;
      return {
        stop: () => answerWithin(PATIENCE_MS, zone.call('stopCamera', { jobId: job.id })),
        isLost: () => zone.isRetired,
      };
    },
    locate: (id) => answerWithin(PATIENCE_MS, placements.of(id)?.zone?.call('locate', { id })),
  };
}
