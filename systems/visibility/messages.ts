// The feature's requests and events, for adapters too.
import type { KnownEntities } from '../../src/contracts/handoff.ts';

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    visibility: /** The client must forget every entity in `known` except its own character. */
    { readonly kind: 'forgotten'; readonly known: KnownEntities };
  }
}
