import { destination, type Logger, pino } from 'pino';
import type { Realm } from '../realm/realm.ts';
import type { Settings } from '../settings/schema.ts';

/** While its disk is full or its reader stuck. Later lines are dropped. */
const MOST_UNWRITTEN_LOG_BYTES = 16 * 2 ** 20;

export async function openLog(settings: Settings): Promise<Logger> {
  const options = { level: settings['log.level'] };
  if (!process.stdout.isTTY) return pino(options, destination({ sync: false, maxLength: MOST_UNWRITTEN_LOG_BYTES }));
  const { default: pretty } = await import('pino-pretty');
  return pino(options, pretty({ ignore: 'pid,hostname', singleLine: true, translateTime: 'SYS:HH:MM:ss' }));
}

/** For what is shown at any log level, because scripts wait for `ready`, and people need the links. */
export const always = (log: Logger): Logger => log.child({}, { level: 'info' });

export function logLinks(log: Logger, site: string, realm: Realm): void {
  const setupKey = realm.web.openSetup();
  if (setupKey)
    always(log).info(
      { url: `${site}/setup/${setupKey}` },
      'open this link once, to make the GM account for the console',
    );
  always(log).info({ url: `${site}/play` }, 'play in a browser');
}
