import type { ClipRequests } from '../../../contracts/clips.ts';
import { CloseReason } from '../../../contracts/farewells.ts';
import type { WebRequests } from '../../../contracts/web.ts';
import { gatewayKey, type MemberRecord } from '../../../links/nats/member-records.ts';
import { Membership } from '../../../links/nats/membership.ts';
import { Mesh } from '../../../links/nats/mesh.ts';
import { Gateway } from '../../../roles/gateway/gateway.ts';
import { siteOf } from '../../../settings/resolve.ts';
import type { Site, Watch } from '../../../web/site.ts';
import { busyClock } from '../../busy-clock.ts';
import { tuneCollector } from '../../heap.ts';
import { socketHandlers } from '../../hosts/sockets.ts';
import { Listeners } from '../../listeners.ts';
import { Ticker } from '../../ticker.ts';
import {
  baseRecordOf,
  type ClusterNode,
  findRealm,
  leaseAilmentOf,
  type NodeOptions,
  type NodeState,
  within,
} from '../node.ts';
import { ReloadFollower } from '../reload-follower.ts';
import { ClusterGateway } from './cluster-gateway.ts';
import { gatewayProbes } from './probes.ts';

const FAREWELL_MS = 3_000;

export interface GatewayNodeOptions extends NodeOptions {
  readonly afterTick?: (busyMs: number) => void;
}

/** A process that holds players' connections and serves the web pages, for all zones. */
export class GatewayNode implements ClusterNode {
  running: Promise<void> = Promise.resolve();
  readonly gateway: Gateway;
  private readonly member: Membership;
  private readonly mesh: Mesh;
  private readonly role: ClusterGateway;
  private readonly listeners: Listeners;
  private readonly ticker: Ticker;

  private constructor(options: GatewayNodeOptions, member: Membership) {
    const { log, settings } = options;
    this.member = member;
    this.mesh = new Mesh(member, settings, log);
    const role = new ClusterGateway({
      ...options,
      mesh: this.mesh,
      busyClock,
      portOf: (name) => this.ports[name] ?? 0,
      site: () => siteOf(settings, this.ports.http),
    });
    const { accept, gateway, limitHits } = role.host;
    this.role = role;
    this.gateway = gateway;
    const site: Site = {
      ...options,
      limitHits,
      realm: role.service<WebRequests>('web'),
      clips: role.service<ClipRequests>('clips'),
      watch: role.service<Watch>(
        'watch',
        gatewayProbes(role.link, () => gateway.totals().connections),
      ),
      askInspector: (name, request) => role.ask('askInspector', { name, request }) as never,
    };
    this.listeners = new Listeners(site, socketHandlers(accept, settings, log));
    this.ticker = new Ticker(settings['world.tick_ms'], () => role.tick());
  }

  static async start(options: GatewayNodeOptions): Promise<GatewayNode> {
    const { log, settings } = options;
    const member = await Membership.join(settings, log);
    const node = new GatewayNode(options, member);
    const { mesh } = node;
    const { link, router } = node.role;
    const record: MemberRecord = { ...baseRecordOf(options), id: mesh.id, role: 'gateway', ports: node.ports };
    tuneCollector();
    const follower = new ReloadFollower(options);
    await member.persist(() => findRealm(member, record, options, follower));
    await node.listeners.open();
    await member.persist(() => member.take(gatewayKey(mesh.id), () => ({ ...record, players: router.size })));
    node.ticker.start();
    node.running = member.keepBeating(
      async () => {
        if ((await member.renew()) === 'retaken') link.greetAgain();
        link.follow(await findRealm(member, record, options, follower));
      },
      () => link.isUp,
    );
    return node;
  }

  get ports(): Listeners['ports'] {
    return this.listeners.ports;
  }

  describe(): NodeState {
    const ailment = this.ticker.isAdvancing() ? leaseAilmentOf(this.member) : 'ticks are not advancing';
    return { role: 'gateway', players: this.role.router.size, ailment };
  }

  /** Disconnects its players, whom their zones then save. */
  async stop(): Promise<void> {
    const { mesh } = this;
    const { link } = this.role;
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
}
