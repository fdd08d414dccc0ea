import type { WireSession } from '../../messages/adapter.ts';
import { ADD_ON_LIMITS } from '../../messages/add-ons.ts';
import { encodePacket } from '../../protocol/aupacket/codec.ts';
import {
  ADD_ON_CAPABILITY,
  EXTENSION_VERSION,
  ExtensionOp,
  extension,
} from '../../protocol/aupacket/layouts/extension.ts';
import type { FieldsOf } from '../../protocol/aupacket/packets.ts';

/** Any version of it, since the client then knows ours, which is the first. */
const ADD_ON_OFFER = new RegExp(`^${ADD_ON_CAPABILITY}/[1-9]\\d*$`);

/** What one connection has negotiated with HELLO. Until it says so, it is sent no extension packet. */
export class Extensions {
  takesAddOns = false;
  private hasSaidHello = false;
  private readonly session: WireSession;

  constructor(session: WireSession) {
    this.session = session;
  }

  handle({ op = ExtensionOp.hello, versionMajor, capabilities = '' }: FieldsOf<'extension'>): void {
    if (op !== ExtensionOp.hello || this.hasSaidHello) return;
    this.hasSaidHello = true;
    this.takesAddOns =
      versionMajor === EXTENSION_VERSION.versionMajor &&
      capabilities.split(';').some((offer) => ADD_ON_OFFER.test(offer.trim()));
    this.session.send([
      encodePacket(extension, {
        op: ExtensionOp.helloAck,
        ...EXTENSION_VERSION,
        software: 'aushard',
        capabilities: this.takesAddOns ? `${ADD_ON_CAPABILITY}/1` : undefined,
        maxPayload: ADD_ON_LIMITS.payloadBytes,
        rateBurst: ADD_ON_LIMITS.burst,
        ratePerSecond: ADD_ON_LIMITS.perSecond,
      }),
    ]);
  }
}
