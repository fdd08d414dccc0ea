import { BlockList, isIP, SocketAddress } from 'node:net';

/** Stands in when the socket or proxy reports no address. Many clients may share it. */
export const UNKNOWN_ADDRESS = 'unknown';

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Normalises an address, because a socket listening on `::` reports IPv4 clients in IPv6 form. Other text is unchanged. */
export function plainAddress(address: string): string {
  if (isIP(address) !== 6) return address;
  return new SocketAddress({ address: address.split('%')[0], family: 'ipv6' }).address.replace(/^::ffff:(?=\d+\.)/, '');
}

/** The key for limits and bans: an IPv4 address, or the /64 of an IPv6 one, since one subscriber holds a whole /64. */
export function networkOf(given: string): string {
  const address = plainAddress(given);
  if (isIP(address) !== 6 || address === '::1') return address;
  return `${plainAddress(`${groupsOf(address).slice(0, 4).join(':')}::`)}/64`;
}

function groupsOf(ipv6: string): string[] {
  const [head, tail] = ipv6.split('::').map((part) => part.split(':').filter(Boolean));
  const zeros = Array.from({ length: tail ? 8 - head.length - tail.length : 0 }, () => '0');
  return [...head, ...zeros, ...(tail ?? [])];
}

/** Keys for three ever wider networks: /64, /48 and /32 for IPv6, or the address, /24 and /16 for IPv4. */
export function widerNetworksOf(given: string): string[] {
  const address = plainAddress(given);
  const [parts, separator] = isIP(address) === 6 ? [groupsOf(address), ':'] : [address.split('.'), '.'];
  return [4, 3, 2].map((length) => parts.slice(0, length).join(separator));
}

/** What a ban on `text` covers. An IPv6 address stands for its /64, unless it is written with /128. */
export function readBanTarget(text: string): string | undefined {
  const address = readAddressOrRange(text);
  return address && (text.includes('/') ? address : networkOf(address));
}

/** The network of an address, as `networkOf` gives it. An IPv6 one may be written with /64. */
export function readNetwork(text: string): string | undefined {
  const address = text.includes(':') ? text.replace(/\/64$/, '') : text;
  return isIP(address) === 0 ? undefined : networkOf(address);
}

/** Returns the normalised address or CIDR range, or undefined if `text` is neither. */
export function readAddressOrRange(text: string): string | undefined {
  const [, given = '', bits] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  if (isIP(given) === 0) return undefined;
  const address = plainAddress(given);
  const maxBits = isIP(address) === 6 ? 128 : 32;
  if (bits === undefined || Number(bits) === maxBits) return address;
  return Number(bits) < maxBits ? `${address}/${Number(bits)}` : undefined;
}

/** Addresses and CIDR ranges. */
export class AddressSet {
  /** Kept apart from the ranges, which need a linear search. */
  private readonly singles = new Set<string>();
  private ranges: BlockList | undefined;

  constructor(members: readonly string[] = []) {
    for (const member of members) {
      const [address, bits] = member.split('/');
      if (bits === undefined) this.singles.add(plainAddress(address));
      else (this.ranges ??= new BlockList()).addSubnet(address, Number(bits), familyOf(address));
    }
  }

  has(address: string): boolean {
    return this.singles.has(plainAddress(address)) || (this.ranges?.check(address, familyOf(address)) ?? false);
  }
}
