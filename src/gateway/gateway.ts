import type { Logger } from 'pino';
import type { Door, Wire } from '../messages/adapter.ts';
import type { Batch } from '../messages/batch.ts';
import type { GatewayMessage } from '../messages/gateway.ts';
import type { LobbyRequests } from '../messages/realm.ts';
import type { ZoneMessage } from '../messages/zone.ts';
import { isLenientWith } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import { Connection, type Shared } from './connection.ts';
import { FanOut } from './fan-out.ts';
import { Seats } from './seats.ts';
import { SendBuffer } from './send-buffer.ts';
import type { Transport } from './transport.ts';

const DEADLINE_CHECK_MS = 1_000;

export interface GatewayOptions {
  readonly settings: Settings;
  readonly log: Logger;
  readonly realm: LobbyRequests;
  readonly zone: (message: ZoneMessage) => void;
  /** Milliseconds, never going back. */
  readonly clock: () => number;
}

/** Owns connections and their limits, and writes to each client at most once per batch. It knows no game state. */
export class Gateway {
  private readonly shared: Shared;
  private readonly clock: () => number;
  private readonly connections = new Set<Connection>();
  private readonly countByAddress = new Map<string, number>();
  private readonly wires = new Set<Wire>();
  private readonly fanOut: FanOut;
  private lastId = 0;
  private checkedAtMs = 0;

  constructor({ clock, ...options }: GatewayOptions) {
    const mostSeats = options.settings['limits.connections'];
    this.clock = clock;
    this.fanOut = new FanOut(mostSeats, options.settings['net.writes_per_tick']);
    this.shared = {
      ...options,
      seats: new Seats(mostSeats),
      sendBuffer: new SendBuffer(),
      throttled: new Set(),
      lingering: new Set(),
      loggedAccount: options.settings['log.packets_of'].toLowerCase(),
      onClose: (connection) => this.forget(connection),
      traffic: { bytesIn: 0, bytesOut: 0 },
      tick: 0,
      nowMs: clock(),
    };
  }

  /** Gives nothing, having closed the transport, when a limit is reached. */
  accept(door: Door, transport: Transport): Connection | undefined {
    const { address } = transport;
    const limit = this.limitReachedBy(address);
    if (limit) {
      this.shared.log.warn({ port: door.name, address, reason: `${limit} is reached` }, 'connection refused');
      transport.close();
      return undefined;
    }
    const connection = new Connection(++this.lastId, this.shared, door, transport);
    this.connections.add(connection);
    this.countByAddress.set(address, (this.countByAddress.get(address) ?? 0) + 1);
    this.wires.add(door.wire);
    return connection;
  }

  receive({ account }: GatewayMessage): void {
    this.shared.loggedAccount = account.toLowerCase();
    for (const connection of this.connections) connection.updateLogging();
  }

  deliver(batch: Batch): void {
    const { shared } = this;
    shared.tick++;
    shared.nowMs = this.clock();
    this.flush(batch);

    for (const { seat, reason, cause } of batch.closings) {
      const connection = shared.seats.holders[seat];
      shared.seats.release(seat);
      if (cause === 'fault') connection?.reject(reason);
      else if (cause === 'return') connection?.sendBack();
      else connection?.close(reason);
    }

    const throttled = [...shared.throttled];
    shared.throttled.clear();
    for (const connection of throttled) connection.pump();

    for (const connection of shared.lingering) connection.checkDeadline();
    if (shared.nowMs - this.checkedAtMs < DEADLINE_CHECK_MS) return;
    this.checkedAtMs = shared.nowMs;
    for (const connection of this.connections) connection.checkDeadline();
  }

  totals(): { connections: number; bytesIn: number; bytesOut: number } {
    return { connections: this.connections.size, ...this.shared.traffic };
  }

  closeAll(reason: string): void {
    for (const connection of this.connections) connection.close(reason);
  }

  private flush(batch: Batch): void {
    const { holders, taken } = this.shared.seats;
    const { packets, queue, counts, ends, sizes } = this.fanOut.next(batch, holders.length, taken);
    if (queue.length === 0) return;
    for (const wire of this.wires) wire.stage(packets, queue);
    for (let seat = 0; seat < holders.length; seat++) {
      if (counts[seat] > 0) holders[seat]?.session.flush(ends[seat] - counts[seat], counts[seat], sizes[seat]);
    }
  }

  private limitReachedBy(address: string): string | undefined {
    const { settings } = this.shared;
    if (this.connections.size >= settings['limits.connections']) return 'limits.connections';
    if (isLenientWith(address, settings)) return undefined;
    return (this.countByAddress.get(address) ?? 0) >= settings['limits.per_address'] ? 'limits.per_address' : undefined;
  }

  private forget(connection: Connection): void {
    const { address } = connection.transport;
    const left = (this.countByAddress.get(address) ?? 1) - 1;
    if (left > 0) this.countByAddress.set(address, left);
    else this.countByAddress.delete(address);
    this.connections.delete(connection);
    this.shared.lingering.delete(connection);
  }
}
