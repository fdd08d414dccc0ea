import iconv from 'iconv-lite';
import { z } from 'zod';
import { MAX_CLIP_MINUTES } from '../contracts/clips.ts';
import { GM_COMMAND_NAMES, GM_COMMANDS, type GmCommandName, MAX_GM_LEVEL } from '../contracts/gm-commands.ts';
import { coordinate } from '../contracts/schemas/common.ts';
import { MAX_IN_GUILD, MAX_IN_PARTY } from '../contracts/social.ts';
import { MAP_EDGE } from '../tables/content.ts';
import { DEFAULT_TABLE_SETTINGS } from '../tables/settings.ts';
import { faultInAreas } from './areas.ts';

/** One setting. `expects` finishes the sentence "… must be". Variables and `--set` give text, which `fromText` reads. */
export interface Setting<Value> {
  readonly fallback: Value;
  readonly schema: z.ZodType<NonNullable<Value>>;
  readonly expects: string;
  readonly fromText: (text: string) => unknown;
  /** The value is never shown in an error or written to a recording. */
  readonly isSecret?: boolean;
}

const asNumber = (text: string): unknown => (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : text);
/** Brackets and quotes are optional, so that a list can be written as in the settings file. */
const asList = (text: string): string[] =>
  text === ''
    ? []
    : text
        .replace(/^\[|\]$/g, '')
        .split(',')
        .map((part) => part.trim().replace(/^(["'])(.*)\1$/, '$2'));

function whole<Fallback extends number | undefined>(
  fallback: Fallback,
  min: number,
  max: number,
): Setting<number | Fallback> {
  const expects = `a whole number from ${min} to ${max}`;
  return { fallback, schema: z.number().int().min(min).max(max), expects, fromText: asNumber };
}

function upToHundred(fallback: number): Setting<number> {
  return { fallback, schema: z.number().min(0).max(100), expects: 'a number from 0 to 100', fromText: asNumber };
}

function flag<Fallback extends boolean | undefined>(fallback: Fallback): Setting<boolean | Fallback> {
  const fromText = (text: string): unknown => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text);
  return { fallback, schema: z.boolean(), expects: 'true or false', fromText };
}

function matching<Fallback extends string | undefined>(
  fallback: Fallback,
  pattern: RegExp,
  expects: string,
): Setting<string | Fallback> {
  return { fallback, schema: z.string().regex(pattern), expects, fromText: String };
}

function oneOf<const Choice extends string>(fallback: NoInfer<Choice>, choices: Choice[]): Setting<Choice> {
  return { fallback, schema: z.enum(choices), expects: `one of ${choices.join(', ')}`, fromText: String };
}

function place(...fallback: [number, number, number]): Setting<readonly [number, number, number]> {
  return {
    fallback,
    schema: z.tuple([coordinate, coordinate, coordinate]),
    expects: `three numbers x, y, z, each within ±${MAP_EDGE}`,
    fromText: (text) => asList(text).map(asNumber),
  };
}

const addresses: Setting<readonly string[]> = {
  fallback: [],
  schema: z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()])),
  expects: 'a list of IP addresses or CIDR ranges',
  fromText: asList,
};

const folders: Setting<readonly string[]> = {
  fallback: [],
  schema: z.array(z.string().min(1)),
  expects: 'a list of folders',
  fromText: asList,
};

const zones: Setting<readonly string[]> = {
  fallback: ['world'],
  schema: z.array(z.string()).superRefine((texts, context) => {
    const message = faultInAreas(texts);
    if (message) context.addIssue({ code: 'custom', message, params: { isCause: true } });
  }),
  expects: 'a list of zones that cover the map once, such as ["west: x < 0", "east: x >= 0"]',
  fromText: asList,
};

const secret = (setting: Setting<string>): Setting<string> => ({ ...setting, isSecret: true });
const word = (): Setting<string> =>
  matching('', /^[!-~]{0,256}$/, 'up to 256 printable ASCII characters, with no space');
const file = (): Setting<string> => matching('', /^\P{Cc}*$/u, 'the path of a file, or empty');

const NATS_SERVER = /(?:(?:nats|tls):\/\/)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?/.source;
const natsUrl = matching(
  'nats://127.0.0.1:4222',
  new RegExp(`^${NATS_SERVER}(?:, ?${NATS_SERVER})*$`, 'i'),
  'one or more of nats://host:port, with commas between and no credentials, which have settings of their own',
);

const publicUrl: Setting<string> = {
  fallback: '',
  schema: z.string().refine((text) => text === '' || (/^https?:\/\/[^\s/?#@]+\/?$/i.test(text) && URL.canParse(text))),
  expects: 'an address with no path, such as https://play.example.org, or empty',
  fromText: String,
};

const reservedNames: Setting<readonly string[]> = {
  fallback: ['GM', 'GameMaster', 'Admin', 'Administrator', 'Moderator', 'Staff', 'Support', 'System', 'Server'],
  schema: z.array(z.string().regex(/^\w{2,24}$/)),
  expects: 'a list of words, each of 2 to 24 letters, digits or underscores',
  fromText: asList,
};

const ASCII_SAMPLE = 'Name\t=[1,+2.5];"a-z"\r\n';

/** Whether the encoding is known and is a superset of ASCII, which rules out UTF-16 and the likes of base64. */
const isLegacyEncoding = (name: string): boolean =>
  iconv.encodingExists(name) && iconv.decode(Buffer.from(ASCII_SAMPLE), name) === ASCII_SAMPLE;

const legacyEncoding: Setting<string> = {
  fallback: DEFAULT_TABLE_SETTINGS['tables.encoding'],
  schema: z.string().refine(isLegacyEncoding),
  expects: 'a known encoding such as cp949, windows-1252, gbk or shift_jis (UTF-8 and UTF-16 are always read)',
  fromText: String,
};

const textEncoding: Setting<string> = {
  ...legacyEncoding,
  fallback: 'windows-1252',
  expects: 'a known code page such as windows-1252, cp949, windows-1251, gbk or shift_jis',
};

/** The GM level that each command needs (R-GM-3). */
const gmLevels = Object.fromEntries(
  GM_COMMAND_NAMES.map((name) => [`gm.${name}`, whole(GM_COMMANDS[name].level, 0, MAX_GM_LEVEL)]),
) as Record<`gm.${GmCommandName}`, Setting<number>>;

const HOST = [/^[\w.:%-]+$/, 'an IP address or a host name'] as const;
// `Name#World` must fit in 48 bytes, and `=`, `;` and `#` separate the world list's parts.
const WORLD_NAME = [/^[\w .'-]{1,23}$/, "1 to 23 of letters, digits, spaces and _ . ' -"] as const;

/** A fallback of `undefined` is worked out from other settings, in `resolve.ts`. docs/settings.md explains each one. */
export const SETTINGS = {
  'net.host': matching('127.0.0.1', ...HOST),
  'net.public_host': matching(undefined, ...HOST),
  'net.public_url': publicUrl,
  'net.login_port': whole(11_002, 0, 65_535),
  'net.world_port': whole(11_008, 0, 65_535),
  'net.http_port': whole(11_080, 0, 65_535),
  'net.trusted_proxies': addresses,
  'net.proxy_protocol': flag(false),
  'net.gateways': whole(undefined, 0, 64),
  // Together with the view scan, a delay of 4 ticks uses up the 500 ms that R-VIEW-5 allows.
  'net.flush_ticks': whole(4, 1, 10),
  'net.writes_per_tick': whole(2_500, 1, 1_000_000),
  'aupacket.frame_key': oneOf('server', ['server', 'client']),
  'aupacket.text_encoding': textEncoding,
  'aupacket.full_factors': flag(false),
  'aupacket.world_name': matching('Aushard', ...WORLD_NAME),
  'aupacket.group_name': matching('Main', ...WORLD_NAME),
  'aupacket.accept_32_bit': flag(true),
  'dfc.port': whole(undefined, 0, 65_535),
  'ffxiv1.http_port': whole(undefined, 0, 65_535),
  'ffxiv1.lobby_port': whole(undefined, 0, 65_535),
  'ffxiv1.world_port': whole(undefined, 0, 65_535),
  'auth.auto_register': flag(undefined),
  'auth.argon2_memory_kib': whole(19_456, 8, 1_048_576),
  'auth.ticket_seconds': whole(60, 1, 3_600),
  'auth.sign_up': flag(true),
  'auth.session_hours': whole(24, 1, 8_760),
  'auth.link_minutes': whole(240, 1, 10_080),
  'auth.address_days': whole(30, 0, 3_650),
  'auth.reserved_names': reservedNames,
  'limits.new_characters': whole(30, 1, 1_000_000),
  'limits.failed_sign_ins': whole(10, 1, 1_000_000),
  'limits.players': whole(5_000, 1, 100_000),
  'limits.connections': whole(20_000, 1, 300_000),
  'limits.per_address': whole(64, 1, 1_000_000),
  'limits.admissions_per_tick': whole(25, 1, 10_000),
  'limits.frame_bytes': whole(32_768, 4_096, 1_048_576),
  'limits.packets_per_tick': whole(32, 1, 10_000),
  'limits.packets_per_second': whole(300, 1, 1_000_000),
  'limits.send_queue_bytes': whole(4_194_304, 65_536, 1_073_741_824),
  'limits.http_body_bytes': whole(8_192, 1_024, 1_048_576),
  'limits.http_requests_per_second': whole(100, 1, 1_000_000),
  'limits.handshake_seconds': whole(15, 1, 3_600),
  'limits.sign_in_seconds': whole(60, 1, 3_600),
  'limits.reconnect_seconds': whole(60, 0, 600),
  'limits.idle_seconds': whole(60, 1, 86_400),
  'limits.ground_items': whole(100_000, 1, 2_000_000),
  'limits.dropped_piles': whole(100, 1, 100_000),
  'limits.summons': whole(5_000, 1, 1_000_000),
  'limits.instances': whole(500, 0, 20_000),
  'limits.recording_mb': whole(4_096, 1, 1_000_000),
  'limits.chat_burst': whole(10, 1, 10_000),
  'limits.chat_per_minute': whole(120, 1, 1_000_000),
  'limits.ledger_entries_per_minute': whole(300, 1, 100_000_000),
  'limits.party_size': whole(5, 2, MAX_IN_PARTY),
  'limits.guild_size': whole(MAX_IN_GUILD, 1, MAX_IN_GUILD),
  'world.seed': whole(undefined, 0, Number.MAX_SAFE_INTEGER),
  'world.tick_ms': whole(50, 10, 250),
  'world.view_radius': whole(8_000, 500, 100_000),
  'world.players_in_view': whole(200, 1, 100_000),
  'world.monsters_in_view': whole(500, 1, 100_000),
  'world.items_in_view': whole(300, 1, 100_000),
  'world.start_hour': { ...upToHundred(12), schema: z.number().min(0).max(24), expects: 'a number from 0 to 24' },
  'world.content': folders,
  'tables.encoding': legacyEncoding,
  // A file of twice the maximum would not fit in a JavaScript string.
  'limits.table_mb': whole(DEFAULT_TABLE_SETTINGS['limits.table_mb'], 1, 256),
  'behaviours.timeout_ms': whole(500, 10, 60_000),
  'behaviours.errors_per_minute': whole(5, 1, 10_000),
  'villages.human': place(-475_955, 4_608.5, -66_219),
  'villages.orc': place(136_249, 11_765.5, 512_721),
  'villages.moon_elf': place(517_472, 18_310.5, 38_020),
  'villages.dragon_scion': place(-591_942, 24_446.5, 335_917),
  'rates.exp': upToHundred(1),
  'rates.gold': upToHundred(1),
  'rates.drop': upToHundred(1),
  'rates.spawn_count': { ...upToHundred(1), schema: z.number().min(0.1).max(10), expects: 'a number from 0.1 to 10' },
  'rates.respawn_time': upToHundred(1),
  'combat.critical_percent': upToHundred(0),
  'combat.evade_percent': upToHundred(0),
  'monsters.table_ai': flag(false),
  'quests.reset_hour': whole(0, 0, 23),
  'titles.change_minutes': whole(120, 0, 525_600),
  'movement.trust_client': flag(false),
  'restart.stops_shard': flag(false),
  'audit.days': whole(365, 1, 36_500),
  'audit.most_mb': whole(512, 1, 1_000_000),
  'ledger.days': whole(90, 1, 36_500),
  'ledger.most_mb': whole(4_096, 1, 10_000_000),
  'backup.every_minutes': whole(360, 0, 525_600),
  'backup.keep': whole(12, 1, 10_000),
  'backup.folder': matching('backups', /^\P{Cc}+$/u, 'the path of a folder'),
  'clips.cameras': whole(4, 0, 32),
  'clips.most_minutes': whole(60, 1, MAX_CLIP_MINUTES),
  'clips.units': whole(500, 1, 5_000),
  'clips.most_mb': whole(1_024, 1, 1_000_000),
  'cluster.name': matching('aushard', /^[\w-]{1,32}$/, '1 to 32 of letters, digits, _ and -'),
  'cluster.zones': zones,
  'cluster.border_margin': whole(1_000, 200, 100_000),
  'cluster.lease_seconds': whole(5, 1, 600),
  // Secret because the URL may contain a password, which an error must not print.
  'nats.url': secret(natsUrl),
  'nats.user': word(),
  'nats.password': secret(word()),
  'nats.token': secret(word()),
  'nats.credentials_file': file(),
  'nats.tls': flag(false),
  'nats.tls_ca_file': file(),
  'nats.tls_cert_file': file(),
  'nats.tls_key_file': file(),
  'metrics.host': matching('127.0.0.1', ...HOST),
  'metrics.port': whole(10_800, 0, 65_535),
  'metrics.token': secret(word()),
  'log.level': oneOf('info', ['debug', 'info', 'warn', 'error', 'silent']),
  'log.packets_of': matching('', /^([\w.-]{3,48})?$/, 'an account name, or empty'),
  ...gmLevels,
};

export type SettingKey = keyof typeof SETTINGS;

export type Settings = { readonly [Key in SettingKey]: NonNullable<(typeof SETTINGS)[Key]['fallback']> };
