import type { Settings } from '../../settings/schema.ts';

/** This much of `limits.packets_per_second` may come at once, as it does after a stall of the network. */
const BURST_MS = 5_000;

/** A larger packet counts as several, as it costs that much more to decrypt, pass on and record. */
const BYTES_PER_PACKET = 256;

export const costOfPacket = ({ length }: Uint8Array): number => Math.max(1, length / BYTES_PER_PACKET);

/** How many packets one connection may have handled in this tick, and whether it keeps to the rate in the long run. */
export class PacketAllowance {
  left = 0;
  private readonly perTick: number;
  private readonly msPerPacket: number;
  private tick = -1;
  /** When all that it has sent would have arrived, had it kept to the rate. */
  private paidUpAtMs = 0;

  constructor(settings: Settings) {
    this.perTick = settings['limits.packets_per_tick'];
    this.msPerPacket = 1_000 / settings['limits.packets_per_second'];
  }

  renew(tick: number): void {
    if (tick !== this.tick) this.left = this.perTick;
    this.tick = tick;
  }

  /** `cost` is in packets. Returns false for a flood. */
  spend(nowMs: number, cost: number): boolean {
    this.paidUpAtMs = Math.max(this.paidUpAtMs, nowMs) + cost * this.msPerPacket;
    return this.paidUpAtMs - nowMs <= BURST_MS;
  }
}
