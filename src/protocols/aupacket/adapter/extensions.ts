import { UTF8 } from '../../../base/text.ts';
import { ADD_ON_LIMITS } from '../../../contracts/add-ons.ts';
import { encodePacket } from '../codec/codec.ts';
import {
  AddOnChannel,
  Capability,
  EXTENSION_VERSION,
  ExtensionOp,
  extension,
  hasCapability,
  listCapabilities,
} from '../codec/layouts/extension.ts';
import type { FieldsOf } from '../codec/packets.ts';
import type { Session } from './wire.ts';

/** The capabilities that one connection negotiated with HELLO. No extension packet is sent before that. */
export class Extensions {
  private agreed: readonly string[] | undefined;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  get isNegotiated(): boolean {
    return this.agreed !== undefined;
  }

  has(capability: string): boolean {
    return this.agreed?.includes(capability) ?? false;
  }

  handle({ op = ExtensionOp.hello, versionMajor, capabilities = '' }: FieldsOf<'extension'>): void {
    if (op !== ExtensionOp.hello || this.agreed) return;
    const isKnownVersion = versionMajor === EXTENSION_VERSION.versionMajor;
    this.agreed = Object.values(Capability).filter((name) => isKnownVersion && hasCapability(capabilities, name));
    this.session.send([
      encodePacket(extension, {
        op: ExtensionOp.helloAck,
        ...EXTENSION_VERSION,
        software: 'aushard',
        capabilities: listCapabilities(this.agreed) || undefined,
        maxPayload: ADD_ON_LIMITS.payloadBytes,
        rateBurst: ADD_ON_LIMITS.burst,
        ratePerSecond: ADD_ON_LIMITS.perSecond,
      }),
    ]);
    if (this.has(Capability.utf8)) this.session.encoding = UTF8;
  }

  /** Sends the server's own add-on message, if the client has that capability. */
  notify(capability: string, prefix: string, payload?: Uint8Array): void {
    const message = { op: ExtensionOp.addOnReceive, prefix, channel: AddOnChannel.whisper, payload };
    if (this.has(capability)) this.session.send([this.session.encode(extension, message)]);
  }
}
