import type { Logger } from 'pino';
import type { Connected, GatewayCalls } from '../../../contracts/cluster.ts';
import type { GatewayMessage } from '../../../contracts/gateway.ts';
import { gatewayKey } from '../../../links/nats/member-records.ts';
import type { LeaseView, Network } from '../../../links/network.ts';
import type { Placements } from './placements.ts';

export interface GatewayRegistryOptions {
  readonly member: LeaseView;
  readonly mesh: Network;
  readonly placements: Placements;
  readonly log: Logger;
  /** Returns false if that character may not go on playing. */
  readonly resume: (player: Connected) => boolean;
}

/** The gateways that the realm knows, and what becomes of their players when one comes or goes. */
export class GatewayRegistry {
  private readonly options: GatewayRegistryOptions;
  /** By id: a number that no other has had. */
  private readonly numbers = new Map<string, number>();
  /** For gateways that come later. */
  private readonly lastOfKind = new Map<GatewayMessage['kind'], GatewayMessage>();
  private lastNumber = 0;

  constructor(options: GatewayRegistryOptions) {
    this.options = options;
  }

  numberOf(id: string): number | undefined {
    return this.numbers.get(id);
  }

  tellAll(message: GatewayMessage): void {
    this.lastOfKind.set(message.kind, message);
    for (const id of this.numbers.keys()) this.options.mesh.peer<GatewayCalls>(id).tell('told', message);
  }

  /** Makes who is live agree with who is connected, which may have drifted apart while the two were out of touch. */
  hello(id: string, players: readonly Connected[]): void {
    const { log, mesh, placements, resume } = this.options;
    const gateway = mesh.peer<GatewayCalls>(id);
    if (!this.numbers.has(id)) {
      this.numbers.set(id, ++this.lastNumber);
      log.info({ gateway: id, players: players.length }, 'a gateway is up');
    }
    for (const message of this.lastOfKind.values()) gateway.tell('told', message);
    gateway.tell('told', { kind: 'recheckSignIns' });

    const keys = new Set(players.map(({ connectionRef }) => connectionRef.key));
    for (const placement of placements.all())
      if (placement.connectionRef.gateway === id && !keys.has(placement.connectionRef.key))
        placements.evict(placement.id, 'it hung up', true);
    for (const player of players) {
      const { key } = player.connectionRef;
      if (!placements.at(id, key) && !resume(player))
        gateway.tell('close', { key, reason: 'it could not be taken back', cause: 'plain' });
      placements.noteConnected(player);
    }
  }

  async checkLeases(): Promise<void> {
    const { member, placements } = this.options;
    const inUse = placements
      .all()
      .flatMap(({ connectionRef, eviction, isPlacing }) => (eviction && !isPlacing ? [] : [connectionRef.gateway]));
    for (const id of new Set([...this.numbers.keys(), ...inUse]))
      if (await member.hasLapsed(gatewayKey(id))) this.retire(id, 'its lease has lapsed');
  }

  retire(id: string, reason: string): void {
    const { log, mesh, placements } = this.options;
    if (this.numbers.delete(id)) log.warn({ gateway: id, reason }, 'a gateway is down');
    for (const placement of placements.all())
      if (placement.connectionRef.gateway === id) placements.drop(placement, 'its gateway is down');
    mesh.forget(id);
  }
}
