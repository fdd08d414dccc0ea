// The 32-bit client's bytes, put together from the protocol's description with none of our codec.
import { Blowfish } from '../../src/protocols/common/codec/blowfish.ts';

export const u16 = (value: number) => Buffer.from(Uint16Array.of(value).buffer);
export const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);

type Part = string | Uint8Array;

/** Text is hex, in which spaces are ignored. */
export const joined = (...parts: Part[]) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part.replaceAll(' ', ''), 'hex') : part)));

export const chars = (text: string, size: number) => Buffer.concat([Buffer.from(text, 'latin1')], size);

export const block32 = (...parts: Part[]) => joined(u16(joined(...parts).length), ...parts);

export function packet32(type: number, body: Part, tick = 0) {
  return joined('d6', u16(14 + joined(body).length), Uint8Array.of(type), '00 00000000', u32(tick), body, '6b');
}

export function frame32(from: 'client' | 'server', key: Uint8Array, counter: number, packet: Uint8Array) {
  const data = Buffer.concat([packet], Math.ceil(packet.length / 8) * 8);
  new Blowfish(key).encrypt(data);
  const [start, end] = from === 'client' ? ['b1', 'bf'] : ['a1', 'af'];
  return joined(start, u16(8 + data.length), u32(counter), data, end);
}

/** The handshake's step 4. */
export function clientKey32(serverKey: Uint8Array, clientKey: Uint8Array, tick = 0) {
  const sealed = Buffer.from(clientKey);
  new Blowfish(serverKey).encrypt(sealed);
  return packet32(0x48, joined('03 02', block32(sealed)), tick);
}
