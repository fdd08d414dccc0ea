// What the three kinds of process in a cluster share.
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import { extname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Logger } from 'pino';
import { UserError } from '../../base/errors.ts';
import { buildIdOf } from '../../links/nats/build-id.ts';
import { disagreement, type MemberRecord, REALM_KEY } from '../../links/nats/member-records.ts';
import type { Membership } from '../../links/nats/membership.ts';
import { namedTableHashesOf } from '../../replay/table-marks.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Content } from '../../tables/content.ts';
import type { LiveTables } from '../reload/live-tables.ts';
import type { ReloadFollower } from './reload-follower.ts';

export const FIGURES_EVERY_MS = 1_000;

/** Read as the code is loaded, because an upgrade may replace the files while this process waits for NATS. */
const BUILD_ID = buildIdOf(
  fileURLToPath(new URL('../../..', import.meta.url)),
  extname(fileURLToPath(import.meta.url)),
);
const SHARED_SETTINGS =
  /^(cluster\.(zones|border_margin)|world\.(tick_ms|view_radius)|villages\..*|rates\.spawn_count|limits\.(party|guild)_size)$/;

export interface NodeOptions {
  readonly settings: Settings;
  readonly content: Content;
  /** For `/reload`. They begin as `content` and `settings`. */
  readonly tables?: LiveTables;
  readonly log: Logger;
  /** Called when the realm stops the cluster, and it is this process's turn. */
  readonly onStopOrder?: () => void;
  /** The origin of this process's own /metrics and /healthz. */
  readonly probes?: string;
}

export interface ClusterNode {
  /** Empty for any but a gateway. */
  readonly ports: Readonly<Record<string, number>>;
  /** Rejects with a `UserError` if the process cannot go on in this cluster. */
  readonly running: Promise<void>;
  describe(): NodeState;
  /** The realm's figures of the whole cluster, in Prometheus's format. */
  metrics?(): Promise<string>;
  stop(): Promise<void>;
}

export interface NodeState extends Pick<MemberRecord, 'role' | 'zone' | 'players'> {
  /** What is wrong with this process itself, if anything. */
  readonly ailment: string | undefined;
}

export const leaseAilmentOf = ({ hasValidLease }: Membership): string | undefined =>
  hasValidLease ? undefined : 'its lease has lapsed; check NATS';

/** Those of a process's terms that its settings and tables give. */
export function termsOf(settings: Settings, hashes: Iterable<readonly [string, string]>): MemberRecord['terms'] {
  const shared = Object.entries(settings).filter(([key]) => SHARED_SETTINGS.test(key));
  return {
    ...Object.fromEntries(shared.map(([key, value]) => [key, JSON.stringify(value)])),
    ...Object.fromEntries([...hashes].map(([name, mark]) => [`table ${name}`, mark])),
  };
}

/** Its terms follow every reload. */
export function baseRecordOf({
  content,
  probes,
  settings,
  tables,
}: NodeOptions): Pick<MemberRecord, 'host' | 'pid' | 'probes' | 'terms'> {
  const { version } = createRequire(import.meta.url)('aushard/package.json') as { version: string };
  const terms = { version: `${version} (build ${BUILD_ID})`, ...termsOf(settings, namedTableHashesOf(content)) };
  tables?.onReload(({ summary }) => Object.assign(terms, termsOf(settings, summary.hashes)));
  return { host: hostname(), pid: process.pid, probes, terms };
}

/** The realm's id, if there is one that is not stopping. Throws if this process does not match it, but for a reload. */
export async function findRealm(
  member: Membership,
  { id, terms }: Pick<MemberRecord, 'id' | 'terms'>,
  { onStopOrder }: NodeOptions,
  follower: ReloadFollower,
): Promise<string | undefined> {
  const record = await member.read(REALM_KEY);
  if (record?.stopping?.includes(id)) onStopOrder?.();
  if (record?.stopping) return undefined;
  const difference = record && disagreement(terms, record);
  if (record && !follower.follow(record, difference))
    throw new UserError(`${difference}; start every process with the same build, tables and settings`);
  return record?.id;
}

/** Undefined if it takes longer. */
export async function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  const timer = new AbortController();
  const timeUp = delay(ms, undefined, { signal: timer.signal }).catch(() => undefined);
  return Promise.race([work, timeUp]).finally(() => timer.abort());
}

/** Undefined if there is no call, or it fails or takes longer. */
export const answerWithin = <Answer>(ms: number, call: Promise<Answer> | undefined): Promise<Answer | undefined> =>
  within(ms, Promise.resolve(call)).catch(() => undefined);

/** Looks again every few milliseconds, and returns false if the time runs out. */
export async function waitUntil(isSo: () => unknown, ms: number): Promise<boolean> {
  for (const deadline = performance.now() + ms; !isSo(); await delay(25))
    if (performance.now() > deadline) return false;
  return true;
}
