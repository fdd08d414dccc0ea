import { UserError } from '../../../base/errors.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { ReloadedZones } from '../../reload/reloader.ts';
import { termsOf } from '../node.ts';
import type { ServingZone, ZoneRegistry } from './zone-registry.ts';

/** Every zone reads its own folders, and they must all hold what the realm's do. */
export function reloadedZonesOf(
  zones: ZoneRegistry,
  settings: Settings,
  onCommit: (at: number) => void,
): ReloadedZones {
  let prepared: readonly ServingZone[] = [];
  return {
    async prepare(own) {
      prepared = zones.all();
      const asked = prepared.map((zone) =>
        zone.call('prepareReload', {}).catch(() => ({ refusal: 'it does not answer; try again' })),
      );
      const [answers, reload] = [await Promise.all(asked), await own];
      const terms = termsOf({ ...settings, ...reload.settings }, reload.summary.hashes);
      for (const [index, answer] of answers.entries()) {
        const differing = 'terms' in answer && Object.keys(terms).find((name) => terms[name] !== answer.terms[name]);
        const refusal =
          'refusal' in answer ? answer.refusal : differing && `${differing} differs from the realm's; copy it there`;
        if (refusal) throw new UserError(`in the zone ${prepared[index].name}, ${refusal}`);
      }
    },
    async commit() {
      const reloadedAt = Date.now();
      // One that has gone meanwhile is replaced by a process that follows the realm's lease.
      await Promise.allSettled(prepared.map((zone) => zone.call('commitReload', { reloadedAt })));
      onCommit(reloadedAt);
    },
  };
}
