import { characterRules } from '../../../../systems/session/character-rules.ts';
import { BusyError } from '../../../base/errors.ts';
import type { CharacterRules } from '../../../contracts/characters.ts';
import type { Connected, ConnectionRef, Holding, RealmCalls, ZoneCalls } from '../../../contracts/cluster.ts';
import type { AskInspector } from '../../../contracts/inspector.ts';
import { noLimitHits } from '../../../contracts/limits.ts';
import type { Order, Rates, SendOrder } from '../../../contracts/orders.ts';
import type { LobbyRequests, Route } from '../../../contracts/realm.ts';
import type { ZoneMessage } from '../../../contracts/zone.ts';
import { type Handlers, remoteService } from '../../../links/link.ts';
import type { LeaseView, Network } from '../../../links/network.ts';
import { Realm } from '../../../roles/realm/realm.ts';
import { findProfile, loadState } from '../../../roles/realm/roster.ts';
import { Store } from '../../../roles/realm/store/store.ts';
import { readAreas } from '../../../settings/areas.ts';
import type { RealmStore } from '../../hosts/realm.ts';
import { createReloader } from '../../reload/reloader.ts';
import { type NodeOptions, waitUntil } from '../node.ts';
import { routeCameras } from './camera-links.ts';
import { ClusterWatch } from './cluster-watch.ts';
import { GatewayRegistry } from './gateway-registry.ts';
import { inspectZones } from './inspector.ts';
import { routeOrders } from './orders.ts';
import { Placements } from './placements.ts';
import { reloadedZonesOf } from './reloaded-zones.ts';
import { type ServingZone, ZoneRegistry } from './zone-registry.ts';

/** A ticket for a zone that is down waits this long for it, which covers a spare's taking over. */
const TICKET_WAIT_MS = 3_000;
/** Above the numbers that one gateway gives its connections. */
const CONNECTIONS_PER_GATEWAY = 2 ** 36;

export interface ClusterRealmOptions extends NodeOptions {
  readonly dataFolder: string;
  readonly member: LeaseView;
  readonly mesh: Network;
  readonly clock: () => number;
  readonly lastBackupAt: () => number;
  /** Called once the zones have reloaded, with the time that they were given. */
  readonly onReload?: (reloadedAt: number) => void;
  /** Called with the address of the first gateway's pages. */
  readonly onFirstSite?: (site: string, realm: Realm) => void;
}

/** A realm whose zones and gateways are across a network. */
export class ClusterRealm {
  readonly realm: Realm;
  readonly zones: ZoneRegistry;
  readonly gateways: GatewayRegistry;
  readonly watch: ClusterWatch;
  private readonly options: ClusterRealmOptions;
  private readonly store: Store;
  private readonly rules: CharacterRules;
  private readonly placements: Placements;
  private readonly order: SendOrder;
  private readonly askInspector: AskInspector;
  /** Resolves once the characters of the last realm's zones are known again. All else waits for it. */
  private readonly open: Promise<void>;
  /** The realm knows a connection only by a seat number. This maps those while an admission is being decided. */
  private readonly connectionRefs = new Map<number, ConnectionRef>();
  private readonly adopted: Holding[] = [];
  private lastSeat = 0;
  private hasSite = false;

  constructor(options: ClusterRealmOptions, stored: RealmStore) {
    const { content, log, member, mesh, settings } = options;
    const { store } = stored;
    const areas = readAreas(settings['cluster.zones']);
    const limitHits = noLimitHits();
    const rules = characterRules(content, settings);
    this.options = options;
    this.store = store;
    this.rules = rules;
    const zones = new ZoneRegistry({
      areas,
      borderMargin: settings['cluster.border_margin'],
      store,
      member,
      mesh,
      log,
      onServing: (zone, holdings) => this.adoptZone(zone, holdings),
      onRetired: (zone) => void this.open.then(() => placements.placeStranded(zone)),
    });
    const placements: Placements = new Placements({
      realm: () => this.realm,
      rules,
      store,
      zones,
      mesh,
      onHandoff: () => this.watch.handoffs.inc(),
    });
    const resume = ({ id, principal, connectionRef }: Connected): boolean =>
      store.profiles.get(id)?.account === principal.account &&
      this.withSeat(connectionRef, (route) => this.realm.resume(id, route, connectionRef.address));
    this.zones = zones;
    this.placements = placements;
    this.order = routeOrders(zones, placements);
    this.gateways = new GatewayRegistry({ member, mesh, placements, log, resume });
    const { tables, onReload = () => {} } = options;
    tables?.onReload((reload) => Object.assign(rules, characterRules(reload.content, settings)));
    this.realm = new Realm({
      reloader: tables && createReloader(tables, reloadedZonesOf(zones, settings, onReload)),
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
      clock: options.clock,
    });
    this.askInspector = inspectZones(zones, areas, () => this.realm.rates.current);
    this.watch = new ClusterWatch({
      settings,
      zones,
      limitHits,
      goldFlows: () => this.realm.economy.flows,
      isGateway: (id) => this.gateways.numberOf(id) !== undefined,
      isInMaintenance: () => this.realm.maintenance.notice !== undefined,
      storeFailure: () => this.realm.disk.failure,
      lastBackupAt: options.lastBackupAt,
    });

    // Before any zone is greeted, so that none is first told the settings' rates.
    this.realm.rates.advance();
    this.open = zones.settled.then(() => this.reopen());
    mesh.serve<RealmCalls>(this.handlers());
  }

  private adoptZone(zone: ServingZone, holdings: readonly Holding[]): void {
    for (const holding of holdings) this.placements.adopt(zone, holding);
    this.adopted.push(...holdings);
    for (const [rate, value] of Object.entries(this.realm.rates.current))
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
      return zone && !zone.isRetired ? work(zone, request) : this.refuseStranger(from);
    };
  }

  private fromGateway<Request, Answer>(
    work: (request: Request, from: string, number: number) => Answer | Promise<Answer>,
  ): (request: Request, from: string) => Promise<Answer> {
    return async (request, from) => {
      await this.open;
      const number = this.gateways.numberOf(from);
      return number === undefined ? this.refuseStranger(from) : work(request, from, number);
    };
  }

  private refuseStranger(id: string): never {
    this.options.mesh.peer<ZoneCalls>(id).tell('stranger', {});
    throw new BusyError('the realm does not know this process');
  }

  private handlers(): Handlers<RealmCalls> {
    const { gateways, placements, realm, zones } = this;
    const tellOthers = (zone: ServingZone, order: Order): void => {
      for (const other of zones.all()) if (other !== zone) other.tell('order', order);
    };
    return {
      claimZone: ({ name }, from) => zones.claim(name, from),
      zoneHello: ({ name, holdings }, from) => zones.hello(name, from, holdings),
      checkpoint: this.fromZone(async (zone, { checkpoint, lastBatches }) => {
        const answer = await placements.checkpoint(zone, checkpoint, lastBatches);
        const states = checkpoint.states?.filter(([key]) => !key.startsWith(`${zone.name}/`));
        if (answer.status === 'saved' && states?.length) tellOthers(zone, { kind: 'setSavedStates', states });
        return answer;
      }),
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
      announced: this.fromZone((zone, { text }) => tellOthers(zone, { kind: 'announce', text })),
      cameraOutput: this.fromZone((_, output) => realm.clips.accept(output)),
      zoneFigures: this.fromZone((zone, figures) => this.watch.addZone(zone, figures)),
      zoneLeaving: this.fromZone((zone) => zones.retire(zone.name, zone.id, 'it was stopped')),

      gatewayHello: async ({ site, players }, from) => {
        await this.open;
        gateways.hello(from, players);
        realm.site = site;
        if (!this.hasSite) this.options.onFirstSite?.(site, realm);
        this.hasSite = true;
      },
      redeem: this.fromGateway(({ connectionRef, ...ticket }) =>
        this.withSeat(connectionRef, (route) =>
          realm.redeemTicket({ route, address: connectionRef.address, ...ticket }),
        ),
      ),
      hungUp: this.fromGateway(({ key }, from) =>
        placements.evict(placements.at(from, key)?.id ?? 0, 'it hung up', true),
      ),
      ask: this.fromGateway(({ service, method, request }, _, number) => {
        const services = { lobby: this.lobbyFor(number), web: realm.web, clips: realm.clips, watch: this.watch };
        return (services[service] as unknown as Record<string, (asked: unknown) => unknown>)[method](request);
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
    return remoteService((method, request) => realm[method](request as never), own);
  }
}
