import type { Logger } from 'pino';
import type { Batch, Closing } from '../../../contracts/batch.ts';
import type {
  Attachment,
  Connected,
  ConnectionRef,
  GatewayCalls,
  SharedBatch,
  ZoneCalls,
} from '../../../contracts/cluster.ts';
import { FORGOTTEN, KNOWN_CHANGE_FIELDS } from '../../../contracts/handoff.ts';
import type { Route } from '../../../contracts/realm.ts';
import type { ZoneMessage } from '../../../contracts/zone.ts';
import type { Handlers } from '../../../links/link.ts';
import type { Network } from '../../../links/network.ts';
import { ByteWriter } from '../../../protocols/common/codec/bytes.ts';
import type { FanOut } from '../../../roles/gateway/fan-out.ts';
import type { Gateway } from '../../../roles/gateway/gateway.ts';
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
const HUNG_UP = { reason: 'it hung up', cause: 'plain' } as const;
const NO_SEAT = -1;
const NO_NUMBERS = new Int32Array(0);

/** One player's connection, from its ticket on. */
interface Client {
  readonly connectionRef: ConnectionRef;
  /** Present once the realm has said. */
  character?: Omit<Connected, 'connectionRef'>;
  /** A close that arrived before the realm had answered the ticket. */
  closing?: Omit<Closing, 'seat'>;
  stream?: Stream;
  /** Rises when the client must be sent nothing more until a batch opens its seat with the new token. */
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
  readonly clients: Set<Client>;
  readonly fanOut: FanOut;
  /** The clients with packets to send, in the order of their turns. */
  readonly waiting: Set<Client>;
  /** Of the latest batch. */
  serial: number;
  urgent: number;
  quietTicks: number;
}

export interface RouterOptions {
  readonly gateway: () => Gateway;
  readonly mesh: Network;
  readonly link: RealmLink;
  readonly log: Logger;
  readonly settings: Settings;
}

/** R-ZONE-6: connects each player to the zone that has it now, and tracks which entities its client has been sent. */
export class Router {
  private readonly options: RouterOptions;
  private readonly byKey = new Map<number, Client>();
  private readonly bySeat: (Client | undefined)[] = [];
  /** By seat: the stream whose packets it takes. Any other's are from a zone that no longer has the player. */
  private readonly openTo: (Stream | undefined)[] = [];
  private readonly streams = new Map<string, Stream>();
  private lastKey = 0;
  private nextRound: NodeJS.Timeout | undefined;

  constructor(options: RouterOptions) {
    this.options = options;
  }

  get size(): number {
    return this.byKey.size;
  }

  get players(): Connected[] {
    return [...this.byKey.values()].flatMap(({ character, connectionRef }) =>
      character ? [{ ...character, connectionRef }] : [],
    );
  }

  /** For a ticket that is about to be redeemed. */
  connect(route: Route, address: string): ConnectionRef {
    const connectionRef = { gateway: this.options.mesh.id, key: ++this.lastKey, route, address };
    const client = {
      connectionRef,
      token: 0,
      isOpen: false,
      queue: new PacketQueue(connectionRef.key),
      known: new Map(),
    };
    this.byKey.set(connectionRef.key, client);
    this.bySeat[route.seat] = client;
    return connectionRef;
  }

  /** With no character if it was refused. */
  noteRedeemed({ key }: ConnectionRef, character?: Client['character']): void {
    const client = this.byKey.get(key);
    if (!client) return;
    if (!character) return this.drop(client);
    client.character = character;
    // Its connection knows its seat only once this has returned.
    if (client.closing) setImmediate((closing) => this.byKey.has(key) && this.close(client, closing), client.closing);
  }

  /** From the gateway's connections. */
  readonly toZone = (message: ZoneMessage): void => {
    const client = 'seat' in message ? this.bySeat[message.seat] : undefined;
    if (!client) return;
    if (message.kind !== 'packet') return this.hangUp(client, HUNG_UP, message.kind === 'hangUp' && message.isDropped);
    // A player without a zone has been told that its part of the world is down, and its packets are dropped.
    if (!client.stream) return;
    client.queue.push(message.bytes);
    if (client.queue.bytes <= MAX_QUEUED_BYTES + this.options.settings['limits.frame_bytes'])
      return this.schedule(client);
    client.queue.clear();
    this.hangUp(client, { reason: 'it sends more than its zone can take', cause: 'fault' });
  };

  handlers(): Omit<Handlers<GatewayCalls>, 'told' | 'stranger'> {
    return {
      attach: ({ key, zone, after }) => {
        const client = this.byKey.get(key);
        return client && this.attach(client, zone, after);
      },
      strand: ({ key, text }) => {
        const client = this.byKey.get(key);
        if (!client) return false;
        this.detach(client);
        client.heldUntil = undefined;
        client.queue.clear();
        this.say(client, text);
        return true;
      },
      say: ({ key, lines }) => {
        for (const text of lines) this.say(this.byKey.get(key), text);
      },
      hold: ({ key }, from) => {
        const client = this.byKey.get(key);
        if (client?.stream?.zone !== from) return;
        this.sendNow(client, client.stream);
        client.heldUntil = 'attached';
      },
      close: ({ key, ...closing }, from) => {
        const client = this.byKey.get(key);
        if (!client || (client.stream?.zone !== from && from !== this.options.mesh.lifeline)) return;
        if (!client.character) client.closing = closing;
        else this.close(client, closing);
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
    const { seats, knownChanges } = batch;
    for (let at = 0; at < seats.length; at++) if (openTo[seats[at]] !== stream) seats[at] = NO_SEAT;
    for (let at = 0; at < knownChanges.length; at += KNOWN_CHANGE_FIELDS) {
      const known = openTo[knownChanges[at]] === stream ? this.bySeat[knownChanges[at]]?.known : undefined;
      if (knownChanges[at + 2] === FORGOTTEN) known?.delete(knownChanges[at + 1]);
      else known?.set(knownChanges[at + 1], knownChanges[at + 2]);
    }
    const places = batch.places?.filter(({ seat }) => openTo[seat] === stream);
    const urgent = [...this.streams.values()].reduce((sum, other) => sum + other.urgent, 0);
    this.options.gateway().pass({ ...batch, places, closings: [] }, stream.fanOut, urgent);
  }

  /** Call it once a tick. */
  advance(): void {
    if (this.nextRound) this.sendRound();
    for (const stream of this.streams.values()) {
      if (++stream.quietTicks > FORGET_TICKS && stream.clients.size === 0) this.streams.delete(stream.zone);
      if (stream.quietTicks !== QUIET_TICKS) continue;
      const urgent = Int32Array.from(stream.clients, ({ connectionRef }) => connectionRef.route.seat);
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

  private schedule(client: Client): void {
    if (client.heldUntil || client.queue.bytes === 0) return;
    client.stream?.waiting.add(client);
    this.nextRound ??= setTimeout(() => this.sendRound(), GATHER_MS);
  }

  /** Each waiting player gets one quantum, as far as its zone has room. Those left out are first in the next round. */
  private sendRound(): void {
    clearTimeout(this.nextRound);
    this.nextRound = undefined;
    for (const stream of this.streams.values()) {
      const clients = [...stream.waiting];
      const room = this.roomIn(stream);
      for (const client of clients) {
        if (stream.packets.length < room) {
          stream.waiting.delete(client);
          client.queue.serve(stream, QUANTUM_BYTES);
        }
        this.schedule(client);
      }
      this.flush(stream);
    }
  }

  /** Out of turn, for a player that is leaving the zone. */
  private sendNow(client: Client, stream: Stream): void {
    stream.waiting.delete(client);
    if (!client.heldUntil) client.queue.serve(stream, Math.max(QUANTUM_BYTES, this.roomIn(stream)));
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
  private say(client: Client | undefined, text: string): void {
    if (client && client.known.size > 0) this.options.gateway().tell(client.connectionRef.route.seat, text);
  }

  /** Any client of the stream may have missed packets, or the batch that opened its seat. */
  private noteGap(stream: Stream, serial: number): void {
    const { size: players } = stream.clients;
    if (players > 0)
      this.options.log.warn({ batches: serial - stream.serial - 1, players }, 'batches were lost; views are rebuilt');
    for (const client of stream.clients) {
      client.token++;
      this.setOpen(client, false);
    }
    this.askToRebuild(stream, [...stream.clients]);
  }

  private askToRebuild({ zone }: Stream, clients: readonly Client[]): void {
    const seats = clients.map(({ connectionRef, token, known }) => ({ key: connectionRef.key, token, known }));
    if (seats.length > 0) this.options.mesh.peer<ZoneCalls>(zone).tell('rebuild', { seats });
  }

  private open(stream: Stream, client: Client | undefined, token: number): void {
    if (client?.stream !== stream) return;
    // The zone did not have the player yet when it was asked.
    if (token !== client.token) return this.askToRebuild(stream, [client]);
    this.setOpen(client, true);
    if (client.heldUntil !== 'opened') return;
    client.heldUntil = undefined;
    this.schedule(client);
  }

  private attach(client: Client, zone: string, after: number | undefined): Attachment {
    const isUpToDate = after !== undefined && client.isOpen && (client.stream?.serial ?? 0) >= after;
    this.detach(client);
    const stream = this.streams.get(zone) ?? this.newStream(zone);
    stream.clients.add(client);
    client.stream = stream;
    client.heldUntil = 'opened';
    return { token: ++client.token, known: isUpToDate || client.known.size === 0 ? undefined : client.known };
  }

  private newStream(zone: string): Stream {
    const fanOut = this.options.gateway().newFanOut();
    const stream = {
      zone,
      clients: new Set<Client>(),
      waiting: new Set<Client>(),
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

  /** Flushes the client first, so that it really has every entity in `known`. */
  private detach(client: Client): void {
    const { stream } = client;
    this.setOpen(client, false);
    client.stream = undefined;
    if (!stream) return;
    this.options.gateway().flushSeat(client.connectionRef.route.seat, stream.fanOut);
    stream.clients.delete(client);
    stream.waiting.delete(client);
  }

  private setOpen(client: Client, isOpen: boolean): void {
    client.isOpen = isOpen;
    this.openTo[client.connectionRef.route.seat] = isOpen ? client.stream : undefined;
  }

  private hangUp(client: Client, closing: Omit<Closing, 'seat'>, isDropped = false): void {
    const { link, mesh } = this.options;
    const { key } = client.connectionRef;
    // If a zone has the player for certain, the hang-up follows the player's last packets there.
    if (client.stream) this.sendNow(client, client.stream);
    if (client.stream && !client.heldUntil) mesh.peer<ZoneCalls>(client.stream.zone).tell('hangUp', { key, isDropped });
    else link.tell('hungUp', { key });
    this.close(client, closing);
  }

  private close(client: Client, closing: Omit<Closing, 'seat'>): void {
    this.drop(client);
    this.options.gateway().close({ ...closing, seat: client.connectionRef.route.seat });
  }

  private drop(client: Client): void {
    this.detach(client);
    this.byKey.delete(client.connectionRef.key);
    this.bySeat[client.connectionRef.route.seat] = undefined;
  }
}
