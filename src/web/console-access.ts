// What the console shows to a GM below the top level. The server enforces it, and the page hides the rest.
import { ECONOMY_VIEWS } from '../contracts/economy.ts';
import { type GmCommandName, MAX_GM_LEVEL } from '../contracts/gm-commands.ts';
import type { EntityDetails } from '../contracts/inspector.ts';
import type { Access, Status } from './contracts.ts';

/** The commands that a GM needs for each route under `/console/api/`. A route that is not here needs the top level. */
const NEEDS = new Map<string, readonly GmCommandName[]>([
  ['status', []],
  ['command', []],
  ['map', ['goto']],
  ['layout', ['who', 'goto']],
  ['entity', ['who', 'goto']],
  ['players', ['who', 'goto']],
  ['suspects', ['kick']],
  ['sanctions/mutes', ['chatban']],
  ['sanctions/bans', ['unban']],
  ['sanctions/addressBans', ['unbanip']],
  ...ECONOMY_VIEWS.map((view) => [`economy/${view}`, [view]] as const),
  ['guilds', ['guild_master']],
  ['clips', ['clips']],
  ['audit', ['audit']],
]);

const VISIBLE_COMPONENTS = ['Position', 'Stats', 'Vitals'];

/** `route` is the path after `/console/api/`, without any id and what follows it. */
export function mayUse({ commands, gmLevel }: Access, route: string): boolean {
  return gmLevel === MAX_GM_LEVEL || (NEEDS.get(route)?.every((name) => commands.includes(name)) ?? false);
}

/** Scripts' names, files, errors and state may give a game's secrets away, and an ailment may name a path or a host. */
export function statusFor(status: Status): Status {
  if (status.gmLevel === MAX_GM_LEVEL) return status;
  const samples = status.samples.map((sample) => ({ ...sample, sectionsMs: {} }));
  const ailment = status.ailment && 'the shard has a fault';
  return { ...status, scripts: [], brokenFiles: [], faults: [], samples, ailment };
}

/** Leaves out inventories, saved data and behaviours' state. */
export function entityFor({ gmLevel }: Access, details: EntityDetails): EntityDetails {
  if (gmLevel === MAX_GM_LEVEL) return details;
  const components = Object.entries(details.components).filter(([name]) => VISIBLE_COMPONENTS.includes(name));
  return { ...details, components: Object.fromEntries(components), behaviours: [] };
}

/** An account's name is half of its sign-in, so it is only for those whom `/ban` would tell it. */
export function rowsFor<Row extends { account: string }>({ commands }: Access, rows: readonly Row[]): readonly Row[] {
  return commands.includes('ban') ? rows : rows.map((row) => ({ ...row, account: '' }));
}
