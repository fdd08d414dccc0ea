import type { Logger } from 'pino';
import { characterRules } from '../../systems/session/character-rules.ts';
import type { Batch } from '../contracts/batch.ts';
import type { GatewayMessage } from '../contracts/gateway.ts';
import { createHeadcount, type Headcount } from '../contracts/headcount.ts';
import { type LimitHits, noLimitHits } from '../contracts/limits.ts';
import type { ZoneMessage } from '../contracts/zone.ts';
import { Meter, type TickTimes } from '../ecs/meter.ts';
import { Cameras } from '../protocols/spectator/adapter/cameras.ts';
import { Gateway } from '../roles/gateway/gateway.ts';
import type { Transport, TransportEvents } from '../roles/gateway/transport.ts';
import { Realm } from '../roles/realm/realm.ts';
import { GroupIds } from '../roles/realm/social/group-ids.ts';
import { Store } from '../roles/realm/store/store.ts';
import type { Journal } from '../roles/zone/journal.ts';
import { Zone } from '../roles/zone/zone.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { createListeners, type ListenerName, ZONE_CODECS } from './adapters.ts';
import { ioCharger } from './busy-clock.ts';
import { nearCameras } from './camera-links.ts';
import { tradeMemoryForFewerCollections } from './heap.ts';

/** Gateways that run elsewhere. */
export interface OtherGateways {
  deliver(batch: Batch): void;
  receive(message: GatewayMessage): void;
}

export interface RoleOptions {
  readonly settings: Settings;
  readonly content: Content;
  readonly dataFolder: string;
  readonly log: Logger;
  /** Milliseconds, for connections' deadlines and tickets. */
  readonly clock: () => number;
  /** Only for a shard that runs in real time. Flushing then adapts to load, and all of the thread's work is timed. */
  readonly busyClock?: () => number;
  /** The port that clients are sent to, for that door. */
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
  readonly headcount: Headcount;
  /** Of all but the world and other gateways. */
  readonly limitHits: LimitHits;
  accept(port: ListenerName, transport: Transport): TransportEvents | undefined;
  /** Gives the time of this tick, and of the packets received since the last. */
  tick(): TickTimes;
}

/** Joins the three roles in one thread, where passing a message is a call. */
export async function assembleRoles(options: RoleOptions): Promise<Roles> {
  const { settings, content, log, clock, busyClock, otherGateways, journal } = options;
  const listenersByName = createListeners(settings, options.portOf);
  const store = await Store.open(options.dataFolder, { clock });
  const [realmEpoch, zoneEpoch] = await store.transaction(() => [store.next('epoch'), store.next('epoch')]);
  await store.disownZones();
  const groupIds = await GroupIds.open(store);

  tradeMemoryForFewerCollections();
  const meter = new Meter();
  const chargeIo = busyClock && ioCharger(meter, busyClock);
  meter.open('receive');
  const toZone = (message: ZoneMessage): void => zone.receive(message);
  const limitHits = noLimitHits();
  const realm: Realm = new Realm({
    store,
    dataFolder: options.dataFolder,
    limitHits,
    epoch: realmEpoch,
    groupIds,
    rules: characterRules(content, settings),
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
  const headcount = createHeadcount(settings, clock);
  const gateway: Gateway = new Gateway({
    number: 0,
    headcount,
    limitHits,
    settings,
    log,
    realm,
    zone: toZone,
    clock,
    busyClock,
  });
  const zone: Zone = new Zone({
    content,
    settings,
    epoch: zoneEpoch,
    firstTick: options.firstTick,
    codecs: ZONE_CODECS,
    realm,
    gateway: (batch) => send(batch),
    meter,
    log,
    journal,
  });
  const cameras: Cameras = new Cameras({
    world: zone.world,
    meter,
    log,
    send: async (footage) => realm.clips.accept(footage),
  });
  const send = meter.timed('send', (batch: Batch) => {
    otherGateways?.deliver(batch);
    meter.count(gateway.deliver(batch));
  });
  // The roles' own bookkeeping, so that a tick's sections add up to all of it.
  const tickZone = meter.timed('other', (ticked: Zone) => {
    realm.checkClock();
    ticked.tick();
    cameras.afterTick();
  });

  return {
    store,
    realm,
    zone,
    gateway,
    headcount,
    limitHits,
    accept(port, transport) {
      const events = gateway.accept(listenersByName[port], transport);
      if (!events) return undefined;
      const data = meter.timed('receive', (chunk: Uint8Array) => {
        meter.count(1);
        events.data(chunk);
      });
      return { ...events, data };
    },
    tick() {
      tickZone(zone);
      chargeIo?.();
      return meter.takeTick();
    },
  };
}
