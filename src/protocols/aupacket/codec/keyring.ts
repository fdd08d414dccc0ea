import { MalformedError } from '../../../base/errors.ts';
import { Blowfish } from '../../common/codec/blowfish.ts';
import type { CaptureKeys } from '../../common/codec/capture.ts';
import { PACKET_END, PACKET_START, type Values } from './codec.ts';
import { type Format, readSize } from './formats.ts';
import { KEY_BYTES } from './frames.ts';
import { HandshakeOp, type handshake } from './layouts/session.ts';

type Side = 'server' | 'client';
type Ciphers = Partial<Record<Side, Blowfish>>;

function decrypted(cipher: Blowfish, cipherText: Uint8Array): Uint8Array {
  const plain = new Uint8Array(cipherText);
  cipher.decrypt(plain);
  return plain;
}

/** The keys for decrypting a capture: those that the user supplied, and those found in its handshake. */
export class Keyring {
  private readonly given: Ciphers;
  private learned: Ciphers = {};

  constructor({ serverKey, clientKey }: CaptureKeys) {
    this.given = { server: serverKey && new Blowfish(serverKey), client: clientKey && new Blowfish(clientKey) };
  }

  learnKeys({ op, key }: Values<typeof handshake>): void {
    if (key?.length !== KEY_BYTES) return;
    // A server key starts a new connection, in which the last client key is of no use.
    if (op === HandshakeOp.serverKey) this.learned = { server: new Blowfish(key) };
    const server = this.learned.server ?? this.given.server;
    if (op === HandshakeOp.clientKey && server) this.learned.client = new Blowfish(decrypted(server, key));
  }

  /** Returns the packet in a frame, or undefined if the sender's key is not known. */
  open(from: Side, cipherText: Uint8Array, format: Format): Uint8Array | undefined {
    const { learned, given } = this;
    const own = [learned[from], given[from]];
    // A shard whose `aupacket.frame_key` is `client` seals its frames with the client key.
    const borrowed = from === 'server' ? [learned.client, given.client] : [];
    for (const cipher of [...own, ...borrowed]) {
      if (!cipher) continue;
      const plain = decrypted(cipher, cipherText);
      const size = readSize(plain, 1, format);
      if (plain[0] === PACKET_START && plain[size - 1] === PACKET_END) return plain.subarray(0, size);
    }
    if (own.some(Boolean)) throw new MalformedError(`a frame does not decrypt to a packet with the ${from} key`);
    return undefined;
  }
}
