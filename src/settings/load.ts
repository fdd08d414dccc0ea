import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { REPLACEMENT_CHARACTER } from '../base/decode-file.ts';
import { UsageError } from '../base/errors.ts';
import { twoReadingsOf } from '../tables/formats/numbers.ts';
import { resolveSettings } from './resolve.ts';
import { SETTINGS, type SettingKey, type Settings } from './schema.ts';
import { BACKSLASH_ADVICE, readToml } from './toml.ts';

const DEFAULT_FILE = 'aushard.toml';
const KEYS = Object.keys(SETTINGS) as SettingKey[];

export const variableOf = (key: string): string => `AUSHARD_${key.replace('.', '_').toUpperCase()}`;
const KEY_BY_VARIABLE = new Map(KEYS.map((key) => [variableOf(key), key]));

export interface SettingSources {
  /** The settings file, which must exist. If none is named, `aushard.toml` is read when present. */
  readonly file?: string;
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** `key=value` pairs. */
  readonly overrides?: readonly string[];
}

type Entry = [SettingKey, unknown];

/** Later sources win: defaults, the settings file, environment variables, then `--set` overrides. */
export const loadSettings = (sources: SettingSources): Settings => resolveSettings(loadGivenSettings(sources));

/** Returns only the settings that were set explicitly, for commands that must tell those from defaults. */
export function loadGivenSettings({ file, environment = {}, overrides = [] }: SettingSources): Partial<Settings> {
  const path = file ?? findDefaultFile();
  const entries = [...(path ? fromFile(path) : []), ...fromEnvironment(environment), ...overrides.map(fromOverride)];
  return Object.fromEntries(entries);
}

/** Parses `key=value` pairs only, for commands that must ignore the settings file and the environment. */
export function parseOverrides(overrides: readonly string[] = []): Partial<Settings> {
  return Object.fromEntries(overrides.map(fromOverride));
}

function knownKey(key: string, source: string): SettingKey {
  if (Object.hasOwn(SETTINGS, key)) return key as SettingKey;
  const nearest = KEYS.find((known) => known.endsWith(`.${key}`)) ?? closest(key.toLowerCase(), KEYS);
  throw new UsageError(`${source}: unknown setting ${JSON.stringify(key)}; did you mean ${nearest}?`);
}

/** `text` is the value as it was typed. */
function checked(key: SettingKey, value: unknown, text: string, source: string): Entry {
  const { schema, expects } = SETTINGS[key];
  const allows = (candidate: unknown): boolean => schema.safeParse(candidate).success;
  const readings = twoReadingsOf(text);
  if (readings && allows(readings.small) && allows(readings.large)) {
    throw new UsageError(
      `${source}: ${key} is ${text}, whose mark could set off thousands or decimals; ${readings.advice}`,
    );
  }
  if (allows(value)) return [key, value];
  if (SETTINGS[key].isSecret) throw new UsageError(`${source}: ${key} is not allowed, but must be ${expects}`);
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue?.code === 'custom' && issue.params?.isCause)
    throw new UsageError(`${source}: ${key} must be ${expects}, but ${issue.message}`);
  const shown = typeof value === 'number' ? String(value) : JSON.stringify(value);
  throw new UsageError(`${source}: ${key} is ${shown}, but must be ${expects}${hintFor(key, value)}`);
}

function hintFor(key: SettingKey, value: unknown): string {
  if (typeof value !== 'string') return '';
  const { schema } = SETTINGS[key];
  const meant = SETTINGS[key].fromText(value);
  if (schema.safeParse(meant).success) return Array.isArray(meant) ? '; write it in [ and ]' : '; remove the quotes';
  return schema.type === 'number' && /\d[,.'\s]\d/.test(value)
    ? '; write a point for decimals, and no mark between thousands'
    : '';
}

function fromText(key: SettingKey, text: string, source: string): Entry {
  return checked(key, SETTINGS[key].fromText(text.trim()), text.trim(), source);
}

function fromOverride(pair: string): Entry {
  const equals = pair.indexOf('=');
  if (equals < 0) throw new UsageError(`--set ${JSON.stringify(pair)} has no value; write --set key=value`);
  const key = knownKey(pair.slice(0, equals).trim(), '--set');
  return fromText(key, pair.slice(equals + 1), '--set');
}

function fromEnvironment(environment: Readonly<Record<string, string | undefined>>): Entry[] {
  const entries: Entry[] = [];
  for (const [variable, text] of Object.entries(environment)) {
    if (!variable.startsWith('AUSHARD_') || text === undefined) continue;
    const key = KEY_BY_VARIABLE.get(variable);
    if (key) entries.push(fromText(key, text, variable));
    else refuseIfMeantAsSetting(variable);
  }
  return entries;
}

/** Other tools may use the `AUSHARD_` prefix too, as the tests do with AUSHARD_REFERENCE. */
function refuseIfMeantAsSetting(variable: string): void {
  const nearest = closest(variable, [...KEY_BY_VARIABLE.keys()]);
  const inKnownSection = KEYS.some((key) => variable.startsWith(variableOf(key.slice(0, key.indexOf('.') + 1))));
  if (inKnownSection || distance(variable, nearest) <= 3) {
    throw new UsageError(`${variable} is no setting; did you mean ${nearest} (${KEY_BY_VARIABLE.get(nearest)})?`);
  }
}

function findDefaultFile(): string | undefined {
  if (existsSync(DEFAULT_FILE)) return DEFAULT_FILE;
  // Notepad appends `.txt` to the name, and Windows hides the extension.
  const misnamed = `${DEFAULT_FILE}.txt`;
  if (existsSync(misnamed)) throw new UsageError(`${misnamed} would not be read; rename it to ${DEFAULT_FILE}`);
  return undefined;
}

function fromFile(path: string): Entry[] {
  return readToml(path).map(({ key: name, value, text, source }) => {
    const [key] = checked(knownKey(name, source), value, text, source);
    const beside = (named: string): string => resolveAgainstFile(path, named, `${source}: ${key}`);
    if (key === 'world.content') return [key, (value as string[]).map(beside)];
    return [key, key.endsWith('_file') && value !== '' ? beside(value as string) : value];
  });
}

/** Resolves a path from the settings file against that file's folder, not the working directory. */
function resolveAgainstFile(path: string, folder: string, source: string): string {
  const named = `${source} names ${JSON.stringify(folder)}`;
  if (folder.includes(REPLACEMENT_CHARACTER))
    throw new UsageError(`${named}, which is not Unicode; save the file as UTF-8`);
  // "maps\new" is valid TOML, but means a name with a line break in it.
  if (/\p{Cc}/u.test(folder)) throw new UsageError(`${named}; ${BACKSLASH_ADVICE}`);
  return resolve(dirname(path), folder);
}
