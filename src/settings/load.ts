import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { parse, TomlError } from 'smol-toml';
import { UsageError, UserError } from '../messages/errors.ts';
import { decodeUnicode } from '../tables/formats/unicode.ts';
import { resolveSettings } from './resolve.ts';
import { SETTINGS, type SettingKey, type Settings } from './schema.ts';

const DEFAULT_FILE = 'aushard.toml';
const KEYS = Object.keys(SETTINGS) as SettingKey[];

const variableOf = (key: string): string => `AUSHARD_${key.replace('.', '_').toUpperCase()}`;
const KEY_BY_VARIABLE = new Map(KEYS.map((key) => [variableOf(key), key]));

export interface SettingSources {
  /** Must exist if given; otherwise `aushard.toml` is read if it is there. */
  readonly file?: string;
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** `key=value` pairs. */
  readonly overrides?: readonly string[];
}

type Entry = [SettingKey, unknown];

/** Defaults, then the file, then variables, then overrides. */
export function loadSettings({ file, environment = {}, overrides = [] }: SettingSources): Settings {
  const path = file ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
  const entries = [...(path ? fromFile(path) : []), ...fromEnvironment(environment), ...overrides.map(fromOverride)];
  return resolveSettings(Object.fromEntries(entries));
}

/** `key=value` pairs alone, for a command that must not depend on where it is run. */
export function parseOverrides(overrides: readonly string[] = []): Partial<Settings> {
  return Object.fromEntries(overrides.map(fromOverride));
}

function knownKey(key: string, source: string): SettingKey {
  if (Object.hasOwn(SETTINGS, key)) return key as SettingKey;
  const nearest = KEYS.find((known) => known.endsWith(`.${key}`)) ?? closest(key.toLowerCase(), KEYS);
  throw new UsageError(`${source}: unknown setting ${JSON.stringify(key)}; did you mean ${nearest}?`);
}

function checked(key: SettingKey, value: unknown, source: string): Entry {
  const { schema, expects } = SETTINGS[key];
  if (schema.safeParse(value).success) return [key, value];
  const shown = typeof value === 'number' ? String(value) : JSON.stringify(value);
  throw new UsageError(
    `${source}: ${key} is ${key === 'metrics.token' ? 'not allowed' : shown}, but must be ${expects}`,
  );
}

function fromOverride(pair: string): Entry {
  const equals = pair.indexOf('=');
  if (equals < 0) throw new UsageError(`--set ${JSON.stringify(pair)} has no value; write --set key=value`);
  const key = knownKey(pair.slice(0, equals).trim(), '--set');
  return checked(key, SETTINGS[key].fromText(pair.slice(equals + 1).trim()), '--set');
}

function fromEnvironment(environment: Readonly<Record<string, string | undefined>>): Entry[] {
  const entries: Entry[] = [];
  for (const [variable, text] of Object.entries(environment)) {
    if (!variable.startsWith('AUSHARD_') || text === undefined) continue;
    const key = KEY_BY_VARIABLE.get(variable);
    if (key) entries.push(checked(key, SETTINGS[key].fromText(text.trim()), variable));
    else refuseIfMeantAsSetting(variable);
  }
  return entries;
}

/** Other tools may share the prefix, as the tests' AUSHARD_REFERENCE does. */
function refuseIfMeantAsSetting(variable: string): void {
  const nearest = closest(variable, [...KEY_BY_VARIABLE.keys()]);
  const inKnownSection = KEYS.some((key) => variable.startsWith(variableOf(key.slice(0, key.indexOf('.') + 1))));
  if (inKnownSection || distance(variable, nearest) <= 3) {
    throw new UsageError(`${variable} is no setting; did you mean ${nearest} (${KEY_BY_VARIABLE.get(nearest)})?`);
  }
}

function fromFile(path: string): Entry[] {
  const entries = flatten(readToml(path), '').map(([key, value]) => checked(knownKey(key, path), value, path));
  // Its folders lie beside it, wherever the command is run.
  return entries.map(([key, value]) =>
    key === 'world.content' ? [key, (value as string[]).map((folder) => resolve(dirname(path), folder))] : [key, value],
  );
}

function flatten(table: object, prefix: string): [string, unknown][] {
  return Object.entries(table).flatMap(([name, value]: [string, unknown]) => {
    const isTable = typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
    return isTable ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]];
  });
}

function readToml(path: string): object {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new UserError(
      `cannot read the settings file ${path} (${(error as NodeJS.ErrnoException).code}); check the path`,
    );
  }
  try {
    return parse(decodeUnicode(bytes).replace(/\r\n?/g, '\n'));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UsageError(`${path}:${error.line}:${error.column}: ${error.message.split('\n')[0]}`);
  }
}
