import { setTimeout as delay } from 'node:timers/promises';
import type { NatsConnection } from '@nats-io/transport-node';
import type { Logger } from 'pino';
import { UserError } from '../../base/errors.ts';
import type { Settings } from '../../settings/schema.ts';
import { LogThrottle, retry } from './backoff.ts';
import { connectWithRetry } from './connect.ts';
import { type LeaseEntry, Leases } from './leases.ts';
import type { MemberRecord } from './member-records.ts';

/** A process that is waiting for a lease or the realm checks more often. */
const BEAT_MS = { atRest: 1_000, waiting: 250 };

interface Held {
  readonly key: string;
  readonly describe: () => MemberRecord;
  revision: number;
  /** Counted from before the write, so it ends no later here than in NATS. */
  validUntil: number;
}

/** One process's connection to its cluster, and its one lease. */
export class Membership {
  readonly nats: NatsConnection;
  private readonly settings: Settings;
  private readonly log: Logger;
  private readonly logThrottle = new LogThrottle();
  private leases: Leases;
  private held: Held | undefined;
  private troubledAt = Number.NEGATIVE_INFINITY;
  private beating: Promise<void> | undefined;
  private isLeaving = false;

  private constructor(nats: NatsConnection, leases: Leases, settings: Settings, log: Logger) {
    this.nats = nats;
    this.leases = leases;
    this.settings = settings;
    this.log = log;
    void (async () => {
      for await (const { type } of nats.status()) if (type === 'disconnect' || type === 'reconnect') this.noteTrouble();
    })();
  }

  static async join(settings: Settings, log: Logger): Promise<Membership> {
    const nats = await connectWithRetry(settings, log);
    const logThrottle = new LogThrottle();
    const leases = await retry(
      () => Leases.open(nats, settings),
      ({ message: cause }) => logThrottle.shouldLog(cause) && log.warn({ cause }, 'waiting for JetStream'),
    );
    if (leases.ttlMs !== 1_000 * settings['cluster.lease_seconds'])
      log.warn({ seconds: leases.ttlMs / 1_000 }, "the lease bucket's own TTL holds, and not cluster.lease_seconds");
    return new Membership(nats, leases, settings, log);
  }

  get heldKey(): string | undefined {
    return this.held?.key;
  }

  get leaseMs(): number {
    return this.leases.ttlMs;
  }

  get hasValidLease(): boolean {
    return this.held !== undefined && performance.now() < this.held.validUntil;
  }

  /** False just after NATS was away, when every lease has lapsed and its holder needs time to return. */
  get isSteady(): boolean {
    return performance.now() - this.troubledAt > this.leases.ttlMs;
  }

  noteTrouble(): void {
    this.troubledAt = performance.now();
  }

  async read(key: string): Promise<MemberRecord | undefined> {
    return (await this.readEntry(key))?.record;
  }

  /** Reads a missing key twice, as a NATS server that rejoins its cluster may for a moment answer from an old copy. */
  async hasLapsed(key: string): Promise<boolean> {
    if (!this.isSteady || (await this.read(key))) return false;
    await delay(BEAT_MS.waiting);
    return !(await this.read(key)) && this.isSteady;
  }

  readEntry(key: string): Promise<LeaseEntry | undefined> {
    return this.leases.read(key);
  }

  /** Gives up any other lease if it succeeds. */
  async take(
    key: string,
    describe: () => MemberRecord,
    mayReplace?: (holder: MemberRecord) => boolean,
  ): Promise<boolean> {
    const validUntil = performance.now() + this.leases.ttlMs;
    const revision = await this.leases.take(key, describe(), mayReplace);
    if (revision === undefined) return false;
    const before = this.held;
    this.held = { key, describe, revision, validUntil };
    if (before && before.key !== key) await this.release(before);
    return true;
  }

  /** `retaken`: it had lapsed, so others may have acted on that, but nobody took it. */
  async renew(): Promise<'held' | 'retaken' | 'lost'> {
    const { held } = this;
    if (!held) return 'lost';
    const validUntil = performance.now() + this.leases.ttlMs;
    const revision = await this.leases.renew(held.key, held.describe(), held.revision);
    if (revision !== undefined) {
      Object.assign(held, { revision, validUntil });
      return 'held';
    }
    this.noteTrouble();
    if (await this.take(held.key, held.describe)) return 'retaken';
    // A NATS server that rejoins its cluster may refuse a write, or answer from an old copy, though nobody else has
    // the key.
    const holder = await this.read(held.key);
    if (!holder || holder.id === held.describe().id) throw new Error('NATS refused to renew it');
    this.held = undefined;
    return 'lost';
  }

  /** Tries until it works. It rejects only with a `UserError` of `work`'s. */
  async persist(work: () => Promise<unknown>): Promise<void> {
    await retry(work, (error) => this.recover(error));
  }

  /** Calls `beat` again and again until `leave`, whatever NATS does. It rejects only with a `UserError` of `beat`'s. */
  keepBeating(beat: () => Promise<void>, isAtRest: () => boolean): Promise<void> {
    this.beating = (async () => {
      while (!this.isLeaving) {
        await beat().catch(async (error: unknown) => {
          await this.recover(error);
          // While NATS elects a leader, nobody can renew.
          this.noteTrouble();
        });
        const beatenAt = performance.now();
        const restMs = Math.min(BEAT_MS.atRest, this.leases.ttlMs / 5);
        do await delay(Math.min(BEAT_MS.waiting, restMs));
        while (!this.isLeaving && isAtRest() && performance.now() - beatenAt < restMs);
      }
    })();
    return this.beating;
  }

  /** Ends the beat and the lease, and does `lastly` while NATS is still connected. */
  async leave(lastly?: () => Promise<unknown>): Promise<void> {
    this.isLeaving = true;
    await this.beating?.catch(() => {});
    const { held } = this;
    this.held = undefined;
    if (held) await this.release(held);
    await lastly?.();
    await this.nats.close();
  }

  private async release({ key, revision }: Held): Promise<void> {
    // It lapses by itself otherwise.
    await this.leases.release(key, revision).catch(() => {});
  }

  private async recover(error: unknown): Promise<void> {
    if (error instanceof UserError) throw error;
    const cause = (error as Error).message;
    if (this.logThrottle.shouldLog(cause)) this.log.warn({ cause }, 'a lease cannot be had; retrying');
    // NATS may have come back without its storage.
    this.leases = await Leases.open(this.nats, this.settings).catch(() => this.leases);
  }
}
