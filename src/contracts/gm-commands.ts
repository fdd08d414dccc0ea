import { GOLD_CAP, MAX_LEVEL } from './characters.ts';
import { MAX_CLIP_MINUTES, MAX_CLIP_RADIUS, MIN_CLIP_RADIUS } from './clips.ts';
import { MAX_ECONOMY_DAYS, MAX_PLAY_DAYS } from './economy.ts';
import {
  confirm,
  decimal,
  duration,
  optional,
  type Parameter,
  type ParameterList,
  place,
  sentence,
  templateId,
  tidOrName,
  usageOf,
  whole,
  word,
} from './gm-parameters.ts';

export const MAX_GM_LEVEL = 3;
/** The longest line that the console, the API or a shell may send. */
export const MAX_COMMAND_LENGTH = 1_000;
/** Ten years. */
export const MAX_MINUTES = 5_256_000;

export interface GmCommand<List extends ParameterList = ParameterList> {
  /** The GM level required by default. The setting `gm.<name>` overrides it. */
  readonly level: number;
  readonly parameters: List;
  readonly help: string;
  /** Its reply holds a secret, and is kept out of the logs. */
  readonly isSecret?: boolean;
}

function command<List extends ParameterList>(level: number, parameters: List, help: string): GmCommand<List> {
  return { level, parameters, help };
}

const rate: Parameter<number | 'reset'> = {
  hint: '0-100 or reset',
  read: (text) => (text === 'reset' ? text : decimal(0, 100).read(text)),
};
const rateTerms = { rate, duration: optional(duration(MAX_MINUTES)) };
const count = optional(whole(1, 9_999));
const zeroOrOne = optional(whole(0, 1));
const name = word;
const reason = optional(sentence);
const minutes = { ...optional(whole(1, MAX_MINUTES)), begins: /^"?[-+.\d]/ };
const skillLevel: Parameter<number | undefined> = { ...optional(whole(1, 255)), begins: /^"?[-+.\d]/ };
const clipTerms = { minutes: whole(1, MAX_CLIP_MINUTES), radius: whole(MIN_CLIP_RADIUS, MAX_CLIP_RADIUS) };
const usualClipTerms = { minutes: optional(clipTerms.minutes), radius: optional(clipTerms.radius) };
const clipNumber = { ...whole(1, 999_999_999), hint: undefined };

/** Every GM command. Settings, `/help` and usage lines come from here, and `realm/gm/handlers.ts` carries each out. */
export const GM_COMMANDS = {
  GetExp: command(1, {}, 'Shows the experience rate'),
  GetGold: command(1, {}, 'Shows the gold rate'),
  GetDrop: command(1, {}, 'Shows the drop rate'),
  GetRespawn: command(1, {}, 'Shows the rate of respawn times'),
  who: command(1, { prefix: optional(word) }, 'Lists who is online'),
  move: command(1, { place }, 'Teleports you'),
  goto: command(1, { name }, 'Teleports you to a player'),
  chatban: command(1, { name, minutes: whole(0, MAX_MINUTES), reason }, "Mutes a character's account; 0 lifts it"),

  economy: command(1, { days: optional(whole(1, MAX_ECONOMY_DAYS)) }, 'Shows the gold made and destroyed, by cause'),
  richest: command(1, {}, 'Lists the characters with the most gold'),
  transfers: command(1, { days: optional(whole(1, MAX_ECONOMY_DAYS)) }, 'Lists the largest one-way transfers'),
  playtime: command(1, { days: optional(whole(1, MAX_PLAY_DAYS)) }, 'Lists the characters that were online longest'),

  summon: command(2, { name }, 'Teleports a player to you'),
  announce: command(2, { text: sentence }, 'Tells everyone'),
  kick: command(2, { name, reason }, 'Disconnects a player'),
  kill: command(2, { name: optional(name) }, 'Kills a player, or you'),
  invincible: command(2, { on: zeroOrOne }, 'Keeps monsters from striking you; 0 ends it'),
  speed: command(2, { factor: whole(1, 10) }, 'Multiplies your speed until you log out'),
  rename_char: command(2, { name, newName: name }, 'Renames a character, online or not'),
  clip: command(2, { name, ...usualClipTerms }, 'Starts a clip that follows a player'),
  clip_here: command(2, usualClipTerms, 'Starts a clip of the place where you stand'),
  clip_at: command(2, { ...clipTerms, place }, 'Starts a clip of a place'),
  schedule: command(
    2,
    { name, when: { ...word, hint: '"0 18 * * fri" or 2030-12-24T18:00' }, timeZone: word, line: sentence },
    'Runs a command at set times',
  ),
  schedules: command(2, {}, 'Lists the schedules'),
  unschedule: command(2, { name }, 'Removes a schedule'),

  bag: command(1, { name }, "Shows a character's level, gold, items and scripts' data, online or not"),
  take: command(
    2,
    {
      name,
      what: { ...word, hint: 'TID, item id or gold' },
      count: { ...optional(whole(1, GOLD_CAP)), begins: /^"?[-+.\d]/ },
      confirm,
    },
    'Takes gold or an item from a character, online or not',
  ),
  undo_trade: command(2, { trade: word, confirm }, 'Moves back what changed hands in a trade'),
  undelete: command(
    2,
    { name, newName: { ...optional(name), begins: /^(?!confirm$)/ }, confirm },
    'Brings back a deleted character',
  ),
  backups: command(3, {}, 'Lists the latest backups'),
  restore_char: command(3, { name, backup: word, confirm }, 'Returns one character to how a backup has it'),
  account: command(2, { name }, "Shows an account's last sign-in, its addresses and who shares them"),
  accounts_at: {
    ...command(2, { address: word }, 'Lists the accounts that have signed in from an address'),
    isSecret: true,
  },
  reset_link: { ...command(2, { name }, "Gives a one-time link that sets an account's password"), isSecret: true },
  export_link: { ...command(3, { name }, "Gives a link that downloads an account's data"), isSecret: true },
  account_delete: command(
    3,
    { name: { ...word, hint: '@account' }, confirm },
    'Deletes an account and its data for good',
  ),

  SetExp: command(3, rateTerms, 'Sets the experience rate, for a time or for good'),
  SetGold: command(3, rateTerms, 'Sets the gold rate, for a time or for good'),
  SetDrop: command(3, rateTerms, 'Sets the drop rate, for a time or for good'),
  SetRespawn: command(3, rateTerms, 'Multiplies respawn times, for a time or for good'),
  maintenance: command(3, { on: zeroOrOne, reason }, 'Admits only GMs; 0 ends it'),
  announce_maintenance: command(
    3,
    { minutes: whole(0, 1_440), reason },
    'Counts down to maintenance, and then disconnects all but GMs',
  ),
  create: command(
    3,
    { name, tid: templateId, count, ignored: zeroOrOne },
    'Gives an item to a character, online or not',
  ),
  additem: command(3, { tid: templateId, count }, 'Gives you an item'),
  level: command(
    3,
    { level: whole(1, MAX_LEVEL), name: optional(name), confirm },
    "Sets a character's level, online or not, or yours",
  ),
  learn: command(
    3,
    { tid: templateId, level: skillLevel, name: optional(name) },
    'Gives a player, or you, a skill for nothing',
  ),
  money: command(
    3,
    { gold: whole(0, GOLD_CAP), name: optional(name), confirm },
    "Sets a character's gold, online or not, or yours",
  ),
  spawn: command(3, { monster: tidOrName, count: optional(whole(1, 100)) }, 'Places monsters that do not respawn'),
  despawn: command(3, {}, 'Removes the placed monsters that you see'),
  ban: command(3, { name, minutes, reason }, "Bans a character's account, for good unless minutes are given"),
  unban: command(3, { name }, "Lifts the ban on a character's account"),
  banip: command(
    3,
    { target: { ...word, hint: 'address, range or name' }, minutes, reason },
    "Bans an address, a CIDR range or an online player's address",
  ),
  unbanip: command(3, { address: word }, 'Lifts the ban on an address or a range'),
  reload: command(
    3,
    { check: optional({ read: (text) => (text === 'check' ? true : undefined) }) },
    'Reads the tables and settings again; with check, only says what would change',
  ),
  guild_disband: command(3, { guild: word }, 'Disbands a guild'),
  guild_master: command(3, { name }, 'Makes a member the master of its guild'),
  packetlog: command(3, { account: optional(word) }, "Logs one account's packets; with no account, stops"),
  audit: command(3, { search: optional(sentence) }, 'Shows the latest staff actions that contain the text'),
  tokens: command(3, {}, 'Lists the API tokens'),
  token_create: {
    ...command(3, { name: word, level: whole(1, MAX_GM_LEVEL) }, 'Makes an API token, and shows it once'),
    isSecret: true,
  },
  token_revoke: command(3, { name: word }, 'Revokes an API token'),
  clips: command(3, {}, 'Lists the running clips and the latest'),
  clip_stop: command(3, { number: clipNumber }, 'Stops a clip'),
  clip_delete: command(3, { number: clipNumber }, 'Deletes a clip'),
  announce_restart: command(
    3,
    { minutes: whole(0, 1_440), seconds: optional(whole(0, 3_600)) },
    'Counts down to a restart; 0 0 cancels',
  ),
};

export type GmCommandName = keyof typeof GM_COMMANDS;

export const GM_COMMAND_NAMES = Object.keys(GM_COMMANDS) as GmCommandName[];

/** Scripts cannot take these names. */
export const isBuiltInCommand = (name: string): boolean =>
  isGmCommand(name) || ['s', 'w', 'p', 'g', 'rank', 'help'].includes(name);

export function isGmCommand(name: string): name is GmCommandName {
  return Object.hasOwn(GM_COMMANDS, name);
}

export function usageLineOf(name: GmCommandName): string {
  return [`/${name}`, ...usageOf(GM_COMMANDS[name].parameters)].join(' ');
}

/** A command is named by its whole first word (R-CHAT-4). */
export function splitCommand(line: string): { name: string; rest: string } {
  const [first] = line.split(' ', 1);
  return { name: first.slice(1), rest: line.slice(first.length + 1) };
}
