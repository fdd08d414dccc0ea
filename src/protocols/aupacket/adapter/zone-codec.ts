import { codePage } from '../../../base/code-page.ts';
import { type TextEncoding, UTF8 } from '../../../base/text.ts';
import type { ZoneCodecFactory } from '../../../engine/zone-codec.ts';
import { FORMAT_32, FORMAT_64, type Format } from '../codec/formats.ts';
import { EventEncoder } from './zone/events.ts';
import { Outbox } from './zone/outbox.ts';
import { decodeRequest } from './zone/requests.ts';
import { withoutGuildPassword } from './zone/social-requests.ts';

function zoneCodecFor(format: Format, negotiated?: TextEncoding): ZoneCodecFactory {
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

export const createZoneCodec = zoneCodecFor(FORMAT_64);
export const createZoneCodec32 = zoneCodecFor(FORMAT_32);
export const createZoneCodecUtf8 = zoneCodecFor(FORMAT_64, UTF8);
