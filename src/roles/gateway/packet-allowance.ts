import type { Settings } from '../../settings/schema.ts';

/** This much of `limits.packets_per_second` may arrive at once, as after a network stall. */
const BURST_MS = 5_000;

/** A larger packet counts as several, as it costs that much more to decrypt, pass on and record. */
const BYTES_PER_PACKET = 256;

export const costOfPacket = ({ length }: Uint8Array): number => Math.max(1, length / BYTES_PER_PACKET);

/** One connection's packet limits: a budget for each tick, and a sustained rate. */
export class PacketAllowance {
  left = 0;
  private readonly perTick: number;
  private readonly msPerPacket: number;
  private tick = -1;
  /** When the packets received so far would have finished arriving at the allowed rate. */
  private virtualArrivalMs = 0;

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
    this.virtualArrivalMs = Math.max(this.virtualArrivalMs, nowMs) + cost * this.msPerPacket;
    return this.virtualArrivalMs - nowMs <= BURST_MS;
  }
}
