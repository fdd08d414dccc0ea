import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { Logger } from 'pino';
import { tcpHandler } from '../../roles/gateway/tcp.ts';
import { webSocketHandler } from '../../roles/gateway/websocket.ts';
import type { Settings } from '../../settings/schema.ts';
import type { ListenerName } from '../adapters.ts';
import type { GatewayHost } from './gateway.ts';

/** Where listeners put the sockets that they accept. */
export interface SocketHandlers {
  /** Nothing has been read from it. */
  tcp(listener: ListenerName, socket: Socket): void;
  /** `address` is the client's own, which may be behind a proxy. */
  upgrade(listener: 'login' | 'world', request: IncomingMessage, socket: Socket, address: string): void;
}

/** For a gateway on this thread. */
export function socketHandlers(accept: GatewayHost['accept'], settings: Settings, log: Logger): SocketHandlers {
  const [tcp, upgrade] = [tcpHandler(settings, log), webSocketHandler(settings)];
  return {
    tcp: (listener, socket) => tcp(socket, (transport) => accept(listener, transport)),
    upgrade: (listener, request, socket, address) =>
      upgrade(request, socket, address, (transport) => accept(listener, transport)),
  };
}
