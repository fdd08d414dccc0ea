/** What the realm says to a gateway. Each message replaces the last of its kind. */
export type GatewayMessage =
  /** Empty for nobody. */
  | { readonly kind: 'logPackets'; readonly account: string }
  /** Some of these accounts' sign-ins may have been revoked. Without a list, anyone's may. */
  | { readonly kind: 'recheckSignIns'; readonly accounts?: readonly string[] }
  /** Addresses and CIDR ranges. */
  | { readonly kind: 'bannedAddresses'; readonly addresses: readonly string[] };

export interface GatewayTotals {
  readonly connections: number;
  /** Since it started. */
  readonly bytesIn: number;
  readonly bytesOut: number;
}
