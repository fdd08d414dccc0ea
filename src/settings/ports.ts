import type { Settings } from './schema.ts';

/**
 * Keyed by each port's name in the `ready` log line. A port is opened before any port that tells clients its number.
 */
export const PORT_SETTINGS = {
  world: 'net.world_port',
  login: 'net.login_port',
  http: 'net.http_port',
  dfc: 'dfc.port',
  ffxiv1_world: 'ffxiv1.world_port',
  ffxiv1_lobby: 'ffxiv1.lobby_port',
  ffxiv1_http: 'ffxiv1.http_port',
} as const;

export type PortName = keyof typeof PORT_SETTINGS;
/** The ports of disabled adapters are absent. */
export type Ports = Record<'login' | 'world' | 'http', number> & Partial<Record<PortName, number>>;

const USUAL_FFXIV1_PORTS = { ffxiv1_world: 54_992, ffxiv1_lobby: 54_994, ffxiv1_http: 54_993 };

export function portsToOpen(settings: Settings): [PortName, number][] {
  const hasFfxiv1 = Object.keys(USUAL_FFXIV1_PORTS).some(
    (name) => settings[PORT_SETTINGS[name as PortName]] !== undefined,
  );
  const usual: Partial<Ports> = hasFfxiv1 ? USUAL_FFXIV1_PORTS : {};
  return (Object.keys(PORT_SETTINGS) as PortName[]).flatMap((name): [PortName, number][] => {
    const port = settings[PORT_SETTINGS[name]] ?? usual[name];
    return port === undefined ? [] : [[name, port]];
  });
}
