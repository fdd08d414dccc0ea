// Reads recorded traffic: clear packets and frames of both directions, back to back.
import { MalformedError } from '../../messages/errors.ts';
import { readUint32 } from '../common/bytes.ts';
import type { CapturedPacket, CaptureKeys } from '../common/capture.ts';
import { CATALOGUE } from './catalogue.ts';
import { PACKET_START, packetTypeOf } from './codec.ts';
import {
  CLIENT_FRAME,
  cipherTextOf,
  counterOf,
  type FrameMarkers,
  SERVER_FRAME,
  SIZE_END,
  UnitSplitter,
} from './frames.ts';
import { Keyring } from './keyring.ts';
import { handshake } from './layouts/session.ts';

const markersOf = (unit: Uint8Array): FrameMarkers => (unit[0] === CLIENT_FRAME.start ? CLIENT_FRAME : SERVER_FRAME);

function firstUnit(bytes: Uint8Array): Uint8Array {
  const splitter = new UnitSplitter(markersOf(bytes), Number.POSITIVE_INFINITY);
  splitter.push(bytes);
  const unit = splitter.next();
  if (unit) return unit;
  const kind = bytes[0] === PACKET_START ? 'packet' : 'frame';
  if (bytes.length < SIZE_END) throw new MalformedError(`the input ends inside the header of a ${kind}`);
  throw new MalformedError(`a ${kind} claims ${readUint32(bytes, 1)} bytes, but ${bytes.length} are left`);
}

function describePacket(packet: Uint8Array, place: Pick<CapturedPacket, 'offset' | 'size' | 'frame'>): CapturedPacket {
  const { name, fields, tail } = CATALOGUE.decode(packet);
  return { name, type: packetTypeOf(packet), ...place, fields, tail };
}

function describeUnit(unit: Uint8Array, offset: number, keyring: Keyring): CapturedPacket {
  if (unit[0] === PACKET_START) return describePacket(unit, { offset, size: unit.length });
  const markers = markersOf(unit);
  const frame = { from: markers === CLIENT_FRAME ? 'client' : 'server', counter: counterOf(unit) } as const;
  const place = { offset, size: unit.length, frame };
  const packet = keyring.open(frame.from, cipherTextOf(unit, markers));
  return packet ? describePacket(packet, place) : { name: 'encrypted', type: null, ...place, fields: {} };
}

export function* readCapture(bytes: Uint8Array, keys: CaptureKeys): Generator<CapturedPacket> {
  const keyring = new Keyring(keys);
  let offset = 0;
  try {
    while (offset < bytes.length) {
      const packet = describeUnit(firstUnit(bytes.subarray(offset)), offset, keyring);
      if (packet.name === handshake.name) keyring.overhear(packet.fields);
      yield packet;
      offset += packet.size;
    }
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new MalformedError(`bad bytes in the packet at offset ${offset}: ${error.message}`);
  }
}
