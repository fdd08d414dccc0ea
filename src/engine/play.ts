import type { Request } from './commands.ts';
import type { GameEvent } from './events.ts';

/** The part of an adapter that runs in a zone, for one dialect and one world. It reads components and never writes them. */
export interface Play {
  /** Gives nothing for a packet that asks nothing of the world. Throws on bad bytes. */
  decode(packet: Uint8Array): Request | undefined;
  /** Adds the event's packets to the `PacketSink` that the play was made with. */
  encode(subject: number, event: GameEvent): void;
}

/** Where a play puts one tick's packets. Each goes to the audience of the event being encoded. */
export interface PacketSink {
  /** For filling in a packet's fields after `add`, which may replace it. */
  readonly view: DataView;
  /** Copies in a packet, and gives its offset. */
  add(packet: Uint8Array): number;
}
