import { IntList } from '../../../base/int-list.ts';
import { withRoom } from '../../../base/with-room.ts';
import { type Batch, DELIVERY_FIELDS } from '../../../contracts/batch.ts';
import type { Attachment, ConnectionRef, SharedBatch } from '../../../contracts/cluster.ts';
import { KNOWN_CHANGE_FIELDS, type KnownEntities } from '../../../contracts/handoff.ts';
import type { Admission } from '../../../contracts/zone.ts';
import type { BatchSender } from '../../../links/network.ts';

const MAX_SENDERS = 10_000;

/** A player in this zone, from its admission until its last save is on disk. */
export interface ZonePlayer {
  /** Its route has the zone's own seat number. */
  readonly admission: Admission;
  readonly connectionRef: ConnectionRef;
  readonly share: Share;
  token: number;
  /** Present while its view waits to be rebuilt. */
  known: KnownEntities | undefined;
  /** The serial of its last batch, once it has left for another zone. */
  lastBatch?: number;
}

/** One gateway's part of each batch: only the packets that its players get, each still once. */
export class Share {
  readonly gateway: string;
  readonly sender: BatchSender;
  /** By key. */
  readonly players = new Map<number, ZonePlayer>();
  readonly deliveries = new IntList();
  readonly seats = new IntList();
  readonly urgent = new IntList();
  readonly knownChanges = new IntList();
  openings: [key: number, token: number][] = [];
  places: { seat: number; place: number }[] = [];
  /** Where the delivery being split begins in `seats`, or -1 if it has nobody here so far. */
  deliveryStart = -1;
  private bytes: Uint8Array = new Uint8Array(0);
  /** By a packet's offset in eights: where it is in `bytes`, plus one. */
  private copiedTo: Int32Array = new Int32Array(0);

  constructor(gateway: string, sender: BatchSender) {
    this.gateway = gateway;
    this.sender = sender;
  }

  send(packets: Uint8Array, isOnlyShare: boolean): void {
    const { deliveries, seats, urgent, knownChanges, openings, places } = this;
    const bytes = isOnlyShare ? packets : this.pick(packets);
    const batch: SharedBatch = {
      bytes,
      deliveries: deliveries.view(),
      seats: seats.view(),
      urgent: urgent.view(),
      knownChanges: knownChanges.view(),
      openings,
      places,
    };
    this.sender.send(batch);
    for (const list of [deliveries, seats, urgent, knownChanges]) list.length = 0;
    this.openings = [];
    this.places = [];
  }

  /** Copies out the packets that are used, and points the deliveries at the copies. */
  private pick(packets: Uint8Array): Uint8Array {
    const { items, length } = this.deliveries;
    this.bytes = withRoom(this.bytes, packets.length);
    this.copiedTo = withRoom(this.copiedTo, packets.length / 8).fill(0, 0, packets.length / 8);
    let end = 0;
    for (let at = 0; at < length; at += DELIVERY_FIELDS) {
      const [offset, size] = [items[at], items[at + 1]];
      if (this.copiedTo[offset / 8] === 0) {
        this.bytes.set(packets.subarray(offset, offset + size), end);
        this.copiedTo[offset / 8] = end + 1;
        end += size;
      }
      items[at] = this.copiedTo[offset / 8] - 1;
    }
    return this.bytes.subarray(0, end);
  }
}

/** Returns a zone's players seat numbers of its own, and turns its batches into one for each of their gateways. */
export class SeatMap {
  /** By character id, until its last save is on disk. */
  readonly players = new Map<number, ZonePlayer>();
  private readonly newSender: (gateway: string) => BatchSender;
  private readonly shares = new Map<string, Share>();
  private readonly senders = new Map<string, BatchSender>();
  /** These three are by seat, for as long as it is taken. */
  private readonly seated: (ZonePlayer | undefined)[] = [];
  private readonly shareOf: (Share | undefined)[] = [];
  private readonly gatewaySeatOf: number[] = [];
  private readonly free: number[] = [];

  constructor(newSender: (gateway: string) => BatchSender) {
    this.newSender = newSender;
  }

  at(gateway: string, key: number): ZonePlayer | undefined {
    return this.shares.get(gateway)?.players.get(key);
  }

  inSeat(seat: number): ZonePlayer | undefined {
    return this.seated[seat];
  }

  seat(given: Admission, connectionRef: ConnectionRef, { token, known }: Attachment): ZonePlayer {
    const seat = this.free.pop() ?? this.seated.length;
    const share =
      this.shares.get(connectionRef.gateway) ?? new Share(connectionRef.gateway, this.senderTo(connectionRef.gateway));
    const player = {
      admission: { ...given, route: { ...connectionRef.route, seat } },
      connectionRef,
      share,
      token,
      known,
    };
    this.shares.set(connectionRef.gateway, share);
    share.players.set(connectionRef.key, player);
    this.players.set(given.profile.id, player);
    this.seated[seat] = player;
    this.shareOf[seat] = share;
    this.gatewaySeatOf[seat] = connectionRef.route.seat;
    return player;
  }

  /** Call it after the last batch that may name it. */
  unseat(player: ZonePlayer): void {
    const { seat } = player.admission.route;
    const { share } = player;
    share.players.delete(player.connectionRef.key);
    if (share.players.size === 0) this.shares.delete(share.gateway);
    this.seated[seat] = undefined;
    this.shareOf[seat] = undefined;
    this.free.push(seat);
  }

  send(batch: Batch, knownChanges: Int32Array): void {
    const { gatewaySeatOf, shareOf } = this;
    this.splitDeliveries(batch);
    for (const seat of batch.urgent) shareOf[seat]?.urgent.push(gatewaySeatOf[seat]);
    for (const { seat, place } of batch.places ?? []) shareOf[seat]?.places.push({ seat: gatewaySeatOf[seat], place });
    for (let at = 0; at < knownChanges.length; at += KNOWN_CHANGE_FIELDS) {
      const list = shareOf[knownChanges[at]]?.knownChanges;
      list?.push(gatewaySeatOf[knownChanges[at]]);
      list?.push(knownChanges[at + 1]);
      list?.push(knownChanges[at + 2]);
    }
    for (const share of this.shares.values()) share.send(batch.bytes, this.shares.size === 1);
  }

  /** It outlasts the gateway's last player here, so that its serials go on. */
  private senderTo(gateway: string): BatchSender {
    const sender = this.senders.get(gateway) ?? this.newSender(gateway);
    this.senders.delete(gateway);
    this.senders.set(gateway, sender);
    if (this.senders.size > MAX_SENDERS) this.senders.delete(this.senders.keys().next().value as string);
    return sender;
  }

  private splitDeliveries({ deliveries, seats }: Batch): void {
    const { gatewaySeatOf, shareOf } = this;
    const touched: Share[] = [];
    for (let at = 0, next = 0; at < deliveries.length; at += DELIVERY_FIELDS) {
      for (const last = next + deliveries[at + 2]; next < last; next++) {
        const share = shareOf[seats[next]];
        if (!share) continue;
        if (share.deliveryStart < 0) {
          share.deliveryStart = share.seats.length;
          touched.push(share);
        }
        share.seats.push(gatewaySeatOf[seats[next]]);
      }
      for (let share = touched.pop(); share; share = touched.pop()) {
        share.deliveries.push(deliveries[at]);
        share.deliveries.push(deliveries[at + 1]);
        share.deliveries.push(share.seats.length - share.deliveryStart);
        share.deliveryStart = -1;
      }
    }
  }
}
