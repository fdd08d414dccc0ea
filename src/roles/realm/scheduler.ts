import { Cron } from 'croner';
import type { Logger } from 'pino';
import { splitCommand } from '../../contracts/gm-commands.ts';
import type { CommandReply } from '../../contracts/orders.ts';
import { isAccountName } from './accounts.ts';
import type { AuditLog } from './audit/audit-log.ts';
import { delegatedLevelOf, listTokens } from './auth/api-tokens.ts';
import type { Caller } from './gm/call.ts';
import type { Schedule } from './store/records.ts';
import type { Store } from './store/store.ts';

/** A run that the shard was down for is made up for this long, so that a restart does not cancel a weekend. */
const MAX_LATE_MS = 600_000;
/** A schedule that last ran further in the future than this did so under a wrong clock. */
const MAX_CLOCK_ERROR_MS = 86_400_000;
const RETRY_MS = 1_000;
const MAX_REPLY_LENGTH = 200;

interface SchedulerOptions {
  readonly store: Store;
  readonly log: Logger;
  readonly audit: AuditLog;
  readonly execute: (caller: Caller, line: string) => Promise<CommandReply>;
}

/** Unix milliseconds, or infinity for never. Throws for a bad pattern or time zone. */
export function nextRunOf({ timeZone, when }: Pick<Schedule, 'when' | 'timeZone'>, afterMs: number): number {
  const next = new Cron(when, { timezone: timeZone, mode: '5-part' }).nextRun(new Date(afterMs));
  return next?.getTime() ?? Number.POSITIVE_INFINITY;
}

/** Runs the stored schedules' commands, each at most once for each time that it is due. */
export class Scheduler {
  private readonly options: SchedulerOptions;
  private readonly startedAt: number;
  /** By name. Working one out takes about a millisecond, so it is kept. */
  private readonly dueAt = new Map<string, number>();
  private nextCheckAt = 0;
  private isRunning = false;

  constructor(options: SchedulerOptions) {
    this.options = options;
    this.startedAt = options.store.now();
    for (const schedule of this.list()) this.nextRunOf(schedule);
  }

  list(): readonly Schedule[] {
    return this.options.store.getMeta('schedules') ?? [];
  }

  nextRunOf(schedule: Schedule): number {
    const now = this.options.store.now();
    const doneUntil = Date.parse(schedule.doneUntil);
    // A shard that has just started needs no restart.
    const isRestart = splitCommand(schedule.line).name === 'announce_restart';
    const earliest = isRestart ? this.startedAt : this.startedAt - MAX_LATE_MS;
    const dueAt =
      this.dueAt.get(schedule.name) ??
      nextRunOf(schedule, doneUntil > now + MAX_CLOCK_ERROR_MS ? now : Math.max(doneUntil, earliest));
    this.dueAt.set(schedule.name, dueAt);
    return dueAt;
  }

  /** Adds, replaces or removes the schedule of that name, in one transaction. `change` may throw. */
  async update(name: string, change: (schedule?: Schedule) => Schedule | undefined): Promise<void> {
    const { store } = this.options;
    await store.transaction(() => {
      const byName = new Map<string, Schedule | undefined>(this.list().map((one) => [one.name, one]));
      byName.set(name, change(byName.get(name)));
      store.putMetaSync(
        'schedules',
        [...byName.values()].filter((one) => one !== undefined),
      );
    });
    this.dueAt.delete(name);
    this.nextCheckAt = 0;
  }

  advance(): void {
    const { log, store } = this.options;
    if (this.isRunning || store.failure || store.now() < this.nextCheckAt) return;
    const [first] = this.list().toSorted((a, b) => this.nextRunOf(a) - this.nextRunOf(b));
    this.nextCheckAt = first ? this.nextRunOf(first) : Number.POSITIVE_INFINITY;
    if (store.now() < this.nextCheckAt) return;
    this.nextCheckAt = store.now() + RETRY_MS;
    this.isRunning = true;
    void this.run(first)
      .catch((error: unknown) => log.error({ schedule: first.name, err: error }, 'a schedule failed'))
      .finally(() => (this.isRunning = false));
  }

  private async run({ createdAt, name }: Schedule): Promise<void> {
    const { log, store } = this.options;
    const at = new Date(store.now()).toISOString();
    // Another may take its name meanwhile.
    const isSame = (one?: Schedule): one is Schedule => one?.name === name && one.createdAt === createdAt;
    const amend = (fields: Partial<Schedule>): Promise<void> =>
      this.update(name, (stored) => (isSame(stored) ? { ...stored, ...fields } : stored));
    // Stored first, so that neither a crash nor a restart that the command causes can repeat it.
    await amend({ doneUntil: at });
    const schedule = this.list().find(isSame);
    if (!schedule) return;
    const { lines, ok } = await this.execute(schedule);
    if (!ok) log.warn({ schedule: name, reply: lines[0] }, "a schedule's command was refused");
    await amend({ last: { at, ok, reply: (lines[0] ?? '').slice(0, MAX_REPLY_LENGTH) } });
  }

  /** A schedule never has more power than its maker had then, or has now. */
  private async execute(schedule: Schedule): Promise<CommandReply> {
    const { audit, execute, store } = this.options;
    const { line, maker, name } = schedule;
    const [source, level] = ['schedule', levelOf(store, schedule)] as const;
    if (level > 0)
      return execute(
        isAccountName(maker) ? { source, account: maker, address: '', maxLevel: level } : { source, name, level },
        line,
      );
    // At level 0 it would pass for a player's command, and be left out of the audit log.
    const reply = `Its maker, ${maker}, has no GM level now.`;
    await audit.append({ source, who: `schedule:${name}`, level, line, outcome: 'refused', reply });
    return { ok: false, lines: [reply] };
  }
}

function levelOf(store: Store, schedule: Schedule): number {
  const { createdAt, level, maker } = schedule;
  if (!maker.startsWith('token:')) return delegatedLevelOf(store, schedule);
  // A later token of the same name is another token.
  const token = listTokens(store).find((one) => maker === `token:${one.name}` && one.createdAt <= createdAt);
  return token ? Math.min(level, delegatedLevelOf(store, token)) : 0;
}
