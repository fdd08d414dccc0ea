import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { AddressSet, plainAddress, UNKNOWN_ADDRESS } from '../base/addresses.ts';
import { isLenientWith, isLoopback } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';

/** A request's client address, and the host and scheme that the client used. */
export interface Origin {
  readonly address: string;
  /** The socket's address, if it is a proxy that `net.trusted_proxies` does not list. Bans on it also apply. */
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

/** Returns the named parameter from each element of the `Forwarded` header (RFC 7239). */
const forwarded = (headers: IncomingHttpHeaders, name: string): string[] =>
  listIn(headers.forwarded).map((element) => new RegExp(`(?:^|;) *${name}="?([^";]*)`, 'i').exec(element)?.[1] ?? '');

/** Returns the forwarded addresses, with the hop nearest to this server last. */
function hopsOf(headers: IncomingHttpHeaders): string[] {
  const named = headers['x-forwarded-for'] ?? headers['x-real-ip'];
  const hops = named === undefined ? forwarded(headers, 'for') : listIn(named);
  // Some proxies add the client's port.
  return hops.map((hop) => /^\[(.*)\](?::\d+)?$/.exec(hop)?.[1] ?? hop.replace(/^([\d.]+):\d+$/, '$1'));
}

/**
 * Any client can send forwarded headers, so they are trusted only from `net.trusted_proxies`. While that list is empty,
 * they are also trusted from loopback, where they reveal a proxy on this host. Its clients never count as local.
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

/** The CSRF check. A request with neither header is not from a browser, so it has no cookie to be abused. */
export function isFromThisSite({ headers }: IncomingMessage, { host }: Origin, settings: Settings): boolean {
  const { origin, 'sec-fetch-site': site } = headers;
  if (site !== undefined && site !== 'same-origin' && site !== 'none') return false;
  if (origin === undefined) return true;
  const publicUrl = settings['net.public_url'];
  const ownHosts = [host?.toLowerCase(), publicUrl === '' ? undefined : new URL(publicUrl).host];
  return URL.canParse(origin) && ownHosts.includes(new URL(origin).host);
}
