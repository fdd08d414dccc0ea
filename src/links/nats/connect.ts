import { readFileSync } from 'node:fs';
import {
  AuthorizationError,
  type ConnectionOptions,
  connect,
  credsAuthenticator,
  type NatsConnection,
} from '@nats-io/transport-node';
import type { Logger } from 'pino';
import { UserError } from '../../base/errors.ts';
import type { Settings } from '../../settings/schema.ts';
import { backoffMs, LogThrottle, retry } from './backoff.ts';

type FileSetting = keyof Settings & `nats.${string}_file`;

function read(settings: Settings, key: FileSetting): string | undefined {
  try {
    return settings[key] === '' ? undefined : readFileSync(settings[key], 'utf8');
  } catch (error) {
    throw new UserError(`cannot read ${settings[key]} (${(error as NodeJS.ErrnoException).code}); check ${key}`);
  }
}

function optionsOf(settings: Settings): ConnectionOptions {
  const [ca, cert, key] = (['ca', 'cert', 'key'] as const).map((part) => read(settings, `nats.tls_${part}_file`));
  const credentials = read(settings, 'nats.credentials_file');
  const needsTls = settings['nats.tls'] || /tls:/i.test(settings['nats.url']) || (ca ?? cert ?? key) !== undefined;
  return {
    name: 'aushard',
    servers: settings['nats.url'].split(/, ?/),
    user: settings['nats.user'] || undefined,
    pass: settings['nats.password'] || undefined,
    token: settings['nats.token'] || undefined,
    authenticator: credentials === undefined ? undefined : credsAuthenticator(Buffer.from(credentials)),
    tls: needsTls ? { ca, cert, key } : undefined,
    timeout: 5_000,
    // A cut cable closes nothing, so only unanswered pings find it: here within a lease, to move to another server in time.
    pingInterval: 1_000,
    maxPingOut: 3,
    noAsyncTraces: true,
  };
}

/** Throws a `UserError` for what trying again cannot cure, and anything else as it came. */
async function tryToConnect(settings: Settings, more: ConnectionOptions): Promise<NatsConnection> {
  const options = { ...optionsOf(settings), ...more };
  try {
    return await connect(options);
  } catch (error) {
    const { message, code = '', syscall } = error as NodeJS.ErrnoException;
    const url = settings['nats.url'];
    // The network's own faults may pass, even one in mid-handshake, and their messages hold the host's name.
    if (syscall || code === 'ECONNRESET') throw error;
    if (error instanceof AuthorizationError || /credentials|nkey/i.test(message))
      throw new UserError(
        `NATS at ${url} refused the credentials; check nats.user, nats.password, nats.token and nats.credentials_file`,
      );
    if (/tls|ssl|cert/i.test(`${code} ${message}`))
      throw new UserError(`TLS with NATS at ${url} failed (${message.trim()}); check the nats.tls settings`);
    throw error;
  }
}

/** For a command that asks one question. */
export function connectOnce(settings: Settings): Promise<NatsConnection> {
  return tryToConnect(settings, { reconnect: false }).catch((error: Error) => {
    if (error instanceof UserError) throw error;
    throw new UserError(`cannot reach NATS at ${settings['nats.url']} (${error.message}); start it, or give --nats`);
  });
}

/** Tries for as long as it takes, and reconnects likewise. */
export async function connectWithRetry(settings: Settings, log: Logger): Promise<NatsConnection> {
  const logThrottle = new LogThrottle();
  let failures = 0;
  const reconnecting = {
    maxReconnectAttempts: -1,
    ignoreAuthErrorAbort: true,
    reconnectTimeWait: 0,
    reconnectDelayHandler: () => backoffMs(failures++),
  };
  const nats = await retry(
    () => tryToConnect(settings, reconnecting),
    ({ message: cause }) =>
      logThrottle.shouldLog(cause) && log.warn({ url: settings['nats.url'], cause }, 'waiting for NATS'),
  );
  failures = 0;
  void (async () => {
    for await (const status of nats.status()) {
      if (status.type === 'disconnect') log.warn('NATS is lost; retrying');
      if (status.type === 'error' && logThrottle.shouldLog(status.error.message))
        log.error({ cause: status.error.message }, 'NATS reports an error');
      if (status.type !== 'reconnect') continue;
      failures = 0;
      log.info('NATS is back');
    }
  })();
  return nats;
}
