import type { PacketSink, Play } from '../../engine/play.ts';
import type { World } from '../../engine/world.ts';
import { EventEncoder } from './play/events.ts';
import { decodeRequest } from './play/requests.ts';

export function createPlay(world: World, sink: PacketSink): Play {
  const encoder = new EventEncoder(world, sink);
  return { decode: decodeRequest, encode: (subject, event) => encoder.encode(subject, event) };
}
