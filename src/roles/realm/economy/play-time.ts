// Who was online in each hour, from a count of the players once a minute.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { HOUR_MS, MAX_PLAY_DAYS, type PlayTime } from '../../../contracts/economy.ts';
import type { Store } from '../store/store.ts';
import { rank } from './ranking.ts';

const MAX_HOURS = MAX_PLAY_DAYS * 24;

const hourOf = (store: Store): number => Math.floor(store.now() / HOUR_MS);

/** Credits each character with a minute. A failure is reported by the store. */
export async function addMinute(store: Store, characterIds: readonly number[]): Promise<void> {
  const [{ playHours }, hour] = [store.economy, hourOf(store)];
  const minutes = new Map(playHours.get(hour));
  for (const id of characterIds) minutes.set(id, Math.min(60, (minutes.get(id) ?? 0) + 1));
  const oldest = [...playHours.getKeys({ reverse: true })].filter((key) => key !== hour).slice(MAX_HOURS - 1);
  const write = (): void => {
    void playHours.put(hour, [...minutes]);
    for (const key of oldest) void playHours.remove(key);
  };
  await store.batch(write).catch(() => {});
}

/** The characters that were online longest. It reads one hour in each turn of the event loop. */
export async function rankPlayTime(store: Store, days: number): Promise<{ hours: number; rows: PlayTime[] }> {
  const end = hourOf(store) + 1;
  const keys = [...store.economy.playHours.getKeys({ start: end - Math.min(days * 24, MAX_HOURS), end })];
  // Typed arrays by id, since 100,000 objects would cost the tick a long garbage collection. Hours in which nobody
  // played are skipped, so that the shard's own downtime is nobody's break.
  const size = store.last('character') + 1;
  const [minutes, awaySince, longestBreak] = [new Uint16Array(size), new Uint8Array(size), new Uint8Array(size)];
  for (const [index, key] of keys.entries()) {
    for (const [id, played] of store.economy.playHours.get(key) ?? []) {
      minutes[id] += played;
      longestBreak[id] = Math.max(longestBreak[id], index - awaySince[id]);
      awaySince[id] = index + 1;
    }
    await nextTurn();
  }
  const ids: number[] = [];
  const minutesOf = (id: number): number => minutes[id];
  for (let id = 0; id < size; id++) if (minutes[id] > 0) rank(ids, id, minutesOf);
  const rows = ids.map((id) => ({
    id,
    minutes: minutes[id],
    longestBreakHours: Math.max(longestBreak[id], keys.length - awaySince[id]),
  }));
  return { hours: keys.length, rows };
}
