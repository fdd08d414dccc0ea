// The commands that act on the whole shard: its rates, maintenance and restarts.
import type { Rates } from '../../../contracts/orders.ts';
import { ratesOf } from '../../../settings/resolve.ts';
import { type Call, type Handlers, refuse } from './call.ts';

/** It must fit one message of every protocol. */
const MAX_REASON_LENGTH = 120;

export const SHARD_HANDLERS = {
  GetExp: (call) => showRate(call, 'exp'),
  GetGold: (call) => showRate(call, 'gold'),
  GetDrop: (call) => showRate(call, 'drop'),
  GetRespawn: (call) => showRate(call, 'respawnTime'),
  SetExp: (call, values) => setRate(call, 'exp', values),
  SetGold: (call, values) => setRate(call, 'gold', values),
  SetDrop: (call, values) => setRate(call, 'drop', values),
  SetRespawn: (call, values) => setRate(call, 'respawnTime', values),

  async maintenance({ maintenance }, { on, reason }) {
    if (on !== 1 && reason !== undefined) refuse('Only /maintenance 1 takes a reason.');
    if (on === 1) await maintenance.begin(checked(reason));
    if (on === 0 && maintenance.notice) await maintenance.end();
    if (on === 0) maintenance.countdown.cancel();
    const { notice } = maintenance;
    return notice ? `Only GMs are admitted. Others are told: ${notice}` : 'The shard is open to everyone.';
  },

  announce_maintenance({ maintenance }, { minutes, reason }) {
    maintenance.beginAfter(60 * minutes, checked(reason));
    return 'When the countdown ends, all but GMs are saved and disconnected. The shard keeps running.';
  },

  announce_restart({ countdown, settings }, { minutes, seconds = 0 }) {
    if (minutes + seconds === 0) return countdown.cancel() ? 'Cancelled.' : refuse('No restart is announced.');
    countdown.start(60 * minutes + seconds);
    return settings['restart.stops_shard']
      ? 'The shard will stop when the countdown ends.'
      : 'The shard will not stop by itself, as restart.stops_shard is off.';
  },
} satisfies Partial<Handlers>;

const checked = (reason = ''): string =>
  reason.length > MAX_REASON_LENGTH ? refuse(`A reason has at most ${MAX_REASON_LENGTH} characters.`) : reason;

function showRate({ rates, settings }: Call, rate: keyof Rates): string {
  const shown = `The ${rate === 'respawnTime' ? 'respawn time' : rate} rate is ${rates.current[rate]}`;
  const { timed, value = ratesOf(settings)[rate] } = rates.overrideOf(rate);
  return timed ? `${shown} until ${timed.until.slice(0, 16).replace('T', ' ')} UTC, and then ${value}.` : `${shown}.`;
}

async function setRate(
  call: Call,
  rate: keyof Rates,
  { rate: value, duration }: { rate: number | 'reset'; duration: number | undefined },
): Promise<string> {
  if (value === 'reset' && duration !== undefined) refuse('A reset takes no duration.');
  await call.rates.set(rate, value === 'reset' ? undefined : value, duration);
  return showRate(call, rate);
}
