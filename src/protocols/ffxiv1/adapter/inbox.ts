import type { Peer } from '../../../contracts/adapter.ts';
import type { Settings } from '../../../settings/schema.ts';
import { unlessMalformed } from '../../common/codec/malformed.ts';
import { newSubpacket, PacketSplitter, typeOf } from '../codec/envelope.ts';
import { decode, type Layouts, opcodeOf } from '../codec/layout.ts';
import { mayHoldPassword } from './commands.ts';

/** Stands in for an empty BasePacket, so that those count against rate limits too. No real SubPacket has type 0. */
const NOTHING = newSubpacket(0, 0);

/** One connection's SubPackets, as they arrive. */
export class Inbox {
  /** The connection type in the latest BasePacket's header. */
  connectionType = 0;
  private readonly splitter: PacketSplitter;
  /** In reverse order, so that `pop` returns the next. */
  private waiting: Uint8Array[] = [];

  constructor(settings: Settings) {
    this.splitter = new PacketSplitter(settings['limits.frame_bytes']);
  }

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  next(): Uint8Array | undefined {
    if (this.waiting.length > 0) return this.waiting.pop();
    const packet = this.splitter.next();
    if (!packet) return undefined;
    this.connectionType = packet.connectionType;
    this.waiting = packet.subpackets.reverse();
    return this.waiting.pop() ?? NOTHING;
  }
}

/** Writes a SubPacket to the packet log. The content of unknown or malformed ones is hidden. */
export function logSubpacket(peer: Peer, from: 'client' | 'server', among: Layouts, subpacket: Uint8Array): void {
  const outline = { type: typeOf(subpacket), opcode: opcodeOf(subpacket), size: subpacket.length };
  const decoded = unlessMalformed(() => decode(among, subpacket) ?? { name: 'unknown', fields: {} });
  if (!decoded) return peer.logPacket(from, { packet: 'malformed', ...outline });
  const fields: unknown = JSON.parse(JSON.stringify(decoded.fields, forTheLog));
  peer.logPacket(from, { packet: decoded.name, ...outline, fields });
}

function forTheLog(name: string, value: unknown): unknown {
  if (name === 'token' || (typeof value === 'string' && mayHoldPassword(value))) return 'hidden';
  return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;
}
