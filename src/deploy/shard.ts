import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../base/errors.ts';
import { CloseReason } from '../contracts/farewells.ts';
import type { TickFigures } from '../contracts/inspector.ts';
import { sumLimitHits } from '../contracts/limits.ts';
import type { ScriptChange } from '../contracts/scripts.ts';
import { ScheduledBackups } from '../roles/realm/backups/schedule.ts';
import type { Realm } from '../roles/realm/realm.ts';
import { LAST_SAVE_SECONDS } from '../roles/zone/checkpoints.ts';
import { ScriptFolders } from '../scripting/loader/folders.ts';
import type { Ports } from '../settings/ports.ts';
import { siteOf } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import { addEconomyMetrics } from '../web/economy-metrics.ts';
import { History } from '../web/history.ts';
import { Metrics } from '../web/metrics.ts';
import type { Site } from '../web/site.ts';
import { busyClock } from './busy-clock.ts';
import { GatewayPool } from './gateways/gateway-pool.ts';
import { socketHandlers } from './hosts/sockets.ts';
import { Listeners } from './listeners.ts';
import { assembleRoles, type RoleOptions, type Roles } from './roles.ts';
import { SlowTickWatch } from './slow-ticks.ts';
import { Ticker } from './ticker.ts';

export interface ShardOptions
  extends Pick<RoleOptions, 'settings' | 'content' | 'tables' | 'dataFolder' | 'log' | 'journal'> {
  /** Watched for as long as the shard runs. They need not exist. */
  readonly behaviourFolders: readonly string[];
  readonly afterTick?: (figures: TickFigures, roles: Roles) => void;
}

export interface Shard {
  readonly ports: Readonly<Ports>;
  readonly gateways: GatewayPool;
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
  const gateways = new GatewayPool(settings);
  const roles = await assembleRoles({
    ...options,
    clock: () => performance.now(),
    busyClock,
    portOf: (name): number => listeners.ports[name] ?? 0,
    otherGateways: gateways,
  });
  const { gateway, realm, zone } = roles;
  const loadScripts = (changes: ScriptChange[]): void => zone.receive({ kind: 'scripts', changes });
  loadScripts(firstScripts);

  const slowTicks = new SlowTickWatch(zone.world, log);
  const backups = new ScheduledBackups(roles.store, options);
  const history = new History(() => gateways.usage().rssMb);
  const metrics = new Metrics(settings['world.tick_ms'], {
    limitHits: () => sumLimitHits([roles.limitHits, zone.world.limitHits, gateways.limitHits()]),
    queued: () => zone.waiting.size,
    instances: () => zone.world.components.Instance.all.size,
    isInMaintenance: () => realm.maintenance.notice !== undefined,
    isStoreWritable: () => realm.disk.failure === undefined,
    lastBackupAt: () => backups.lastAt,
  });
  addEconomyMetrics(metrics.registry, () => realm.economy.flows);
  const ticker = new Ticker(settings['world.tick_ms'], () => {
    const times = roles.tick();
    const figures = {
      gatewaysMs: gateways.busyMs(),
      players: zone.world.names.size,
      ...times,
      ...gateways.totalsWith(gateway.totals()),
    };
    zone.admissionPace.noteTick(Math.max(figures.totalMs, ...figures.gatewaysMs));
    for (const keeper of [slowTicks, history, metrics]) keeper.add(figures);
    options.afterTick?.(figures, roles);
  });

  const site: Site = {
    ...options,
    realm: realm.web,
    clips: realm.clips,
    askInspector: zone.inspector.ask,
    limitHits: roles.limitHits,
    watch: {
      samples: async ({ after }) => history.after(after),
      metrics: () => metrics.registry.metrics(),
      slowTicks: async () => slowTicks.report(),
      async ailment() {
        if (!ticker.isAdvancing()) return 'ticks are not advancing';
        return realm.disk.failure && `the store cannot be written: ${realm.disk.failure}`;
      },
    },
  };
  const ownSockets = socketHandlers((port, transport) => roles.accept(port, transport), settings, log);
  const listeners: Listeners = new Listeners(
    site,
    gateways.socketHandlers(ownSockets, () => listeners.ports.world),
  );
  const letGo = async (): Promise<void> => {
    slowTicks.stop();
    await gateways.stop();
    await backups.closeStore();
  };

  realm.sanctions.enforce();
  try {
    await gateways.start({
      realm,
      zone: (message) => zone.receive(message),
      connectionCounter: roles.connectionCounter,
      log,
    });
    await listeners.open();
    realm.site = siteOf(settings, listeners.ports.http);
  } catch (error) {
    listeners.close();
    await letGo();
    throw error;
  }
  ticker.start();
  await backups.start();
  const watching = new AbortController();
  void scriptFolders.watch(
    loadScripts,
    ({ message }) => log.error({ cause: message }, 'scripts cannot be watched'),
    watching.signal,
  );

  return {
    ports: listeners.ports,
    gateways,
    roles,
    countdownEnded: afterCountdown(realm, settings),
    async stop() {
      watching.abort();
      listeners.close();
      gateway.closeAll(CloseReason.shardStopping);
      gateways.closeAll(CloseReason.shardStopping);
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

/** Resolves when a restart's countdown has ended, and its last announcement has reached those who are written to last. */
export async function afterCountdown({ countdown }: Realm, settings: Settings): Promise<void> {
  await countdown.ended;
  await delay((settings['net.flush_ticks'] + 1) * settings['world.tick_ms']);
}
