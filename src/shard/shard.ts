import { setTimeout as delay } from 'node:timers/promises';
import { ScriptFolders } from '../behaviour/loader/folders.ts';
import { createTcpServer } from '../gateway/tcp.ts';
import type { Accept } from '../gateway/transport.ts';
import { upgradeToWebSocket } from '../gateway/websocket.ts';
import { UserError } from '../messages/errors.ts';
import { sumLimitHits } from '../messages/limits.ts';
import type { ScriptChange } from '../messages/scripts.ts';
import type { TickFigures } from '../messages/surveys.ts';
import { ScheduledBackups } from '../realm/backups/schedule.ts';
import { History } from '../web/history.ts';
import { Metrics } from '../web/metrics.ts';
import { createWebServer } from '../web/server.ts';
import type { Site } from '../web/site.ts';
import { busyClock } from './busy-clock.ts';
import { listenOn, type PortName } from './ports.ts';
import { assembleRoles, type RoleOptions, type Roles } from './roles.ts';
import { SlowTickWatch } from './slow-ticks.ts';
import { GatewayThreads } from './threads/gateway-threads.ts';
import { Ticker } from './ticker.ts';

const LAST_SAVE_SECONDS = 20;
const STOPPING = 'the shard is stopping';

export interface ShardOptions extends Pick<RoleOptions, 'settings' | 'content' | 'dataFolder' | 'log' | 'journal'> {
  /** Watched for as long as the shard runs. They need not exist. */
  readonly behaviourFolders: readonly string[];
  readonly afterTick?: (figures: TickFigures, roles: Roles) => void;
}

export interface Shard {
  readonly ports: Readonly<Record<PortName, number>>;
  /** By gateway thread. The first is also `ports.world`. */
  readonly gatewayPorts: readonly number[];
  readonly roles: Roles;
  /** Resolves once the countdown of `/announce_restart` has ended, and players have been told. */
  readonly countdownEnded: Promise<void>;
  /** Disconnects everyone, and resolves once they are saved. */
  stop(): Promise<void>;
}

/** A live shard: the roles, listening on real sockets and ticking in real time. Claim its data folder first. */
export async function startShard(options: ShardOptions): Promise<Shard> {
  const { settings, log } = options;
  const scriptFolders = new ScriptFolders(options.behaviourFolders);
  const firstScripts = await scriptFolders.changes();
  const ports = { login: 0, world: 0, http: 0 };
  const threads = new GatewayThreads(settings);
  const hasThreads = settings['net.gateways'] > 0;
  const roles = await assembleRoles({
    ...options,
    clock: () => performance.now(),
    busyClock,
    worldPort: () => (hasThreads ? threads.handOutPort() : ports.world),
    otherGateways: threads,
  });
  const { gateway, realm, zone } = roles;
  const loadScripts = (changes: ScriptChange[]): void => zone.receive({ kind: 'scripts', changes });
  loadScripts(firstScripts);

  const slowTicks = new SlowTickWatch(zone.world, log);
  const backups = new ScheduledBackups(roles.store, options);
  const history = new History();
  const metrics = new Metrics(settings['world.tick_ms'], {
    limitHits: () => sumLimitHits([roles.limitHits, zone.world.limitHits, threads.limitHits()]),
    queued: () => zone.waiting.size,
    isStoreWritable: () => realm.disk.failure === undefined,
    lastBackupAt: () => backups.lastAt,
  });
  const ticker = new Ticker(settings['world.tick_ms'], () => {
    const figures = {
      ...roles.tick(),
      ...threads.totalsWith(gateway.totals()),
      gatewaysMs: threads.busyMs(),
      players: zone.world.names.size,
    };
    zone.admissionPace.noteTick(Math.max(figures.totalMs, ...figures.gatewaysMs));
    for (const keeper of [slowTicks, history, metrics]) keeper.add(figures);
    options.afterTick?.(figures, roles);
  });

  const site: Site = {
    ...options,
    history,
    metrics,
    slowTicks,
    realm: realm.web,
    survey: zone.surveyor.ask,
    limitHits: roles.limitHits,
    ailment() {
      if (!ticker.isAdvancing()) return 'ticks are not advancing';
      return realm.disk.failure && `the store cannot be written: ${realm.disk.failure}`;
    },
  };
  const atLogin: Accept = (transport) => roles.accept('login', transport);
  const atWorld: Accept = (transport) => roles.accept('world', transport);
  const upgrades = new Map([
    ['/ws/login', upgradeToWebSocket(atLogin, settings)],
    ['/ws/world', upgradeToWebSocket(atWorld, settings)],
  ]);
  const servers = {
    world: createTcpServer(atWorld, settings, log),
    login: createTcpServer(atLogin, settings, log),
    http: createWebServer(site, upgrades),
  };
  const stopListening = (): void => {
    for (const server of Object.values(servers)) server.close();
    servers.http.closeAllConnections();
  };
  const letGo = async (): Promise<void> => {
    slowTicks.stop();
    await Promise.all([threads.stop(), backups.stop()]);
    await roles.store.close();
  };

  realm.enforcer.enforce();
  try {
    // World ports first, because the other two hand them out.
    await threads.start({ realm, zone: (message) => zone.receive(message), headcount: roles.headcount, log });
    ports.world = hasThreads ? threads.ports[0] : await listenOn(servers.world, 'world', settings, log);
    for (const name of ['login', 'http'] as const) ports[name] = await listenOn(servers[name], name, settings, log);
  } catch (error) {
    stopListening();
    await letGo();
    throw error;
  }
  ticker.start();
  backups.start();
  const watching = new AbortController();
  void scriptFolders.watch(
    loadScripts,
    ({ message }) => log.error({ cause: message }, 'scripts cannot be watched'),
    watching.signal,
  );

  return {
    ports,
    gatewayPorts: threads.ports,
    roles,
    // Long enough for the last announcement to reach those whose turn to be written to comes last.
    countdownEnded: realm.countdown.ended.then(() =>
      delay((settings['net.flush_ticks'] + 1) * settings['world.tick_ms']),
    ),
    async stop() {
      watching.abort();
      stopListening();
      gateway.closeAll(STOPPING);
      threads.closeAll(STOPPING);
      const timeUp = delay(LAST_SAVE_SECONDS * 1_000, false, { ref: false });
      const isSaved = await Promise.race([realm.drain().then(() => true), timeUp]);
      ticker.stop();
      if (!isSaved)
        throw new UserError(
          `the last save did not finish in ${LAST_SAVE_SECONDS} s; check the disk that holds ${options.dataFolder}`,
        );
      await letGo();
    },
  };
}
