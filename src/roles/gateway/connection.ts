import type { Logger } from 'pino';
import { networkOf } from '../../base/addresses.ts';
import { BusyError, MalformedError, UserError } from '../../base/errors.ts';
import type { RateLimiter } from '../../base/rate-limiter.ts';
import type { Listener, Lobby, Peer, WireSession } from '../../contracts/adapter.ts';
import { CloseReason, farewellOf } from '../../contracts/farewells.ts';
import { type Limit, type LimitHits, TooLargeError } from '../../contracts/limits.ts';
import type { LobbyRequests, Principal, Resumption, Revocation, Route } from '../../contracts/realm.ts';
import type { ZoneMessage } from '../../contracts/zone.ts';
import type { Settings } from '../../settings/schema.ts';
import type { LobbyPace } from './lobby-pace.ts';
import { costOfPacket, PacketAllowance } from './packet-allowance.ts';
import type { Seats } from './seats.ts';
import type { Transport } from './transport.ts';

/** Long, because clients are not known to send keepalives on the character screen. */
const LOBBY_IDLE_SECONDS = 900;
/** How long a client on its way back to the character screen has to hang up by itself. */
const LINGER_MS = 2_000;
const HEARTBEAT_MS = 4_000;

/** The cost, in packets, of a read or WebSocket message that completes no packet. */
const COST_OF_PARTIAL_READ = 0.125;

const ENTRY_REFUSALS = {
  'bad-ticket': 'its ticket is wrong, used or expired',
  throttled: 'its account reconnects too often',
  banned: 'its account is banned',
  'signed-out': CloseReason.signedOut,
  'shutting-down': CloseReason.shardStopping,
  'not-saving': 'the store cannot be written',
};

/** What the connections of one gateway share. */
export interface Shared {
  readonly settings: Settings;
  readonly log: Logger;
  readonly realm: LobbyRequests;
  readonly zone: (message: ZoneMessage) => void;
  readonly seats: Seats<Connection>;
  /** The shard-wide number of this gateway's seat 0. */
  readonly firstSeat: number;
  /** Connections that have used up this tick's packets. */
  readonly throttled: Set<Connection>;
  readonly lobbyPace: LobbyPace<Connection>;
  /** Connections whose player has gone back to the character screen. */
  readonly lingering: Set<Connection>;
  /** The account whose packets are logged, in lower case. */
  loggedAccount: string;
  readonly onClose: (connection: Connection) => void;
  readonly traffic: { bytesIn: number; bytesOut: number };
  readonly limitHits: LimitHits;
  /** Limits, by network, how many closed connections are logged as warnings. */
  readonly warnings: RateLimiter;
  /** Batches delivered so far. */
  tick: number;
  /** The time of the latest batch. It is precise enough for deadlines, and avoids reading the clock for each packet. */
  nowMs: number;
}

/** One client connection: enforces its limits, and routes its packets to the lobby or the zone. */
export class Connection implements Peer {
  readonly id: number;
  readonly address: string;
  readonly realm: LobbyRequests;
  readonly transport: Transport;
  readonly session: WireSession;
  isLogged = false;
  principal: Principal | undefined;
  isWaitingForLobby = false;
  private readonly shared: Shared;
  private readonly listener: Listener;
  private readonly lobby: Lobby;
  private readonly allowance: PacketAllowance;
  private state: 'shaking-hands' | 'signing-in' | 'signed-in' | 'playing' | 'lingering' | 'closed' = 'shaking-hands';
  private seat = -1;
  private characterId = 0;
  private who: { account?: string; character?: string } = {};
  private isQueued = false;
  private isPaused = false;
  /** It ended, or is about to, because the network or the client failed. */
  private isDropped = false;
  private readonly openedAtMs: number;
  private heardAtMs: number;
  private heartbeatAtMs: number;

  constructor(id: number, shared: Shared, listener: Listener, transport: Transport) {
    this.id = id;
    this.address = transport.address;
    this.realm = shared.realm;
    this.transport = transport;
    this.shared = shared;
    this.listener = listener;
    this.allowance = new PacketAllowance(shared.settings);
    this.openedAtMs = shared.nowMs;
    this.heardAtMs = shared.nowMs;
    this.heartbeatAtMs = shared.nowMs;
    this.session = listener.wire.open(this);
    this.lobby = listener.openLobby(this, this.session);
  }

  receive(chunk: Uint8Array): void {
    if (this.state === 'closed') return;
    this.shared.traffic.bytesIn += chunk.length;
    this.session.push(chunk);
    this.allowance.renew(this.shared.tick);
    const { left } = this.allowance;
    this.pump();
    if (this.allowance.left === left && !this.isPaused) this.charge(COST_OF_PARTIAL_READ);
  }

  /** `cost` is in packets. Returns false, having closed the connection, for a flood. */
  charge(cost: number): boolean {
    if (this.allowance.spend(this.shared.nowMs, cost)) return true;
    this.exceed('packets_per_second', 'it sends packets too fast');
    return false;
  }

  /** If it must stop early it pauses the transport, so that a flood backs up at the sender. */
  pump(): void {
    const { allowance, shared } = this;
    allowance.renew(shared.tick);
    try {
      while (this.state !== 'closed' && !this.isWaitingForLobby && allowance.left > 0) {
        if (this.state !== 'playing' && !shared.lobbyPace.mayGo(this)) break;
        const packet = this.session.next();
        if (!packet) return this.setPaused(false);
        allowance.left--;
        if (!this.charge(costOfPacket(packet))) return;
        if (this.state === 'lingering') continue;
        this.heardAtMs = shared.nowMs;
        if (this.state !== 'playing') void this.askLobby(packet);
        else if (!this.lobby.intercept?.(packet)) this.forward(packet);
      }
    } catch (error) {
      this.fail(error);
    }
    if (this.state === 'closed') return;
    if (allowance.left === 0) shared.throttled.add(this);
    this.setPaused(true);
  }

  forward(packet: Uint8Array): void {
    const { firstSeat, zone } = this.shared;
    if (this.state === 'playing') zone({ kind: 'packet', seat: firstSeat + this.seat, bytes: packet });
  }

  write(bytes: Uint8Array): void {
    if (this.state === 'closed') return;
    this.shared.traffic.bytesOut += bytes.length;
    const backlog = this.transport.write(bytes);
    if (backlog > 0 && backlog > this.shared.settings['limits.send_queue_bytes']) {
      this.isDropped = true;
      this.exceed('send_queue_bytes', `it reads too slowly: ${backlog} bytes are waiting`);
    }
  }

  handshakeDone(): void {
    if (this.state === 'shaking-hands') this.state = 'signing-in';
  }

  signedIn(principal: Principal, clientVersion?: string): void {
    const { account } = principal;
    this.principal = principal;
    this.who = { account };
    this.updateLogging();
    if (this.state === 'signing-in') this.state = 'signed-in';
    if (clientVersion !== undefined)
      this.shared.log.info({ port: this.listener.name, account, clientVersion }, 'signed in');
  }

  keepAlive(): void {
    this.heardAtMs = this.shared.nowMs;
  }

  async enterWorld(name: string, key: number, negotiated: Omit<Route, 'seat'>, resumes?: Resumption): Promise<void> {
    const { firstSeat, seats } = this.shared;
    const seat = seats.take(this);
    if (seat === undefined) return this.exceed('connections', 'every seat is taken; raise limits.connections');
    const outcome = await this.realm
      .redeemTicket({ name, key, resumes, address: this.address, route: { seat: firstSeat + seat, ...negotiated } })
      .catch((error: unknown) => {
        seats.release(seat);
        throw error;
      });
    if (!outcome.ok) {
      seats.release(seat);
      if (outcome.reason !== 'maintenance') return this.reject(ENTRY_REFUSALS[outcome.reason]);
      if (outcome.notice && this.state !== 'closed') this.lobby.tell?.(outcome.notice);
      return this.close('the shard is in maintenance');
    }
    this.seat = seat;
    this.characterId = outcome.id;
    this.principal = outcome.principal;
    this.who = { account: outcome.principal.account, character: name };
    this.updateLogging();
    if (this.state === 'closed') this.hangUpInZone();
    else this.state = 'playing';
  }

  /** Updates the position in the login queue. A queued client is exempt from the idle timeout. */
  waitAt(place: number): void {
    if (this.state !== 'playing') return;
    this.isQueued = place > 0;
    this.heardAtMs = this.shared.nowMs;
    if (this.isQueued) this.lobby.sendQueuePosition?.(place);
  }

  tell(text: string): void {
    if (this.state === 'playing') this.lobby.tell?.(text);
  }

  revoke(revocation: Revocation): void {
    // The realm evicts a banned player itself, after telling the player why.
    if (revocation === 'banned' && this.state === 'playing') return;
    this.end('info', { reason: ENTRY_REFUSALS[revocation] });
  }

  /** Returns the client to the character screen, once the zone has released the player. */
  sendBack(): void {
    if (this.state !== 'playing') return;
    const { shared, who } = this;
    this.state = 'lingering';
    this.heardAtMs = shared.nowMs;
    shared.lingering.add(this);
    shared.log.info(who, 'returned to the character screen');
    this.lobby
      .sendBack?.({ account: who.account ?? '', id: this.characterId })
      .catch((error: unknown) => this.fail(error));
  }

  updateLogging(): void {
    this.isLogged = this.who.account?.toLowerCase() === this.shared.loggedAccount;
  }

  logPacket(from: 'client' | 'server', description: object): void {
    this.shared.log.info({ port: this.listener.name, ...this.who, from, ...description }, 'packet');
  }

  /** Enforces the idle timeout (R-CHAR-8) and the sign-in deadlines, and sends heartbeats. */
  checkDeadline(): void {
    const { nowMs, settings } = this.shared;
    if (this.state === 'lingering') {
      if (nowMs - this.heardAtMs >= LINGER_MS) this.close('it returned to the character screen');
      return;
    }
    if (this.state === 'playing' && nowMs - this.heartbeatAtMs >= HEARTBEAT_MS) {
      this.heartbeatAtMs = nowMs;
      this.lobby.heartbeat?.();
    }
    // Do not time out a client that is waiting for the shard.
    if (this.isQueued || this.isWaitingForLobby || this.shared.lobbyPace.isWaiting(this)) return;
    if (this.state === 'shaking-hands' || this.state === 'signing-in') return this.checkSignInDeadline();
    if (this.state === 'playing' && this.lobby.sendsNoKeepalive) return;
    const seconds = this.state === 'playing' ? settings['limits.idle_seconds'] : LOBBY_IDLE_SECONDS;
    if (nowMs - this.heardAtMs < seconds * 1_000) return;
    this.shared.limitHits.idle_seconds++;
    this.tell(`You were disconnected, as your client sent nothing for ${seconds} s.`);
    this.drop(`it sent nothing for ${seconds} s`);
  }

  /** As `close`, but the client may reconnect (R-RECONNECT-1). */
  drop(reason: string): void {
    this.isDropped = true;
    this.close(reason);
  }

  reject(reason: string): void {
    this.end('warn', { reason });
  }

  exceed(limit: Limit, reason: string): void {
    if (this.state !== 'closed') this.shared.limitHits[limit]++;
    if (limit === 'packets_per_second') this.tell('You were disconnected, as your client sent too much too fast.');
    this.end('warn', { reason, limit: `limits.${limit}` });
  }

  refuse(limit: Limit): void {
    this.shared.limitHits[limit]++;
    this.end('warn', { reason: `limits.${limit} is reached` }, 'connection refused');
  }

  /** Logged at info level only for a player in the world, because every login connection ends this way. */
  close(reason: string): void {
    this.end(this.state === 'playing' ? 'info' : 'debug', { reason });
  }

  private checkSignInDeadline(): void {
    const { nowMs, settings } = this.shared;
    const seconds = (nowMs - this.openedAtMs) / 1_000;
    const [forHandshake, forSignIn] = [settings['limits.handshake_seconds'], settings['limits.sign_in_seconds']];
    if (seconds >= forSignIn) this.exceed('sign_in_seconds', `it did not sign in within ${forSignIn} s`);
    else if (seconds >= forHandshake && this.state === 'shaking-hands')
      this.exceed('handshake_seconds', `it did not finish the handshake within ${forHandshake} s`);
  }

  private async askLobby(packet: Uint8Array): Promise<void> {
    this.isWaitingForLobby = true;
    try {
      await this.lobby.handle(packet);
    } catch (error) {
      this.fail(error);
    }
    this.isWaitingForLobby = false;
    this.pump();
  }

  private fail(error: unknown): void {
    if (error instanceof TooLargeError) this.exceed('frame_bytes', error.message);
    else if (error instanceof MalformedError || error instanceof UserError || error instanceof BusyError)
      this.reject(error.message);
    else this.end('error', { reason: 'the server failed to handle it', err: error });
  }

  private end(
    level: 'debug' | 'info' | 'warn' | 'error',
    details: { reason: string; limit?: string; err?: unknown },
    message = 'connection closed',
  ): void {
    const farewell = farewellOf(details.reason);
    if (farewell) this.tell(farewell);
    if (this.state === 'closed') return;
    const { shared, state } = this;
    this.state = 'closed';
    // Warnings are rate-limited, or anyone could fill the log's disk by reconnecting.
    const isQuiet = level === 'warn' && !shared.warnings.take(networkOf(this.address));
    shared.log[isQuiet ? 'debug' : level](
      { port: this.listener.name, address: this.transport.address, ...this.who, ...details },
      message,
    );
    this.transport.close();
    this.session.dispose();
    shared.onClose(this);
    if (state === 'playing') this.hangUpInZone();
    else if (this.isWaitingForLobby) this.realm.cancelSignIn({ connection: this.id }).catch(() => {});
  }

  /** Does nothing if the zone has already released the seat, which may now belong to another connection. */
  private hangUpInZone(): void {
    const { firstSeat, seats, zone } = this.shared;
    if (seats.holders[this.seat] === this)
      zone({ kind: 'hangUp', seat: firstSeat + this.seat, isDropped: this.isDropped });
  }

  private setPaused(paused: boolean): void {
    if (paused === this.isPaused) return;
    this.isPaused = paused;
    if (paused) this.transport.pause();
    else this.transport.resume();
  }
}
