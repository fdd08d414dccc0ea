// How a protocol's `wire` and `lobby` plug into a gateway. For the zone's side, see `engine/zone-codec.ts`.
import type { LobbyRequests, Principal, Resumption, Route } from './realm.ts';

/** What a gateway offers the protocol code of one connection. */
export interface Peer {
  /** Unique among this gateway's connections, and never reused. */
  readonly id: number;
  readonly address: string;
  readonly realm: LobbyRequests;
  /** Whether the wire is to pass each of its packets to `logPacket`. */
  readonly isLogged: boolean;
  /** The description must hold no password or key. */
  logPacket(from: 'client' | 'server', description: object): void;
  /** Sends raw bytes. They are copied if they must be queued. */
  write(bytes: Uint8Array): void;
  /** Cancels the handshake deadline. */
  handshakeDone(): void;
  /** Cancels the sign-in deadline, and logs any client version. The connection closes if the sign-in is later revoked. */
  signedIn(principal: Principal, clientVersion?: string): void;
  /** Resets the idle timeout, because the same client was active on another connection. */
  keepAlive(): void;
  /** Redeems a ticket to enter the world; later packets go to the zone. A bad ticket closes the connection. */
  enterWorld(name: string, key: number, negotiated: Omit<Route, 'seat'>, resumes?: Resumption): Promise<void>;
  /** Hands the zone a packet as if the client had sent it. It is dropped unless the player is in the world. */
  forward(packet: Uint8Array): void;
  /** Closes the connection, with no fault on either side. */
  close(reason: string): void;
  /** Closes the connection for breaking the protocol. */
  reject(reason: string): void;
}

/** One connection's framing, handshake and cipher. */
export interface WireSession {
  push(chunk: Uint8Array): void;
  /** Returns the next decrypted packet, once it has fully arrived. Throws on bad bytes. */
  next(): Uint8Array | undefined;
  /** Frames, encrypts and sends packets in one write. */
  send(packets: readonly Uint8Array[]): void;
  /** Frames, encrypts and sends `count` entries of the staged queue in one write. */
  flush(first: number, count: number, paddedBytes: number): void;
  dispose(): void;
}

export interface Wire {
  open(peer: Peer): WireSession;
  /** Prepares for `flush`. `packets` has every protocol's packets, and `queue` their offsets by seat. */
  stage(packets: Uint8Array, queue: Int32Array): void;
}

/** Handles a connection's packets before it enters the world: sign-in and the character screen. */
export interface Lobby {
  /** The client sends nothing while its player stands still, so silence must not disconnect it. */
  readonly sendsNoKeepalive?: boolean;
  /** The next packet waits until the promise settles. */
  handle(packet: Uint8Array): Promise<void>;
  /** Sees a player's packet before the zone does. Returns true if the zone is not to get it. */
  intercept?(packet: Uint8Array): boolean;
  /** Tells the player its position in the login queue. */
  sendQueuePosition?(place: number): void;
  /** Called every few seconds in the world or the login queue, to show that the connection is alive. */
  heartbeat?(): void;
  /** A system message for a player whose zone is down, or whose connection is about to close. */
  tell?(text: string): void;
  /** The player has left the world for the character screen. The connection closes soon after. */
  sendBack?(player: { account: string; id: number }): Promise<void>;
}

/** The protocol served on one listening port. */
export interface Listener {
  readonly name: string;
  readonly wire: Wire;
  openLobby(peer: Peer, session: WireSession): Lobby;
}
