import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadSettings } from '../../src/settings/load.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { SETTINGS } from '../../src/settings/schema.ts';
import { tempFolder } from '../support/folders.ts';

function fileOf(content: string | Uint8Array) {
  const path = join(tempFolder(), 'aushard.toml');
  writeFileSync(path, content);
  return path;
}

const withOverride = (pair: string) => loadSettings({ file: fileOf(''), overrides: [pair] });

test('the file beats defaults, variables beat the file, and --set beats all', () => {
  const settings = loadSettings({
    file: fileOf('[rates]\nexp = 2\ngold = 2\ndrop = 2.5\n'),
    environment: { AUSHARD_RATES_EXP: '3', AUSHARD_RATES_GOLD: '3', AUSHARD_REFERENCE: 'elsewhere' },
    overrides: ['rates.exp=9', 'rates.exp=4'],
  });
  assert.equal(
    [settings['rates.exp'], settings['rates.gold'], settings['rates.drop'], settings['net.login_port']],
    [4, 3, 2.5, 11_002],
  );
});

test('an unknown key names the nearest one, wherever it was written', () => {
  assert.throws(
    () => loadSettings({ file: fileOf('[net]\nlogin_prot = 1') }),
    /aushard\.toml.*"net\.login_prot".*net\.login_port/,
  );
  assert.throws(() => loadSettings({ file: fileOf('seed = 1') }), /world\.seed/);
  assert.throws(() => loadSettings({ environment: { AUSHARD_NET_HOTS: 'x' } }), /AUSHARD_NET_HOST/);
  assert.throws(() => withOverride('constructor=1'), /unknown setting/);
});

test('a bad value is refused with what was expected', () => {
  for (const pair of [
    'rates.exp=101',
    'rates.exp=',
    'rates.exp=1,5',
    'rates.exp=0x10',
    'net.login_port=1.5',
    'movement.trust_client=yes',
    'villages.orc=1,2',
    'aupacket.world_name=a#b',
    'net.trusted_proxies=proxy',
    'net.gateways=65',
  ]) {
    assert.throws(() => withOverride(pair), new RegExp(`${pair.split('=')[0]} is .*, but must be `), pair);
  }
  assert.throws(() => loadSettings({ file: fileOf('rates.exp = "2"') }), /is "2", but must be a number/);
  assert.throws(() => loadSettings({ file: fileOf('[net]\nhost = 127.0.0.1') }), /aushard\.toml:2:\d+: /);
  assert.throws(() => loadSettings({ file: join(tempFolder(), 'missing.toml') }), /cannot read the settings file/);
});

test('lists and flags can be given as text', () => {
  assert.equal(withOverride('villages.orc=1, -2.5, 3')['villages.orc'], [1, -2.5, 3]);
  assert.equal(withOverride('net.trusted_proxies=10.0.0.0/8,::1')['net.trusted_proxies'], ['10.0.0.0/8', '::1']);
  assert.is(withOverride('movement.trust_client=TRUE')['movement.trust_client'], true);
});

test('a file saved by Notepad or PowerShell reads the same', () => {
  const text = '\uFEFF[rates]\r\nexp = 2\r\n';
  for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    assert.is(loadSettings({ file: fileOf(bytes) })['rates.exp'], 2);
  }
});

test('UTF-16 without a byte-order mark is refused with advice', () => {
  const bytes = Buffer.from('[rates]\nexp = 2\n', 'utf16le');
  for (const file of [fileOf(bytes), fileOf(Buffer.from(bytes).swap16())]) {
    assert.throws(() => loadSettings({ file }), /:1:.*not plain text.*UTF-16 with a byte-order mark/);
  }
});

test('any line end and a comment in a legacy encoding read the same', () => {
  const files = ['[rates]\rexp = 2\r', Buffer.from('# Größe\r\n[rates]\nexp = 2', 'latin1')];
  assert.equal(
    files.map((bytes) => loadSettings({ file: fileOf(bytes) })['rates.exp']),
    [2, 2],
  );
});

const SLIPS: [line: string, expected: RegExp][] = [
  ['rates.exp = 2,5', /a point for decimals/],
  ['limits.players = 5,000', /no mark between thousands/],
  ['limits.players = 5 000', /no mark between thousands/],
  ['limits.players = 5.000', /limits.players is 5.000.*write 5000 or 5,/],
  ['rates.exp = "2,5"', /rates.exp is "2,5".*a point for decimals/],
  ['rates.exp = "2.5"', /remove the quotes/],
  ['rates.exp = 200', /rates.exp is 200, but must be/],
  ['rates.exp =', /give it a value/],
  ['rates.exp: 2', /write key = value/],
  ['rates.exp = 2 ; double', /start a comment with #/],
  ['rates.exp\u00a0= 2', /no-break/],
  ['rates.gold = 3', /each key and each \[section\] once/],
  ['auth.sign_up = True', /in lower case/],
  ['net.host = 0.0.0.0', /put quotes round text/],
  ['net.host = \u201clocalhost\u201d', /curly quotes/],
  ['villages.orc = [1; 2,5; 3]', /commas between the items/],
  ['villages.orc = [1, 2,5, 3]', /three numbers/],
  ['world.content = "maps"', /write it in \[ and \]/],
  ['world.content = ["C:\\maps"]', /backslash.*single quotes/],
  ['world.content = ["maps\\new"]', /backslash.*single quotes/],
  ['world.content = ["W\ufffdrld"]', /save the file as UTF-8/],
  ['tables.encoding = "ansi"', /tables.encoding is "ansi", but must be a known encoding/],
  ['tables.encoding = "utf-16"', /UTF-16 are always read/],
];

for (const [line, expected] of SLIPS) {
  test(`${line} is refused with its line and cure`, () => {
    const file = fileOf(`rates.gold = 2\n${line}\n`);
    assert.throws(() => loadSettings({ file }), expected);
    assert.throws(() => loadSettings({ file }), /aushard\.toml:2:/);
  });
}

test('a point before three digits is a decimal one where thousands are out of range', () => {
  assert.is(withOverride('rates.exp=1.125')['rates.exp'], 1.125);
  assert.throws(() => withOverride('limits.players=5.000'), /write 5000 or 5,/);
});

test('a file too large to hold settings is refused unread', () => {
  assert.throws(() => loadSettings({ file: fileOf('#'.repeat(2 ** 20 + 1)) }), /too large for a settings file/);
});

test('accounts register themselves only on loopback with no proxy in front, unless the setting says so', () => {
  const registers = (given) => resolveSettings(given)['auth.auto_register'];
  const cases = [
    {},
    { 'net.host': '0.0.0.0' },
    { 'net.trusted_proxies': ['127.0.0.1'] },
    { 'net.host': '0.0.0.0', 'auth.auto_register': true },
  ];
  assert.equal(cases.map(registers), [true, false, false, true]);
  assert.is(resolveSettings({ 'net.host': '192.0.2.1' })['net.public_host'], '192.0.2.1');
});

test('docs/settings.md has a row for every setting, with its default', () => {
  const rows = readFileSync(new URL('../../docs/settings.md', import.meta.url), 'utf8').matchAll(
    /^\| `(\w+\.\w+)` \| (.*?) \|/gm,
  );
  const documented = new Map([...rows].map(([, key, fallback]) => [key, fallback]));
  const settings = Object.entries(SETTINGS).filter(([key]) => !key.startsWith('gm.'));
  assert.equal(
    [...documented.keys()],
    settings.map(([key]) => key),
  );
  for (const [key, { fallback }] of settings) {
    if (fallback !== undefined)
      assert.is(documented.get(key)?.replaceAll(' ', ''), `\`${JSON.stringify(fallback)}\``, key);
  }
});

test('docs/gm.md has a row for every command, with its default level', () => {
  const rows = readFileSync(new URL('../../docs/gm.md', import.meta.url), 'utf8').matchAll(
    /^\| `\/(\w+).*?` \| (\d) \|/gm,
  );
  assert.equal(
    [...rows].map(([, name, level]) => [`gm.${name}`, Number(level)]),
    Object.entries(SETTINGS)
      .filter(([key]) => key.startsWith('gm.'))
      .map(([key, { fallback }]) => [key, fallback]),
  );
});

test.run();
