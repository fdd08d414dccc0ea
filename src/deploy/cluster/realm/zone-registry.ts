import type { Logger } from 'pino';
import { BusyError } from '../../../base/errors.ts';
import type { Holding, ZoneCalls, ZoneGrant } from '../../../contracts/cluster.ts';
import type { Place } from '../../../contracts/orders.ts';
import type { Peer } from '../../../links/link.ts';
import { zoneKey } from '../../../links/nats/member-records.ts';
import type { LeaseView, Network } from '../../../links/network.ts';
import { Mutex } from '../../../roles/realm/mutex.ts';
import type { Store } from '../../../roles/realm/store/store.ts';
import { type Area, areaAt, isIn } from '../../../settings/areas.ts';

/** A process that simulates a zone, and whose saves count. */
export interface ServingZone extends Peer<ZoneCalls> {
  readonly name: string;
  /** The number of its latest checkpoint on disk. */
  saved: number;
  /** Settles when no checkpoint of its is being written. */
  saving: Promise<unknown>;
  /** When it last reported ticks. */
  tickedAt: number;
  isRetired: boolean;
}

export interface ZoneRegistryOptions {
  readonly areas: readonly Area[];
  readonly borderMargin: number;
  readonly store: Store;
  readonly member: LeaseView;
  readonly mesh: Network;
  readonly log: Logger;
  readonly onServing: (zone: ServingZone, holdings: readonly Holding[]) => void;
  /** Nothing of that zone's will be saved any more, even by a later realm. */
  readonly onRetired: (zone: ServingZone) => void;
}

/** R-ZONE-5: which process serves each zone. A lease says who may ask; the store says whose saves count. */
export class ZoneRegistry {
  /** Resolves when every zone that an earlier realm left has been heard from or retired. Nobody is admitted before. */
  readonly settled: Promise<void>;
  private readonly options: ZoneRegistryOptions;
  private readonly byName = new Map<string, ServingZone>();
  /** From the moment of its hello, so that what follows that waits for it. */
  private readonly byId = new Map<string, Promise<ServingZone | undefined>>();
  private readonly awaited: Set<string>;
  private readonly mutex = new Mutex();
  private settle = (): void => {};

  constructor(options: ZoneRegistryOptions) {
    this.options = options;
    this.awaited = new Set(options.store.zones.getKeys());
    this.settled = new Promise((resolve) => {
      this.settle = resolve;
    });
    this.stopAwaiting('');
  }

  all(): ServingZone[] {
    return this.options.areas.flatMap(({ name }) => this.byName.get(name) ?? []);
  }

  named(name: string): ServingZone | undefined {
    return this.byName.get(name);
  }

  at(point: Place): ServingZone | undefined {
    return this.byName.get(areaAt(this.options.areas, point).name);
  }

  /** R-ZONE-2: whether a player of that zone would stay in it there. */
  keeps(zone: ServingZone, { x, z }: Place): boolean {
    const { areas, borderMargin } = this.options;
    return areas.some((area) => area.name === zone.name && isIn(area, x, z, borderMargin));
  }

  namesDown(): string[] {
    return this.options.areas.map(({ name }) => name).filter((name) => !this.byName.has(name));
  }

  /** It may have been retired by the time that this is awaited. */
  of(id: string): Promise<ServingZone | undefined> {
    return this.byId.get(id) ?? Promise.resolve(undefined);
  }

  claim(name: string, id: string): Promise<ZoneGrant | undefined> {
    const { member, store } = this.options;
    return this.mutex.take(name, async () => {
      const record = await member.read(zoneKey(name)).catch(() => {
        throw new BusyError('the leases cannot be read');
      });
      if (record?.id !== id) return undefined;
      await this.retireUnderLock(name, 'another process has taken its lease');
      return store.transaction(() => {
        store.zones.putSync(name, { holder: id, saved: 0 });
        return { epoch: store.next('epoch'), savedStates: store.savedStates() };
      });
    });
  }

  async hello(name: string, id: string, holdings: readonly Holding[]): Promise<boolean> {
    const { log, mesh, onServing, store } = this.options;
    const greeting = this.mutex.take(name, async () => {
      const record = store.zones.get(name);
      if (record?.holder !== id) return undefined;
      if (this.byName.get(name)?.id === id) return this.byName.get(name);
      const zone = {
        ...mesh.peer<ZoneCalls>(id),
        name,
        saved: record.saved,
        saving: Promise.resolve(),
        tickedAt: performance.now(),
        isRetired: false,
      };
      this.byName.set(name, zone);
      // An earlier realm may have saved these, and died before it could say so.
      onServing(
        zone,
        holdings.filter(({ releasedIn = Number.POSITIVE_INFINITY }) => releasedIn > record.saved),
      );
      log.info({ zone: name, players: holdings.length }, 'a zone is up');
      this.stopAwaiting(name);
      return zone;
    });
    this.byId.set(id, greeting);
    if (await greeting) return true;
    this.byId.delete(id);
    return false;
  }

  /** Retires the zones whose leases have gone. */
  async checkLeases(): Promise<void> {
    const { member, store } = this.options;
    for (const [name, holder] of store.zoneHolders()) {
      const record = await member.read(zoneKey(name));
      if (record ? record.id !== holder : await member.hasLapsed(zoneKey(name)))
        void this.retire(name, holder, 'its lease has lapsed');
    }
  }

  /** A store that cannot be written reports that itself, and the next look at the leases tries again. */
  async retire(name: string, id: string, reason: string): Promise<void> {
    const retiring = async (): Promise<void> =>
      this.options.store.zones.get(name)?.holder === id ? this.retireUnderLock(name, reason) : undefined;
    await this.mutex.take(name, retiring).catch(() => {});
  }

  allDone(): Promise<void> {
    return this.mutex.allTaken();
  }

  private async retireUnderLock(name: string, reason: string): Promise<void> {
    const { log, mesh, onRetired, store } = this.options;
    if (!store.zones.doesExist(name)) return;
    const zone = this.byName.get(name);
    if (zone) zone.isRetired = true;
    await zone?.saving;
    await store.transaction(() => store.zones.removeSync(name));
    log.warn({ zone: name, reason }, 'a zone is down');
    this.byName.delete(name);
    this.stopAwaiting(name);
    if (!zone) return;
    this.byId.delete(zone.id);
    mesh.forget(zone.id);
    onRetired(zone);
  }

  private stopAwaiting(name: string): void {
    this.awaited.delete(name);
    if (this.awaited.size === 0) this.settle();
  }
}
