import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { characterRules } from '../../../../systems/session/character-rules.ts';
import { BusyError, UserError } from '../../../base/errors.ts';
import type { CharacterRules } from '../../../contracts/characters.ts';
import type { Connected, ConnectionRef, Holding, RealmCalls, ZoneCalls } from '../../../contracts/cluster.ts';
import type { AskInspector } from '../../../contracts/inspector.ts';
import { noLimitHits } from '../../../contracts/limits.ts';
import type { Rates, SendOrder } from '../../../contracts/orders.ts';
import type { LobbyRequests, Route } from '../../../contracts/realm.ts';
import type { ZoneMessage } from '../../../contracts/zone.ts';
import { readAllRecords, replicateLeases } from '../../../links/nats/leases.ts';
import {
  describeProcess,
  disagreement,
  type MemberRecord,
  REALM_KEY,
  zoneKey,
} from '../../../links/nats/member-records.ts';
import { Membership } from '../../../links/nats/membership.ts';
import { type Handlers, Mesh } from '../../../links/nats/mesh.ts';
import { ScheduledBackups } from '../../../roles/realm/backups/schedule.ts';
import { Realm } from '../../../roles/realm/realm.ts';
import { findProfile, loadState } from '../../../roles/realm/roster.ts';
import { GroupIds } from '../../../roles/realm/social/group-ids.ts';
import { Store } from '../../../roles/realm/store/store.ts';
import { readAreas } from '../../../settings/areas.ts';
import { baseRecordOf, type ClusterNode, type NodeOptions, waitUntil, within } from '../node.ts';
import { routeCameras } from './camera-links.ts';
import { ClusterWatch } from './cluster-watch.ts';
import { GatewayRegistry } from './gateway-registry.ts';
import { inspectZones } from './inspector.ts';
import { routeOrders } from './orders.ts';
import { Placements } from './placements.ts';
import { stopCluster } from './stop-cluster.ts';
import { type ServingZone, ZoneRegistry } from './zone-registry.ts';

const CLOCK_MS = 100;
/** NATS servers may join after the bucket is made. */
const REPLICATE_EVERY_MS = 5_000;
/** A ticket for a zone that is down waits this long for it, which covers a spare's taking over. */
const TICKET_WAIT_MS = 3_000;
/** Zones that were told to stop in the same moment need it for their last save. */
const LINGER_MS = 1_500;
/** Above the numbers that one gateway gives its connections. */
const CONNECTIONS_PER_GATEWAY = 2 ** 36;

export interface RealmNodeOptions extends NodeOptions {
  readonly dataFolder: string;
  /** Called with the address of the first gateway's pages. */
  readonly onFirstSite?: (site: string, realm: Realm) => void;
}

/** The realm as a process of a cluster. Claim its data folder first. */
export class RealmNode implements ClusterNode {
  readonly ports = {};
  readonly running: Promise<void>;
  readonly realm: Realm;
  readonly store: Store;
  private readonly options: RealmNodeOptions;
  private readonly member: Membership;
  private readonly mesh: Mesh;
  private readonly rules: CharacterRules;
  private readonly zones: ZoneRegistry;
  private readonly gateways: GatewayRegistry;
  private readonly placements: Placements;
  private readonly order: SendOrder;
  private readonly watch: ClusterWatch;
  private readonly askInspector: AskInspector;
  private readonly backups: ScheduledBackups;
  private readonly clock: NodeJS.Timeout;
  /** Resolves once the characters of the last realm's zones are known again. All else waits for it. */
  private readonly open: Promise<void>;
  /** The realm's seats are numbers for these, while their admissions are being decided. */
  private readonly connectionRefs = new Map<number, ConnectionRef>();
  private readonly adopted: Holding[] = [];
  /** What its lease says at the next renewal. */
  private readonly lease: { record: MemberRecord };
  private replicateAt = 0;
  private replicationFailure: string | undefined;
  private lastSeat = 0;
  private hasSite = false;

  private constructor(
    options: RealmNodeOptions,
    member: Membership,
    mesh: Mesh,
    lease: { record: MemberRecord },
    stored: { store: Store; epoch: number; groupIds: GroupIds },
  ) {
    const { content, log, settings } = options;
    const { store } = stored;
    const [areas, limitHits, rules] = [
      readAreas(settings['cluster.zones']),
      noLimitHits(),
      characterRules(content, settings),
    ];
    this.options = options;
    this.member = member;
    this.mesh = mesh;
    this.lease = lease;
    this.store = store;
    this.rules = rules;
    const zones = new ZoneRegistry({
      areas,
      borderMargin: settings['cluster.border_margin'],
      store,
      member,
      mesh,
      log,
      onServing: (zone, holdings) => this.takeIn(zone, holdings),
      onRetired: (zone) => void this.open.then(() => placements.placeStranded(zone)),
    });
    const placements: Placements = new Placements({
      realm: () => this.realm,
      rules,
      store,
      zones,
      mesh,
      onHandover: () => this.watch.handovers.inc(),
    });
    const resume = ({ id, account, connectionRef }: Connected): boolean =>
      store.profiles.get(id)?.account === account &&
      this.withSeat(connectionRef, (route) => this.realm.resume(id, route, connectionRef.address));
    this.zones = zones;
    this.placements = placements;
    this.order = routeOrders(zones, placements);
    this.gateways = new GatewayRegistry({ member, mesh, placements, log, resume });
    this.realm = new Realm({
      ...stored,
      rules,
      limitHits,
      settings,
      log,
      zone: (message) => this.place(message),
      takeOver: (id, { seat }, reason) =>
        placements.takeOver(id, this.connectionRefs.get(seat) as ConnectionRef, reason),
      order: this.order,
      cameras: routeCameras(zones, placements),
      dataFolder: options.dataFolder,
      gateway: (message) => this.gateways.tellAll(message),
      clock: () => performance.now(),
    });
    this.backups = new ScheduledBackups(store, options);
    this.askInspector = inspectZones(zones, areas, () => this.realm.rates);
    this.watch = new ClusterWatch({
      settings,
      zones,
      limitHits,
      isGateway: (id) => this.gateways.numberOf(id) !== undefined,
      storeFailure: () => this.realm.disk.failure,
      lastBackupAt: () => this.backups.lastAt,
    });

    this.open = zones.settled.then(() => this.reopen());
    this.clock = setInterval(() => this.realm.checkClock(), CLOCK_MS);
    void this.backups.start();
    mesh.serve<RealmCalls>({ ...this.zoneHandlers(), ...this.gatewayHandlers() });
    this.running = member.keepBeating(
      () => this.beat(),
      () => !lease.record.stopping,
    );
  }

  static async start(options: RealmNodeOptions): Promise<RealmNode> {
    const { dataFolder, log, settings } = options;
    const store = await Store.open(dataFolder, { clock: () => performance.now() });
    const stored = {
      store,
      epoch: await store.transaction(() => store.next('epoch')),
      groupIds: await GroupIds.open(store),
    };
    const member = await Membership.join(settings, log);
    const mesh = new Mesh(member, settings, log);
    const record: MemberRecord = { ...baseRecordOf(options), id: mesh.id, role: 'realm', data: resolve(dataFolder) };
    await member.persist(() => refuseIfZonesDiffer(member, store, record));
    const lease = { record };
    await takeRealmLease(member, () => lease.record);
    member.noteTrouble();
    return new RealmNode(options, member, mesh, lease, stored);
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
    const { mesh, realm, zones } = this;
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
    await Promise.all([this.zones.checkLeases(), this.gateways.checkLeases()]);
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

  private takeIn(zone: ServingZone, holdings: readonly Holding[]): void {
    for (const holding of holdings) this.placements.adopt(zone, holding);
    this.adopted.push(...holdings);
    for (const [rate, value] of Object.entries(this.realm.rates))
      zone.tell('order', { kind: 'setRate', rate: rate as keyof Rates, value });
    void this.open.then(() => this.placements.placeStranded());
  }

  private reopen(): void {
    const claims = this.adopted
      .splice(0)
      .flatMap(({ profile, party }) => (party ? [[profile.id, party] as const] : []));
    this.realm.socialService.parties.restore(new Map(claims));
    this.realm.sanctions.enforce();
  }

  private place(message: ZoneMessage): void {
    if (message.kind === 'evict') this.placements.evict(message.id, message.reason, message.staysInFight);
    if (message.kind === 'admit')
      this.placements.admit(message.admission, this.connectionRefs.get(message.admission.route.seat) as ConnectionRef);
  }

  private withSeat<Result>(connectionRef: ConnectionRef, admit: (route: Route) => Result): Result {
    const seat = ++this.lastSeat;
    const forget = (): boolean => this.connectionRefs.delete(seat);
    this.connectionRefs.set(seat, connectionRef);
    const result = admit({ ...connectionRef.route, seat });
    Promise.resolve(result).then(forget, forget);
    return result;
  }

  /** R-ZONE-5: a process that has lost its zone is not listened to. */
  private fromZone<Request, Answer>(
    work: (zone: ServingZone, request: Request) => Answer | Promise<Answer>,
  ): (request: Request, from: string) => Promise<Answer> {
    return async (request, from) => {
      const zone = await this.zones.of(from);
      await this.open;
      return zone && !zone.isRetired ? work(zone, request) : this.turnAway(from);
    };
  }

  private fromGateway<Request, Answer>(
    work: (request: Request, from: string, number: number) => Answer | Promise<Answer>,
  ): (request: Request, from: string) => Promise<Answer> {
    return async (request, from) => {
      await this.open;
      const number = this.gateways.numberOf(from);
      return number === undefined ? this.turnAway(from) : work(request, from, number);
    };
  }

  private turnAway(id: string): never {
    this.mesh.peer<ZoneCalls>(id).tell('stranger', {});
    throw new BusyError('the realm does not know this process');
  }

  private zoneHandlers(): Omit<Handlers<RealmCalls>, keyof ReturnType<RealmNode['gatewayHandlers']>> {
    const { placements, realm, zones } = this;
    return {
      claimZone: ({ name }, from) => zones.claim(name, from),
      zoneHello: ({ name, holdings }, from) => zones.hello(name, from, holdings),
      checkpoint: this.fromZone((zone, { checkpoint, lastBatches }) =>
        placements.checkpoint(zone, checkpoint, lastBatches),
      ),
      playerCommand: this.fromZone(async (_, request) => {
        const lines = await realm.playerCommand(request);
        // As an order it follows the player, whom the command may have sent to another zone.
        if (lines.length > 0) void this.order({ kind: 'tell', playerId: request.playerId, lines });
      }),
      social: this.fromZone((_, request) => {
        if (request.report.kind === 'entered') placements.noteInGame(request.playerId);
        realm.social(request);
      }),
      mayHandOff: this.fromZone((zone, { playerId, to }) => placements.mayHandOff(zone, playerId, to)),
      turnedBack: this.fromZone((zone, { playerId }) => placements.noteTurnedBack(zone, playerId)),
      announced: this.fromZone((zone, { text }) => {
        for (const other of zones.all()) if (other !== zone) other.tell('order', { kind: 'announce', text });
      }),
      footage: this.fromZone((_, footage) => realm.clips.accept(footage)),
      zoneFigures: this.fromZone((zone, figures) => this.watch.addZone(zone, figures)),
      zoneLeaving: this.fromZone((zone) => zones.retire(zone.name, zone.id, 'it was stopped')),
    };
  }

  private gatewayHandlers(): Pick<
    Handlers<RealmCalls>,
    'gatewayHello' | 'redeem' | 'hungUp' | 'ask' | 'askInspector' | 'gatewayFigures' | 'gatewayLeaving'
  > {
    const { gateways, placements, realm } = this;
    return {
      gatewayHello: async ({ site, players }, from) => {
        await this.open;
        gateways.hello(from, players);
        if (!this.hasSite) this.options.onFirstSite?.(site, realm);
        this.hasSite = true;
      },
      redeem: this.fromGateway(({ name, key, connectionRef }) =>
        this.withSeat(connectionRef, (route) =>
          realm.redeemTicket({ name, key, route, address: connectionRef.address }),
        ),
      ),
      hungUp: this.fromGateway(({ key }, from) =>
        placements.evict(placements.at(from, key)?.id ?? 0, 'it hung up', true),
      ),
      ask: this.fromGateway(({ desk, method, request }, _, number) => {
        const desks = { lobby: this.lobbyFor(number), web: realm.web, clips: realm.clips, watch: this.watch };
        return (desks[desk] as unknown as Record<string, (asked: unknown) => unknown>)[method](request);
      }),
      askInspector: this.fromGateway(({ name, request }) => this.askInspector(name, request as never)),
      gatewayFigures: this.fromGateway((figures, from, number) => this.watch.addGateway(from, number, figures)),
      gatewayLeaving: this.fromGateway((_, from) => gateways.retire(from, 'it was stopped')),
    };
  }

  private lobbyFor(gateway: number): LobbyRequests {
    const { realm, rules, store, zones } = this;
    const unique = (connection: number): number => gateway * CONNECTIONS_PER_GATEWAY + connection;
    const own: Partial<LobbyRequests> = {
      signIn: (request) => realm.signIn({ ...request, connection: unique(request.connection) }),
      cancelSignIn: ({ connection }) => realm.cancelSignIn({ connection: unique(connection) }),
      async issueTicket(request) {
        const profile = findProfile(store, request.account, request.name);
        const point = profile && rules.entryPointOf(profile, loadState(store, profile.id));
        const isUp = !point || (await waitUntil(() => zones.at(point), TICKET_WAIT_MS));
        return isUp ? realm.issueTicket(request) : { ok: false, reason: 'not-saving' };
      },
    };
    return new Proxy(realm, { get: (_, method: keyof LobbyRequests) => own[method] ?? realm[method].bind(realm) });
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
