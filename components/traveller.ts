import { defineComponent, denseSet, flag, i32, object, u16 } from '../src/ecs/component.ts';
import type { Point } from '../src/tables/content.ts';

/** A teleport that a player has asked for. Nothing is paid until it leaves. */
export type Trip = { readonly to: Point } & (
  | { readonly by: 'portal'; readonly fare: number; readonly endName: string; readonly startId: number | undefined }
  | { readonly by: 'scroll'; readonly itemId: number }
  | { readonly by: 'return' }
);

export const Traveller = defineComponent({
  /** R-TERRAIN-3: the last safe region that it entered. By name, as a region's number can change with the map. */
  boundTo: object<string | undefined>({ saved: 'boundTo' }),
  /** The number of the region in which it last stood. */
  region: u16(),
  /** R-TRAVEL-5: the id of the portal at which its last trip began. */
  lastPortalId: object<number | undefined>({ saved: 'lastPortalId' }),
  /** R-TRAVEL-6: where it read a round-trip scroll. */
  returnTo: object<Point | undefined>({ saved: 'returnTo' }),

  /** Those who run to the portal `portalId`, and those who have its dialog open. */
  approaching: denseSet({ handedOff: true }),
  choosing: denseSet(),
  portalId: i32({ handedOff: true }),
  /** It asked with `/portal`, so its client may not know the destinations. */
  wantsDialog: flag({ handedOff: true }),

  /** Those whose `trip` leads to another zone, which has not answered yet. */
  waiting: denseSet(),
  trip: object<Trip | undefined>(),
  /** Those who have come through a portal in this tick. */
  arriving: denseSet({ handedOff: true }),
});
