import type { PlayMaker } from '../../engine/play.ts';
import { FORMAT_32, FORMAT_64, type Format } from '../../protocol/aupacket/formats.ts';
import { EventEncoder } from './play/events.ts';
import { decodeRequest } from './play/requests.ts';
import { withoutGuildPassword } from './play/social-requests.ts';

function playIn(format: Format): PlayMaker {
  return (world, sink) => {
    const encoder = new EventEncoder(world, sink, format);
    return {
      decode: (packet) => decodeRequest(packet, format),
      withoutSecrets: (packet, { kind }) => (kind === 'guild' ? withoutGuildPassword(packet, format) : packet),
      encode: (subject, event) => encoder.encode(subject, event),
    };
  };
}

export const createPlay = playIn(FORMAT_64);
export const createPlay32 = playIn(FORMAT_32);
