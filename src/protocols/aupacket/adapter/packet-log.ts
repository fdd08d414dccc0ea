import { MalformedError } from '../../../base/errors.ts';
import type { TextEncoding } from '../../../base/text.ts';
import { FORMAT_64 } from '../codec/formats.ts';
import { decodeIn } from '../codec/packets.ts';

const SECRETS = new Set(['password', 'passwordLength', 'hashKey', 'authKey', 'key', 'authText', 'challenge']);
const HIDDEN = 'hidden';

/** Describes a packet for the log. Raw bytes and unknown types are hidden, since they might hold secrets. */
export function describePacket(bytes: Uint8Array, format = FORMAT_64, encoding?: TextEncoding): object {
  try {
    const { name, fields } = decodeIn(format, bytes, encoding);
    return { packet: name, size: bytes.length, fields: withoutSecrets(fields) };
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    return { packet: 'malformed', size: bytes.length };
  }
}

function withoutSecrets(value: unknown): unknown {
  if (value instanceof Uint8Array) return HIDDEN;
  if (Array.isArray(value)) return value.map(withoutSecrets);
  // JSON has no bigint or NaN, and a NaN may be just what the log's reader is looking for.
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, SECRETS.has(name) ? HIDDEN : withoutSecrets(inner)]),
  );
}
