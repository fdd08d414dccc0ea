import type { CameraLinks } from '../../../contracts/clips.ts';
import { within } from '../node.ts';
import type { Placements } from './placements.ts';
import type { ZoneRegistry } from './zone-registry.ts';

/** A camera that starts later is told at its first footage that it is not wanted. */
const PATIENCE_MS = 3_000;

const unlessSilent = <Answer>(call: Promise<Answer> | undefined): Promise<Answer | undefined> =>
  within(PATIENCE_MS, Promise.resolve(call)).catch(() => undefined);

/** A camera is in the zone that has its player, or the centre of its place. */
export function routeCameras(zones: ZoneRegistry, placements: Placements): CameraLinks {
  return {
    async start(take) {
      const { subject } = take;
      const zone = subject.kind === 'place' ? zones.at(subject) : placements.of(subject.id)?.zone;
      if (!zone || !(await unlessSilent(zone.call('startCamera', take)))) return undefined;
      return {
        stop: () => unlessSilent(zone.call('stopCamera', { take: take.take })),
        isLost: () => zone.isRetired,
      };
    },
    locate: (id) => unlessSilent(placements.of(id)?.zone?.call('locate', { id })),
  };
}
