import { checkRoomFor } from '../../../../systems/reload/reload.ts';
import { BusyError, UserError } from '../../../base/errors.ts';
import type { RealmCalls, ZoneCalls, ZoneGrant } from '../../../contracts/cluster.ts';
import type { ScriptChange } from '../../../contracts/scripts.ts';
import type { Peer } from '../../../links/link.ts';
import { type MemberRecord, spareKey, zoneKey } from '../../../links/nats/member-records.ts';
import { Membership } from '../../../links/nats/membership.ts';
import { Mesh } from '../../../links/nats/mesh.ts';
import { LAST_SAVE_SECONDS } from '../../../roles/zone/checkpoints.ts';
import type { Zone } from '../../../roles/zone/zone.ts';
import { ScriptFolders } from '../../../scripting/loader/folders.ts';
import { type Area, readAreas } from '../../../settings/areas.ts';
import { busyClock } from '../../busy-clock.ts';
import type { Reload } from '../../reload/live-tables.ts';
import { Ticker } from '../../ticker.ts';
import {
  baseRecordOf,
  type ClusterNode,
  findRealm,
  leaseAilmentOf,
  type NodeOptions,
  type NodeState,
  termsOf,
  within,
} from '../node.ts';
import { RealmLink } from '../realm-link.ts';
import { ReloadFollower } from '../reload-follower.ts';
import { ClusterZone, type ClusterZoneOptions } from './cluster-zone.ts';

const FAREWELL_MS = 1_000;

export interface ZoneNodeOptions extends NodeOptions, Pick<ClusterZoneOptions, 'afterTick'> {
  /** Watched for as long as it runs. */
  readonly behaviourFolders: readonly string[];
  /** The names of the zones that it may take. By default it takes any. */
  readonly wanted?: readonly string[];
}

/** This process's claim on one zone: from taking its lease, through building its world, to losing it. */
interface Claim {
  readonly area: Area;
  readonly mesh: Mesh;
  readonly link: RealmLink;
  host?: ClusterZone;
  ticker?: Ticker;
  isServing?: boolean;
  /** The realm could not answer its last greeting. */
  mustGreet?: boolean;
}

/** A process that simulates one zone, or waits as a spare for one whose lease is free. */
export class ZoneNode implements ClusterNode {
  readonly ports = {};
  running: Promise<void> = Promise.resolve();
  private readonly options: ZoneNodeOptions;
  private readonly member: Membership;
  private readonly record: Pick<MemberRecord, 'host' | 'pid' | 'terms'>;
  private readonly areas: readonly Area[];
  /** The latest of each file, for the next world. */
  private readonly scripts = new Map<string, ScriptChange[]>();
  private readonly watching = new AbortController();
  /** The network address for its next claim. */
  private mesh: Mesh;
  private claim: Claim | undefined;
  private isStopping = false;
  private readonly follower: ReloadFollower;
  private prepared: Reload | undefined;

  private constructor(options: ZoneNodeOptions, member: Membership) {
    const { log, settings, wanted } = options;
    this.options = options;
    this.member = member;
    this.record = baseRecordOf(options);
    this.areas = readAreas(settings['cluster.zones']).filter(({ name }) => wanted?.includes(name) ?? true);
    this.mesh = new Mesh(member, settings, log);
    this.follower = new ReloadFollower({ ...options, check: (reload) => this.checkRoomFor(reload) });
    options.tables?.onReload((reload) => this.zone?.swapTables(reload, reload.content));
  }

  static async start(options: ZoneNodeOptions): Promise<ZoneNode> {
    const { log, settings } = options;
    const folders = new ScriptFolders(options.behaviourFolders);
    const firstScripts = await folders.changes();
    const node = new ZoneNode(options, await Membership.join(settings, log));
    node.loadScripts(firstScripts);
    await node.member.persist(() => node.beat());
    node.running = node.member.keepBeating(
      () => node.beat(),
      () => node.claim?.link.isUp === true,
    );
    const complain = ({ message }: Error): void => log.error({ cause: message }, 'scripts cannot be watched');
    void folders.watch((changes) => node.loadScripts(changes), complain, node.watching.signal);
    return node;
  }

  /** Undefined while it is a spare, or has yet to build its world. */
  get zone(): Zone | undefined {
    return this.claim?.host?.zone;
  }

  /** A zone plays on without the realm, and so is healthy: a restart would lose what it has not saved. */
  describe(): NodeState {
    const { claim } = this;
    const lapse = leaseAilmentOf(this.member);
    if (!claim) return { role: 'spare', ailment: lapse };
    const stall = claim.ticker ? 'ticks are not advancing' : 'it is waiting for the realm';
    const ailment = lapse ?? (claim.ticker?.isAdvancing() ? undefined : stall);
    return { role: 'zone', zone: claim.area.name, players: this.zone?.world.names.size, ailment };
  }

  /** Its players stay connected, and go on in the process that takes the zone next. */
  async stop(): Promise<void> {
    const { claim } = this;
    this.isStopping = true;
    this.watching.abort();
    claim?.ticker?.stop();
    const saving = claim?.host?.saveAll().then(() => this.claim === claim) ?? Promise.resolve(true);
    const isSaved = await within(LAST_SAVE_SECONDS * 1_000, saving);
    await this.member.leave(async () => {
      if (isSaved) claim?.link.tell('zoneLeaving', {});
      await within(FAREWELL_MS, this.mesh.drained());
      this.dropClaim();
    });
    if (!isSaved)
      throw new UserError(
        `the last save did not finish in ${LAST_SAVE_SECONDS} s; stop zones before the realm and NATS`,
      );
  }

  /** Leaves without saving, for a process whose saves the realm would refuse. */
  async abandon(): Promise<void> {
    this.watching.abort();
    await this.member.leave(async () => this.dropClaim());
  }

  private loadScripts(changes: readonly ScriptChange[]): void {
    for (const change of changes) {
      // A version that is broken leaves the last good one running.
      const good = this.scripts.get(change.path)?.filter(({ kind }) => kind === 'compiled') ?? [];
      if (change.kind === 'removed') this.scripts.delete(change.path);
      else this.scripts.set(change.path, change.kind === 'broken' ? [...good, change] : [change]);
    }
    this.zone?.receive({ kind: 'scripts', changes });
  }

  private async beat(): Promise<void> {
    const { claim, member } = this;
    const lease = await member.renew();
    if (claim !== this.claim) return;
    if (claim && lease === 'lost') return this.standDown(claim, 'another process has taken its lease');
    if (claim && (lease === 'retaken' || claim.mustGreet)) claim.link.greetAgain();
    const realm = await findRealm(member, { ...this.record, id: this.mesh.id }, this.options, this.follower);
    if (!this.claim && !this.isStopping) await this.lookForZone();
    this.claim?.link.follow(realm);
  }

  private async lookForZone(): Promise<void> {
    const { record, member, mesh } = this;
    const { id } = mesh;
    // Any lease that it has from a zone that it lost goes too.
    if (member.heldKey !== spareKey(id)) await member.take(spareKey(id), () => ({ ...record, id, role: 'spare' }));
    if (!member.isSteady || !this.follower.isInStep) return;
    for (const area of this.areas) {
      const claim: Claim = {
        area,
        mesh,
        link: new RealmLink(mesh, this.options.log, (realm) => void this.greet(claim, realm)),
      };
      const describe = (): MemberRecord => ({
        ...record,
        id,
        role: 'zone',
        zone: area.name,
        isServing: claim.isServing ?? false,
        players: claim.host?.zone.world.names.size ?? 0,
      });
      if (!(await member.take(zoneKey(area.name), describe))) continue;
      this.claim = claim;
      this.options.log.info({ zone: area.name }, 'took the lease of a zone');
      return this.serve(claim);
    }
  }

  private serve(claim: Claim): void {
    claim.mesh.serve<Pick<ZoneCalls, 'stranger' | 'prepareReload' | 'commitReload'>>({
      ...claim.host?.handlers(),
      prepareReload: () => this.prepareReload(),
      commitReload: ({ reloadedAt }) => {
        if (!this.prepared) return;
        this.follower.noteReload(reloadedAt);
        this.options.tables?.commit(this.prepared);
        this.prepared = undefined;
      },
      stranger: () => this.standDown(claim, 'the realm has given it up'),
    });
  }

  private async prepareReload(): Promise<ReturnType<ZoneCalls['prepareReload']>> {
    const { settings, tables } = this.options;
    this.prepared = undefined;
    try {
      const reload = await tables?.prepare();
      if (!reload) return { refusal: 'it has no folders to read' };
      this.checkRoomFor(reload);
      this.prepared = reload;
      return { terms: termsOf({ ...settings, ...reload.settings }, reload.summary.hashes) };
    } catch (error) {
      if (error instanceof UserError) return { refusal: error.message };
      throw error;
    }
  }

  private checkRoomFor({ content, settings }: Reload): void {
    if (this.zone) checkRoomFor(this.zone.world, content, { ...this.options.settings, ...settings });
  }

  /** If the realm goes away or is busy meanwhile, the next beat greets it or its successor. */
  private async greet(claim: Claim, realm: Peer<RealmCalls>): Promise<void> {
    const { name } = claim.area;
    claim.mustGreet = false;
    try {
      let newTicker: Ticker | undefined;
      if (!claim.host) {
        const grant = await realm.call('claimZone', { name });
        if (this.claim !== claim || claim.host || this.isStopping) return;
        if (!grant) return this.standDown(claim, 'the realm has given it up');
        newTicker = this.build(claim, grant);
      }
      const hello = realm.call('zoneHello', { name, holdings: claim.host?.holdings() ?? [] });
      // A script may save or announce in the first tick, and the realm gives up a zone that does so before its hello.
      newTicker?.start();
      if (!(await hello)) return this.standDown(claim, 'the realm has given it up');
      if (!claim.isServing)
        this.options.log.info({ zone: name, seed: this.options.settings['world.seed'] }, 'serving a zone');
      claim.isServing = true;
    } catch (error) {
      if (error instanceof BusyError) claim.mustGreet = true;
      else this.standDown(claim, (error as Error).message);
    }
  }

  private build(claim: Claim, grant: ZoneGrant): Ticker {
    const log = this.options.log.child({ zone: claim.area.name });
    const ticker = new Ticker(this.options.settings['world.tick_ms'], () => claim.host?.tick());
    const isTicking = (): boolean => ticker.isAdvancing();
    claim.host = new ClusterZone({
      ...this.options,
      content: this.options.tables?.content ?? this.options.content,
      ...claim,
      ...grant,
      log,
      member: this.member,
      busyClock,
      isTicking,
    });
    claim.ticker = ticker;
    for (const round of [0, 1]) {
      const changes = [...this.scripts.values()].flatMap((versions) => versions[round] ?? []);
      claim.host.zone.receive({ kind: 'scripts', changes });
    }
    this.serve(claim);
    return ticker;
  }

  /** R-ZONE-5. The zone's players have resumed elsewhere from their last saves, so this world must be discarded. */
  private standDown(claim: Claim, reason: string): void {
    if (this.claim !== claim) return;
    const { log, settings } = this.options;
    log.error({ zone: claim.area.name, reason }, 'lost a zone; this process is a spare now');
    this.dropClaim();
    this.mesh = new Mesh(this.member, settings, log);
  }

  private dropClaim(): void {
    this.claim?.ticker?.stop();
    this.claim?.host?.end();
    this.claim = undefined;
    this.mesh.close();
  }
}
