import { BusyError } from '../../../base/errors.ts';
import type { ClipRequests } from '../../../contracts/clips.ts';
import type { GatewayCalls, RealmCalls } from '../../../contracts/cluster.ts';
import { CloseReason } from '../../../contracts/farewells.ts';
import { createHeadcount } from '../../../contracts/headcount.ts';
import { noLimitHits } from '../../../contracts/limits.ts';
import type { LobbyRequests } from '../../../contracts/realm.ts';
import type { WebRequests } from '../../../contracts/web.ts';
import { receiveBatches } from '../../../links/nats/batch-stream.ts';
import { gatewayKey, type MemberRecord } from '../../../links/nats/member-records.ts';
import { Membership } from '../../../links/nats/membership.ts';
import { Mesh } from '../../../links/nats/mesh.ts';
import { Gateway } from '../../../roles/gateway/gateway.ts';
import type { Site, Watch } from '../../../web/site.ts';
import { createListeners } from '../../adapters.ts';
import { busyClock } from '../../busy-clock.ts';
import { rssMb, tradeMemoryForFewerCollections } from '../../heap.ts';
import { Listeners, siteOf } from '../../listeners.ts';
import { Ticker } from '../../ticker.ts';
import {
  baseRecordOf,
  type ClusterNode,
  FIGURES_EVERY_MS,
  findRealm,
  type NodeOptions,
  waitUntil,
  within,
} from '../node.ts';
import { RealmLink } from '../realm-link.ts';
import { gatewayProbes } from './probes.ts';
import { Router } from './router.ts';

/** For a realm that is starting or restarting. */
const REALM_WAIT_MS = 5_000;
/** About what a shard of one process has left for it, beside its world. More would buy little delay for much CPU. */
const FLUSH_SHARE = 0.25;
const FAREWELL_MS = 3_000;

type Desk = Parameters<RealmCalls['ask']>[0]['desk'];

export interface GatewayNodeOptions extends NodeOptions {
  readonly afterTick?: (busyMs: number) => void;
}

/** A process that holds players' connections and serves the web pages, for all zones. */
export class GatewayNode implements ClusterNode {
  running: Promise<void> = Promise.resolve();
  readonly gateway: Gateway;
  private readonly options: GatewayNodeOptions;
  private readonly member: Membership;
  private readonly mesh: Mesh;
  private readonly link: RealmLink;
  private readonly router: Router;
  private readonly listeners: Listeners;
  private readonly ticker: Ticker;
  private readonly limitHits = noLimitHits();
  private readonly busyMs: number[] = [];
  private busyUpTo = busyClock();

  private constructor(options: GatewayNodeOptions, member: Membership) {
    const { log, settings } = options;
    const { limitHits } = this;
    const mesh = new Mesh(member, settings, log);
    this.options = options;
    this.member = member;
    this.mesh = mesh;
    this.link = new RealmLink(mesh, log, (realm) =>
      realm.tell('gatewayHello', { site: siteOf(settings, this.ports.http), players: this.router.players }),
    );
    this.router = new Router({ gateway: () => this.gateway, mesh, link: this.link, log, settings });
    this.gateway = new Gateway({
      number: 0,
      headcount: createHeadcount(settings),
      limitHits,
      settings,
      log,
      realm: this.desk<LobbyRequests>('lobby', { redeemTicket: (request) => this.redeem(request) }),
      zone: this.router.toZone,
      clock: () => performance.now(),
      busyClock,
      flushShare: FLUSH_SHARE,
    });
    const site: Site = {
      ...options,
      limitHits,
      realm: this.desk<WebRequests>('web'),
      clips: this.desk<ClipRequests>('clips'),
      watch: this.desk<Watch>(
        'watch',
        gatewayProbes(this.link, () => this.gateway.totals().connections),
      ),
      askInspector: (name, request) => this.ask('askInspector', { name, request }) as never,
    };
    const listenersByName = createListeners(settings, (name) => this.ports[name] ?? 0);
    this.listeners = new Listeners(site, (port, transport) => this.gateway.accept(listenersByName[port], transport));
    this.ticker = new Ticker(settings['world.tick_ms'], () => this.tick());
  }

  static async start(options: GatewayNodeOptions): Promise<GatewayNode> {
    const { log, settings } = options;
    const member = await Membership.join(settings, log);
    const node = new GatewayNode(options, member);
    const { gateway, link, mesh, router } = node;
    const record: MemberRecord = { ...baseRecordOf(options), id: mesh.id, role: 'gateway', ports: node.ports };
    tradeMemoryForFewerCollections();
    await member.persist(() => findRealm(member, record, options));
    await node.listeners.open();
    mesh.serve<GatewayCalls>({
      ...router.handlers(),
      told: (message) => gateway.receive(message),
      stranger: () => node.rejoin(),
    });
    receiveBatches(member.nats, settings, mesh.id, (...batch) => router.takeBatch(...batch));
    await member.persist(() => member.take(gatewayKey(mesh.id), () => ({ ...record, players: router.size })));
    node.ticker.start();
    node.running = member.keepBeating(
      async () => {
        if ((await member.renew()) === 'retaken') link.greetAgain();
        link.follow(await findRealm(member, record, options));
      },
      () => link.isUp,
    );
    return node;
  }

  get ports(): Listeners['ports'] {
    return this.listeners.ports;
  }

  /** Disconnects its players, whom their zones then save. */
  async stop(): Promise<void> {
    const { link, mesh } = this;
    this.listeners.close();
    this.gateway.closeAll(CloseReason.gatewayStopping);
    this.ticker.stop();
    await within(FAREWELL_MS, mesh.drained());
    await this.member.leave(async () => {
      link.tell('gatewayLeaving', {});
      if (link.isUp) await within(FAREWELL_MS, mesh.drained());
      mesh.close();
    });
  }

  /** The realm has given this process up, and its answers with it. */
  private rejoin(): void {
    this.mesh.forget(this.mesh.lifeline ?? '');
    this.link.greetAgain();
  }

  private tick(): void {
    const { busyMs, gateway, limitHits, link } = this;
    gateway.endTick();
    gateway.beginTick();
    this.router.advance();
    const now = busyClock();
    busyMs.push(now - this.busyUpTo);
    this.options.afterTick?.(now - this.busyUpTo);
    this.busyUpTo = now;
    if (busyMs.length * this.options.settings['world.tick_ms'] < FIGURES_EVERY_MS) return;
    const figures = { busyMs: busyMs.splice(0), totals: gateway.totals(), limitHits, rssMb: rssMb() };
    if (link.isUp) link.tell('gatewayFigures', figures);
  }

  private readonly ask: RealmLink['call'] = (name, request) =>
    waitUntil(() => this.link.isUp, REALM_WAIT_MS).then((isUp) => {
      if (!isUp) throw new BusyError('the realm is down');
      return this.link.callWhileUp(name, request) as never;
    });

  /** Every method but those of `own` is the realm's. */
  private desk<Methods extends object>(desk: Desk, own: Partial<Methods> = {}): Methods {
    return new Proxy({} as Methods, {
      get: (_, method: string) =>
        own[method as keyof Methods] ?? ((request: unknown) => this.ask('ask', { desk, method, request })),
    });
  }

  private async redeem({
    name,
    key,
    route,
    address,
  }: Parameters<LobbyRequests['redeemTicket']>[0]): ReturnType<LobbyRequests['redeemTicket']> {
    const connectionRef = this.router.connect(route, address);
    const outcome = await this.ask('redeem', { name, key, connectionRef }).catch((error: unknown) => {
      this.router.noteRedeemed(connectionRef);
      // It may yet be admitted.
      this.link.tell('hungUp', connectionRef);
      throw error;
    });
    this.router.noteRedeemed(
      connectionRef,
      outcome.ok ? { id: outcome.id, account: outcome.principal.account } : undefined,
    );
    return outcome;
  }
}
