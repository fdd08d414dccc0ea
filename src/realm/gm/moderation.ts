// The commands that police players.
import { type CharacterProfile, nameKey } from '../../messages/characters.ts';
import { findAccount } from '../accounts.ts';
import { banAccount, describeBan, unbanAccount } from '../bans.ts';
import { anyCharacter, type Call, onlineCharacter, refuse } from './call.ts';

const MOST_NAMES_LISTED = 100;
const NAMES_PER_LINE = 10;

export function listOnline({ presence }: Call, prefix = ''): string[] {
  const everyone = presence.everyone().map(({ name }) => name);
  const names = everyone.filter((name) => nameKey(name).startsWith(nameKey(prefix))).sort();
  const lines = [`Online: ${everyone.length}.${prefix ? ` Beginning with ${prefix}: ${names.length}.` : ''}`];
  for (let at = 0; at < Math.min(names.length, MOST_NAMES_LISTED); at += NAMES_PER_LINE) {
    lines.push(names.slice(at, at + NAMES_PER_LINE).join(', '));
  }
  if (names.length > MOST_NAMES_LISTED) lines.push('There are more. Give the start of a name to see fewer.');
  return lines;
}

export async function mute(call: Call, name: string, minutes: number): Promise<string> {
  const target = onlineCharacter(call, name);
  const ms = minutes * 60_000;
  // Not recorded until the zone has it, or a player who is loading would go on talking.
  if ((await call.order({ kind: 'mute', playerId: target.id, ms })) !== 'done')
    refuse(`${target.name} is not in game.`);
  call.mutes.set(target.account, ms);
  return minutes > 0 ? `${target.name} is muted for ${minutes} min.` : `${target.name} may speak again.`;
}

export function kick(call: Call, name: string, reason: string | undefined): string {
  const target = onlineCharacter(call, name);
  refuseIfOutranked(call, target);
  turnOut(call, target, `You were disconnected by a GM${reason ? `: ${reason}` : '.'}`, `${call.account} kicked it`);
  return `${target.name} is disconnected.`;
}

export async function ban(call: Call, name: string, terms: { minutes?: number; reason?: string }): Promise<string> {
  const target = anyCharacter(call, name);
  if (target.account === call.account) refuse('You cannot ban your own account.');
  refuseIfOutranked(call, target);
  const record = (await banAccount(call.store, target.account, terms)) ?? refuse(`${target.name} has no account.`);
  const playing = call.presence.everyone().find(({ account }) => account === target.account);
  if (playing) turnOut(call, playing, `You are ${describeBan(record)}`, `${call.account} banned it`);
  return `${target.name}'s account ${target.account} is ${describeBan(record)}`;
}

export async function unban(call: Call, name: string): Promise<string> {
  const { account } = anyCharacter(call, name);
  if (!(await unbanAccount(call.store, account))) refuse(`The account ${account} is not banned.`);
  return `The account ${account} may sign in again.`;
}

export function logPackets({ gateway, store }: Call, name: string | undefined): string {
  const account =
    name === undefined ? '' : (findAccount(store, name)?.name ?? refuse(`There is no account named ${name}.`));
  gateway({ kind: 'logPackets', account });
  return account ? `Logging the packets of ${account}.` : 'Logging no packets.';
}

function refuseIfOutranked({ gmLevel, store }: Call, { account, name }: CharacterProfile): void {
  if ((findAccount(store, account)?.gmLevel ?? 0) > gmLevel) refuse(`${name} has a higher GM level than you.`);
}

function turnOut(
  { order, presence }: Call,
  { id, account }: CharacterProfile,
  lastWords: string,
  reason: string,
): void {
  void order({ kind: 'tell', playerId: id, lines: [lastWords] });
  void presence.vacate(account, reason);
}
