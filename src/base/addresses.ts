import { BlockList, isIP, SocketAddress } from 'node:net';

/** Of a client whose socket or proxy does not say. It may be anyone. */
export const UNKNOWN_ADDRESS = 'unknown';

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** One spelling for each address, as a socket that listens on `::` gives IPv4 ones in IPv6's form. Other text is left alone. */
export function plainAddress(address: string): string {
  if (isIP(address) !== 6) return address;
  return new SocketAddress({ address: address.split('%')[0], family: 'ipv6' }).address.replace(/^::ffff:(?=\d+\.)/, '');
}

/** What limits and bans count by: an IPv4 address, or the /64 of an IPv6 one, as one subscriber holds all of that. */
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

/** Keys for its network and two around it: /64, /48 and /32, or an IPv4 address, its /24 and its /16. */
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

/** An address or a CIDR range in its one spelling, or undefined if it is neither. */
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
  /** Apart from the ranges, which are searched one by one. */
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
