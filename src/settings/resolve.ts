import type { Rates } from '../contracts/orders.ts';
import { SETTINGS, type Settings } from './schema.ts';

export function isLoopback(address: string): boolean {
  return address === 'localhost' || address === '::1' || /^(::ffff:)?127(\.\d+){3}$/.test(address);
}

/** Loopback is exempt from per-address limits, unless a listed proxy may bring every client from there. */
export function isLenientWith(address: string, settings: Pick<Settings, 'net.trusted_proxies'>): boolean {
  return isLoopback(address) && settings['net.trusted_proxies'].length === 0;
}

/** Whether the settings expect clients from this host only. */
export function isLocalShard(settings: Settings): boolean {
  const url = settings['net.public_url'];
  return isLenientWith(settings['net.host'], settings) && (url === '' || isLoopbackHost(new URL(url).host));
}

/** `host` is as in a URL, perhaps with a port. */
export const isLoopbackHost = (host: string): boolean =>
  isLoopback(
    host
      .toLowerCase()
      .replace(/:\d+$/, '')
      .replace(/^\[(.*)\]$/, '$1'),
  );

export function ratesOf(settings: Settings): Rates {
  return {
    exp: settings['rates.exp'],
    gold: settings['rates.gold'],
    drop: settings['rates.drop'],
    respawnTime: settings['rates.respawn_time'],
  };
}

/** Fills in the defaults around values that are already checked. */
export function resolveSettings(given: Partial<Settings> = {}): Settings {
  const defaults = Object.fromEntries(Object.entries(SETTINGS).map(([key, { fallback }]) => [key, fallback]));
  const settings = { ...defaults, ...given } as Settings;
  return {
    ...settings,
    'net.public_host': given['net.public_host'] ?? settings['net.host'],
    'auth.auto_register': given['auth.auto_register'] ?? (settings['auth.sign_up'] && isLocalShard(settings)),
    'world.seed': given['world.seed'] ?? Math.floor(Math.random() * 2 ** 32),
  };
}

export const WILDCARDS = ['0.0.0.0', '::'];

/** Where a browser finds the pages. */
export function siteOf(settings: Settings, port: number): string {
  if (settings['net.public_url'] !== '') return new URL(settings['net.public_url']).origin;
  const host = settings['net.public_host'];
  if (WILDCARDS.includes(host)) return `http://localhost:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
