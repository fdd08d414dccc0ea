// How a protocol's `wire` and `lobby` plug into a gateway. Its `play` plugs into a zone: see `engine/play.ts`.
import type { LobbyRequests } from './realm.ts';

/** What a gateway offers the protocol code of one connection. */
export interface Peer {
  /** Unique among this gateway's connections, for good. */
  readonly id: number;
  readonly realm: LobbyRequests;
  /** Sends bytes as they are. They are copied, if they must be kept. */
  write(bytes: Uint8Array): void;
  /** Ends the deadline for signing in. */
  signedIn(account: string): void;
  /** Trades a ticket for a place in the world; later packets go to the zone. A bad ticket closes the connection. */
  enterWorld(name: string, key: number, dialect: number): Promise<void>;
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
  /** Readies a batch's packets, and a queue of offsets into them that is sorted by seat, for `flush`. */
  stage(packets: Uint8Array, queue: Int32Array): void;
}

/** One connection's dialogue before it is in the world. The next packet waits until the promise settles. */
export type Lobby = (packet: Uint8Array) => Promise<void>;

/** What stands behind one listening port. */
export interface Door {
  readonly name: string;
  readonly wire: Wire;
  openLobby(peer: Peer, session: WireSession): Lobby;
}
