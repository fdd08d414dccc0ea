/** What the realm says to a gateway. Each message replaces the last of its kind. */
export type GatewayMessage =
  /** Selects the account whose packets are logged. An empty name turns logging off. */
  | { readonly kind: 'logPackets'; readonly account: string }
  /** These accounts' sign-ins may have been revoked. Without a list, check every account. */
  | { readonly kind: 'recheckSignIns'; readonly accounts?: readonly string[] }
  /** Addresses and CIDR ranges. */
  | { readonly kind: 'bannedAddresses'; readonly addresses: readonly string[] };

export interface GatewayTotals {
  readonly connections: number;
  /** Since the gateway started. */
  readonly bytesIn: number;
  readonly bytesOut: number;
}
