import { isDeepStrictEqual } from 'node:util';
import type { SettingKey, Settings } from './schema.ts';

/** These are read each time that they are used, and by no gateway process, so `/reload` can change them in play. */
const LIVE = new RegExp(
  `^(${[
    '(rates|combat|quests|titles|movement|behaviours|villages|gm|ledger|clips)\\..*',
    'auth\\.(auto_register|sign_up|session_hours|link_minutes|address_days)',
    'limits\\.(chat_burst|chat_per_minute|dropped_piles|ledger_entries_per_minute|table_mb)',
    'tables\\.encoding',
    'backup\\.keep',
  ].join('|')})$`,
);

export function compareSettings(
  running: Settings,
  read: Settings,
): { live: Partial<Settings>; needRestart: SettingKey[] } {
  const changed = (Object.keys(read) as SettingKey[]).filter((key) => !isDeepStrictEqual(running[key], read[key]));
  return {
    live: Object.fromEntries(changed.filter((key) => LIVE.test(key)).map((key) => [key, read[key]])),
    needRestart: changed.filter((key) => !LIVE.test(key)),
  };
}
