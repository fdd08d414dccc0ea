/** What the realm says to a gateway. */
export interface GatewayMessage {
  readonly kind: 'logPackets';
  /** Replaces the last one named. Empty for nobody. */
  readonly account: string;
}
