// The feature's requests and events, for adapters too.
export {};

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    loot: { readonly kind: 'pickUp'; readonly groundItemId: number };
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    loot: {
      readonly kind: 'pickUpAnswered';
      readonly taken: boolean;
      readonly groundItemId: number;
      readonly tid: number;
      readonly count: number;
    };
  }
}
