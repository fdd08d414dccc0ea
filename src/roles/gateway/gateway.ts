import type { Logger } from 'pino';
import { AddressSet } from '../../base/addresses.ts';
import { RateLimiter } from '../../base/rate-limiter.ts';
import type { Listener, Wire } from '../../contracts/adapter.ts';
import type { Batch, Closing } from '../../contracts/batch.ts';
import type { ConnectionCounter } from '../../contracts/connection-counter.ts';
import { CloseReason } from '../../contracts/farewells.ts';
import type { GatewayMessage, GatewayTotals } from '../../contracts/gateway.ts';
import type { LimitHits } from '../../contracts/limits.ts';
import type { LobbyRequests } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import type { Settings } from '../../settings/schema.ts';
import { Connection, type Shared } from './connection.ts';
import { FanOut, type Flush } from './fan-out.ts';
import { FlushPace } from './flush-pace.ts';
import { LobbyPace } from './lobby-pace.ts';
import { Seats } from './seats.ts';
import { SignInChecks } from './sign-in-checks.ts';
import type { Transport, TransportEvents } from './transport.ts';

const DEADLINE_CHECK_MS = 1_000;
/** Clients that connected together time out together, and each costs a system call and a log line. */
const MAX_TIMED_OUT_PER_TICK = 25;
const WARNING_RATE = { burst: 200, everyMs: 1_000 };
const IDS_PER_GATEWAY = 2 ** 44;

export interface GatewayOptions {
  /** This gateway's index in the shard, from 0. */
  readonly number: number;
  readonly connectionCounter: ConnectionCounter;
  readonly limitHits: LimitHits;
  readonly settings: Settings;
  readonly log: Logger;
  readonly realm: LobbyRequests;
  readonly zone: (message: ZoneMessage) => void;
  /** Monotonic milliseconds. */
  readonly clock: () => number;
  /** Milliseconds for which this thread has worked. Without it, only `net.writes_per_tick` limits a flush. */
  readonly busyClock?: () => number;
  /** The share of a tick for which the thread may work and still send non-urgent packets early. */
  readonly flushShare?: number;
}

export const firstSeatOf = (gateway: number, settings: Settings): number => gateway * settings['limits.connections'];

/** Owns connections and their limits, and writes to each client at most once per batch. It knows no game state. */
export class Gateway {
  private readonly shared: Shared;
  private readonly clock: () => number;
  private readonly connections = new Set<Connection>();
  private readonly connectionCounter: ConnectionCounter;
  private readonly wires = new Set<Wire>();
  private readonly fanOut: FanOut;
  private readonly pace: FlushPace;
  private readonly signInChecks: SignInChecks;
  private banned = new AddressSet();
  private lastId: number;
  private affordable = 0;
  private checkedAtMs = 0;

  constructor({ number, connectionCounter, clock, busyClock = () => 0, flushShare, ...options }: GatewayOptions) {
    const { settings } = options;
    const maxSeats = settings['limits.connections'];
    const firstSeat = firstSeatOf(number, settings);
    this.clock = clock;
    this.connectionCounter = connectionCounter;
    this.lastId = number * IDS_PER_GATEWAY;
    this.pace = new FlushPace(settings, busyClock, flushShare);
    this.shared = {
      ...options,
      seats: new Seats(maxSeats),
      firstSeat,
      throttled: new Set(),
      lobbyPace: new LobbyPace(settings['world.tick_ms'], busyClock),
      lingering: new Set(),
      warnings: new RateLimiter(WARNING_RATE, clock),
      loggedAccount: options.settings['log.packets_of'].toLowerCase(),
      onClose: (connection) => this.forget(connection),
      traffic: { bytesIn: 0, bytesOut: 0 },
      tick: 0,
      nowMs: clock(),
    };
    this.fanOut = this.newFanOut();
    this.signInChecks = new SignInChecks(options.realm);
  }

  /** Returns undefined, having closed the transport, if a limit is reached or the address is banned. */
  accept(listener: Listener, transport: Transport): TransportEvents | undefined {
    const connection = new Connection(++this.lastId, this.shared, listener, transport);
    this.connections.add(connection);
    this.wires.add(listener.wire);
    this.connectionCounter.arrive(transport.address, (limit) => connection.refuse(limit));
    if (this.banned.has(transport.address)) connection.reject(CloseReason.addressBanned);
    if (!this.connections.has(connection)) return undefined;
    return {
      data: (chunk) => connection.receive(chunk),
      overhead: (cost) => void connection.charge(cost),
      closed(fault, limit) {
        if (!fault) connection.drop('it hung up');
        else if (limit) connection.exceed(limit, fault);
        else connection.reject(fault);
      },
    };
  }

  receive(message: GatewayMessage): void {
    if (message.kind === 'logPackets') {
      this.shared.loggedAccount = message.account.toLowerCase();
      for (const connection of this.connections) connection.updateLogging();
    } else if (message.kind === 'recheckSignIns') {
      this.signInChecks.add(this.connections, message.accounts);
    } else {
      this.banned = new AddressSet(message.addresses);
      for (const connection of this.connections)
        if (this.banned.has(connection.address)) connection.reject(CloseReason.addressBanned);
    }
  }

  /** Runs a whole tick, for a gateway with one zone. Returns the number of writes. */
  deliver(batch: Batch): number {
    this.beginTick();
    const writes = this.pass(batch, this.fanOut);
    this.endTick();
    return writes;
  }

  /** A gateway with several zones has a fan-out for each, as their batches come at different times. */
  newFanOut(): FanOut {
    const { firstSeat, settings } = this.shared;
    return new FanOut({ firstSeat, maxSeats: settings['limits.connections'], maxTurns: settings['net.flush_ticks'] });
  }

  beginTick(): void {
    const { shared } = this;
    shared.tick++;
    shared.nowMs = this.clock();
    this.affordable = this.pace.plan();
  }

  /** Sends one zone's batch, and returns the number of writes. `urgent` counts seats across all zones. */
  pass(batch: Batch, fanOut: FanOut, urgent = batch.urgent.length): number {
    const { firstSeat, seats } = this.shared;
    const share = this.affordable >= seats.taken ? 1 : (this.affordable - urgent) / seats.taken;
    const writes = this.pace.time(() => this.write(fanOut.next(batch, seats.holders.length, share)));
    for (const closing of batch.closings) this.close(closing);
    for (const { seat, place } of batch.places ?? []) seats.holders[seat - firstSeat]?.waitAt(place);
    return writes;
  }

  /** Writes all that waits in the fan-out for that seat. */
  flushSeat(seat: number, fanOut: FanOut): void {
    if (fanOut.hasPendingFor(seat)) this.write(fanOut.take(seat));
  }

  close({ seat, reason, cause }: Closing): void {
    const { firstSeat, seats } = this.shared;
    const connection = seats.holders[seat - firstSeat];
    seats.release(seat - firstSeat);
    if (cause === 'fault') connection?.reject(reason);
    else if (cause === 'return') connection?.sendBack();
    else connection?.close(reason);
  }

  tell(seat: number, text: string): void {
    this.shared.seats.holders[seat - this.shared.firstSeat]?.tell(text);
  }

  endTick(): void {
    const { shared } = this;
    shared.lobbyPace.renew();
    const throttled = [...shared.throttled];
    shared.throttled.clear();
    for (const connection of throttled) connection.pump();
    this.checkDeadlines();
    this.signInChecks.advance();
  }

  totals(): GatewayTotals {
    return { connections: this.connections.size, ...this.shared.traffic };
  }

  closeAll(reason: string): void {
    for (const connection of this.connections) connection.close(reason);
  }

  private write({ due, packets, queue, counts, ends, sizes }: Flush): number {
    const { holders } = this.shared.seats;
    if (queue.length === 0) return 0;
    for (const wire of this.wires) wire.stage(packets, queue);
    for (const seat of due) holders[seat]?.session.flush(ends[seat] - counts[seat], counts[seat], sizes[seat]);
    return due.length;
  }

  private checkDeadlines(): void {
    const { lingering, nowMs } = this.shared;
    for (const connection of lingering) connection.checkDeadline();
    if (nowMs - this.checkedAtMs < DEADLINE_CHECK_MS) return;
    this.checkedAtMs = nowMs;
    const countBefore = this.connections.size;
    for (const connection of this.connections) {
      connection.checkDeadline();
      if (countBefore - this.connections.size < MAX_TIMED_OUT_PER_TICK) continue;
      // The rest follow in the next tick.
      this.checkedAtMs -= DEADLINE_CHECK_MS;
      return;
    }
  }

  private forget(connection: Connection): void {
    this.connectionCounter.leave(connection.address);
    this.connections.delete(connection);
    this.signInChecks.forget(connection);
    this.shared.lingering.delete(connection);
    this.shared.lobbyPace.forget(connection);
  }
}
