import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { AddressSet, plainAddress, UNKNOWN_ADDRESS } from '../base/addresses.ts';
import { isLenientWith, isLoopback } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';

/** Where a request comes from, and what its client took this site to be. */
export interface Origin {
  readonly address: string;
  /** The socket's own, if that is a proxy which the settings do not name. A ban on it holds too. */
  readonly unlistedProxy?: string;
  readonly host: string | undefined;
  readonly isHttps: boolean;
}

export type OriginReader = (request: IncomingMessage) => Origin;

const isForwarded = (headers: IncomingHttpHeaders): boolean =>
  Object.keys(headers).some((name) => /^(forwarded|via|x-forwarded-.*|.*-(real|client|connecting)-ip)$/.test(name));

const listIn = (header: string | string[] = ''): string[] =>
  String(header)
    .split(',')
    .map((part) => part.trim());

/** One parameter of each element of RFC 7239's header. */
const forwarded = (headers: IncomingHttpHeaders, name: string): string[] =>
  listIn(headers.forwarded).map((element) => new RegExp(`(?:^|;) *${name}="?([^";]*)`, 'i').exec(element)?.[1] ?? '');

/** Nearest last. */
function hopsOf(headers: IncomingHttpHeaders): string[] {
  const named = headers['x-forwarded-for'] ?? headers['x-real-ip'];
  const hops = named === undefined ? forwarded(headers, 'for') : listIn(named);
  // Some proxies add the client's port.
  return hops.map((hop) => /^\[(.*)\](?::\d+)?$/.exec(hop)?.[1] ?? hop.replace(/^([\d.]+):\d+$/, '$1'));
}

/**
 * Anyone can write forwarded headers, so they are believed only from `net.trusted_proxies`. While that is empty, they
 * are believed from loopback, where they give away a proxy on this host. Its clients never count as local.
 */
export function originReader(settings: Settings): OriginReader {
  const proxies = new AddressSet(settings['net.trusted_proxies']);
  return ({ headers, socket }) => {
    const peer = plainAddress(socket.remoteAddress ?? UNKNOWN_ADDRESS);
    const isUnlistedProxy = isLenientWith(peer, settings) && isForwarded(headers);
    if (!proxies.has(peer) && !isUnlistedProxy) return { address: peer, host: headers.host, isHttps: false };
    let address = peer;
    // From the right, because the left end is whatever the client chose to send.
    for (const hop of hopsOf(headers).reverse()) {
      if (isIP(hop) === 0) break;
      address = plainAddress(hop);
      if (!proxies.has(address)) break;
    }
    const isHttps = (listIn(headers['x-forwarded-proto'])[0] || forwarded(headers, 'proto')[0]) === 'https';
    if (isUnlistedProxy)
      return {
        address: isLoopback(address) ? UNKNOWN_ADDRESS : address,
        unlistedProxy: peer,
        host: headers.host,
        isHttps,
      };
    return {
      address,
      host: listIn(headers['x-forwarded-host'])[0] || forwarded(headers, 'host')[0] || headers.host,
      isHttps,
    };
  };
}

/** Browsers say where a request was made. Programs that say nothing have no cookie to be tricked out of. */
export function isFromThisSite({ headers }: IncomingMessage, { host }: Origin, settings: Settings): boolean {
  const { origin, 'sec-fetch-site': site } = headers;
  if (site !== undefined && site !== 'same-origin' && site !== 'none') return false;
  if (origin === undefined) return true;
  const publicUrl = settings['net.public_url'];
  const ownHosts = [host?.toLowerCase(), publicUrl === '' ? undefined : new URL(publicUrl).host];
  return URL.canParse(origin) && ownHosts.includes(new URL(origin).host);
}
