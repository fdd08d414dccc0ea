// The feature's requests and events, for adapters too.
export {};

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    session: { readonly kind: 'enter' } | { readonly kind: 'returnToLobby' };
  }
}
