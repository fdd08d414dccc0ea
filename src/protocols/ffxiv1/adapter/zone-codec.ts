import type { Request } from '../../../engine/commands.ts';
import type { World } from '../../../engine/world.ts';
import type { PacketSink, ZoneCodec } from '../../../engine/zone-codec.ts';
import { decode } from '../codec/layout.ts';
import { WORLD_REQUESTS } from '../codec/world.ts';
import { readLine } from './commands.ts';
import { EventEncoder } from './zone/events.ts';
import { Movement } from './zone/movement.ts';
import { Outbox } from './zone/outbox.ts';

export function createZoneCodec(world: World, sink: PacketSink): ZoneCodec {
  const out = new Outbox(sink);
  const movement = new Movement(world, sink, out);
  const encoder = new EventEncoder(world, out, movement);

  /** The connection identifies the sender, so the header's source is ignored. */
  function decodeRequest(subpacket: Uint8Array, playerId: number): Request | undefined {
    const request = decode(WORLD_REQUESTS, subpacket);
    if (request?.name === 'position') return movement.takeReport(playerId, request.fields);
    // This client cannot answer trade or friend requests, so they are refused at once.
    if (request?.name === 'start') return { kind: 'refuse', refuses: ['trade', 'friend'] };
    if (request?.name === 'language') return { kind: 'enter' };
    const parsed = request?.name === 'chat' ? readLine(request.fields.kind, request.fields.text) : undefined;
    return parsed?.advice ? undefined : parsed?.request;
  }

  return {
    decode: decodeRequest,
    encode: (subject, event) => encoder.encode(subject, event),
    afterEvents: () => movement.advance(),
  };
}
