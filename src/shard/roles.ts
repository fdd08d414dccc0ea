import type { Logger } from 'pino';
import { characterRules } from '../../systems/formulas/character-rules.ts';
import { createDoors, createPlay } from '../adapters/aupacket/index.ts';
import { Meter, type TickTimes } from '../engine/meter.ts';
import { Gateway } from '../gateway/gateway.ts';
import type { Transport, TransportEvents } from '../gateway/transport.ts';
import type { Batch } from '../messages/batch.ts';
import type { ZoneMessage } from '../messages/zone.ts';
import { Realm } from '../realm/realm.ts';
import { Store } from '../realm/store/store.ts';
import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { Zone } from '../zone/zone.ts';
import { tradeMemoryForFewerCollections } from './heap.ts';

const AUPACKET_DIALECT = 0;

export interface RoleOptions {
  readonly settings: Settings;
  readonly content: Content;
  readonly dataFolder: string;
  readonly log: Logger;
  /** Milliseconds, for connections' deadlines and tickets. */
  readonly clock: () => number;
  readonly worldPort: () => number;
}

/** A whole shard but for its sockets and its clock, which a live shard and the benchmark each supply. */
export interface Roles {
  readonly store: Store;
  readonly realm: Realm;
  readonly zone: Zone;
  readonly gateway: Gateway;
  accept(port: 'login' | 'world', transport: Transport): TransportEvents | undefined;
  /** Gives the time of this tick, and of the packets received since the last. */
  tick(): TickTimes;
}

/** Joins the three roles in one thread, where passing a message is a call. */
export async function assembleRoles({
  settings,
  content,
  dataFolder,
  log,
  clock,
  worldPort,
}: RoleOptions): Promise<Roles> {
  const doors = createDoors({ settings, dialect: AUPACKET_DIALECT, worldPort });
  const store = await Store.open(dataFolder);
  const [realmEpoch, zoneEpoch] = await store.transaction(() => [store.next('epoch'), store.next('epoch')]);

  tradeMemoryForFewerCollections();
  const meter = new Meter();
  const inReceiving = meter.timed('receive', (work: () => void) => work());
  const toZone = (message: ZoneMessage): void => zone.receive(message);
  const realm: Realm = new Realm({
    store,
    epoch: realmEpoch,
    rules: characterRules(content, settings),
    zone: toZone,
    order: (order) => zone.order(order),
    gateway: (message) => gateway.receive(message),
    settings,
    log,
    clock,
  });
  const gateway: Gateway = new Gateway({ settings, log, realm, zone: toZone, clock });
  const toGateway = (batch: Batch): void => send(batch);
  const zone: Zone = new Zone({
    content,
    settings,
    epoch: zoneEpoch,
    plays: [createPlay],
    realm,
    gateway: toGateway,
    meter,
    log,
  });
  const send = meter.timed('send', (batch: Batch) => gateway.deliver(batch));
  // The roles' own bookkeeping, so that a tick's sections add up to all of it.
  const tickZone = meter.timed('other', (ticked: Zone) => {
    realm.checkClock();
    ticked.tick();
  });

  return {
    store,
    realm,
    zone,
    gateway,
    accept(port, transport) {
      const connection = gateway.accept(doors[port], transport);
      if (!connection) return undefined;
      return {
        data: (chunk) => inReceiving(() => connection.receive(chunk)),
        closed: (fault) => (fault ? connection.reject(fault) : connection.close('it hung up')),
      };
    },
    tick() {
      tickZone(zone);
      return meter.takeTick();
    },
  };
}
