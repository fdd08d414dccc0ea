// Reads recorded traffic of any port and both directions: BasePackets, bare SubPackets, or one bare game message.
import { MalformedError, UsageError } from '../../../base/errors.ts';
import { BLOCK_BYTES } from '../../common/codec/blowfish.ts';
import type { CapturedPacket, CaptureKeys } from '../../common/codec/capture.ts';
import { deriveKey, KEY_BYTES, LobbyCipher } from './cipher.ts';
import {
  firstPacket,
  firstSubpacket,
  HEADER_BYTES,
  MAX_PACKET_BYTES,
  newSubpacket,
  payloadOf,
  readUint16,
  SubpacketType,
  sourceOf,
  targetOf,
  typeOf,
} from './envelope.ts';
import { beforeZero } from './fields.ts';
import { bodyOf, fits, type Layout, type Layouts, MESSAGE_MARK, opcodeOf, read } from './layout.ts';
import { LOBBY_ANSWERS, LOBBY_HELLO, LOBBY_ID, LOBBY_REQUESTS, LOBBY_WELCOME } from './lobby.ts';
import { WORLD_CONTROLS, WORLD_REQUESTS, WORLD_SERVER_MESSAGES } from './world.ts';

interface Candidate {
  readonly name: string;
  readonly layout: Layout;
  readonly isLobby: boolean;
  /** Absent for what both sides send. */
  readonly from?: 'client' | 'server';
}

/** One BasePacket, bare SubPacket or bare game message of the input. */
interface Unit {
  readonly size: number;
  readonly subpackets: readonly Uint8Array[];
  readonly envelope?: object;
}

type Description = Pick<CapturedPacket, 'name' | 'type' | 'fields' | 'tail'>;

const candidatesOf = (layouts: Layouts, isLobby: boolean, from?: Candidate['from']): Candidate[] =>
  Object.entries(layouts).map(([name, layout]) => ({ name, layout, isLobby, from }));

const CANDIDATES = [
  ...candidatesOf(WORLD_CONTROLS, false),
  ...candidatesOf(WORLD_REQUESTS, false, 'client'),
  ...candidatesOf(WORLD_SERVER_MESSAGES, false, 'server'),
  ...candidatesOf({ lobbyWelcome: LOBBY_WELCOME }, true),
  ...candidatesOf(LOBBY_REQUESTS, true, 'client'),
  ...candidatesOf(LOBBY_ANSWERS, true, 'server'),
];

const isGameMessage = (payload: Uint8Array): boolean => readUint16(payload, 0) === MESSAGE_MARK;

/** Opcodes are reused across ports and directions, so the size breaks ties. */
function identify(subpacket: Uint8Array, isLobby: boolean, side: CaptureKeys['from']): Candidate | undefined {
  const body = bodyOf(subpacket);
  const possible = CANDIDATES.filter(
    (one) => fits(one.layout, subpacket) && (one.isLobby || !isLobby) && (one.from ?? side) === (side ?? one.from),
  );
  const exact = possible.filter(({ layout }) => layout.size === body.length);
  // Only 0007 is the same size both ways, and the server's is all zeros.
  if (exact.length > 0) return exact.at(body.some(Boolean) ? 0 : -1);
  return possible.find(({ layout }) => layout.minSize <= body.length) ?? possible[0];
}

/** Decodes the SubPackets of one captured connection. */
class CaptureDecoder {
  private readonly side: CaptureKeys['from'];
  private cipher: LobbyCipher | undefined;

  constructor({ key, from }: CaptureKeys) {
    if (key && key.length !== KEY_BYTES)
      throw new UsageError(`--key has ${key.length} bytes; give all ${KEY_BYTES} of the lobby's key`);
    this.side = from;
    this.cipher = key && new LobbyCipher(key);
  }

  describe(subpacket: Uint8Array): Description {
    const type = typeOf(subpacket);
    if (type === SubpacketType.lobbyHello) return this.describeHello(subpacket);
    const opened = this.open(subpacket);
    const isSealed =
      type === SubpacketType.message ? !isGameMessage(payloadOf(subpacket)) : type === LOBBY_WELCOME.type;
    if (isSealed && !opened) return { name: 'encrypted', type: null, fields: {} };

    const clear = opened ?? subpacket;
    const [opcode, body] = [opcodeOf(clear), bodyOf(clear)];
    const known = identify(clear, opened !== undefined || sourceOf(clear) === LOBBY_ID, this.side);
    if (!known) return { name: 'unknown', type, fields: opcode === undefined ? {} : { opcode }, tail: body };
    const { name, layout, from } = known;
    const fields = { ...(from && { from, opcode }), ...read(layout, clear) };
    return { name, type, fields, tail: body.length > layout.size ? body.subarray(layout.size) : undefined };
  }

  private describeHello(subpacket: Uint8Array): Description {
    const { phrase, clientNumber } = read(LOBBY_HELLO, subpacket);
    const key = deriveKey(phrase, clientNumber);
    this.cipher = new LobbyCipher(key);
    const fields = { phrase: new TextDecoder().decode(beforeZero(phrase)), clientNumber, key };
    return { name: 'lobbyHello', type: LOBBY_HELLO.type, fields };
  }

  /** Returns a decrypted copy, if the SubPacket was encrypted with the known key. */
  private open(subpacket: Uint8Array): Uint8Array | undefined {
    if (!this.cipher || subpacket.length % BLOCK_BYTES !== 0) return undefined;
    const copy = new Uint8Array(subpacket);
    this.cipher.decrypt(payloadOf(copy));
    const isMessage = typeOf(copy) === SubpacketType.message && isGameMessage(payloadOf(copy));
    return isMessage || typeOf(copy) === LOBBY_WELCOME.type ? copy : undefined;
  }
}

function packetAt(bytes: Uint8Array): Unit {
  const packet = firstPacket(bytes);
  if (!packet) throw new MalformedError(`the input ends inside a BasePacket, after ${bytes.length} of its bytes`);
  const { isCompressed: compressed, connectionType } = packet;
  return { ...packet, envelope: { ...(compressed && { compressed }), ...(connectionType > 0 && { connectionType }) } };
}

function subpacketAt(bytes: Uint8Array): Unit {
  const subpacket = firstSubpacket(bytes);
  return { size: subpacket.length, subpackets: [subpacket] };
}

function messageAt(bytes: Uint8Array): Unit {
  if (HEADER_BYTES + bytes.length > MAX_PACKET_BYTES) throw new MalformedError('it is too long for one game message');
  const subpacket = newSubpacket(SubpacketType.message, bytes.length);
  payloadOf(subpacket).set(bytes);
  return { size: bytes.length, subpackets: [firstSubpacket(subpacket)] };
}

/** A BasePacket begins with two flags, and a SubPacket with its size. */
function readerFor(bytes: Uint8Array): (bytes: Uint8Array) => Unit {
  if (isGameMessage(bytes)) return messageAt;
  const hasType = Object.values<number>(SubpacketType).includes(typeOf(bytes));
  return hasType && (bytes[0] > 1 || bytes[1] > 1) ? subpacketAt : packetAt;
}

export function* readCapture(bytes: Uint8Array, keys: CaptureKeys): Generator<CapturedPacket> {
  const [decoder, unitAt] = [new CaptureDecoder(keys), readerFor(bytes)];
  let offset = 0;
  try {
    while (offset < bytes.length) {
      const { size, subpackets, envelope } = unitAt(bytes.subarray(offset));
      for (const subpacket of subpackets) {
        const { name, type, fields, tail } = decoder.describe(subpacket);
        const ends = unitAt === messageAt ? {} : { source: sourceOf(subpacket), target: targetOf(subpacket) };
        const own = envelope ? subpacket.length : size;
        yield { name, type, offset, size: own, fields: { ...envelope, ...ends, ...fields }, tail };
      }
      offset += size;
    }
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new MalformedError(`bad bytes in the packet at offset ${offset}: ${error.message}`);
  }
}
