// How a protocol's `wire` and `lobby` plug into a gateway. Its `play` plugs into a zone: see `engine/play.ts`.
import type { LobbyRequests, Principal, Route } from './realm.ts';

/** What a gateway offers the protocol code of one connection. */
export interface Peer {
  /** Unique among this gateway's connections, for good. */
  readonly id: number;
  readonly address: string;
  readonly realm: LobbyRequests;
  /** Whether the wire is to pass each of its packets to `logPacket`. */
  readonly isLogged: boolean;
  /** The description must hold no password or key. */
  logPacket(from: 'client' | 'server', description: object): void;
  /** Sends bytes as they are. They are copied, if they must be kept. */
  write(bytes: Uint8Array): void;
  /** Ends the deadline for the handshake. */
  shookHands(): void;
  /** Ends the deadline for signing in. The connection closes if that sign-in is revoked. A version, if the client has named one, is logged. */
  signedIn(principal: Principal, clientVersion?: string): void;
  /** Starts the time for which it may be silent afresh, because its client was heard on another connection. */
  keepAlive(): void;
  /** Trades a ticket for a place in the world; later packets go to the zone. A bad ticket closes the connection. */
  enterWorld(name: string, key: number, negotiated: Omit<Route, 'seat'>): Promise<void>;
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
  /** The next packet in clear, once it has arrived. Throws on bad bytes. */
  next(): Uint8Array | undefined;
  /** Seals and writes packets, in one write. */
  send(packets: readonly Uint8Array[]): void;
  /** Seals and writes `count` entries of the staged queue, in one write. */
  flush(first: number, count: number, paddedBytes: number): void;
  dispose(): void;
}

export interface Wire {
  open(peer: Peer): WireSession;
  /** Readies a batch's packets, of every protocol, and a queue of offsets into them that is sorted by seat, for `flush`. */
  stage(packets: Uint8Array, queue: Int32Array): void;
}

/** One connection's dialogue while it is not in the world. */
export interface Lobby {
  /** The next packet waits until the promise settles. */
  handle(packet: Uint8Array): Promise<void>;
  /** Sees each packet of a player in the world first. Gives true if it has dealt with it, so that the zone is not to get it. */
  intercept?(packet: Uint8Array): boolean;
  /** The player is waiting in the login queue, at that place. */
  tellPlace?(place: number): void;
  /** Called every few seconds for a player in the world or its queue, so that a client can tell silence from a dead line. */
  heartbeat?(): void;
  /** A system message for a player in the world, whose zone is down or whose connection is about to close. */
  tell?(text: string): void;
  /** The player has left the world for the character screen. The connection closes soon after. */
  sendBack?(player: { account: string; id: number }): Promise<void>;
}

/** What stands behind one listening port. */
export interface Listener {
  readonly name: string;
  readonly wire: Wire;
  openLobby(peer: Peer, session: WireSession): Lobby;
}
