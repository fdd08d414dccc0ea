import { UsageError } from '../../../base/errors.ts';
import type { Listener } from '../../../contracts/adapter.ts';
import type { Settings } from '../../../settings/schema.ts';
import { openEntry } from './entry.ts';
import { LoginLobby } from './lobby.ts';
import { createWire, type Session } from './wire.ts';

export { createZoneCodec, createZoneCodec32, createZoneCodecUtf8 } from './zone-codec.ts';

/** The world address travels as `host:port` in 22 characters. */
const MAX_HOST_LENGTH = 22 - ':65535'.length;

export interface ListenerOptions {
  readonly settings: Settings;
  /** Called for each ticket, because the system may pick the port. */
  readonly worldPort: () => number;
}

/** AuPacket's login and world listeners, for both clients. They share one wire, and so the cipher's memory. */
export function createListeners({ settings, worldPort }: ListenerOptions): { login: Listener; world: Listener } {
  const host = settings['net.public_host'];
  if (host.length > MAX_HOST_LENGTH) {
    throw new UsageError(
      `net.public_host is ${host}, but clients accept ${MAX_HOST_LENGTH} characters at most; set it to an IPv4 address`,
    );
  }
  const wire = createWire(settings);
  return {
    login: {
      name: 'login',
      wire,
      openLobby: (peer, session) => new LoginLobby(peer, session as Session, settings, () => `${host}:${worldPort()}`),
    },
    world: { name: 'world', wire, openLobby: (peer, session) => openEntry(peer, session as Session, settings) },
  };
}
