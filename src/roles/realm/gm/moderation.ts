// The commands that police players.
import { AddressSet, readBanTarget } from '../../../base/addresses.ts';
import { isCharacterName, nameKey } from '../../../contracts/characters.ts';
import { characterIdIn } from '../../../contracts/ledger.ts';
import {
  banAddress,
  describeBan,
  describeMinutes,
  findMute,
  lift,
  liftAddressBan,
  type SanctionRequest,
  sanctionAccount,
} from '../bans.ts';
import { accountNamed, anyAccount, type Call, checkRank, onlineCharacter, refuse } from './call.ts';

const MAX_NAMES_LISTED = 100;
const NAMES_PER_LINE = 10;

export function listOnline({ presence }: Call, prefix = ''): string[] {
  const everyone = presence.everyone().map(({ name }) => name);
  const names = everyone.filter((name) => nameKey(name).startsWith(nameKey(prefix))).sort();
  const lines = [`Online: ${everyone.length}.${prefix ? ` Beginning with ${prefix}: ${names.length}.` : ''}`];
  for (let at = 0; at < Math.min(names.length, MAX_NAMES_LISTED); at += NAMES_PER_LINE) {
    lines.push(names.slice(at, at + NAMES_PER_LINE).join(', '));
  }
  if (names.length > MAX_NAMES_LISTED) lines.push('There are more. Give the start of a name to see fewer.');
  return lines;
}

export async function mute(call: Call, target: string, minutes: number, reason: string | undefined): Promise<string[]> {
  const { sanctions, store } = call;
  const { account, name = `The account ${account}`, notes } = anyAccount(call, target);
  if (account === call.account && findMute(store, account)) refuse('You cannot change your own mute.');
  if (minutes > 0) await sanctionAccount(store, 'mutes', account, { minutes, reason });
  else if (!(await lift(store, 'mutes', account))) refuse(`${name} is not muted.`);
  sanctions.enforce();
  return [minutes > 0 ? `${name} is muted for ${describeMinutes(minutes)}.` : `${name} may speak again.`, ...notes];
}

export function kick(call: Call, name: string, reason: string | undefined): string {
  const target = onlineCharacter(call, name);
  disconnectAccount(
    call,
    target.account,
    `You were disconnected by a GM${reason ? `: ${reason}` : '.'}`,
    `${call.account} kicked it`,
  );
  return `${target.name} is disconnected.`;
}

export async function ban(call: Call, target: string, request: SanctionRequest): Promise<string[]> {
  const { account, name, notes } = anyAccount(call, target);
  if (account === call.account) refuse('You cannot ban your own account.');
  const record =
    (await sanctionAccount(call.store, 'bans', account, request)) ?? refuse(`There is no account named ${account}.`);
  const banned = describeBan(record, call.store.now());
  disconnectAccount(call, account, `You are ${banned}`, `${call.account} banned it`);
  return [`${name ? `${name}'s` : 'The'} account ${account} is ${banned}`, ...notes];
}

export async function unban(call: Call, target: string): Promise<string[]> {
  const { account, notes } = anyAccount(call, target);
  if (!(await lift(call.store, 'bans', account))) refuse([`The account ${account} is not banned.`, ...notes].join(' '));
  return [`The account ${account} may sign in again.`, ...notes];
}

/** `target` is an address, a range or the name of a player. */
export async function banByAddress(call: Call, target: string, request: SanctionRequest): Promise<string> {
  const address = addressIn(call, target) ?? refuse(`${target} is not an address or a CIDR range.`);
  const covered = new AddressSet([address]);
  const proxies = call.settings['net.trusted_proxies'];
  if (new AddressSet(proxies).has(address) || proxies.some((proxy) => covered.has(proxy)))
    refuse(`${address} is a trusted proxy, and all of its clients would be banned.`);
  if (covered.has(call.address)) refuse('You cannot ban your own address.');
  for (const playerSession of call.presence.playerSessions())
    if (covered.has(playerSession.address)) checkRank(call, playerSession.profile);
  const record = await banAddress(call.store, address, request);
  call.sanctions.enforce();
  return `${address} is ${describeBan(record, call.store.now())}`;
}

export async function unbanByAddress(call: Call, text: string): Promise<string> {
  const target = readBanTarget(text) ?? refuse(`${text} is not an address or a CIDR range.`);
  const address = (await liftAddressBan(call.store, text)) ?? refuse(`${target} has no ban of its own.`);
  call.sanctions.enforce();
  return `${address} may connect again.`;
}

function addressIn(call: Call, target: string): string | undefined {
  const isPlayer = isCharacterName(target) || characterIdIn(target) !== undefined;
  const text = isPlayer ? call.presence.playerSessionOf(onlineCharacter(call, target).id)?.address : target;
  return readBanTarget(text ?? '');
}

export function logPackets(call: Call, name: string | undefined): string {
  const account = name === undefined ? '' : accountNamed(call, name);
  call.gateway({ kind: 'logPackets', account });
  return account ? `Logging the packets of ${account}.` : 'Logging no packets.';
}

function disconnectAccount({ order, presence }: Call, account: string, message: string, reason: string): void {
  for (const { profile } of presence.playerSessionsOf(account))
    void order({ kind: 'tell', playerId: profile.id, lines: [message] });
  void presence.evictAccount(account, reason);
}
