import type { PacketSink, Play, PlayMaker } from '../engine/play.ts';
import type { World } from '../engine/world.ts';

/** A world's plays. Each is made when a player first needs it, so a protocol that nobody speaks costs nothing. */
export class Plays {
  /** By dialect. */
  readonly made: (Play | undefined)[];
  private readonly make: (dialect: number) => Play;

  constructor(makers: readonly PlayMaker[], world: World, sink: PacketSink) {
    this.made = makers.map(() => undefined);
    this.make = (dialect) => makers[dialect](world, sink);
  }

  of(dialect: number): Play {
    this.made[dialect] ??= this.make(dialect);
    return this.made[dialect];
  }
}
