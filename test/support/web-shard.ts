import { pino } from 'pino';
import { startShard } from '../../src/deploy/shard.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { tempFolder } from './folders.ts';
import { keptLogs } from './logs.ts';
import { PASSWORD, starter } from './stepped-shard.ts';

const FREE_PORTS = { 'net.login_port': 0, 'net.world_port': 0, 'net.http_port': 0 };
// A gateway process needs the build, and these run from the source.
const SMALL = {
  'net.gateways': 0,
  'auth.argon2_memory_kib': 8,
  'limits.players': 50,
  'limits.ground_items': 500,
  'limits.summons': 100,
  'limits.reconnect_seconds': 0,
};

/** A live shard in this process, on loopback, with helpers for talking HTTP to it. */
export async function webShard(
  given = {},
  { dataFolder = tempFolder(), content = starter, behaviourFolders = [], journal }: any = {},
) {
  const { logs, keep } = keptLogs();
  const log = pino({ level: 'debug' }, { write: keep });
  const settings = resolveSettings({ ...FREE_PORTS, ...SMALL, ...given });
  const shard = await startShard({ settings, content, dataFolder, log, behaviourFolders, journal });
  const site = `http://127.0.0.1:${shard.ports.http}`;

  const request = (path: string, { cookie, headers, ...options }: any = {}) =>
    fetch(site + path, { redirect: 'manual', ...options, headers: { ...(cookie && { cookie }), ...headers } });
  const post = (path: string, fields = {}, options = {}) =>
    request(path, { method: 'POST', body: new URLSearchParams(fields), ...options });
  const fieldsFor = (username: string, password = PASSWORD) => ({ username, password, confirm: password });
  const cookieFrom = async (path: string, username: string) =>
    (await post(path, fieldsFor(username))).headers.get('set-cookie').split(';')[0];
  return {
    ...shard,
    logs,
    log,
    site,
    dataFolder,
    address: `127.0.0.1:${shard.ports.login}`,
    request,
    post,
    fieldsFor,
    cookieFrom,
    signUp: (username: string) => cookieFrom('/signup', username),
    setUpGm: () => cookieFrom(`/setup/${shard.roles.realm.web.openSetup()}`, 'Admin'),
  };
}

export const withWebShard =
  (body: (shard: Awaited<ReturnType<typeof webShard>>) => Promise<void>, settings = {}, options = {}) =>
  async () => {
    const shard = await webShard(settings, options);
    try {
      await body(shard);
    } finally {
      await shard.stop();
    }
  };

/** `303 /play` for a redirect, and otherwise the status. */
export const outcomeOf = async (pending: Promise<Response>) => {
  const response = await pending;
  await response.arrayBuffer();
  return response.status === 303 ? `303 ${response.headers.get('location')}` : response.status;
};
