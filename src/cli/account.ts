import type { Command } from 'commander';
import { UsageError, UserError } from '../base/errors.ts';
import { MAX_GM_LEVEL } from '../contracts/gm-commands.ts';
import { ACCOUNT_NAME_RULE, PASSWORD_RULE } from '../contracts/web.ts';
import {
  changeAccount,
  createAccount,
  findAccount,
  isAccountName,
  isPassword,
  listAccounts,
} from '../roles/realm/accounts.ts';
import { changesForPassword, hashPassword, verifyPassword } from '../roles/realm/auth/passwords.ts';
import { findBan, findMute } from '../roles/realm/bans.ts';
import { profilesOf } from '../roles/realm/roster.ts';
import { prepareStore } from '../roles/realm/store/prepare.ts';
import type { AccountRecord } from '../roles/realm/store/records.ts';
import { addAccountDataCommands } from './account-data.ts';
import { readSettings, type SettingsOptions } from './inputs.ts';
import { newStoreOption } from './new-store.ts';
import { configOption, setOption, wholeNumber } from './options.ts';
import { printResult } from './output.ts';
import { addAccountSanctions, noSuchAccount, termsAsJson } from './sanctions.ts';
import { audited, readStore, type StoreOptions, storeCommand, withPreparedStore, withStore } from './stored.ts';

type AccountOptions = SettingsOptions & StoreOptions;

const gmLevel = wholeNumber(0, MAX_GM_LEVEL);
const MAX_INPUT_LENGTH = 1_024;
const EXPOSED = 'a game client has sent this password, so it does not open the console; set a new one';

export function addAccountCommands(program: Command): void {
  const account = program.command('account').description('manage accounts; works while the shard is running');
  const subcommand = (usage: string, description: string): Command => storeCommand(account, usage, description);
  const withPassword = (command: Command): Command =>
    command
      .requiredOption('--password-stdin', 'read the password from standard input')
      .addOption(configOption())
      .addOption(setOption());

  withPassword(subcommand('create <name>', 'create an account'))
    .option('--gm <level>', 'its GM level, 0 to 3', gmLevel, 0)
    .addOption(newStoreOption())
    .action(create);
  subcommand('list', 'list accounts and their characters').action(list);
  withPassword(subcommand('password <name>', "change an account's password, and sign it out everywhere"))
    .option('--game', "set a second password, for the game's own client, that opens no page")
    .action(changePassword);
  subcommand('gm <name>', "set an account's GM level")
    .argument('<level>', '0 to 3', gmLevel)
    .action(async (name: string, level: number, options: AccountOptions) => {
      const { isPasswordExposed } = await change(name, options, async () => ({ gmLevel: level }));
      if (isPasswordExposed && level > 0) console.error(EXPOSED);
      printResult(options, { name, gmLevel: level }, `${name} has GM level ${level}`);
    });
  addAccountSanctions(account);
  addAccountDataCommands(account);
}

async function create(name: string, options: AccountOptions & { gm: number; newStore?: boolean }): Promise<void> {
  if (!isAccountName(name))
    throw new UsageError(`${JSON.stringify(name)} cannot be an account name; use ${ACCOUNT_NAME_RULE}`);
  const { passwordHash } = await readPassword(options);
  await prepareStore(options, readSettings(options));
  const add = audited(async (store) => {
    if (!(await createAccount(store, name, passwordHash, { gmLevel: options.gm })))
      throw new UserError(`the account ${name} already exists; pick another name, or use aushard account password`);
  });
  await withPreparedStore(options.data, add);
  printResult(options, { name, gmLevel: options.gm }, `created the account ${name}`);
}

async function list(options: AccountOptions): Promise<void> {
  const accounts = await readStore(options, (store) =>
    listAccounts(store).map(({ name, gmLevel, createdAt }) => ({
      name,
      gmLevel,
      createdAt,
      characters: profilesOf(store, name).map((profile) => profile.name),
      ban: termsAsJson(findBan(store, name)),
      mute: termsAsJson(findMute(store, name)),
    })),
  );
  const lines = accounts.map(({ name, gmLevel, characters, ban, mute }) =>
    `${name.padEnd(24)} GM ${gmLevel}  ${ban ? '(banned) ' : ''}${mute ? '(muted) ' : ''}${characters.join(', ')}`.trimEnd(),
  );
  printResult(options, accounts, lines.join('\n') || 'no accounts');
}

async function changePassword(name: string, options: AccountOptions & { game?: boolean }): Promise<void> {
  const { password, passwordHash } = await readPassword(options);
  const { isPasswordExposed } = await change(name, options, async (account) => {
    if (!options.game) return changesForPassword(account, password, passwordHash);
    if (await verifyPassword(account.passwordHash, password))
      throw new UsageError("a game password must differ from the account's own; choose another");
    return { gamePasswordHash: passwordHash };
  });
  if (isPasswordExposed) console.error(EXPOSED);
  printResult(options, { name }, `changed the ${options.game ? 'game ' : ''}password of ${name}`);
}

/** Returns the account as changed. */
function change(
  name: string,
  options: AccountOptions,
  changesTo: (account: AccountRecord) => Promise<Parameters<typeof changeAccount>[2]>,
): Promise<AccountRecord> {
  return withStore(options, async (store) => {
    const account = findAccount(store, name);
    if (!account) throw noSuchAccount(name, options);
    const changes = await changesTo(account);
    await changeAccount(store, name, changes);
    return { ...account, ...changes };
  });
}

async function readPassword(options: SettingsOptions): Promise<{ password: string; passwordHash: string }> {
  const memoryKib = readSettings(options)['auth.argon2_memory_kib'];
  let input = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    input += chunk as string;
    if (input.length > MAX_INPUT_LENGTH || (process.stdin.isTTY && input.includes('\n'))) break;
  }
  // PowerShell may put a byte order mark before what it pipes.
  const password = input.replace(/^\uFEFF/, '').replace(/\r?\n$/, '');
  if (!isPassword(password))
    throw new UsageError(`the password on standard input must be one line of ${PASSWORD_RULE}`);
  return { password, passwordHash: await hashPassword(password, memoryKib) };
}
