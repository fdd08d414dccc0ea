import { BusyError } from '../../../base/errors.ts';
import type { GatewayCalls, RealmCalls } from '../../../contracts/cluster.ts';
import type { LobbyRequests } from '../../../contracts/realm.ts';
import { remoteService } from '../../../links/link.ts';
import type { Network } from '../../../links/network.ts';
import { busyClock } from '../../busy-clock.ts';
import { rssMb } from '../../heap.ts';
import { type GatewayHost, type GatewayHostOptions, hostGateway } from '../../hosts/gateway.ts';
import { FIGURES_EVERY_MS, waitUntil } from '../node.ts';
import { RealmLink } from '../realm-link.ts';
import { Router } from './router.ts';

/** For a realm that is starting or restarting. */
const REALM_WAIT_MS = 5_000;
/** About what a shard of one process has left for it, beside its world. More would buy little delay for much CPU. */
const FLUSH_SHARE = 0.25;

type RedeemRequest = Parameters<LobbyRequests['redeemTicket']>[0];
type ServiceName = Parameters<RealmCalls['ask']>[0]['service'];

export interface ClusterGatewayOptions
  extends Pick<GatewayHostOptions, 'settings' | 'log' | 'portOf' | 'clock' | 'busyClock'> {
  readonly mesh: Network;
  /** The address of its web pages. */
  readonly site: () => string;
  readonly afterTick?: (busyMs: number) => void;
}

/** A gateway whose realm and zones are across a network. */
export class ClusterGateway {
  readonly host: GatewayHost;
  readonly link: RealmLink;
  readonly router: Router;
  private readonly options: ClusterGatewayOptions;
  private readonly busyMs: number[] = [];
  private busyUpTo = busyClock();

  constructor(options: ClusterGatewayOptions) {
    const { log, mesh, settings, site } = options;
    this.options = options;
    this.link = new RealmLink(mesh, log, (realm) =>
      realm.tell('gatewayHello', { site: site(), players: this.router.players }),
    );
    this.router = new Router({ gateway: () => this.host.gateway, mesh, link: this.link, log, settings });
    this.host = hostGateway({
      ...options,
      realm: this.service<LobbyRequests>('lobby', { redeemTicket: (request) => this.redeem(request) }),
      zone: this.router.toZone,
      flushShare: FLUSH_SHARE,
    });
    mesh.serve<GatewayCalls>({
      ...this.router.handlers(),
      told: (message) => this.host.gateway.receive(message),
      stranger: () => this.rejoin(),
    });
    mesh.receiveBatches((...batch) => this.router.takeBatch(...batch));
  }

  /** The realm has dropped this process, so its pending calls will never be answered. */
  private rejoin(): void {
    this.options.mesh.forget(this.options.mesh.lifeline ?? '');
    this.link.greetAgain();
  }

  tick(): void {
    const { busyMs, link } = this;
    const { gateway, limitHits } = this.host;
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

  readonly ask: RealmLink['call'] = (name, request) =>
    waitUntil(() => this.link.isUp, REALM_WAIT_MS).then((isUp) => {
      if (!isUp) throw new BusyError('the realm is down');
      return this.link.callWhileUp(name, request) as never;
    });

  /** One of the realm's services, but for the methods of `own`. */
  service<Service extends object>(service: ServiceName, own?: Partial<Service>): Service {
    return remoteService((method, request) => this.ask('ask', { service, method, request }), own);
  }

  private async redeem({ route, address, ...ticket }: RedeemRequest): ReturnType<LobbyRequests['redeemTicket']> {
    const connectionRef = this.router.connect(route, address);
    const outcome = await this.ask('redeem', { connectionRef, ...ticket }).catch((error: unknown) => {
      this.router.noteRedeemed(connectionRef);
      // It may yet be admitted.
      this.link.tell('hungUp', connectionRef);
      throw error;
    });
    this.router.noteRedeemed(connectionRef, outcome.ok ? { id: outcome.id, principal: outcome.principal } : undefined);
    return outcome;
  }
}
