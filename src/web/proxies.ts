import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { type AddressSet, plainAddress } from '../messages/addresses.ts';

/** Where a request comes from, and what its client took this site to be. */
export interface Origin {
  readonly address: string;
  readonly host: string | undefined;
  readonly isHttps: boolean;
}

/** Forwarded headers are believed only from `net.trusted_proxies`, since anyone can write them. */
export function originReader(proxies: AddressSet): (request: IncomingMessage) => Origin {
  return ({ headers, socket }) => {
    let address = plainAddress(socket.remoteAddress ?? 'unknown');
    if (!proxies.has(address)) return { address, host: headers.host, isHttps: false };
    const listIn = (name: string): string[] =>
      String(headers[name] ?? '')
        .split(',')
        .map((part) => part.trim());
    // From the right, because the left end is whatever the client chose to send.
    for (const hop of listIn('x-forwarded-for').reverse()) {
      if (!proxies.has(address) || isIP(hop) === 0) break;
      address = plainAddress(hop);
    }
    return {
      address,
      host: listIn('x-forwarded-host')[0] || headers.host,
      isHttps: listIn('x-forwarded-proto')[0] === 'https',
    };
  };
}
