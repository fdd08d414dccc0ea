// What each process of a cluster says of itself, as the value of its lease.

export const ROLES = ['realm', 'gateway', 'zone'] as const;
export type Role = (typeof ROLES)[number];

export interface MemberRecord {
  /** Its address in the cluster. A zone process has a new one for each world that it builds. */
  readonly id: string;
  readonly role: Role | 'spare';
  readonly host: string;
  readonly pid: number;
  /** All that its processes must agree on, by the name that an operator knows it by. */
  readonly terms: Readonly<Record<string, string>>;
  readonly zone?: string;
  /** False for a zone that has yet to build its world, or to be accepted by the realm. */
  readonly isServing?: boolean;
  readonly players?: number;
  readonly ports?: Readonly<Record<string, number>>;
  /** When the realm last reloaded its tables, in Unix milliseconds. */
  readonly reloadedAt?: number;
  /** The origin of its own /metrics and /healthz. */
  readonly probes?: string;
  /** The realm's data folder. */
  readonly data?: string;
  /** Present while the realm stops the cluster: the ids of the processes whose turn it is. */
  readonly stopping?: readonly string[];
}

export const REALM_KEY = 'realm';
export const zoneKey = (name: string): string => `zone.${name}`;
export const gatewayKey = (id: string): string => `gateway.${id}`;
export const spareKey = (id: string): string => `spare.${id}`;

export const describeProcess = ({ host, pid, role, zone }: MemberRecord): string =>
  `the ${role}${zone ? ` ${zone}` : ''} (process ${pid} on ${host})`;

/** Names each thing that differs, or gives undefined. */
export function disagreement(own: MemberRecord['terms'], other: MemberRecord): string | undefined {
  const names = own.version === other.terms.version ? Object.keys(own) : ['version'];
  const differences = names
    .filter((name) => own[name] !== other.terms[name])
    .map((name) =>
      name.startsWith('table ') ? `${name} differs` : `${name} is ${own[name]} here and ${other.terms[name]} there`,
    );
  return differences.length > 0
    ? `this process does not match ${describeProcess(other)}: ${differences.join('; ')}`
    : undefined;
}
