// HAProxy's PROXY protocol, versions 1 and 2, by which a TCP proxy names its client.
import { isIP } from 'node:net';
import { MalformedError } from '../../base/errors.ts';

const TEXT_SIGNATURE = Buffer.from('PROXY ');
const MAX_TEXT_BYTES = 107;
const BINARY_SIGNATURE = Buffer.from('\r\n\r\n\0\r\nQUIT\n');
const BINARY_FIXED_BYTES = 16;
const VERSION_2 = { local: 0x20, proxy: 0x21 };
const FAMILY = { ipv4: 1, ipv6: 2 };
/** By family: unspecified, IPv4, IPv6 and Unix. */
const ADDRESS_BYTES = [0, 12, 36, 216];
/** The highest valid transport code. */
const DATAGRAM = 2;

export interface ProxyHeader {
  readonly size: number;
  /** Absent when the proxy speaks for itself, as in a health check, or knows no IP address. */
  readonly address?: string;
}

/** Returns undefined until the whole header, which is under 66 KB, has arrived. */
export function readProxyHeader(bytes: Buffer): ProxyHeader | undefined {
  const begins = (signature: Buffer): boolean =>
    bytes.subarray(0, signature.length).equals(signature.subarray(0, bytes.length));
  if (begins(TEXT_SIGNATURE)) return readText(bytes);
  if (begins(BINARY_SIGNATURE)) return readBinary(bytes);
  throw new MalformedError('it sent no PROXY header, which net.proxy_protocol expects');
}

function readText(bytes: Buffer): ProxyHeader | undefined {
  const end = bytes.subarray(0, MAX_TEXT_BYTES).indexOf('\r\n');
  if (end < 0 && bytes.length < MAX_TEXT_BYTES) return undefined;
  const [, family, ...fields] = bytes.toString('latin1', 0, Math.max(0, end)).split(' ');
  if (family === 'UNKNOWN') return { size: end + 2 };
  const isAddress = (text: string): boolean => `TCP${isIP(text)}` === family && isIP(text) > 0;
  const isPort = (text: string): boolean => /^\d{1,5}$/.test(text) && Number(text) <= 65_535;
  if (fields.length !== 4 || !fields.slice(0, 2).every(isAddress) || !fields.slice(2).every(isPort))
    throw new MalformedError('its PROXY header is not TCP4 or TCP6 with two addresses and two ports');
  return { size: end + 2, address: fields[0] };
}

function readBinary(bytes: Buffer): ProxyHeader | undefined {
  if (bytes.length < BINARY_FIXED_BYTES) return undefined;
  const [command, family, size] = [bytes[12], bytes[13] >> 4, BINARY_FIXED_BYTES + bytes.readUint16BE(14)];
  if (bytes.length < size) return undefined;
  if (command === VERSION_2.local) return { size };
  if (
    command !== VERSION_2.proxy ||
    (bytes[13] & 0x0f) > DATAGRAM ||
    size - BINARY_FIXED_BYTES < (ADDRESS_BYTES[family] ?? size)
  )
    throw new MalformedError('its PROXY header has an unknown command or family, or is too short for its addresses');
  const body = bytes.subarray(BINARY_FIXED_BYTES, size);
  if (family === FAMILY.ipv4) return { size, address: body.subarray(0, 4).join('.') };
  if (family === FAMILY.ipv6) return { size, address: body.toString('hex', 0, 16).replace(/.{4}(?!$)/g, '$&:') };
  return { size };
}
