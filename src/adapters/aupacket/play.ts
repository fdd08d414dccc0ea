import type { PlayMaker } from '../../engine/play.ts';
import { codePage } from '../../messages/code-page.ts';
import { type TextEncoding, UTF8 } from '../../messages/text.ts';
import { FORMAT_32, FORMAT_64, type Format } from '../../protocol/aupacket/formats.ts';
import { EventEncoder } from './play/events.ts';
import { Outbox } from './play/outbox.ts';
import { decodeRequest } from './play/requests.ts';
import { withoutGuildPassword } from './play/social-requests.ts';

function playIn(format: Format, negotiated?: TextEncoding): PlayMaker {
  return (world, sink) => {
    const encoding = negotiated ?? codePage(world.settings['aupacket.text_encoding']);
    const encoder = new EventEncoder(world, new Outbox(sink, format, encoding));
    return {
      decode: (packet) => decodeRequest(packet, format, encoding),
      withoutSecrets: (packet, { kind }) =>
        kind === 'guild' ? withoutGuildPassword(packet, format, encoding) : packet,
      encode: (subject, event) => encoder.encode(subject, event),
    };
  };
}

export const createPlay = playIn(FORMAT_64);
export const createPlay32 = playIn(FORMAT_32);
export const createPlayUtf8 = playIn(FORMAT_64, UTF8);
