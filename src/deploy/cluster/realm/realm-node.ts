import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../../base/errors.ts';
import { readAllRecords, replicateLeases } from '../../../links/nats/leases.ts';
import {
  describeProcess,
  disagreement,
  type MemberRecord,
  REALM_KEY,
  zoneKey,
} from '../../../links/nats/member-records.ts';
import { Membership } from '../../../links/nats/membership.ts';
import { Mesh } from '../../../links/nats/mesh.ts';
import { ScheduledBackups } from '../../../roles/realm/backups/schedule.ts';
import { Realm } from '../../../roles/realm/realm.ts';
import { Store } from '../../../roles/realm/store/store.ts';
import { openRealmStore, type RealmStore } from '../../hosts/realm.ts';
import { baseRecordOf, type ClusterNode, leaseAilmentOf, type NodeState, within } from '../node.ts';
import { ClusterRealm, type ClusterRealmOptions } from './cluster-realm.ts';
import { stopCluster } from './stop-cluster.ts';

const CLOCK_MS = 100;
/** NATS servers may join after the bucket is made. */
const REPLICATE_EVERY_MS = 5_000;
/** Zones that were told to stop in the same moment need it for their last save. */
const LINGER_MS = 1_500;

export type RealmNodeOptions = Omit<ClusterRealmOptions, 'member' | 'mesh' | 'clock' | 'lastBackupAt'>;

/** The realm as a process of a cluster. Claim its data folder first. */
export class RealmNode implements ClusterNode {
  readonly ports = {};
  readonly running: Promise<void>;
  readonly realm: Realm;
  readonly store: Store;
  private readonly options: RealmNodeOptions;
  private readonly member: Membership;
  private readonly mesh: Mesh;
  private readonly role: ClusterRealm;
  private readonly backups: ScheduledBackups;
  private readonly clock: NodeJS.Timeout;
  /** What its lease says at the next renewal. */
  private readonly lease: { record: MemberRecord };
  private replicateAt = 0;
  private replicationFailure: string | undefined;

  private constructor(
    options: RealmNodeOptions,
    member: Membership,
    mesh: Mesh,
    lease: { record: MemberRecord },
    stored: RealmStore,
  ) {
    this.options = options;
    this.member = member;
    this.mesh = mesh;
    this.lease = lease;
    this.store = stored.store;
    this.backups = new ScheduledBackups(stored.store, options);
    const lastBackupAt = (): number => this.backups.lastAt;
    const onReload = (reloadedAt: number): void => void (lease.record = { ...lease.record, reloadedAt });
    this.role = new ClusterRealm(
      { ...options, onReload, member, mesh, clock: () => performance.now(), lastBackupAt },
      stored,
    );
    this.realm = this.role.realm;
    this.clock = setInterval(() => this.realm.checkClock(), CLOCK_MS);
    void this.backups.start();
    this.running = member.keepBeating(
      () => this.beat(),
      () => !lease.record.stopping,
    );
  }

  static async start(options: RealmNodeOptions): Promise<RealmNode> {
    const { dataFolder, log, settings } = options;
    const stored = await openRealmStore(dataFolder, () => performance.now());
    const member = await Membership.join(settings, log);
    const mesh = new Mesh(member, settings, log);
    const record: MemberRecord = { ...baseRecordOf(options), id: mesh.id, role: 'realm', data: resolve(dataFolder) };
    await member.persist(() => refuseIfZonesDiffer(member, stored.store, record));
    const lease = { record };
    await takeRealmLease(member, () => lease.record);
    member.noteTrouble();
    return new RealmNode(options, member, mesh, lease, stored);
  }

  describe(): NodeState {
    const { failure } = this.realm.disk;
    return {
      role: 'realm',
      ailment: failure ? `the store cannot be written: ${failure}` : leaseAilmentOf(this.member),
    };
  }

  metrics(): Promise<string> {
    return this.role.watch.metrics();
  }

  /** R-GM-16: stops the gateways, and then the zones, which save everyone. */
  stopOthers(): Promise<void> {
    const { lease, member, options } = this;
    return stopCluster(
      () => readAllRecords(member.nats, options.settings),
      (stopping) => (lease.record = { ...lease.record, stopping }),
    );
  }

  /** Zones go on without it, and keep what they cannot save. */
  async stop(): Promise<void> {
    const { mesh, realm } = this;
    const { zones } = this.role;
    await within(LINGER_MS, realm.clips.close());
    if (zones.all().length > 0) {
      const saving = zones.all().map((zone) => zone.call('order', { kind: 'saveEveryone' }).catch(() => {}));
      await within(LINGER_MS, Promise.all(saving));
      await delay(LINGER_MS);
    }
    clearInterval(this.clock);
    await this.member.leave(async () => {
      await within(LINGER_MS, mesh.drained());
      mesh.close();
    });
    await Promise.all([
      within(LINGER_MS, realm.finish()),
      zones.allDone(),
      this.backups.stop(),
      ...zones.all().map(({ saving }) => saving),
    ]);
    await this.backups.closeStore();
  }

  private async beat(): Promise<void> {
    if ((await this.member.renew()) === 'lost')
      throw new UserError("another process has taken the realm's lease; run one realm in a cluster");
    await Promise.all([this.role.zones.checkLeases(), this.role.gateways.checkLeases()]);
    if (performance.now() >= this.replicateAt) void this.replicate();
  }

  private async replicate(): Promise<void> {
    const { log, settings } = this.options;
    this.replicateAt = performance.now() + REPLICATE_EVERY_MS;
    const cause = await replicateLeases(this.member.nats, settings).then(
      () => undefined,
      ({ message }: Error) => message,
    );
    if (cause && cause !== this.replicationFailure)
      log.warn({ cause }, 'the leases cannot be copied to three NATS servers; retrying');
    this.replicationFailure = cause;
  }
}

/** Waits for a dead holder's lease to lapse, but not for a live one to stop: the cluster would go on with other data. */
async function takeRealmLease(member: Membership, describe: () => MemberRecord): Promise<void> {
  const own = describe();
  // The folder is claimed, so a holder that names the same one is dead.
  const isFormerSelf = ({ host, data }: MemberRecord): boolean => host === own.host && data === own.data;
  let firstRevision: number | undefined;
  await member.persist(async () => {
    if (await member.take(REALM_KEY, describe, isFormerSelf)) return;
    const held = await member.readEntry(REALM_KEY);
    if (!held) throw new Error("the realm's lease changed hands");
    const holder = describeProcess(held.record);
    firstRevision ??= held.revision;
    if (held.revision === firstRevision) throw new Error(`${holder} holds the realm's lease`);
    throw new UserError(`${holder} is running already; stop it, or set cluster.name for another shard`);
  });
}

/** Zones that hold players would have to stop, and lose what they have not saved. So it is the newcomer that is refused. */
async function refuseIfZonesDiffer(member: Membership, store: Store, own: MemberRecord): Promise<void> {
  for (const [name, holder] of store.zoneHolders()) {
    const record = await member.read(zoneKey(name));
    const difference = record?.id === holder && disagreement(own.terms, record);
    if (difference) throw new UserError(`${difference}; start a realm that matches, or stop the zones first`);
  }
}
