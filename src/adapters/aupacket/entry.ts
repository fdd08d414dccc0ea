import type { Lobby, Peer } from '../../messages/adapter.ts';
import { ManagerOp } from '../../protocol/aupacket/layouts/session.ts';
import { decodePacket } from '../../protocol/aupacket/packets.ts';

/** A client may name its character as `Name#World`. */
export function withoutWorld(name = ''): string {
  return name.split('#')[0];
}

/** The world port's dialogue, which is only the showing of a ticket. */
export function openEntry(peer: Peer, dialect: number): Lobby {
  return async (bytes) => {
    const { name, fields } = decodePacket(bytes);
    if (name === 'charManager' && fields.op === ManagerOp.enter) {
      await peer.enterWorld(withoutWorld(fields.name), fields.authKey ?? 0, dialect);
    }
  };
}
