// Typed commands for actions that have no known packet in this client. Other commands go to the world.

import { plainText } from '../../../base/text.ts';
import { splitCommand } from '../../../contracts/gm-commands.ts';
import type { GuildRequest } from '../../../contracts/social.ts';
import { MAX_LINE_LENGTH } from '../../../contracts/social.ts';
import type { Request } from '../../../engine/commands.ts';
import { ChatKind } from '../codec/world.ts';
import { toOurName } from './mapping.ts';

interface Command {
  readonly usage: string;
  readonly help: string;
  /** Matches the text after the command's name. Its capture groups are passed to `request`. */
  readonly takes: RegExp;
  request(...parts: string[]): Request;
}

const NOTHING = /^$/;
const ANY = /^"?([^"]+)"?$/;

const nameIn = (typed: string): string => toOurName(typed.replaceAll('"', ''));
const ofGuild = (request: GuildRequest): Request => ({ kind: 'guild', request });

const partyCommand = (kind: 'invite' | 'accept' | 'decline' | 'kick' | 'handOver', help: string): Command => ({
  usage: '<name>',
  help,
  takes: ANY,
  request: (name) => ({ kind: 'party', request: { kind, target: { id: 0, name: nameIn(name) } } }),
});

const linkshellCommand = (kind: 'invite' | 'kick' | 'letLeave' | 'join', help: string): Command => ({
  usage: '<name>',
  help,
  takes: ANY,
  request: (name) => ofGuild(kind === 'join' ? { kind, guild: '', name: nameIn(name) } : { kind, name: nameIn(name) }),
});

const bare = (request: Request, help: string): Command => ({ usage: '', help, takes: NOTHING, request: () => request });

const COMMANDS = new Map<string, Command>(
  Object.entries({
    tell: {
      usage: '<name> <text>',
      help: 'Whispers; put a name with a space in quotes',
      takes: /^("[^"]+"|\S+) +(.+)$/s,
      request: (name, text) => ({ kind: 'chat', to: nameIn(name), text }),
    },
    invite: partyCommand('invite', 'Invites a player to your party'),
    accept: partyCommand('accept', "Joins that player's party; with no name, accepts your latest invitation"),
    decline: partyCommand('decline', "Declines that player's party; with no name, your latest invitation"),
    leave: bare({ kind: 'party', request: { kind: 'leave' } }, 'Leaves your party'),
    dismiss: partyCommand('kick', 'Puts a member out of your party'),
    leader: partyCommand('handOver', 'Makes a member the leader of your party'),
    'linkshell create': {
      usage: '<linkshell> [password]',
      help: 'Founds a linkshell, near an NPC who founds guilds',
      takes: /^(\S+) *(.*)$/,
      request: (guild, password) => ofGuild({ kind: 'create', guild, password }),
    },
    'linkshell invite': linkshellCommand('invite', 'Invites a player to your linkshell'),
    'linkshell join': {
      usage: '<linkshell>',
      help: 'Accepts its invitation, or else asks to join it',
      takes: ANY,
      request: (guild) => ofGuild({ kind: 'join', guild, name: '' }),
    },
    'linkshell decline': {
      usage: '<linkshell>',
      help: 'Declines its invitation',
      takes: ANY,
      request: (guild) => ofGuild({ kind: 'decline', guild }),
    },
    'linkshell leave': bare(ofGuild({ kind: 'leave' }), 'Asks to leave your linkshell'),
    'linkshell admit': linkshellCommand('join', 'Lets in one who has asked to join'),
    'linkshell release': linkshellCommand('letLeave', 'Lets go one who has asked to leave'),
    'linkshell kick': linkshellCommand('kick', 'Puts a member out, or turns an applicant down'),
    'linkshell notice': {
      usage: '[text]',
      help: 'Sets what members read as they enter',
      takes: /^(.*)$/s,
      request: (text) => ofGuild({ kind: 'setNotice', text }),
    },
    'linkshell disband': {
      usage: '[password]',
      help: 'Ends your linkshell',
      takes: /^(.*)$/s,
      request: (password) => ofGuild({ kind: 'disband', password }),
    },
    return: bare({ kind: 'resurrect' }, 'Raises you in your village, if you have fallen'),
    logout: bare({ kind: 'returnToLobby' }, 'Returns to the character screen'),
  } satisfies Record<string, Command>),
);

const usageOf = (name: string, { usage }: Command): string => `/${name} ${usage}`.trimEnd();

/** Help lines for the commands that begin with `word`, or for all commands. */
export const helpOn = (word = ''): string[] =>
  [...COMMANDS]
    .filter(([name]) => word === '' || name.split(' ')[0] === word)
    .map(([name, command]) => `${usageOf(name, command)} - ${command.help}`);

export const mayHoldPassword = (line: string): boolean => /^\s*\/l\w*\s+(create|disband)/i.test(line);

/** A request, or lines that tell the player why the input was rejected. */
export type ParsedLine = { readonly request: Request; readonly advice?: never } | { readonly advice: string[] };

function readCommand(line: string): ParsedLine | undefined {
  const first = splitCommand(line.trimEnd());
  const isForLinkshell = first.name === 'linkshell';
  const { name, rest } = isForLinkshell ? splitCommand(`/${first.rest.trimStart()}`) : first;
  const fullName = isForLinkshell ? `linkshell ${name}` : name;
  const command = COMMANDS.get(fullName);
  if (!command) return isForLinkshell ? { advice: helpOn('linkshell') } : undefined;
  const parts = command.takes.exec(rest.trim());
  return parts ? { request: command.request(...parts.slice(1)) } : { advice: [`Usage: ${usageOf(fullName, command)}`] };
}

/** The world selects chat channels by command prefix. Returns undefined for a kind that a client may not send. */
function prefixOf(kind: number): string | undefined {
  if (kind >= ChatKind.linkshell && kind <= ChatKind.lastLinkshell) return '/g ';
  return { [ChatKind.say]: '', [ChatKind.shout]: '/s ', [ChatKind.party]: '/p ' }[kind];
}

/** As in the world, only a line on the say channel can be a command (R-CHAT-4). */
export function readLine(kind: number, typed: string): ParsedLine {
  const prefix = prefixOf(kind);
  if (prefix === undefined) return { advice: kind === ChatKind.tell ? helpOn('tell') : [] };
  const text = prefix + plainText(typed);
  const parsed = (text.startsWith('/') ? readCommand(text) : undefined) ?? { request: { kind: 'chat', text } };
  const excess = !parsed.advice && parsed.request.kind === 'chat' ? parsed.request.text.length - MAX_LINE_LENGTH : 0;
  return excess > 0
    ? { advice: [`That line is too long, and was not sent. Characters over the limit: ${excess}.`] }
    : parsed;
}
