import { MalformedError } from '../../../base/errors.ts';
import type { Peer, Wire, WireSession } from '../../../contracts/adapter.ts';
import type { Settings } from '../../../settings/schema.ts';
import { deriveKey, LobbyCipher } from '../codec/cipher.ts';
import { payloadOf, SubpacketType, typeOf, wrap } from '../codec/envelope.ts';
import { encode, read } from '../codec/layout.ts';
import { LOBBY_ANSWERS, LOBBY_HELLO, LOBBY_ID, LOBBY_REQUESTS, LOBBY_WELCOME } from '../codec/lobby.ts';
import { Inbox, logSubpacket } from './inbox.ts';

/** Lobby connections are never in the world, so `stage` has nothing to do. */
export const createLobbyWire = (settings: Settings): Wire => ({
  open: (peer) => new LobbySession(peer, new Inbox(settings)),
  stage() {},
});

/** Handles the lobby hello, then encrypts and decrypts with the key derived from it. */
class LobbySession implements WireSession {
  private readonly peer: Peer;
  private readonly inbox: Inbox;
  private cipher: LobbyCipher | undefined;

  constructor(peer: Peer, inbox: Inbox) {
    this.peer = peer;
    this.inbox = inbox;
  }

  push(chunk: Uint8Array): void {
    this.inbox.push(chunk);
  }

  /** Other types are passed on as they came, for the lobby to ignore. */
  next(): Uint8Array | undefined {
    const subpacket = this.inbox.next();
    const type = subpacket && typeOf(subpacket);
    if (subpacket && type === SubpacketType.lobbyHello) this.shakeHands(subpacket);
    if (!subpacket || type !== SubpacketType.message) return subpacket;
    if (!this.cipher) throw new MalformedError('a game message came before the hello');
    this.cipher.decrypt(payloadOf(subpacket));
    if (this.peer.isLogged) logSubpacket(this.peer, 'client', LOBBY_REQUESTS, subpacket);
    return subpacket;
  }

  send(subpackets: readonly Uint8Array[]): void {
    const { cipher, peer } = this;
    if (peer.isLogged) for (const subpacket of subpackets) logSubpacket(peer, 'server', LOBBY_ANSWERS, subpacket);
    peer.write(wrap(subpackets, { timeMs: Date.now(), cipher }));
  }

  flush(): void {}

  dispose(): void {}

  private shakeHands(hello: Uint8Array): void {
    if (this.cipher) throw new MalformedError('a second hello came');
    const { phrase, clientNumber } = read(LOBBY_HELLO, hello);
    const cipher = new LobbyCipher(deriveKey(phrase, clientNumber));
    this.cipher = cipher;
    this.peer.handshakeDone();
    this.peer.write(wrap([encode(LOBBY_WELCOME, { connectionId: LOBBY_ID })], { timeMs: 0, firstByte: 0, cipher }));
  }
}
