// `aushard start --role`: one process of a cluster.
import type { Role } from '../cluster/cards.ts';
import { GatewayNode } from '../shard/cluster/gateway/gateway-node.ts';
import type { ClusterNode } from '../shard/cluster/node.ts';
import { RealmNode, type RealmNodeOptions } from '../shard/cluster/realm/realm-node.ts';
import { ZoneNode, type ZoneNodeOptions } from '../shard/cluster/zone/zone-node.ts';
import { afterCountdown } from '../shard/shard.ts';
import { always, logLinks } from './log.ts';
import { containStrayErrors } from './stray-errors.ts';

type RoleOptions = RealmNodeOptions & Omit<ZoneNodeOptions, 'afterTick'>;

export async function runRole(role: Role, options: RoleOptions, stopCause: Promise<string>): Promise<void> {
  const { log, settings } = options;
  // It may wait for NATS for ever, and has nothing to save until then.
  const node = await Promise.race([startNode(role, options), stopCause]);
  if (typeof node === 'string') process.exit(0);
  containStrayErrors(log, () => (node instanceof ZoneNode ? node.zone?.scripts : undefined));
  always(log).info({ role, ports: node.ports }, 'ready');

  const causes = [stopCause, node.running.then(() => 'it has left the cluster')];
  if (node instanceof RealmNode && settings['restart.stops_shard'])
    causes.push(afterCountdown(node.realm, settings).then(() => 'the restart countdown ended'));
  try {
    log.info({ cause: await Promise.race(causes) }, 'stopping');
  } catch (error) {
    if (node instanceof ZoneNode) await node.abandon();
    else await node.stop();
    throw error;
  }
  await node.stop();
  log.info('stopped');
}

function startNode(role: Role, options: RoleOptions): Promise<ClusterNode> {
  if (role === 'gateway') return GatewayNode.start(options);
  if (role === 'zone') return ZoneNode.start(options);
  return RealmNode.start({ ...options, onFirstSite: (site, realm) => logLinks(options.log, site, realm) });
}
