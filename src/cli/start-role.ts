// `aushard start --role`: one process of a cluster.
import { once } from 'node:events';
import { openAdminPort } from '../deploy/admin-port.ts';
import { GatewayNode } from '../deploy/cluster/gateway/gateway-node.ts';
import type { ClusterNode } from '../deploy/cluster/node.ts';
import { ProbeServer } from '../deploy/cluster/probe-server.ts';
import { RealmNode, type RealmNodeOptions } from '../deploy/cluster/realm/realm-node.ts';
import { ZoneNode, type ZoneNodeOptions } from '../deploy/cluster/zone/zone-node.ts';
import { afterCountdown } from '../deploy/shard.ts';
import type { Role } from '../links/nats/member-records.ts';
import { always, logLinks } from './log.ts';
import { tellParentToStop } from './stop-causes.ts';
import { containStrayErrors } from './stray-errors.ts';

const COUNTDOWN_ENDED = 'the restart countdown ended';

type RoleOptions = RealmNodeOptions & Omit<ZoneNodeOptions, 'afterTick'>;

export async function runRole(role: Role, options: RoleOptions, stopCause: Promise<string>): Promise<void> {
  const server = new ProbeServer(role, options.settings);
  const probes = await server.open();
  await runNode(role, { ...options, probes }, stopCause, server).finally(() => server.close());
}

async function runNode(
  role: Role,
  options: RoleOptions,
  stopCause: Promise<string>,
  server: ProbeServer,
): Promise<void> {
  const { log, settings } = options;
  const stopOrder = new AbortController();
  const stopOrdered = once(stopOrder.signal, 'abort').then(() => 'the realm is stopping the cluster');
  const starting = startNode(role, { ...options, onStopOrder: () => stopOrder.abort() }, server);
  containStrayErrors(log, () => starting.then((own) => (own instanceof ZoneNode ? own.zone?.scripts : undefined)));
  // Startup may wait for NATS indefinitely, and there is nothing to save until it finishes.
  const node = await Promise.race([starting, stopCause]);
  if (typeof node === 'string') return;
  server.node = node;
  const closeAdminPort =
    node instanceof RealmNode ? await openAdminPort(options.dataFolder, node.realm.commands, log) : undefined;
  always(log).info({ role, ports: node.ports, probes: options.probes }, 'ready');

  const causes = [stopCause, stopOrdered, node.running.then(() => 'it has left the cluster')];
  if (node instanceof RealmNode && settings['restart.stops_shard'])
    causes.push(afterCountdown(node.realm, settings).then(() => COUNTDOWN_ENDED));
  try {
    const cause = await Promise.race(causes).finally(closeAdminPort);
    log.info({ cause }, 'stopping');
    if (node instanceof RealmNode && cause === COUNTDOWN_ENDED) {
      tellParentToStop(cause);
      await node.stopOthers();
    }
  } catch (error) {
    if (node instanceof ZoneNode) await node.abandon();
    else await node.stop();
    throw error;
  }
  await node.stop();
  log.info('stopped');
}

function startNode(role: Role, options: RoleOptions, server: ProbeServer): Promise<ClusterNode> {
  if (role === 'gateway') return GatewayNode.start({ ...options, afterTick: (ms) => server.noteTick(ms) });
  if (role === 'zone') return ZoneNode.start({ ...options, afterTick: ({ totalMs }) => server.noteTick(totalMs) });
  return RealmNode.start({ ...options, onFirstSite: (site, realm) => logLinks(options.log, site, realm) });
}
