import { BlockList, isIP, SocketAddress } from 'node:net';

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** One spelling for each address, as a socket that listens on `::` gives IPv4 ones in IPv6's form. Other text is left alone. */
export function plainAddress(address: string): string {
  if (isIP(address) !== 6) return address;
  return new SocketAddress({ address: address.split('%')[0], family: 'ipv6' }).address.replace(/^::ffff:(?=\d+\.)/, '');
}

/** An address or a CIDR range in its one spelling, or undefined if it is neither. */
export function readAddressOrRange(text: string): string | undefined {
  const [, given = '', bits] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  if (isIP(given) === 0) return undefined;
  const address = plainAddress(given);
  const mostBits = isIP(address) === 6 ? 128 : 32;
  if (bits === undefined || Number(bits) === mostBits) return address;
  return Number(bits) < mostBits ? `${address}/${Number(bits)}` : undefined;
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
