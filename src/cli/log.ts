import { type Logger, pino } from 'pino';
import type { Realm } from '../roles/realm/realm.ts';
import type { Settings } from '../settings/schema.ts';

export async function openLog(settings: Settings): Promise<Logger> {
  const { stdout } = process;
  const format = stdout.isTTY
    ? (await import('pino-pretty')).prettyFactory({
        ignore: 'pid,hostname',
        singleLine: true,
        translateTime: 'SYS:HH:MM:ss',
      })
    : String;
  const log = pino({ level: settings['log.level'] }, { write: (line) => stdout.write(format(line)) });
  stdout.on('dropped', (lines: number) => log.error({ lines }, 'log lines were dropped, as stdout took no more'));
  return log;
}

/** A logger that ignores `log.level`, because scripts wait for `ready` and people need the links. */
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
