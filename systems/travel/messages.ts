// The feature's requests and events, for adapters too.
import type { Point } from '../../src/tables/content.ts';

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    travel:
      | { readonly kind: 'openPortal' | 'leaveArena'; readonly portalId: number }
      | { readonly kind: 'travel'; readonly portalId: number; readonly endName: string }
      | { readonly kind: 'useReturn' | 'giveUpReturn' };
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    travel:
      | { readonly kind: 'portalOpened'; readonly portalId: number }
      /** A trip by portal. The teleport and the new surroundings come between this and `tripEnded`. */
      | { readonly kind: 'tripBegun'; readonly to: Point }
      | { readonly kind: 'tripEnded' | 'tripRefused' }
      /** The free return of a round-trip scroll. */
      | { readonly kind: 'returnGained' | 'returnSpent' | 'returnFailed' };
  }
}
