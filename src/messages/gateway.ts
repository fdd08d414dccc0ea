/** What the realm says to a gateway. Each message replaces the last of its kind. */
export type GatewayMessage =
  /** Empty for nobody. */
  | { readonly kind: 'logPackets'; readonly account: string }
  /** Addresses and CIDR ranges. */
  | { readonly kind: 'bannedAddresses'; readonly addresses: readonly string[] };

export interface GatewayTotals {
  readonly connections: number;
  /** Since it started. */
  readonly bytesIn: number;
  readonly bytesOut: number;
}
