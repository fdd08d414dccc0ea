import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { UsageError, UserError } from '../messages/errors.ts';
import { HIGHEST_GM_LEVEL, MOST_MINUTES } from '../messages/gm-commands.ts';
import { ACCOUNT_NAME_RULE, PASSWORD_RULE } from '../messages/web.ts';
import {
  changeAccount,
  createAccount,
  findAccount,
  isAccountName,
  isPassword,
  listAccounts,
} from '../realm/accounts.ts';
import { banAccount, describeBan, findBan, unbanAccount } from '../realm/bans.ts';
import { hashPassword } from '../realm/passwords.ts';
import { profilesOf } from '../realm/roster.ts';
import { Store } from '../realm/store/store.ts';
import { readSettings, type SettingsOptions } from './inputs.ts';
import { configOption, dataOption, jsonOption, setOption, wholeNumber } from './options.ts';
import { printable, printResult } from './output.ts';

interface AccountOptions extends SettingsOptions {
  readonly data: string;
  readonly json?: boolean;
}

const gmLevel = wholeNumber(0, HIGHEST_GM_LEVEL);
const LONGEST_INPUT = 1_024;

export function addAccountCommands(program: Command): void {
  const account = program.command('account').description('manage accounts; works while the shard is running');
  const subcommand = (usage: string, description: string): Command =>
    account.command(usage).description(description).addOption(dataOption()).addOption(jsonOption());
  const withPassword = (command: Command): Command =>
    command
      .addOption(new Option('--password-stdin', 'read the password from standard input').makeOptionMandatory())
      .addOption(configOption())
      .addOption(setOption());

  withPassword(subcommand('create <name>', 'create an account'))
    .option('--gm <level>', 'its GM level, 0 to 3', gmLevel, 0)
    .action(create);
  subcommand('list', 'list accounts and their characters').action(list);
  withPassword(subcommand('password <name>', "change an account's password")).action(
    async (name: string, options: AccountOptions) => {
      await change(name, { passwordHash: await readPasswordHash(options) }, options);
      printResult(options, { name }, `changed the password of ${name}`);
    },
  );
  subcommand('gm <name>', "set an account's GM level")
    .argument('<level>', '0 to 3', gmLevel)
    .action(async (name: string, level: number, options: AccountOptions) => {
      await change(name, { gmLevel: level }, options);
      printResult(options, { name, gmLevel: level }, `${name} has GM level ${level}`);
    });
  subcommand('ban <name>', 'ban an account, and disconnect its player')
    .option('--minutes <n>', 'how long (default: for good)', wholeNumber(1, MOST_MINUTES))
    .option('--reason <text>', 'why, for the record')
    .action(ban);
  subcommand('unban <name>', "lift an account's ban").action(unban);
}

async function ban(name: string, options: AccountOptions & { minutes?: number; reason?: string }): Promise<void> {
  const record = await withStore(existing(options.data), (store) => banAccount(store, name, options));
  if (!record) throw noSuchAccount(name, options);
  const { reason, until = null } = record;
  printResult(options, { name, ban: { reason, until } }, printable(`${name} is ${describeBan(record)}`));
}

async function unban(name: string, options: AccountOptions): Promise<void> {
  const wasBanned = await withStore(existing(options.data), (store) => {
    if (!findAccount(store, name)) throw noSuchAccount(name, options);
    return unbanAccount(store, name);
  });
  printResult(options, { name, wasBanned }, wasBanned ? `${name} may sign in again` : `${name} was not banned`);
}

async function create(name: string, options: AccountOptions & { gm: number }): Promise<void> {
  if (!isAccountName(name))
    throw new UsageError(`${JSON.stringify(name)} cannot be an account name; use ${ACCOUNT_NAME_RULE}`);
  const passwordHash = await readPasswordHash(options);
  if (!(await withStore(options.data, (store) => createAccount(store, name, passwordHash, options.gm)))) {
    throw new UserError(`the account ${name} already exists; pick another name, or use aushard account password`);
  }
  printResult(options, { name, gmLevel: options.gm }, `created the account ${name}`);
}

async function list(options: AccountOptions): Promise<void> {
  const accounts = await withStore(existing(options.data), (store) =>
    listAccounts(store).map(({ name, gmLevel, createdAt }) => {
      const found = findBan(store, name);
      const ban = found ? { reason: found.reason, until: found.until ?? null } : null;
      return { name, gmLevel, createdAt, characters: profilesOf(store, name).map((profile) => profile.name), ban };
    }),
  );
  const lines = accounts.map(({ name, gmLevel, characters, ban }) =>
    `${name.padEnd(24)} GM ${gmLevel}  ${ban ? '(banned) ' : ''}${characters.join(', ')}`.trimEnd(),
  );
  printResult(options, accounts, lines.join('\n') || 'no accounts');
}

async function change(
  name: string,
  changes: Parameters<typeof changeAccount>[2],
  options: AccountOptions,
): Promise<void> {
  const exists = await withStore(existing(options.data), (store) => changeAccount(store, name, changes));
  if (!exists) throw noSuchAccount(name, options);
}

function noSuchAccount(name: string, { data }: AccountOptions): UserError {
  return new UserError(`there is no account ${JSON.stringify(name)} in ${data}; aushard account list shows them`);
}

/** A mistyped folder must not quietly become a new, empty store. */
function existing(dataFolder: string): string {
  if (!existsSync(dataFolder))
    throw new UserError(`there is no data folder ${dataFolder}; give the shard's with --data`);
  return dataFolder;
}

async function withStore<Result>(
  dataFolder: string,
  work: (store: Store) => Result | Promise<Result>,
): Promise<Result> {
  const store = await Store.open(dataFolder);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

async function readPasswordHash(options: SettingsOptions): Promise<string> {
  const memoryKib = readSettings(options)['auth.argon2_memory_kib'];
  let input = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    input += chunk as string;
    if (input.length > LONGEST_INPUT || (process.stdin.isTTY && input.includes('\n'))) break;
  }
  // PowerShell may put a byte order mark before what it pipes.
  const password = input.replace(/^\uFEFF/, '').replace(/\r?\n$/, '');
  if (!isPassword(password))
    throw new UsageError(`the password on standard input must be one line of ${PASSWORD_RULE}`);
  return hashPassword(password, memoryKib);
}
