import type { Server } from 'node:net';
import type { Logger } from 'pino';
import { UserError } from '../base/errors.ts';
import { listen } from '../roles/gateway/listen.ts';
import { PORT_SETTINGS, type PortName } from '../settings/ports.ts';
import type { Settings } from '../settings/schema.ts';

export function cannotListen(error: unknown, setting: string, port: number, settings: Settings): UserError {
  const { code, message } = error as NodeJS.ErrnoException;
  const cure =
    code === 'EADDRINUSE'
      ? `the port is in use; stop what uses it, or change ${setting}`
      : `${code ?? message}; check net.host and ${setting}`;
  return new UserError(`cannot listen on ${settings['net.host']}:${port}: ${cure}`);
}

export function listenOn(
  server: Server,
  name: PortName,
  port: number,
  settings: Settings,
  log: Logger,
): Promise<number> {
  return listen(server, settings['net.host'], port, log).catch((error: unknown) => {
    throw cannotListen(error, PORT_SETTINGS[name], port, settings);
  });
}
