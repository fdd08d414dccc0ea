// The commands that police players.
import { AddressSet, readBanTarget } from '../../../base/addresses.ts';
import { isCharacterName, nameKey } from '../../../contracts/characters.ts';
import { characterIdIn } from '../../../contracts/ledger.ts';
import { findAccount, isAccountName } from '../accounts.ts';
import {
  banAddress,
  describeBan,
  describeMinutes,
  findBan,
  findMute,
  lift,
  liftAddressBan,
  sanctionAccount,
} from '../bans.ts';
import {
  accountNamed,
  anyAccount,
  type Call,
  checkRank,
  type Handlers,
  onlineCharacter,
  refuse,
  type TargetAccount,
} from './call.ts';

const MAX_NAMES_LISTED = 100;
const NAMES_PER_LINE = 10;

export const MODERATION_HANDLERS = {
  who({ presence }, { prefix = '' }) {
    const everyone = presence.everyone().map(({ name }) => name);
    const names = everyone.filter((name) => nameKey(name).startsWith(nameKey(prefix))).sort();
    const lines = [`Online: ${everyone.length}.${prefix ? ` Beginning with ${prefix}: ${names.length}.` : ''}`];
    for (let at = 0; at < Math.min(names.length, MAX_NAMES_LISTED); at += NAMES_PER_LINE) {
      lines.push(names.slice(at, at + NAMES_PER_LINE).join(', '));
    }
    if (names.length > MAX_NAMES_LISTED) lines.push('There are more. Give the start of a name to see fewer.');
    return lines;
  },

  async chatban(call, { name: target, minutes, reason }) {
    const { sanctions, store } = call;
    const { account, name = `The account ${account}`, notes } = anyAccount(call, target);
    if (account === call.account && findMute(store, account)) refuse('You cannot change your own mute.');
    if (minutes > 0) await sanctionAccount(store, 'mutes', account, { minutes, reason });
    else if (!(await lift(store, 'mutes', account))) refuse(`${name} is not muted.`);
    sanctions.enforce();
    return [minutes > 0 ? `${name} is muted for ${describeMinutes(minutes)}.` : `${name} may speak again.`, ...notes];
  },

  kick(call, { name, reason }) {
    const target = onlineCharacter(call, name);
    const message = `You were disconnected by a GM${reason ? `: ${reason}` : '.'}`;
    disconnectAccount(call, target.account, message, `${call.account} kicked it`);
    return `${target.name} is disconnected.`;
  },

  async ban(call, { name: target, ...request }) {
    const { account, name, notes } = anyAccount(call, target);
    if (account === call.account) refuse('You cannot ban your own account.');
    const record =
      (await sanctionAccount(call.store, 'bans', account, request)) ?? refuse(`There is no account named ${account}.`);
    const banned = describeBan(record, call.store.now());
    disconnectAccount(call, account, `You are ${banned}`, `${call.account} banned it`);
    return [`${name ? `${name}'s` : 'The'} account ${account} is ${banned}`, ...notes];
  },

  async unban(call, { name: target }) {
    const { account, notes } = deletedAndBanned(call, target) ?? anyAccount(call, target);
    if (!(await lift(call.store, 'bans', account)))
      refuse([`The account ${account} is not banned.`, ...notes].join(' '));
    return [`The account ${account} may sign in again.`, ...notes];
  },

  /** `target` is an address, a range or the name of a player. */
  async banip(call, { target, ...request }) {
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
  },

  async unbanip(call, { address: text }) {
    const target = readBanTarget(text) ?? refuse(`${text} is not an address or a CIDR range.`);
    const address = (await liftAddressBan(call.store, text)) ?? refuse(`${target} has no ban of its own.`);
    call.sanctions.enforce();
    return `${address} may connect again.`;
  },

  packetlog(call, { account: name }) {
    const account = name === undefined ? '' : accountNamed(call, name);
    call.gateway({ kind: 'logPackets', account });
    return account ? `Logging the packets of ${account}.` : 'Logging no packets.';
  },
} satisfies Partial<Handlers>;

/** A deleted account's ban stays on its name. */
function deletedAndBanned({ store }: Call, target: string): TargetAccount | undefined {
  const name = target.startsWith('@') ? target.slice(1) : '';
  const ban = isAccountName(name) && !findAccount(store, name) ? findBan(store, name) : undefined;
  return ban && { account: ban.account, notes: [] };
}

function addressIn(call: Call, target: string): string | undefined {
  const isPlayer = isCharacterName(target) || characterIdIn(target) !== undefined;
  const text = isPlayer ? call.presence.playerSessionOf(onlineCharacter(call, target).id)?.address : target;
  return readBanTarget(text ?? '');
}

function disconnectAccount({ order, presence }: Call, account: string, message: string, reason: string): void {
  for (const { profile } of presence.playerSessionsOf(account))
    void order({ kind: 'tell', playerId: profile.id, lines: [message] });
  void presence.evictAccount(account, reason);
}
