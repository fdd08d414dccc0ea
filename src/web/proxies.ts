import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';

/** Where a request comes from, and what its client took this site to be. */
export interface Origin {
  readonly address: string;
  readonly host: string | undefined;
  readonly isHttps: boolean;
}

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Forwarded headers are believed only from `net.trusted_proxies`, since anyone can write them. */
export function originReader(proxies: readonly string[]): (request: IncomingMessage) => Origin {
  const trusted = new BlockList();
  for (const proxy of proxies) {
    const [address, prefix] = proxy.split('/');
    if (prefix === undefined) trusted.addAddress(address, familyOf(address));
    else trusted.addSubnet(address, Number(prefix), familyOf(address));
  }
  const isTrusted = (address: string): boolean => proxies.length > 0 && trusted.check(address, familyOf(address));

  return ({ headers, socket }) => {
    let address = socket.remoteAddress ?? 'unknown';
    if (!isTrusted(address)) return { address, host: headers.host, isHttps: false };
    const listIn = (name: string): string[] =>
      String(headers[name] ?? '')
        .split(',')
        .map((part) => part.trim());
    // From the right, because the left end is whatever the client chose to send.
    for (const hop of listIn('x-forwarded-for').reverse()) {
      if (!isTrusted(address) || isIP(hop) === 0) break;
      address = hop;
    }
    return {
      address,
      host: listIn('x-forwarded-host')[0] || headers.host,
      isHttps: listIn('x-forwarded-proto')[0] === 'https',
    };
  };
}
