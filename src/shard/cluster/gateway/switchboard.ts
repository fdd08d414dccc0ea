import type { Logger } from 'pino';
import type { SharedBatch } from '../../../cluster/batch-stream.ts';
import type { Attachment, Berth, Connected, GatewayCalls, ZoneCalls } from '../../../cluster/calls.ts';
import type { Handlers, Mesh } from '../../../cluster/mesh.ts';
import type { FanOut } from '../../../gateway/fan-out.ts';
import type { Gateway } from '../../../gateway/gateway.ts';
import type { Batch, Closing } from '../../../messages/batch.ts';
import { FORGOTTEN, SIGHTING_FIELDS } from '../../../messages/crossing.ts';
import type { Route } from '../../../messages/realm.ts';
import type { ZoneMessage } from '../../../messages/zone.ts';
import { ByteWriter } from '../../../protocol/common/bytes.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { RealmLink } from '../realm-link.ts';
import { PacketQueue, type PacketSink, QUANTUM_BYTES } from './packet-queue.ts';

/** A message for each packet would cost both ends more than the packets do. */
const GATHER_MS = 20;
/** A player with this much waiting, beyond one frame, is disconnected. */
const MAX_QUEUED_BYTES = 262_144;
/** While a zone has this much unconfirmed, packets stay in their players' queues, where a flood delays only its sender. */
const MAX_BACKLOG_BYTES = 2 * 2 ** 20;
/** Ticks without a batch, after which what waits for its turn is written anyway. */
const QUIET_TICKS = 3;
/** A zone that is still there and sends again is then taken to have lost batches, which costs one rebuild. */
const FORGET_TICKS = 12_000;
const NO_SEAT = -1;
const NO_NUMBERS = new Int32Array(0);

/** One player's connection, from its ticket on. */
interface Line {
  readonly berth: Berth;
  /** Present once the realm has said. */
  character?: Omit<Connected, 'berth'>;
  /** One that came before the realm's answer to its ticket did. */
  closing?: Omit<Closing, 'seat'>;
  stream?: Stream;
  /** Rises whenever the client must hear nothing until a batch names the new one. */
  token: number;
  isOpen: boolean;
  readonly queue: PacketQueue;
  /** Present while its packets wait for the next zone. */
  heldUntil?: 'opened' | 'attached';
  readonly known: Map<number, number>;
}

/** All that goes between this gateway and one zone process. */
interface Stream extends PacketSink {
  readonly zone: string;
  readonly lines: Set<Line>;
  readonly fanOut: FanOut;
  /** The lines with packets to send, in the order of their turns. */
  readonly waiting: Set<Line>;
  /** Of the latest batch. */
  serial: number;
  urgent: number;
  quietTicks: number;
}

export interface SwitchboardOptions {
  readonly gateway: () => Gateway;
  readonly mesh: Mesh;
  readonly link: RealmLink;
  readonly log: Logger;
  readonly settings: Settings;
}

/** R-ZONE-6: connects each player to the zone that has it now, and keeps count of what its client has been told. */
export class Switchboard {
  private readonly options: SwitchboardOptions;
  private readonly byKey = new Map<number, Line>();
  private readonly bySeat: (Line | undefined)[] = [];
  /** By seat: the stream whose packets it takes. Any other's are from a zone that no longer has the player. */
  private readonly openTo: (Stream | undefined)[] = [];
  private readonly streams = new Map<string, Stream>();
  private lastKey = 0;
  private isRoundDue = false;

  constructor(options: SwitchboardOptions) {
    this.options = options;
  }

  get size(): number {
    return this.byKey.size;
  }

  get players(): Connected[] {
    return [...this.byKey.values()].flatMap(({ character, berth }) => (character ? [{ ...character, berth }] : []));
  }

  /** For a ticket that is about to be redeemed. */
  connect(route: Route, address: string): Berth {
    const berth = { gateway: this.options.mesh.id, key: ++this.lastKey, route, address };
    const line = { berth, token: 0, isOpen: false, queue: new PacketQueue(berth.key), known: new Map() };
    this.byKey.set(berth.key, line);
    this.bySeat[route.seat] = line;
    return berth;
  }

  /** With no character if it was refused. */
  noteRedeemed({ key }: Berth, character?: Line['character']): void {
    const line = this.byKey.get(key);
    if (!line) return;
    if (!character) return this.drop(line);
    line.character = character;
    // Its connection knows its seat only once this has returned.
    if (line.closing) setImmediate((closing) => this.byKey.has(key) && this.close(line, closing), line.closing);
  }

  /** From the gateway's connections. */
  readonly toZone = (message: ZoneMessage): void => {
    const line = 'seat' in message ? this.bySeat[message.seat] : undefined;
    if (!line) return;
    if (message.kind !== 'packet') return this.hangUp(line);
    // One without a zone has been told that its part of the world is down.
    if (!line.stream) return;
    line.queue.push(message.bytes);
    if (line.queue.bytes <= MAX_QUEUED_BYTES + this.options.settings['limits.frame_bytes']) return this.schedule(line);
    line.queue.clear();
    this.hangUp(line, { reason: 'it sends more than its zone can take', cause: 'fault' });
  };

  handlers(): Omit<Handlers<GatewayCalls>, 'told' | 'stranger'> {
    return {
      attach: ({ key, zone, after }) => {
        const line = this.byKey.get(key);
        return line && this.attach(line, zone, after);
      },
      strand: ({ key, text }) => {
        const line = this.byKey.get(key);
        if (!line) return false;
        this.detach(line);
        line.heldUntil = undefined;
        line.queue.clear();
        this.say(line, text);
        return true;
      },
      say: ({ key, lines }) => {
        for (const text of lines) this.say(this.byKey.get(key), text);
      },
      hold: ({ key }, from) => {
        const line = this.byKey.get(key);
        if (line?.stream?.zone !== from) return;
        this.sendNow(line, line.stream);
        line.heldUntil = 'attached';
      },
      close: ({ key, ...closing }, from) => {
        const line = this.byKey.get(key);
        if (!line || (line.stream?.zone !== from && from !== this.options.mesh.lifeline)) return;
        if (!line.character) line.closing = closing;
        else this.close(line, closing);
      },
    };
  }

  takeBatch(zone: string, serial: number, read: () => SharedBatch): void {
    const stream = this.streams.get(zone);
    if (!stream) return;
    const batch = read();
    if (serial !== stream.serial + 1) this.noteGap(stream, serial);
    Object.assign(stream, { serial, urgent: batch.urgent.length, quietTicks: 0 });
    for (const [key, token] of batch.openings) this.open(stream, this.byKey.get(key), token);

    const { openTo } = this;
    const { seats, sightings } = batch;
    for (let at = 0; at < seats.length; at++) if (openTo[seats[at]] !== stream) seats[at] = NO_SEAT;
    for (let at = 0; at < sightings.length; at += SIGHTING_FIELDS) {
      const known = openTo[sightings[at]] === stream ? this.bySeat[sightings[at]]?.known : undefined;
      if (sightings[at + 2] === FORGOTTEN) known?.delete(sightings[at + 1]);
      else known?.set(sightings[at + 1], sightings[at + 2]);
    }
    const places = batch.places?.filter(({ seat }) => openTo[seat] === stream);
    const urgent = [...this.streams.values()].reduce((sum, other) => sum + other.urgent, 0);
    this.options.gateway().pass({ ...batch, places, closings: [] }, stream.fanOut, urgent);
  }

  /** Call it once a tick. */
  advance(): void {
    for (const stream of this.streams.values()) {
      if (++stream.quietTicks > FORGET_TICKS && stream.lines.size === 0) this.streams.delete(stream.zone);
      if (stream.quietTicks !== QUIET_TICKS) continue;
      const urgent = Int32Array.from(stream.lines, ({ berth }) => berth.route.seat);
      const batch: Batch = {
        bytes: new Uint8Array(0),
        deliveries: NO_NUMBERS,
        seats: NO_NUMBERS,
        urgent,
        closings: [],
      };
      this.options.gateway().pass(batch, stream.fanOut);
      stream.urgent = 0;
    }
  }

  private schedule(line: Line): void {
    if (line.heldUntil || line.queue.bytes === 0) return;
    line.stream?.waiting.add(line);
    if (!this.isRoundDue) setTimeout(() => this.sendRound(), GATHER_MS);
    this.isRoundDue = true;
  }

  /** Each waiting player gets one quantum, as far as its zone has room. Those left out are first in the next round. */
  private sendRound(): void {
    this.isRoundDue = false;
    for (const stream of this.streams.values()) {
      const lines = [...stream.waiting];
      const room = this.roomIn(stream);
      for (const line of lines) {
        if (stream.packets.length < room) {
          stream.waiting.delete(line);
          line.queue.serve(stream, QUANTUM_BYTES);
        }
        this.schedule(line);
      }
      this.flush(stream);
    }
  }

  /** Out of turn, for a player that is leaving the zone. */
  private sendNow(line: Line, stream: Stream): void {
    stream.waiting.delete(line);
    if (!line.heldUntil) line.queue.serve(stream, Math.max(QUANTUM_BYTES, this.roomIn(stream)));
    this.flush(stream);
  }

  private roomIn({ zone }: Stream): number {
    return MAX_BACKLOG_BYTES - (this.options.mesh.lineTo(zone)?.backlogBytes ?? 0);
  }

  private flush({ zone, packets, keysAndSizes }: Stream): void {
    if (keysAndSizes.length === 0) return;
    const bytes = packets.bytes.subarray(0, packets.length);
    this.options.mesh.peer<ZoneCalls>(zone).tell('packets', { bytes, keysAndSizes });
    packets.length = 0;
    keysAndSizes.length = 0;
  }

  /** A client that has not been given a world yet could not show it. */
  private say(line: Line | undefined, text: string): void {
    if (line && line.known.size > 0) this.options.gateway().tell(line.berth.route.seat, text);
  }

  /** Any of its lines may have missed something, or the batch that opened it. */
  private noteGap(stream: Stream, serial: number): void {
    const { size: players } = stream.lines;
    if (players > 0)
      this.options.log.warn({ batches: serial - stream.serial - 1, players }, 'batches were lost; views are rebuilt');
    for (const line of stream.lines) {
      line.token++;
      this.setOpen(line, false);
    }
    this.askToRebuild(stream, [...stream.lines]);
  }

  private askToRebuild({ zone }: Stream, lines: readonly Line[]): void {
    const seats = lines.map(({ berth, token, known }) => ({ key: berth.key, token, known }));
    if (seats.length > 0) this.options.mesh.peer<ZoneCalls>(zone).tell('rebuild', { seats });
  }

  private open(stream: Stream, line: Line | undefined, token: number): void {
    if (line?.stream !== stream) return;
    // The zone did not have the player yet when it was asked.
    if (token !== line.token) return this.askToRebuild(stream, [line]);
    this.setOpen(line, true);
    if (line.heldUntil !== 'opened') return;
    line.heldUntil = undefined;
    this.schedule(line);
  }

  private attach(line: Line, zone: string, after: number | undefined): Attachment {
    const isUpToDate = after !== undefined && line.isOpen && (line.stream?.serial ?? 0) >= after;
    this.detach(line);
    const stream = this.streams.get(zone) ?? this.newStream(zone);
    stream.lines.add(line);
    line.stream = stream;
    line.heldUntil = 'opened';
    return { token: ++line.token, known: isUpToDate || line.known.size === 0 ? undefined : line.known };
  }

  private newStream(zone: string): Stream {
    const fanOut = this.options.gateway().newFanOut();
    const stream = {
      zone,
      lines: new Set<Line>(),
      waiting: new Set<Line>(),
      fanOut,
      packets: new ByteWriter(),
      keysAndSizes: [],
      serial: 0,
      urgent: 0,
      quietTicks: 0,
    };
    this.streams.set(zone, stream);
    return stream;
  }

  /** What it was counted as knowing is written first. */
  private detach(line: Line): void {
    const { stream } = line;
    this.setOpen(line, false);
    line.stream = undefined;
    if (!stream) return;
    this.options.gateway().hurry(line.berth.route.seat, stream.fanOut);
    stream.lines.delete(line);
    stream.waiting.delete(line);
  }

  private setOpen(line: Line, isOpen: boolean): void {
    line.isOpen = isOpen;
    this.openTo[line.berth.route.seat] = isOpen ? line.stream : undefined;
  }

  private hangUp(line: Line, closing: Omit<Closing, 'seat'> = { reason: 'it hung up', cause: 'plain' }): void {
    const { link, mesh } = this.options;
    const { key } = line.berth;
    // Behind its last packets, if a zone is sure to have it.
    if (line.stream) this.sendNow(line, line.stream);
    if (line.stream && !line.heldUntil) mesh.peer<ZoneCalls>(line.stream.zone).tell('hangUp', { key });
    else link.tell('hungUp', { key });
    this.close(line, closing);
  }

  private close(line: Line, closing: Omit<Closing, 'seat'>): void {
    this.drop(line);
    this.options.gateway().close({ ...closing, seat: line.berth.route.seat });
  }

  private drop(line: Line): void {
    this.detach(line);
    this.byKey.delete(line.berth.key);
    this.bySeat[line.berth.route.seat] = undefined;
  }
}
