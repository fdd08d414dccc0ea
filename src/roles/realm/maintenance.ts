import type { Logger } from 'pino';
import { maintenanceNotice } from '../../contracts/farewells.ts';
import type { SendOrder } from '../../contracts/orders.ts';
import { gmLevelOf } from './accounts.ts';
import { Countdown } from './gm/countdown.ts';
import type { Presence } from './presence.ts';
import type { Store } from './store/store.ts';

interface MaintenanceOptions {
  readonly store: Store;
  readonly order: SendOrder;
  readonly clock: () => number;
  readonly log: Logger;
}

/** What the account is told in place of being admitted. Undefined for a GM, and while the shard is open. */
export function maintenanceNoticeFor(store: Store, account: string): string | undefined {
  const record = store.getMeta('maintenance');
  return record?.isOn && gmLevelOf(store, account) === 0 ? maintenanceNotice(record.reason) : undefined;
}

/** While it is on, only GMs are admitted. It is stored, so a restart does not open the shard. */
export class Maintenance {
  readonly countdown: Countdown;
  private readonly options: MaintenanceOptions;
  private readonly presence: Presence;

  constructor(options: MaintenanceOptions, presence: Presence) {
    this.options = options;
    this.presence = presence;
    this.countdown = new Countdown(options, 'The server closes for maintenance', 'The maintenance is cancelled.');
    if (this.notice) options.log.warn('in maintenance: only GMs are admitted until /maintenance 0');
  }

  /** Undefined while the shard is open. */
  get notice(): string | undefined {
    const record = this.options.store.getMeta('maintenance');
    return record?.isOn ? maintenanceNotice(record.reason) : undefined;
  }

  /** Those who are in the world stay there. */
  async begin(reason = ''): Promise<void> {
    const { order } = this.options;
    const notice = await this.close(reason);
    await order({ kind: 'announce', text: `${notice} You may play on, but cannot enter again until it is over.` });
  }

  /** Begins after a countdown, and then saves and disconnects all but GMs. */
  beginAfter(seconds: number, reason = ''): void {
    const { log, store } = this.options;
    const disconnectPlayers = async (): Promise<void> => {
      const notice = await this.close(reason);
      const players = [...this.presence.playerSessions()].filter(
        ({ profile }) => gmLevelOf(store, profile.account) === 0,
      );
      await Promise.all(players.map((player) => this.presence.evict(player, notice)));
      log.info({ players: players.length }, 'maintenance has begun; the players are saved');
    };
    this.countdown.start(seconds, () => {
      disconnectPlayers().catch((error: unknown) => log.error({ err: error }, 'maintenance could not begin'));
    });
  }

  async end(): Promise<void> {
    const { order, store } = this.options;
    await store.putMeta('maintenance', { isOn: false, reason: '' });
    await order({ kind: 'announce', text: 'The maintenance is over.' });
  }

  private async close(reason: string): Promise<string> {
    const { order, store } = this.options;
    const notice = maintenanceNotice(reason);
    await store.putMeta('maintenance', { isOn: true, reason });
    await order({ kind: 'emptyQueue', reason: notice });
    return notice;
  }
}
