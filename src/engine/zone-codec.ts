import type { Request } from './commands.ts';
import type { GameEvent } from './events.ts';
import type { World } from './world.ts';

/** The part of an adapter that runs in a zone, for one dialect and one world. It reads components and never writes them. */
export interface ZoneCodec {
  /** Undefined if the packet asks nothing. Throws on bad bytes. The player may not be in the world yet. */
  decode(packet: Uint8Array, playerId: number): Request | undefined;
  /** For a recording: a packet that has decoded to `request`, without any password that it holds. */
  withoutSecrets?(packet: Uint8Array, request: Request): Uint8Array;
  /** Adds the event's packets to the `PacketSink` that the codec was made with. */
  encode(subject: number, event: GameEvent): void;
  /** Called after each tick's events, for packets that no event causes. */
  afterEvents?(): void;
}

export type ZoneCodecFactory = (world: World, sink: PacketSink) => ZoneCodec;

/** Where a zone codec puts one tick's packets. Each goes to the audience of the event being encoded. */
export interface PacketSink {
  /** For filling in a packet's fields after `add`, which may replace it. */
  readonly view: DataView;
  /** Copies in a packet, and returns its offset. The packet must contain its own size. */
  add(packet: Uint8Array): number;
  /** In `afterEvents`: what is added next goes to those of this dialect who see the entity. Returns false if none does. */
  addressWatchers(entity: number): boolean;
  /** In `afterEvents`: what is added next goes to that player, without delay. */
  addressPlayer(player: number): void;
}
