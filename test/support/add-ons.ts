import type { WorldClient } from '../../src/client/world-client.ts';
import { ExtensionOp, extension } from '../../src/protocols/aupacket/codec/layouts/extension.ts';
import type { FieldsOf } from '../../src/protocols/aupacket/codec/packets.ts';

/** Needs the client's `software` option. Success is silent; a refusal is added to the model's `addOns`. */
export function sendAddOn({ channel }: WorldClient, message: FieldsOf<'extension'>): void {
  channel.send(extension, { op: ExtensionOp.addOnSend, ...message });
}
