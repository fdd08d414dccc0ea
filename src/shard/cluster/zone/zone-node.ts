import { ScriptFolders } from '../../../behaviour/loader/folders.ts';
import type { RealmCalls, ZoneCalls } from '../../../cluster/calls.ts';
import { type Card, spareKey, zoneKey } from '../../../cluster/cards.ts';
import { Membership } from '../../../cluster/membership.ts';
import { Mesh, type Peer } from '../../../cluster/mesh.ts';
import { BusyError, UserError } from '../../../messages/errors.ts';
import type { ScriptChange } from '../../../messages/scripts.ts';
import { type Area, readAreas } from '../../../settings/areas.ts';
import { LAST_SAVE_SECONDS } from '../../../zone/checkpoints.ts';
import type { Zone } from '../../../zone/zone.ts';
import { tradeMemoryForFewerCollections } from '../../heap.ts';
import { type ClusterNode, findRealm, firstCardOf, type NodeOptions, within } from '../node.ts';
import { RealmLink } from '../realm-link.ts';
import { Tenure, type TenureOptions } from './tenure.ts';

const FAREWELL_MS = 1_000;

export interface ZoneNodeOptions extends NodeOptions, Pick<TenureOptions, 'afterTick'> {
  /** Watched for as long as it runs. */
  readonly behaviourFolders: readonly string[];
  /** The names of the zones that it may take. By default it takes any. */
  readonly wanted?: readonly string[];
}

/** The hold on one zone: from taking its lease, through building its world, to losing it. */
interface Hold {
  readonly area: Area;
  readonly mesh: Mesh;
  readonly link: RealmLink;
  tenure?: Tenure;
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
  private readonly card: Pick<Card, 'host' | 'pid' | 'terms'>;
  private readonly areas: readonly Area[];
  /** The latest of each file, for the next world. */
  private readonly scripts = new Map<string, ScriptChange[]>();
  private readonly watching = new AbortController();
  /** The address for its next hold. */
  private mesh: Mesh;
  private hold: Hold | undefined;
  private isStopping = false;

  private constructor(options: ZoneNodeOptions, member: Membership) {
    const { log, settings, wanted } = options;
    this.options = options;
    this.member = member;
    this.card = firstCardOf(options);
    this.areas = readAreas(settings['cluster.zones']).filter(({ name }) => wanted?.includes(name) ?? true);
    this.mesh = new Mesh(member, settings, log);
  }

  static async start(options: ZoneNodeOptions): Promise<ZoneNode> {
    const { log, settings } = options;
    const folders = new ScriptFolders(options.behaviourFolders);
    const firstScripts = await folders.changes();
    const node = new ZoneNode(options, await Membership.join(settings, log));
    tradeMemoryForFewerCollections();
    node.loadScripts(firstScripts);
    await node.member.persist(() => node.beat());
    node.running = node.member.keepBeating(
      () => node.beat(),
      () => node.hold?.link.isUp === true,
    );
    const complain = ({ message }: Error): void => log.error({ cause: message }, 'scripts cannot be watched');
    void folders.watch((changes) => node.loadScripts(changes), complain, node.watching.signal);
    return node;
  }

  /** Undefined while it is a spare, or has yet to build its world. */
  get zone(): Zone | undefined {
    return this.hold?.tenure?.zone;
  }

  /** Its players stay connected, and go on in the process that takes the zone next. */
  async stop(): Promise<void> {
    const { hold } = this;
    this.isStopping = true;
    this.watching.abort();
    const saving = hold?.tenure?.saveAll().then(() => this.hold === hold) ?? Promise.resolve(true);
    const isSaved = await within(LAST_SAVE_SECONDS * 1_000, saving);
    await this.member.leave(async () => {
      if (isSaved) hold?.link.tell('zoneLeaving', {});
      await within(FAREWELL_MS, this.mesh.drained());
      this.letGo();
    });
    if (!isSaved)
      throw new UserError(
        `the last save did not finish in ${LAST_SAVE_SECONDS} s; stop zones before the realm and NATS`,
      );
  }

  /** Leaves without saving, for a process that the realm would not believe. */
  async abandon(): Promise<void> {
    this.watching.abort();
    await this.member.leave(async () => this.letGo());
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
    const { hold, member } = this;
    const lease = await member.renew();
    if (hold !== this.hold) return;
    if (hold && lease === 'lost') return this.standDown(hold, 'another process has taken its lease');
    if (hold && (lease === 'retaken' || hold.mustGreet)) hold.link.greetAgain();
    const realm = await findRealm(member, { ...this.card, id: this.mesh.id }, this.options);
    if (!this.hold && !this.isStopping) await this.lookForZone();
    this.hold?.link.follow(realm);
  }

  private async lookForZone(): Promise<void> {
    const { card, member, mesh } = this;
    const { id } = mesh;
    // Any lease that it has from a zone that it lost goes too.
    if (member.heldKey !== spareKey(id)) await member.take(spareKey(id), () => ({ ...card, id, role: 'spare' }));
    if (!member.isSteady) return;
    for (const area of this.areas) {
      const hold: Hold = {
        area,
        mesh,
        link: new RealmLink(mesh, this.options.log, (realm) => void this.greet(hold, realm)),
      };
      const describe = (): Card => ({
        ...card,
        id,
        role: 'zone',
        zone: area.name,
        isServing: hold.isServing ?? false,
        players: hold.tenure?.zone.world.names.size ?? 0,
      });
      if (!(await member.take(zoneKey(area.name), describe))) continue;
      this.hold = hold;
      this.options.log.info({ zone: area.name }, 'took the lease of a zone');
      return this.serve(hold);
    }
  }

  private serve(hold: Hold): void {
    hold.mesh.serve<Pick<ZoneCalls, 'stranger'>>({
      ...hold.tenure?.handlers(),
      stranger: () => this.standDown(hold, 'the realm has given it up'),
    });
  }

  /** If the realm goes away or is busy meanwhile, the next beat greets it or its successor. */
  private async greet(hold: Hold, realm: Peer<RealmCalls>): Promise<void> {
    const { name } = hold.area;
    hold.mustGreet = false;
    try {
      if (!hold.tenure) {
        const epoch = await realm.call('claimZone', { name });
        if (this.hold !== hold || hold.tenure || this.isStopping) return;
        if (epoch === undefined) return this.standDown(hold, 'the realm has given it up');
        this.build(hold, epoch);
      }
      if (!(await realm.call('zoneHello', { name, holdings: hold.tenure?.holdings() ?? [] })))
        return this.standDown(hold, 'the realm has given it up');
      if (!hold.isServing)
        this.options.log.info({ zone: name, seed: this.options.settings['world.seed'] }, 'serving a zone');
      hold.isServing = true;
    } catch (error) {
      if (error instanceof BusyError) hold.mustGreet = true;
      else this.standDown(hold, (error as Error).message);
    }
  }

  private build(hold: Hold, epoch: number): void {
    const log = this.options.log.child({ zone: hold.area.name });
    hold.tenure = new Tenure({ ...this.options, ...hold, log, epoch, member: this.member });
    for (const round of [0, 1]) {
      const changes = [...this.scripts.values()].flatMap((versions) => versions[round] ?? []);
      hold.tenure.zone.receive({ kind: 'scripts', changes });
    }
    this.serve(hold);
    hold.tenure.start();
  }

  /** R-ZONE-5. Its players have been given their last saves elsewhere, so nothing of its world may be used again. */
  private standDown(hold: Hold, reason: string): void {
    if (this.hold !== hold) return;
    const { log, settings } = this.options;
    log.error({ zone: hold.area.name, reason }, 'lost a zone; this process is a spare now');
    this.letGo();
    this.mesh = new Mesh(this.member, settings, log);
  }

  private letGo(): void {
    this.hold?.tenure?.end();
    this.hold = undefined;
    this.mesh.close();
  }
}
