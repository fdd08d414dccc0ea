// Who is what in a cluster: keys of a JetStream KV bucket, which lapse unless they are renewed.
import { JetStreamApiCodes, JetStreamApiError, jetstream, jetstreamManager, type StreamAPI } from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import type { NatsConnection } from '@nats-io/transport-node';
import { UserError } from '../../base/errors.ts';
import type { Settings } from '../../settings/schema.ts';
import type { MemberRecord } from './member-records.ts';

const TIMEOUT_MS = 1_500;
/** The fewest that keep a majority when one server is lost. */
const REPLICAS = 3;

export interface LeaseEntry {
  readonly record: MemberRecord;
  /** It rises with each renewal. */
  readonly revision: number;
}

const bucketOf = (settings: Settings): string => `${settings['cluster.name']}-leases`;
const managerOf = (nats: NatsConnection): Kvm => new Kvm(jetstream(nats, { timeout: TIMEOUT_MS }));
const streamOf = (settings: Settings): string => `KV_${bucketOf(settings)}`;
const streamsOf = async (nats: NatsConnection): Promise<StreamAPI> =>
  (await jetstreamManager(nats, { timeout: TIMEOUT_MS, checkAPI: false })).streams;
const hasCode = (error: unknown, code: number): boolean => error instanceof JetStreamApiError && error.code === code;

function explain(error: unknown): never {
  if ((error as Error).name === 'JetStreamNotEnabled')
    throw new Error('NATS offers no JetStream; start nats-server with --jetstream');
  throw error;
}

/** By key. Empty if the cluster has never run. */
export async function readAllRecords(nats: NatsConnection, settings: Settings): Promise<Map<string, MemberRecord>> {
  const records = new Map<string, MemberRecord>();
  try {
    const bucket = await managerOf(nats).open(bucketOf(settings));
    // The bucket's own list of keys needs a consumer, which can wait for ever on a server that is down.
    const prefix = `$KV.${bucketOf(settings)}.`;
    const { state } = await (await streamsOf(nats)).info(streamOf(settings), { subjects_filter: `${prefix}>` });
    for (const key of Object.keys(state.subjects ?? {}).map((subject) => subject.slice(prefix.length))) {
      const entry = await readEntry(bucket, key);
      if (entry) records.set(key, entry.record);
    }
  } catch (error) {
    if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) explain(error);
  }
  return records;
}

/** Copies a bucket that has too few replicas to more servers of a NATS cluster. Rejects if there are too few of those. */
export async function replicateLeases(nats: NatsConnection, settings: Settings): Promise<void> {
  if (!nats.info?.cluster) return;
  const streams = await streamsOf(nats);
  const { config } = await streams.info(streamOf(settings));
  if (config.num_replicas < REPLICAS) await streams.update(config.name, { num_replicas: REPLICAS });
}

async function readEntry(bucket: KV, key: string): Promise<LeaseEntry | undefined> {
  const entry = await bucket.get(key);
  return entry?.operation === 'PUT' ? { record: entry.json<MemberRecord>(), revision: entry.revision } : undefined;
}

export class Leases {
  /** The bucket's time to live, as the first process set it. */
  readonly ttlMs: number;
  private readonly bucket: KV;

  private constructor(bucket: KV, ttlMs: number) {
    this.bucket = bucket;
    this.ttlMs = ttlMs;
  }

  /** Makes the bucket if there is none. The time to live is the bucket's, because some servers silently ignore a key's. */
  static async open(nats: NatsConnection, settings: Settings): Promise<Leases> {
    const name = bucketOf(settings);
    // A direct read may be answered by a replica that is behind.
    const options = { ttl: 1_000 * settings['cluster.lease_seconds'], history: 1, allow_direct: false };
    const create = (replicas: number): Promise<KV> => managerOf(nats).create(name, { ...options, replicas });
    // Too few servers may be up as yet. The realm adds the replicas later.
    const bucket = await create(nats.info?.cluster ? REPLICAS : 1)
      .catch((error: unknown) => (error instanceof JetStreamApiError ? create(1) : Promise.reject(error)))
      .catch(explain);
    const { ttl } = await bucket.status();
    if (!(ttl > 0))
      throw new UserError(`the NATS bucket ${name} has no TTL; delete it, or set cluster.name to another`);
    return new Leases(bucket, ttl);
  }

  read(key: string): Promise<LeaseEntry | undefined> {
    return readEntry(this.bucket, key);
  }

  /** Takes a key that is free, already ours, or held by one that `mayReplace`. Returns its revision. */
  async take(
    key: string,
    record: MemberRecord,
    mayReplace?: (holder: MemberRecord) => boolean,
  ): Promise<number | undefined> {
    const entry = await readEntry(this.bucket, key);
    if (!entry) return unlessBeaten(this.bucket.create(key, JSON.stringify(record)));
    return entry.record.id === record.id || mayReplace?.(entry.record)
      ? this.renew(key, record, entry.revision)
      : undefined;
  }

  /** Returns undefined if the key is not at that revision. */
  renew(key: string, record: MemberRecord, revision: number): Promise<number | undefined> {
    return unlessBeaten(this.bucket.update(key, JSON.stringify(record), revision));
  }

  async release(key: string, revision: number): Promise<void> {
    await this.bucket.delete(key, { previousSeq: revision });
  }
}

function unlessBeaten(write: Promise<number>): Promise<number | undefined> {
  return write.catch((error: unknown) => {
    if (hasCode(error, JetStreamApiCodes.StreamWrongLastSequence)) return undefined;
    throw error;
  });
}
