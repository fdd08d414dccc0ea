import { UserError } from '../../base/errors.ts';
import { connectOnce } from '../../links/nats/connect.ts';
import { readAllRecords } from '../../links/nats/leases.ts';
import { type MemberRecord, REALM_KEY, zoneKey } from '../../links/nats/member-records.ts';
import { readAreas } from '../../settings/areas.ts';
import { parseOverrides } from '../../settings/load.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/schema.ts';
import { readGivenSettings, type SettingsOptions } from '../inputs.ts';
import { printable, printResult } from '../output.ts';
import type { StoreOptions } from '../stored.ts';
import { readConnection } from './nats-folder.ts';

export type StatusOptions = SettingsOptions & StoreOptions;

type Owner = Pick<MemberRecord, 'host' | 'pid' | 'probes'>;

interface ClusterStatus {
  readonly healthy: boolean;
  readonly realm: (Owner & Pick<MemberRecord, 'data'>) | null;
  readonly zones: readonly {
    readonly name: string;
    readonly state: 'serving' | 'starting' | 'down';
    readonly owner: Owner | null;
    readonly players: number;
  }[];
  readonly gateways: readonly (Owner & Pick<MemberRecord, 'ports' | 'players'>)[];
  readonly spares: readonly Owner[];
}

export async function status(options: StatusOptions): Promise<void> {
  const settings = resolveSettings(chooseSettings(options));
  const found = statusOf(await readMemberRecords(settings), settings);
  printResult(options, found, describe(found));
  if (!found.healthy) process.exitCode = 1;
}

/** Prefers the settings that `cluster up` recorded in the data folder to the settings file. Flags override both. */
function chooseSettings(options: StatusOptions): Partial<Settings> {
  const [given, flags] = [readGivenSettings(options), parseOverrides(options.set)];
  const up = readConnection(options.data);
  if (!up) return given;
  const url = options.nats ?? flags['nats.url'] ?? (isRunning(up.pid) ? undefined : given['nats.url']);
  // Never send the recorded credentials to a different server.
  return url === undefined || url === up.settings['nats.url'] ? { ...given, ...up.settings, ...flags } : given;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function readMemberRecords(settings: Settings): Promise<Map<string, MemberRecord>> {
  const nats = await connectOnce(settings).catch(({ message }: Error) => {
    throw new UserError(`${message}; for a cluster up, give its --data, as its user`);
  });
  try {
    return await readAllRecords(nats, settings);
  } catch (error) {
    throw new UserError(`cannot read the leases at ${settings['nats.url']}: ${(error as Error).message}`);
  } finally {
    await nats.close();
  }
}

function statusOf(records: ReadonlyMap<string, MemberRecord>, settings: Settings): ClusterStatus {
  const ownerOf = ({ host, pid, probes }: MemberRecord): Owner => ({ host, pid, probes });
  const all = [...records.values()].sort((a, b) => a.host.localeCompare(b.host) || a.pid - b.pid);
  // Every process publishes the zone list, so this command needs no settings file.
  const zoneTexts = (records.get(REALM_KEY) ?? all[0])?.terms['cluster.zones'];
  const zones = readAreas(zoneTexts ? (JSON.parse(zoneTexts) as string[]) : settings['cluster.zones']).map(
    ({ name }) => {
      const record = records.get(zoneKey(name));
      if (!record) return { name, state: 'down', owner: null, players: 0 } as const;
      const state = record.isServing ? 'serving' : 'starting';
      return { name, state, owner: ownerOf(record), players: record.players ?? 0 } as const;
    },
  );
  const gateways = all
    .filter(({ role }) => role === 'gateway')
    .map((record) => ({ ...ownerOf(record), ports: record.ports, players: record.players }));
  const realm = records.get(REALM_KEY);
  return {
    healthy: realm !== undefined && gateways.length > 0 && zones.every(({ state }) => state === 'serving'),
    realm: realm ? { ...ownerOf(realm), data: realm.data } : null,
    zones,
    gateways,
    spares: all.filter(({ role }) => role === 'spare').map(ownerOf),
  };
}

function describe({ realm, zones, gateways, spares }: ClusterStatus): string {
  const cellsOf = (owner: Owner | null): (string | number | undefined)[] => [owner?.host, owner?.pid, owner?.probes];
  const portsOf = (ports: MemberRecord['ports'] = {}): string => Object.entries(ports).flat().join(' ');
  const rows = [
    ['role', 'state', 'host', 'process', '/metrics and /healthz', 'players', ''],
    ['realm', realm ? 'serving' : 'down', ...cellsOf(realm), undefined, realm?.data],
    ...zones.map(({ name, state, owner, players }) => [`zone ${name}`, state, ...cellsOf(owner), players]),
    ...gateways.map((gateway) => ['gateway', 'serving', ...cellsOf(gateway), gateway.players, portsOf(gateway.ports)]),
    ...(gateways.length === 0 ? [['gateway', 'down']] : []),
    ...spares.map((spare) => ['spare', 'waiting', ...cellsOf(spare)]),
  ].map((cells) => cells.map((cell) => printable(String(cell ?? ''))));
  const widthOf = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  const lineOf = (cells: string[]): string => cells.map((cell, column) => cell.padEnd(widthOf(column))).join('  ');
  return rows.map((cells) => lineOf(cells).trimEnd()).join('\n');
}
