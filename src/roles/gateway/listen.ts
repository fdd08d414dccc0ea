import type { AddressInfo, Server } from 'node:net';
import type { Logger } from 'pino';

/** Room for a burst of connections while a tick runs. The system may cap it lower. */
const BACKLOG = 4_096;

/** Returns the port, which the system picks if asked for 0. */
export function listen(server: Server, host: string, port: number, log: Logger): Promise<number> {
  return new Promise((resolve, reject) => {
    server.once('error', reject);
    server.listen({ host, port, backlog: BACKLOG }, () => {
      server.off('error', reject);
      server.on('error', (error) => log.error({ cause: error.message }, 'a connection could not be accepted'));
      resolve((server.address() as AddressInfo).port);
    });
  });
}
