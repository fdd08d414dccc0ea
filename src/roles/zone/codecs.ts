import type { World } from '../../engine/world.ts';
import type { PacketSink, ZoneCodec, ZoneCodecFactory } from '../../engine/zone-codec.ts';

/** A world's codecs. Each is created when a player first needs it, so an unused protocol costs nothing. */
export class ZoneCodecs {
  /** By dialect. */
  readonly made: (ZoneCodec | undefined)[];
  private readonly make: (dialect: number) => ZoneCodec;

  constructor(makers: readonly ZoneCodecFactory[], world: World, sink: PacketSink) {
    this.made = makers.map(() => undefined);
    this.make = (dialect) => makers[dialect](world, sink);
  }

  of(dialect: number): ZoneCodec {
    this.made[dialect] ??= this.make(dialect);
    return this.made[dialect];
  }
}
