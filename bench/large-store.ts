// How long the economy's and the audit log's views take on a large store. Run it with `node dist/bench/large-store.js`.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { pino } from 'pino';
import { Random } from '../src/base/random.ts';
import type { CharacterProfile } from '../src/contracts/characters.ts';
import { HOUR_MS, MAX_PLAY_DAYS } from '../src/contracts/economy.ts';
import { type Shard, startShard } from '../src/deploy/shard.ts';
import { appendAudit } from '../src/roles/realm/audit/append.ts';
import { entriesBetween } from '../src/roles/realm/ledger/entries.ts';
import { loadState } from '../src/roles/realm/roster.ts';
import type { Store } from '../src/roles/realm/store/store.ts';
import { resolveSettings } from '../src/settings/resolve.ts';
import { SESSION_COOKIE } from '../src/web/site.ts';
import { storeKnights } from './knights.ts';
import { percentile, rounded } from './report.ts';
import { buildScenario } from './scenarios.ts';
import { withScratchFolder } from './scratch-folder.ts';

const CHARACTERS = 100_000;
const ONLINE = 5_000;
const AUDIT_ENTRIES = 500_000;
const PER_WRITE = 500;
const ROUNDS = 5;
const ROUTES = [
  'economy/economy?days=90',
  'economy/richest',
  'economy/transfers?days=90',
  `economy/playtime?days=${MAX_PLAY_DAYS}`,
  'audit',
  'audit?search=nothing+matches',
];
const random = new Random(1);

/** Every character loots some gold, and every second one trades it to the next. */
async function storeGold(store: Store, knights: readonly CharacterProfile[]): Promise<void> {
  const rules = { nameOfItem: () => 'Gold' };
  const pairOf = (giver: CharacterProfile, taker: CharacterProfile) => {
    const none = loadState(store, giver.id);
    const some = { ...none, gold: random.between(1, 1_000_000) | 0 };
    const traded = ({ id, name }: CharacterProfile) =>
      ({ cause: 'traded', other: name, otherId: id, trade: `T0-${giver.id}` }) as const;
    return {
      state: [taker.id, JSON.stringify({ ...loadState(store, taker.id), gold: some.gold })] as const,
      entries: [
        ...entriesBetween(giver, [none, some], { cause: 'looted' }, rules),
        ...entriesBetween(giver, [some, none], traded(taker), rules),
        ...entriesBetween(taker, [none, some], traded(giver), rules),
      ],
    };
  };
  for (let first = 0; first < knights.length; first += 2 * PER_WRITE) {
    const pairs = Array.from({ length: PER_WRITE }, (_, index) =>
      pairOf(knights[first + 2 * index], knights[first + 2 * index + 1]),
    );
    await store.putStates(
      pairs.map(({ state }) => state),
      pairs.flatMap(({ entries }) => entries),
    );
  }
}

async function storePlayTime(store: Store, knights: readonly CharacterProfile[]): Promise<void> {
  const now = Math.floor(store.now() / HOUR_MS);
  for (let hour = 0; hour < 24 * MAX_PLAY_DAYS; hour++) {
    const first = (hour * ONLINE) % CHARACTERS;
    await store.economy.playHours.put(
      now - hour,
      knights.slice(first, first + ONLINE).map(({ id }) => [id, 60]),
    );
  }
}

async function storeAudit(store: Store, knights: readonly CharacterProfile[]): Promise<void> {
  const append = ({ name }: CharacterProfile): Promise<void> =>
    appendAudit(store, {
      source: 'api',
      who: 'token:bot',
      line: `/kick ${name} spam`,
      outcome: 'ok',
      reply: `${name} is disconnected.`,
    });
  for (let count = 0; count < AUDIT_ENTRIES; count += PER_WRITE)
    await Promise.all(knights.slice(0, PER_WRITE).map(append));
}

async function timeViews({ ports, roles: { realm } }: Shard): Promise<void> {
  const key = realm.web.openSetup() ?? '';
  const gm = await realm.web.setUp({ key, account: 'bench', password: 'bench password', address: '127.0.0.1' });
  if (!gm.ok) throw new Error(`no GM: ${gm.reason}`);
  while ((await realm.economy.view({ view: 'richest', days: 1 })).isPartial) await delay(500);

  const headers = { cookie: `${SESSION_COOKIE}=${gm.token}` };
  const ask = async (route: string): Promise<number> => {
    const response = await fetch(`http://127.0.0.1:${ports.http}/console/api/${route}`, { headers });
    if (!response.ok) throw new Error(`${route} gave ${response.status}`);
    return (await response.arrayBuffer()).byteLength;
  };
  await ask('status');
  const rows: Record<string, object> = {};
  for (const route of ROUTES) {
    const [pauses, times] = [monitorEventLoopDelay({ resolution: 1 }), [] as number[]];
    let bytes = 0;
    pauses.enable();
    for (let round = 0; round < ROUNDS; round++) {
      await delay(100);
      const begunAt = performance.now();
      bytes = await ask(route);
      times.push(performance.now() - begunAt);
    }
    pauses.disable();
    const [medianMs, slowestMs, longestPauseMs] = [percentile(times, 50), Math.max(...times), pauses.max / 1e6].map(
      rounded,
    );
    rows[route] = { medianMs, slowestMs, longestPauseMs, bytes };
  }
  console.table(rows);
}

await withScratchFolder(async (dataFolder) => {
  const settings = resolveSettings({ 'net.login_port': 0, 'net.world_port': 0, 'net.http_port': 0, 'net.gateways': 0 });
  const scenario = buildScenario({ scenario: 'launch', players: CHARACTERS, monsters: 0 }, random);
  const options = {
    settings,
    content: scenario.content,
    dataFolder,
    log: pino({ level: 'error' }),
    behaviourFolders: [],
  };
  const filled = await startShard(options);
  const knights = await storeKnights(filled.roles.store, settings, scenario, '');
  for (const fill of [storeGold, storePlayTime, storeAudit]) await fill(filled.roles.store, knights);
  await filled.stop();

  const shard = await startShard(options);
  await timeViews(shard).finally(() => shard.stop());
});
