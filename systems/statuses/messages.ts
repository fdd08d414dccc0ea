// The feature's requests and events, for adapters too.

import type { Status } from '../../components/statuses.ts';

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    /** Only for an effect that has a name. */
    statuses: { readonly kind: 'statusAdded' | 'statusRemoved'; readonly status: Status };
  }
}
