// Reads recorded traffic: clear packets and frames of both directions and both dialects, back to back.
import { MalformedError } from '../../../base/errors.ts';
import { BLOCK_BYTES } from '../../common/codec/blowfish.ts';
import type { CapturedPacket, CaptureKeys } from '../../common/codec/capture.ts';
import { CATALOGUE, CATALOGUE_32 } from './catalogue.ts';
import { PACKET_END, PACKET_START, packetTypeOf } from './codec.ts';
import { FORMAT_32, FORMAT_64, type Format, readSize } from './formats.ts';
import { CLIENT_FRAME, cipherTextOf, counterOf, type FrameMarkers, SERVER_FRAME, UnitSplitter } from './frames.ts';
import { Keyring } from './keyring.ts';
import { handshake } from './layouts/session.ts';

const markersOf = (unit: Uint8Array): FrameMarkers => (unit[0] === CLIENT_FRAME.start ? CLIENT_FRAME : SERVER_FRAME);

function holdsPacket(bytes: Uint8Array, format: Format): boolean {
  const size = readSize(bytes, 1, format);
  return size >= format.minPacketBytes && bytes[size - 1] === PACKET_END;
}

/** Detects the format of the first packet or frame. If both formats fit, or neither, the previous format wins. */
function formatOf(bytes: Uint8Array, before: Format | undefined): Format {
  if (bytes[0] !== PACKET_START) {
    const hasWholeBlocks = ({ frameOverhead }: Format): boolean => (bytes[1] - frameOverhead) % BLOCK_BYTES === 0;
    return [FORMAT_32, FORMAT_64].find(hasWholeBlocks) ?? before ?? FORMAT_64;
  }
  // A 32-bit packet has its type where a 64-bit one of less than 64 KiB has a zero.
  if (!bytes[FORMAT_32.sizeEnd]) return bytes[FORMAT_64.sizeEnd] ? FORMAT_64 : (before ?? FORMAT_64);
  const likely = before === FORMAT_64 ? [FORMAT_64, FORMAT_32] : [FORMAT_32, FORMAT_64];
  return likely.find((format) => holdsPacket(bytes, format)) ?? likely[0];
}

function firstUnit(bytes: Uint8Array, format: Format): Uint8Array {
  const splitter = new UnitSplitter(markersOf(bytes), Number.POSITIVE_INFINITY, format);
  splitter.push(bytes);
  const unit = splitter.next();
  if (unit) return unit;
  const kind = bytes[0] === PACKET_START ? 'packet' : 'frame';
  if (bytes.length < format.sizeEnd) throw new MalformedError(`the input ends inside the header of a ${kind}`);
  throw new MalformedError(`a ${kind} claims ${readSize(bytes, 1, format)} bytes, but ${bytes.length} are left`);
}

type Place = Pick<CapturedPacket, 'offset' | 'size' | 'dialect' | 'frame'>;

function describePacket(packet: Uint8Array, format: Format, place: Place): CapturedPacket {
  const { name, fields, tail } = (format === FORMAT_32 ? CATALOGUE_32 : CATALOGUE).decode(packet);
  return { name, type: packetTypeOf(packet, format), ...place, fields, tail };
}

function describeUnit(unit: Uint8Array, format: Format, offset: number, keyring: Keyring): CapturedPacket {
  const span = { offset, size: unit.length, ...(format === FORMAT_32 && { dialect: '32-bit' }) };
  if (unit[0] === PACKET_START) return describePacket(unit, format, span);
  const markers = markersOf(unit);
  const frame = { from: markers === CLIENT_FRAME ? 'client' : 'server', counter: counterOf(unit, format) } as const;
  const place = { ...span, frame };
  const packet = keyring.open(frame.from, cipherTextOf(unit, markers, format), format);
  return packet ? describePacket(packet, format, place) : { name: 'encrypted', type: null, ...place, fields: {} };
}

export function* readCapture(bytes: Uint8Array, keys: CaptureKeys): Generator<CapturedPacket> {
  const keyring = new Keyring(keys);
  let offset = 0;
  let format: Format | undefined;
  try {
    while (offset < bytes.length) {
      const rest = bytes.subarray(offset);
      format = formatOf(rest, format);
      const packet = describeUnit(firstUnit(rest, format), format, offset, keyring);
      if (packet.name === handshake.name) keyring.learnKeys(packet.fields);
      yield packet;
      offset += packet.size;
    }
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new MalformedError(`bad bytes in the packet at offset ${offset}: ${error.message}`);
  }
}
