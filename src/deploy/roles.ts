import type { Logger } from 'pino';
import { checkRoomFor } from '../../systems/reload/reload.ts';
import { characterRules } from '../../systems/session/character-rules.ts';
import type { Batch } from '../contracts/batch.ts';
import { type ConnectionCounter } from '../contracts/connection-counter.ts';
import type { GatewayMessage } from '../contracts/gateway.ts';
import { type LimitHits, noLimitHits } from '../contracts/limits.ts';
import type { ZoneMessage } from '../contracts/zone.ts';
import { type TickTimes } from '../ecs/meter.ts';
import { Gateway } from '../roles/gateway/gateway.ts';
import type { Transport, TransportEvents } from '../roles/gateway/transport.ts';
import { Realm } from '../roles/realm/realm.ts';
import { Store } from '../roles/realm/store/store.ts';
import type { Journal } from '../roles/zone/journal.ts';
import { Zone } from '../roles/zone/zone.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { type ListenerName } from './adapters.ts';
import { nearCameras } from './camera-links.ts';
import { hostGateway } from './hosts/gateway.ts';
import { openRealmStore } from './hosts/realm.ts';
import type { ZoneHost } from './hosts/zone.ts';
import { hostZone } from './hosts/zone.ts';
import type { LiveTables } from './reload/live-tables.ts';
import { createReloader, type ReloadedZones } from './reload/reloader.ts';

/** Gateways that run elsewhere. */
export interface OtherGateways {
  deliver(batch: Batch): void;
  receive(message: GatewayMessage): void;
}

export interface RoleOptions {
  readonly settings: Settings;
  readonly content: Content;
  /** For `/reload`. They begin as `content` and `settings`. */
  readonly tables?: LiveTables;
  readonly dataFolder: string;
  readonly log: Logger;
  /** Milliseconds, for connections' deadlines and tickets. */
  readonly clock: () => number;
  /** Only for a shard that runs in real time. Flushing then adapts to load, and all of the thread's work is timed. */
  readonly busyClock?: () => number;
  /** The port that clients are sent to, for that listener. */
  readonly portOf: (name: ListenerName) => number;
  readonly otherGateways?: OtherGateways;
  readonly journal?: Journal;
  readonly firstTick?: number;
}

/** A whole shard but for its sockets and its clock, which a live shard and the benchmark each supply. */
export interface Roles {
  readonly store: Store;
  readonly realm: Realm;
  readonly zone: Zone;
  readonly gateway: Gateway;
  readonly connectionCounter: ConnectionCounter;
  /** The counts of the realm and this gateway. The world and other gateways keep their own. */
  readonly limitHits: LimitHits;
  accept(port: ListenerName, transport: Transport): TransportEvents | undefined;
  /** Returns the time of this tick, and of the packets received since the last. */
  tick(): TickTimes;
}

/** Joins the three roles in one thread, where passing a message is a call. */
export async function assembleRoles(options: RoleOptions): Promise<Roles> {
  const { settings, content, log, clock, busyClock, otherGateways, journal } = options;
  const { store, epoch, groupIds } = await openRealmStore(options.dataFolder, clock);
  const zoneEpoch = await store.transaction(() => store.next('epoch'));
  await store.disownZones();

  const toZone = (message: ZoneMessage): void => zone.receive(message);
  const limitHits = noLimitHits();
  const [{ tables }, rules] = [options, characterRules(content, settings)];
  tables?.onReload((reload) => {
    Object.assign(rules, characterRules(reload.content, settings));
    zone.swapTables(reload, reload.content);
  });
  const ownZone: ReloadedZones = {
    prepare: (own) =>
      own.then((reload) => checkRoomFor(zone.world, reload.content, { ...settings, ...reload.settings })),
    commit: async () => {},
  };
  const realm: Realm = new Realm({
    store,
    dataFolder: options.dataFolder,
    limitHits,
    epoch,
    groupIds,
    rules,
    reloader: tables && createReloader(tables, ownZone),
    zone: toZone,
    takeOver: async (id, route, reason) => zone.takeOver(id, route, reason),
    order: (order) => zone.order(order),
    cameras: nearCameras(
      () => cameras,
      () => zone.world,
    ),
    gateway(message) {
      gateway.receive(message);
      otherGateways?.receive(message);
    },
    settings,
    log,
    clock,
  });
  const { portOf } = options;
  const gatewayHost = hostGateway({ settings, log, realm, zone: toZone, limitHits, clock, busyClock, portOf });
  const { gateway, connectionCounter } = gatewayHost;
  const zoneHost: ZoneHost = hostZone({
    content,
    settings,
    epoch: zoneEpoch,
    firstTick: options.firstTick,
    savedStates: store.savedStates(),
    wallClock: () => store.now(),
    realm,
    log,
    journal,
    busyClock,
    beforeTick: () => realm.checkClock(),
    sendCameraOutput: async (output) => realm.clips.accept(output),
    deliver(batch) {
      otherGateways?.deliver(batch);
      return gateway.deliver(batch);
    },
  });
  const { cameras, zone } = zoneHost;

  return {
    store,
    realm,
    zone,
    gateway,
    connectionCounter,
    limitHits,
    accept(name, transport) {
      const events = gatewayHost.accept(name, transport);
      const read = (chunk: Uint8Array): number => {
        events?.data(chunk);
        return 1;
      };
      return events && { ...events, data: zoneHost.timeInput(read) };
    },
    tick: () => zoneHost.tick(),
  };
}
