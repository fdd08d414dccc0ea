import { IntList } from '../../base/int-list.ts';
import { withRoom } from '../../base/with-room.ts';
import { type Batch, type Closing, DELIVERY_FIELDS } from '../../contracts/batch.ts';
import { isPlayer } from '../../engine/entities.ts';
import { Plain } from '../../engine/events.ts';
import type { World } from '../../engine/world.ts';
import type { PacketSink, ZoneCodec } from '../../engine/zone-codec.ts';
import type { ZoneCodecs } from './codecs.ts';

/** Builds a tick's batch: each event is encoded once per dialect, however many players get it. */
export class BatchWriter implements PacketSink {
  private bytes = new Uint8Array(65_536);
  view = new DataView(this.bytes.buffer);
  private length = 0;
  private readonly deliveries = new IntList();
  private readonly seats = new IntList();
  private readonly urgent = new IntList();
  /** The seats that get the event being encoded. */
  private readonly audience = new IntList();
  private readonly world: World;
  /** The dialect being encoded, and a bit mask of the dialects that this tick's events need. */
  private dialect = 0;
  private dialectsWanted = 0;

  // An entity can appear to many players in one tick, as separate events. These cache its packets, so it is encoded
  // once.
  private pass = 0;
  private readonly shownInPass: Float64Array;
  private readonly shownFrom: Int32Array;
  private readonly shownTo: Int32Array;

  constructor(world: World) {
    this.world = world;
    this.shownInPass = new Float64Array(world.capacity);
    this.shownFrom = new Int32Array(world.capacity);
    this.shownTo = new Int32Array(world.capacity);
  }

  /** The batch is valid until the next call. */
  write(codecs: ZoneCodecs, closings: readonly Closing[]): Batch {
    // Packets rely on finding their padding already zero.
    this.bytes.fill(0, 0, this.length);
    this.length = 0;
    this.deliveries.length = 0;
    this.seats.length = 0;
    this.findUrgent();
    // The first dialect's pass finds out which others have any audience.
    this.dialectsWanted = 1;
    for (this.dialect = 0; this.dialect < codecs.made.length; this.dialect++) {
      if (this.dialectsWanted & (1 << this.dialect)) this.encodeEvents(codecs.of(this.dialect));
      codecs.made[this.dialect]?.afterEvents?.();
    }
    return {
      bytes: this.bytes.subarray(0, this.length),
      deliveries: this.deliveries.view(),
      seats: this.seats.view(),
      urgent: this.urgent.view(),
      closings,
    };
  }

  add(packet: Uint8Array): number {
    const offset = this.length;
    const padded = (packet.length + 7) & ~7;
    this.length += padded;
    if (this.length > this.bytes.length) {
      this.bytes = withRoom(this.bytes, this.length);
      this.view = new DataView(this.bytes.buffer);
    }
    this.bytes.set(packet, offset);
    this.deliver(offset, padded);
    return offset;
  }

  addressWatchers(entity: number): boolean {
    const { items, start, length } = this.world.aoi.watchers;
    this.chooseAudience(items, start[entity], start[entity] + length[entity]);
    return this.audience.length > 0;
  }

  addressPlayer(player: number): void {
    const seat = this.world.components.Connection.seat[player];
    this.audience.length = 0;
    this.audience.push(seat);
    this.urgent.push(seat);
  }

  /** Finds the seats that must be flushed at once: players with events about themselves, or about their own hits. */
  private findUrgent(): void {
    const { world, urgent } = this;
    const { events, subjects, audiences, audienceEnds, length } = world.events;
    const { seat } = world.components.Connection;
    urgent.length = 0;
    for (let index = 0, start = 0; index < length; start = audienceEnds.items[index++]) {
      const event = events[index];
      const subject = subjects.items[index];
      // Damage over time answers no action, and would have everyone who bears it written to at each beat.
      if (event.kind === 'struck' && event.origin === 'status' && event.hp > 0) continue;
      if (start < audienceEnds.items[index] && audiences.items[start] === subject) urgent.push(seat[subject]);
      else if (event.kind === 'struck' && isPlayer(world, event.attacker)) urgent.push(seat[event.attacker]);
    }
  }

  private encodeEvents(codec: ZoneCodec): void {
    const { events, subjects, audiences, audienceEnds, length } = this.world.events;
    this.pass++;
    for (let index = 0, start = 0; index < length; start = audienceEnds.items[index++]) {
      this.chooseAudience(audiences.items, start, audienceEnds.items[index]);
      if (this.audience.length === 0) continue;
      if (events[index] === Plain.appeared) this.show(codec, subjects.items[index]);
      else codec.encode(subjects.items[index], events[index]);
    }
  }

  private chooseAudience(players: Int32Array, start: number, end: number): void {
    const { audience, dialect } = this;
    const { Connection } = this.world.components;
    audience.length = 0;
    for (let index = start; index < end; index++) {
      const spoken = Connection.dialect[players[index]];
      if (spoken === dialect) audience.push(Connection.seat[players[index]]);
      else this.dialectsWanted |= 1 << spoken;
    }
  }

  private show(codec: ZoneCodec, entity: number): void {
    if (this.shownInPass[entity] === this.pass) {
      for (let at = this.shownFrom[entity]; at < this.shownTo[entity]; at += DELIVERY_FIELDS) {
        this.deliver(this.deliveries.items[at], this.deliveries.items[at + 1]);
      }
      return;
    }
    this.shownInPass[entity] = this.pass;
    this.shownFrom[entity] = this.deliveries.length;
    codec.encode(entity, Plain.appeared);
    this.shownTo[entity] = this.deliveries.length;
  }

  private deliver(offset: number, padded: number): void {
    const { audience, deliveries, seats } = this;
    deliveries.push(offset);
    deliveries.push(padded);
    deliveries.push(audience.length);
    seats.makeRoom(audience.length);
    for (let index = 0; index < audience.length; index++) seats.items[seats.length + index] = audience.items[index];
    seats.length += audience.length;
  }
}
