import type { Server } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { ScriptFolders } from '../behaviour/loader/folders.ts';
import { listen } from '../gateway/listen.ts';
import { createTcpServer } from '../gateway/tcp.ts';
import type { Accept } from '../gateway/transport.ts';
import { upgradeToWebSocket } from '../gateway/websocket.ts';
import { UserError } from '../messages/errors.ts';
import type { ScriptChange } from '../messages/scripts.ts';
import { History } from '../web/history.ts';
import { Metrics } from '../web/metrics.ts';
import { createWebServer } from '../web/server.ts';
import { assembleRoles, type RoleOptions, type Roles } from './roles.ts';
import { Ticker } from './ticker.ts';

const LAST_SAVE_SECONDS = 20;
/** In the order of opening. The world port is first, because the other two hand it out. */
const PORT_NAMES = ['world', 'login', 'http'] as const;

type PortName = (typeof PORT_NAMES)[number];

export interface ShardOptions extends Omit<RoleOptions, 'clock' | 'worldPort'> {
  /** Watched for as long as the shard runs. They need not exist. */
  readonly behaviourFolders: readonly string[];
}

export interface Shard {
  readonly ports: Readonly<Record<PortName, number>>;
  readonly roles: Roles;
  /** Resolves once the countdown of `/announce_restart` has ended, and players have been told. */
  readonly countdownEnded: Promise<void>;
  /** Disconnects everyone, and resolves once they are saved. */
  stop(): Promise<void>;
}

/** A live shard: the roles, listening on real sockets and ticking in real time. */
export async function startShard(options: ShardOptions): Promise<Shard> {
  const { settings, log } = options;
  const scriptFolders = new ScriptFolders(options.behaviourFolders);
  const firstScripts = await scriptFolders.changes();
  const ports = { login: 0, world: 0, http: 0 };
  const roles = await assembleRoles({ ...options, clock: () => performance.now(), worldPort: () => ports.world });
  const loadScripts = (changes: ScriptChange[]): void => roles.zone.receive({ kind: 'scripts', changes });
  loadScripts(firstScripts);
  const [history, metrics] = [new History(), new Metrics()];
  const ticker = new Ticker(settings['world.tick_ms'], () => {
    const figures = { ...roles.tick(), ...roles.gateway.totals(), players: roles.zone.world.names.size };
    history.add(figures);
    metrics.add(figures);
  });
  const site = {
    ...options,
    history,
    metrics,
    realm: roles.realm.web,
    survey: roles.zone.surveyor.ask,
    isTicking: () => ticker.isAdvancing(),
  };
  const atLogin: Accept = (transport) => roles.accept('login', transport);
  const atWorld: Accept = (transport) => roles.accept('world', transport);
  const upgrades = new Map([
    ['/ws/login', upgradeToWebSocket(atLogin, settings)],
    ['/ws/world', upgradeToWebSocket(atWorld, settings)],
  ]);
  const servers = {
    world: createTcpServer(atWorld),
    login: createTcpServer(atLogin),
    http: createWebServer(site, upgrades),
  };
  const stopListening = (): void => {
    for (const name of PORT_NAMES) servers[name].close();
    servers.http.closeAllConnections();
  };

  try {
    for (const name of PORT_NAMES) ports[name] = await listenOn(servers[name], name, options);
  } catch (error) {
    stopListening();
    await roles.store.close();
    throw error;
  }
  ticker.start();
  const watching = new AbortController();
  void scriptFolders.watch(
    loadScripts,
    ({ message }) => log.error({ cause: message }, 'scripts cannot be watched'),
    watching.signal,
  );

  return {
    ports,
    roles,
    // Long enough for the last announcement to reach those whose turn to be written to comes last.
    countdownEnded: roles.realm.countdown.ended.then(() => delay(4 * settings['world.tick_ms'])),
    async stop() {
      watching.abort();
      stopListening();
      roles.gateway.closeAll('the shard is stopping');
      const timeUp = delay(LAST_SAVE_SECONDS * 1_000, false, { ref: false });
      const isSaved = await Promise.race([roles.realm.drain().then(() => true), timeUp]);
      ticker.stop();
      if (!isSaved)
        throw new UserError(
          `the last save did not finish in ${LAST_SAVE_SECONDS} s; check the disk that holds ${options.dataFolder}`,
        );
      await roles.store.close();
    },
  };
}

async function listenOn(server: Server, name: PortName, { settings, log }: ShardOptions): Promise<number> {
  const setting = `net.${name}_port` as const;
  const host = settings['net.host'];
  try {
    return await listen(server, host, settings[setting], log);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cure =
      code === 'EADDRINUSE'
        ? `the port is in use; stop what uses it, or change ${setting}`
        : `${code}; check net.host and ${setting}`;
    throw new UserError(`cannot listen on ${host}:${settings[setting]}: ${cure}`);
  }
}
