import { randomInt } from 'node:crypto';
import type { Lobby, Peer } from '../../../contracts/adapter.ts';
import { Dialect } from '../../../contracts/dialects.ts';
import type { Route } from '../../../contracts/realm.ts';
import type { Settings } from '../../../settings/schema.ts';
import { FORMAT_32 } from '../codec/formats.ts';
import { ChatChannel, ChatOp, chat } from '../codec/layouts/chat.ts';
import { Capability, HEARTBEAT_PREFIX, QUEUE_PREFIX } from '../codec/layouts/extension.ts';
import { ManagerOp, ReconnectOp, ReturnOp, returnToLogin } from '../codec/layouts/session.ts';
import { Extensions } from './extensions.ts';
import type { Session } from './wire.ts';

/** A client may name its character as `Name#World`. */
export function withoutWorld(name = ''): string {
  return name.split('#')[0];
}

/** The world port's lobby: redeems a ticket or a reconnect key, and issues a key for returning to the character screen. */
export function openEntry(peer: Peer, session: Session, settings: Settings): Lobby {
  const extensions = new Extensions(session);

  function negotiated(): Omit<Route, 'seat'> {
    const takesAddOns = extensions.has(Capability.addOns);
    if (session.format === FORMAT_32) return { dialect: Dialect.aupacket32, takesAddOns };
    const dialect = extensions.has(Capability.utf8) ? Dialect.aupacketUtf8 : Dialect.aupacket;
    return {
      dialect,
      takesAddOns,
      hasQuestUi: extensions.has(Capability.questUi) || undefined,
      drawsDoors: extensions.has(Capability.doors) || undefined,
      reconnectKey: settings['limits.reconnect_seconds'] > 0 ? randomInt(1, 2 ** 31) : undefined,
    };
  }

  return {
    get sendsNoKeepalive() {
      return session.format === FORMAT_32;
    },

    async handle(bytes) {
      const { name, fields } = session.decode(bytes);
      if (name === 'extension') extensions.handle(fields);
      if (name === 'charManager' && fields.op === ManagerOp.enter)
        await peer.enterWorld(withoutWorld(fields.name), fields.authKey ?? 0, negotiated());
      if (name === 'reconnect' && fields.op === ReconnectOp.request) {
        const { cid: id = 0, account = '', key = 0 } = fields;
        await peer.enterWorld(withoutWorld(fields.name), key, { isResuming: true, ...negotiated() }, { id, account });
      }
    },

    // Sent as an add-on message, because the game's own client has no packet for a queue position.
    sendQueuePosition: (place) => extensions.notify(Capability.addOns, QUEUE_PREFIX, Buffer.from(`${place}`)),

    heartbeat: () => extensions.notify(Capability.heartbeat, HEARTBEAT_PREFIX),

    tell(message) {
      session.send([session.encode(chat, { op: ChatOp.line, channel: ChatChannel.notice, message })]);
    },

    async sendBack({ account, id }) {
      const { key } = await peer.realm.issueReturnKey({ account });
      session.send([session.encode(returnToLogin, { op: ReturnOp.granted, cid: id, key })]);
    },
  };
}
