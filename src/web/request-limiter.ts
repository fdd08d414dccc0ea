// Pages are served on the tick thread, so each socket and each address gets a bounded share of its time.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { AddressSet, networkOf, plainAddress, UNKNOWN_ADDRESS } from '../base/addresses.ts';
import { RateLimiter } from '../base/rate-limiter.ts';
import { type ConnectionCounter, createConnectionCounter } from '../contracts/connection-counter.ts';
import { isLenientWith } from '../settings/resolve.ts';
import type { Site } from './site.ts';

/** Browsers and proxies wait for each answer, so more than this on one socket is a flood. */
const MAX_PIPELINED = 32;
/** An address may use this many seconds' worth of requests at once. */
const BURST_SECONDS = 5;
/** The requests charged for a flood, since Node parses everything in one read even after the socket is closed. */
const FLOOD_COST = 1_000;

interface SocketState {
  unanswered: number;
  /** When the socket's next request may be served. */
  nextAt: number;
  /** `bytesRead` when the last response finished. The socket is idle while that is unchanged. */
  bytesAnswered?: number;
}

export class RequestLimiter {
  private readonly site: Site;
  private readonly proxies: AddressSet;
  private readonly connectionCounter: ConnectionCounter;
  private readonly byNetwork: RateLimiter;
  private readonly sockets = new WeakMap<Socket, SocketState>();
  /** Open sockets by network, oldest first. */
  private readonly counted = new Map<string, Set<Socket>>();
  private readonly everyMs: number;

  constructor(site: Site) {
    const perSecond = site.settings['limits.http_requests_per_second'];
    this.site = site;
    this.proxies = new AddressSet(site.settings['net.trusted_proxies']);
    this.connectionCounter = createConnectionCounter(site.settings);
    this.everyMs = 1_000 / perSecond;
    this.byNetwork = new RateLimiter({ burst: BURST_SECONDS * perSecond, everyMs: this.everyMs });
  }

  /**
   * Trusted proxies are exempt, as they carry many clients. The gateway limits their WebSockets by the real address.
   */
  admitSocket(socket: Socket): void {
    const { limitHits, settings } = this.site;
    const address = plainAddress(socket.remoteAddress ?? UNKNOWN_ADDRESS);
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (code === 'ERR_HTTP_REQUEST_TIMEOUT') limitHits.handshake_seconds++;
    });
    if (this.proxies.has(address)) return;
    const network = networkOf(address);
    if (!this.byNetwork.hasToken(network)) return this.cutOff(socket);
    const neighbours = this.counted.get(network) ?? new Set();
    if (neighbours.size >= settings['limits.per_address'] && !isLenientWith(address, settings))
      this.closeOldestIdle(neighbours, address);
    this.counted.set(network, neighbours.add(socket));
    socket.once('close', () => this.uncount(socket, address));
    this.connectionCounter.arrive(address, (limit) => {
      limitHits[limit]++;
      socket.destroy();
    });
  }

  /** Calls `serve` now or soon, unless it has refused the request. `address` is the client's own. */
  admitRequest({ socket }: IncomingMessage, response: ServerResponse, address: string, serve: () => void): void {
    if (socket.destroyed) return;
    const { limitHits, settings } = this.site;
    const isLocal = isLenientWith(address, settings);
    const state = this.sockets.get(socket) ?? { unanswered: 0, nextAt: 0 };
    this.sockets.set(socket, state);
    if (++state.unanswered > MAX_PIPELINED) {
      if (!isLocal) this.byNetwork.charge(networkOf(address), FLOOD_COST);
      return this.cutOff(socket);
    }
    response.once('close', () => {
      if (--state.unanswered === 0) state.bytesAnswered = socket.bytesRead;
    });
    if (!isLocal && this.byNetwork.take(networkOf(address))) return serve();

    // Local requests and refusals use no address's tokens, so they are paced per socket.
    const refuse = (): void => void response.writeHead(429, { 'retry-after': '1' }).end('too many requests\n');
    const now = performance.now();
    state.nextAt = Math.max(state.nextAt, now - MAX_PIPELINED * this.everyMs) + this.everyMs;
    if (!isLocal) limitHits.http_requests_per_second++;
    if (state.nextAt <= now) (isLocal ? serve : refuse)();
    else setTimeout(() => socket.destroyed || (isLocal ? serve : refuse)(), state.nextAt - now);
  }

  /** Browsers keep several idle sockets open, which must not use up the limit of a shared address. */
  private closeOldestIdle(sockets: ReadonlySet<Socket>, address: string): void {
    const idle = [...sockets].find((socket) => this.sockets.get(socket)?.bytesAnswered === socket.bytesRead);
    if (idle) this.uncount(idle.destroy(), address);
  }

  private uncount(socket: Socket, address: string): void {
    const neighbours = this.counted.get(networkOf(address));
    if (neighbours?.delete(socket)) this.connectionCounter.leave(address);
    if (neighbours?.size === 0) this.counted.delete(networkOf(address));
  }

  private cutOff(socket: Socket): void {
    this.site.limitHits.http_requests_per_second++;
    socket.destroy();
  }
}
