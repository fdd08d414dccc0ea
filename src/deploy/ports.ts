import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import type { Logger } from 'pino';
import { UserError } from '../base/errors.ts';
import { PORT_SETTINGS, type PortName } from '../settings/ports.ts';
import type { Settings } from '../settings/schema.ts';

/** Room for a burst of connections while a tick runs. The system may cap it lower. */
const BACKLOG = 4_096;

/** Returns the port, which the system picks if asked for 0. */
export async function listenOn(
  server: Server,
  name: PortName,
  port: number,
  settings: Settings,
  log: Logger,
): Promise<number> {
  const host = settings['net.host'];
  await once(server.listen({ host, port, backlog: BACKLOG }), 'listening').catch(
    ({ code, message }: NodeJS.ErrnoException) => {
      const cure =
        code === 'EADDRINUSE'
          ? `the port is in use; stop what uses it, or change ${PORT_SETTINGS[name]}`
          : `${code ?? message}; check net.host and ${PORT_SETTINGS[name]}`;
      throw new UserError(`cannot listen on ${host}:${port}: ${cure}`);
    },
  );
  server.on('error', (error) => log.error({ cause: error.message }, 'a connection could not be accepted'));
  return (server.address() as AddressInfo).port;
}
