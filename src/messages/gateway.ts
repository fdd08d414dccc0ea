/** What the realm says to a gateway. */
export interface GatewayMessage {
  readonly kind: 'logPackets';
  /** Replaces the last one named. Empty for nobody. */
  readonly account: string;
}

export interface GatewayTotals {
  readonly connections: number;
  /** Since it started. */
  readonly bytesIn: number;
  readonly bytesOut: number;
}
