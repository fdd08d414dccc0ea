import { setTimeout as delay } from 'node:timers/promises';
import { type Listener, listenTcp } from '../gateway/tcp.ts';
import { UserError } from '../messages/errors.ts';
import { assembleRoles, type RoleOptions, type Roles } from './roles.ts';
import { startTicker } from './ticker.ts';

const LAST_SAVE_SECONDS = 20;

export type ShardOptions = Omit<RoleOptions, 'clock' | 'worldPort'>;

export interface Shard {
  readonly ports: { readonly login: number; readonly world: number };
  /** Disconnects everyone, and resolves once they are saved. */
  stop(): Promise<void>;
}

/** A live shard: the roles, listening on TCP and ticking in real time. */
export async function startShard(options: ShardOptions): Promise<Shard> {
  const listeners: Listener[] = [];
  const roles = await assembleRoles({ ...options, clock: () => performance.now(), worldPort: () => listeners[0].port });
  try {
    // The world port first, because the login port hands it out.
    listeners.push(await listen(roles, 'world', options));
    listeners.push(await listen(roles, 'login', options));
  } catch (error) {
    for (const listener of listeners) listener.close();
    await roles.store.close();
    throw error;
  }
  const stopTicking = startTicker(options.settings['world.tick_ms'], () => roles.tick());

  return {
    ports: { login: listeners[1].port, world: listeners[0].port },
    async stop() {
      for (const listener of listeners) listener.close();
      roles.gateway.closeAll('the shard is stopping');
      const timeUp = delay(LAST_SAVE_SECONDS * 1_000, false, { ref: false });
      const isSaved = await Promise.race([roles.realm.drain().then(() => true), timeUp]);
      stopTicking();
      if (!isSaved)
        throw new UserError(
          `the last save did not finish in ${LAST_SAVE_SECONDS} s; check the disk that holds ${options.dataFolder}`,
        );
      await roles.store.close();
    },
  };
}

async function listen(roles: Roles, name: 'login' | 'world', { settings, log }: ShardOptions): Promise<Listener> {
  const setting = `net.${name}_port` as const;
  const host = settings['net.host'];
  try {
    return await listenTcp(host, settings[setting], (transport) => roles.accept(name, transport), log);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cure =
      code === 'EADDRINUSE'
        ? `the port is in use; stop what uses it, or change ${setting}`
        : `${code}; check net.host and ${setting}`;
    throw new UserError(`cannot listen on ${host}:${settings[setting]}: ${cure}`);
  }
}
