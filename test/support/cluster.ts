import { join } from 'node:path';
import type { WorldClient } from '../../src/client/world-client.ts';
import { findNatsServer, startNatsServer } from '../../src/links/nats/nats-server.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { addressesOf, eventually, FREE_PORTS, json, launch } from './command-line.ts';
import { tempFolder } from './folders.ts';
import { needs } from './needs.ts';
import { play } from './socket-player.ts';
import { PASSWORD } from './stepped-shard.ts';

export const needsNats = (test) => needs(test, findNatsServer(), 'nats-server on PATH');

/** East of the humans' village, where new Knights start. */
export const BORDER_X = -470_000;
export const MARGIN = 200;
export const WEST = { x: -475_955, z: -66_219 };
/** Empty ground. */
export const EAST = { x: -400_000, z: -66_219 };
const SETTINGS = [
  `cluster.zones=["west: x < ${BORDER_X}", "east: x >= ${BORDER_X}"]`,
  `cluster.border_margin=${MARGIN}`,
  'auth.argon2_memory_kib=8',
];

/** A nats-server, and the means to start the roles of a cluster of two zones on it, each in a process of its own. */
export async function newCluster({ leaseSeconds = 60, set = [] as string[], configFile = '' } = {}) {
  const [data, storeFolder] = [tempFolder(), tempFolder()];
  let nats = await startNatsServer({ port: 0, storeFolder, configFile });
  const { port } = nats;
  const url = `nats://127.0.0.1:${port}`;
  const sets = [...SETTINGS, `cluster.lease_seconds=${leaseSeconds}`, ...set].flatMap((text) => ['--set', text]);
  const [processes, players] = [[], []] as [ReturnType<typeof launch>[], WorldClient[]];

  /** Does not wait for it. */
  function begin(role: string, args: string[] = [], natsUrl = url) {
    const own = { realm: ['--data', data], gateway: FREE_PORTS }[role] ?? [];
    const started = launch(['start', '--role', role, '--nats', natsUrl, ...own, ...sets, ...args]);
    processes.push(started);
    return started;
  }

  async function start(role: string, args: string[] = [], natsUrl = url) {
    const started = begin(role, args, natsUrl);
    const { ports, probes } = await started.ready();
    return { ...started, ...addressesOf(ports), probes };
  }

  async function stopNats() {
    nats.child.kill('SIGKILL');
    await nats.exited;
  }

  return {
    data,
    url,
    port,
    processes,
    begin,
    start,
    stopNats,
    untilHealthy,
    metric,
    consoleOf,
    async startNats({ isEmpty = false } = {}) {
      nats = await startNatsServer({ port, storeFolder: isEmpty ? join(tempFolder(), 'new') : storeFolder });
    },
    /** A realm, a gateway and both zones, ready for players. */
    async startAll({ natsUrl = url, gatewayNats = undefined as string } = {}) {
      const [realm, gateway, west, east] = await Promise.all([
        start('realm', [], natsUrl),
        start('gateway', [], gatewayNats ?? natsUrl),
        start('zone', ['--zone', 'west'], natsUrl),
        start('zone', ['--zone', 'east'], natsUrl),
      ]);
      await untilHealthy(gateway);
      return { realm, gateway, west, east };
    },
    async play({ address }, name: string, extra = {}) {
      const player = await play(address, name, extra);
      players.push(player);
      return player;
    },
    status: (...args: string[]) => json('cluster', 'status', '--nats', url, ...args),
    /** What `db check` finds. */
    async check() {
      const store = await Store.open(data);
      const census = checkStore(store);
      await store.close();
      return census;
    },
    async end() {
      await Promise.all([
        ...players.map((player) => player.close()),
        ...processes.map((process) => process.stop('SIGKILL')),
        stopNats(),
      ]);
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof newCluster>>;

/** Ends every process afterwards. If `work` fails, their warnings are added to its error. */
export async function withCluster(options: Parameters<typeof newCluster>[0], work: (cluster: Cluster) => unknown) {
  const cluster = await newCluster(options);
  try {
    await work(cluster);
  } catch (error) {
    const lines = cluster.processes.flatMap(({ logs }) => logs).sort((a, b) => a.time - b.time);
    error.message += `\n${lines
      .filter(({ level }) => level >= 40)
      .slice(-30)
      .map((line) => JSON.stringify(line))
      .join('\n')}`;
    throw error;
  } finally {
    await cluster.end();
  }
}

const untilHealthy = ({ site }) => eventually(async () => (await fetch(`${site}/healthz`)).ok, 'a healthy cluster');

async function metric({ site }, name: string): Promise<number> {
  const lines = (await (await fetch(`${site}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${name} `))?.split(' ')[1]);
}

export async function consoleOf({ site }, username: string) {
  const body = new URLSearchParams({ username, password: PASSWORD });
  const signedIn = await fetch(`${site}/login`, { method: 'POST', body, redirect: 'manual' });
  const headers = { cookie: signedIn.headers.get('set-cookie').split(';')[0] };
  const request = (route: string, options = {}) => fetch(`${site}/console/api/${route}`, { headers, ...options });
  return {
    request,
    get: async (route: string): Promise<any> => (await request(route)).json(),
    command: async (line: string): Promise<any> =>
      (await request('command', { method: 'POST', body: JSON.stringify({ line }) })).json(),
  };
}

export function isAt({ model }: WorldClient, { x, z }, within = 1, cid = model.cid) {
  const seen = model.characters.get(cid);
  const at = seen && model.positionOf(seen);
  return at && Math.hypot(at.x - x, at.z - z) <= within;
}

/** For a GM. */
export async function teleport(player: WorldClient, to: { x: number; z: number }) {
  player.talk.say(`/move ${to.x},${to.z}`);
  await player.until(() => isAt(player, to));
}
