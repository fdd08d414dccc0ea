// A cluster's roles in one process: a real store, links in memory, and time that passes only when the test says.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { pino } from 'pino';
import { MemoryLink } from '../../bench/memory-link.ts';
import { BusyError } from '../../src/base/errors.ts';
import { LoginClient } from '../../src/client/login-client.ts';
import { WorldClient } from '../../src/client/world-client.ts';
import { ClusterGateway } from '../../src/deploy/cluster/gateway/cluster-gateway.ts';
import { ClusterRealm } from '../../src/deploy/cluster/realm/cluster-realm.ts';
import { RealmLink } from '../../src/deploy/cluster/realm-link.ts';
import { ClusterZone } from '../../src/deploy/cluster/zone/cluster-zone.ts';
import { openRealmStore } from '../../src/deploy/hosts/realm.ts';
import { Link } from '../../src/links/link.ts';
import { zoneKey } from '../../src/links/nats/member-records.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { readAreas } from '../../src/settings/areas.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { tempFolder } from './folders.ts';
import { KNIGHT, PASSWORD, starter, writesTo } from './stepped-shard.ts';

/** Adds an address to `network`. Messages are copied, as they are on a wire. */
function joinNetwork(network: Map<string, any>, id: string, log) {
  const later = (message, deliver) => queueMicrotask(deliver.bind(undefined, structuredClone(message)));
  const link = new Link({
    send: (to, message) => address.isMute || later(message, (copy) => network.get(to)?.link.receive(copy, id)),
    onFault: (call, err) => log.error({ call, err }, 'a call failed'),
  });
  const address = {
    id,
    link,
    losesBatches: false,
    isMute: false,
    takeBatch: undefined,
    serve: (handlers) => link.serve(handlers),
    peer: (to) => link.peer(to),
    lineTo: () => undefined,
    forget: (peer) => link.abandon(new BusyError('it has gone'), peer),
    receiveBatches: (receiver) => (address.takeBatch = receiver),
    batchesTo: (gateway) => ({
      serial: 0,
      send(batch) {
        const serial = ++this.serial;
        if (!address.losesBatches) later(batch, (copy) => network.get(gateway).takeBatch(id, serial, () => copy));
      },
    }),
  };
  network.set(id, address);
  return address;
}

export async function steppedCluster(given = {}) {
  const settings = resolveSettings({
    'world.seed': 1,
    'auth.argon2_memory_kib': 8,
    'limits.players': 20,
    'limits.ground_items': 500,
    'limits.summons': 200,
    ...given,
  });
  const errors: any[] = [];
  const log = pino({ level: 'error' }, { write: (line) => errors.push(JSON.parse(line)) });
  let nowMs = 0;
  const clock = () => nowMs;
  const network = new Map();
  const leases = new Map();
  const member = {
    hasValidLease: true,
    leaseMs: 5_000,
    read: async (key) => leases.get(key),
    hasLapsed: async () => false,
  };
  const common = { settings, content: starter, log, member, clock, dataFolder: tempFolder() };

  const stored = await openRealmStore(common.dataFolder, clock);
  const realm = new ClusterRealm(
    { ...common, mesh: joinNetwork(network, 'realm', log), lastBackupAt: () => 0 },
    stored,
  );
  function newGateway() {
    const mesh = joinNetwork(network, `gateway ${network.size}`, log);
    const made = new ClusterGateway({ ...common, mesh, portOf: () => 1, site: () => '' });
    made.link.follow('realm');
    return Object.assign(made, { id: mesh.id });
  }
  let gateway = newGateway();
  const zones: Record<string, ClusterZone> = {};
  const options = { dial: (address, events) => new MemoryLink().dialer(gateway.host)(address, events), clock };

  const cluster = {
    realm: realm.realm,
    store: stored.store,
    zones,
    errors,
    options,
    accept: (port, transport) => gateway.host.accept(port, transport),
    addressOf: (zone: string) => network.get(leases.get(zoneKey(zone)).id),

    /** As a process that takes the zone's lease does. One that had it before is cut off, as by a crash. */
    async startZone(name: string) {
      zones[name]?.end();
      const mesh = joinNetwork(network, `${name} ${network.size}`, log);
      leases.set(zoneKey(name), { id: mesh.id });
      const link = new RealmLink(mesh, log, () => {});
      link.follow('realm');
      const area = readAreas(settings['cluster.zones']).find((one) => one.name === name);
      const grant = await link.call('claimZone', { name });
      zones[name] = new ClusterZone({ ...common, area, mesh, link, ...grant, isTicking: () => true });
      mesh.serve(zones[name].handlers());
      zones[name].tick();
      await link.call('zoneHello', { name, holdings: [] });
    },

    /** The gateway falls silent, as by a crash, and another takes the new connections. */
    replaceGateway() {
      network.get(gateway.id).isMute = true;
      gateway.host.gateway.closeAll('it has crashed');
      realm.gateways.retire(gateway.id, 'its lease has lapsed');
      gateway = newGateway();
    },

    async step(ms = 50) {
      for (const until = nowMs + ms; nowMs < until; nowMs += 50) {
        realm.realm.checkClock();
        for (const zone of Object.values(zones)) zone.tick();
        await nextTurn();
        gateway.tick();
        await Promise.all(Object.values(zones).map(({ zone }) => zone.checkpoints.answered));
        await writesTo(stored.store);
      }
    },

    async until(isSo: () => unknown) {
      for (let ticks = 0; !isSo(); ticks++) {
        if (ticks > 20_000) throw new Error(`still false: ${String(isSo)}`);
        await cluster.step();
      }
    },

    /** Ticks until the promise settles. */
    async run<Result>(promise: Promise<Result>): Promise<Result> {
      let isSettled = false;
      const watched = promise.finally(() => (isSettled = true));
      return (await Promise.all([watched, cluster.until(() => isSettled)]))[0];
    },

    /** Enters with a Knight whose account is a GM's. */
    async joinAsGm(name: string) {
      const enter = async () => {
        const lobby = await LoginClient.connect('login', options);
        await lobby.signIn(name, PASSWORD);
        await changeAccount(stored.store, name, { gmLevel: 3 });
        await lobby.createCharacter(name, KNIGHT);
        const ticket = await lobby.getTicket(name);
        await lobby.close();
        return WorldClient.enter(ticket, options);
      };
      return cluster.run(enter());
    },

    /** The names of the zones that have the player. */
    zonesOf: ({ model }) => Object.keys(zones).filter((name) => zones[name].zone.world.entityById.has(model.cid)),

    async stop() {
      gateway.host.gateway.closeAll('the test is over');
      await cluster.until(() => [...realm.realm.presence.playerSessions()].length === 0);
      for (const zone of Object.values(zones)) zone.end();
      await realm.realm.finish();
      await stored.store.close();
    },
  };
  for (const { name } of readAreas(settings['cluster.zones'])) await cluster.startZone(name);
  return cluster;
}
