// The commands for a person's sign-ins, password reset and data.
import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import { readNetwork } from '../base/addresses.ts';
import { UserError } from '../base/errors.ts';
import { MAX_GM_LEVEL } from '../contracts/gm-commands.ts';
import type { ExportPart } from '../contracts/web.ts';
import { findAccount } from '../roles/realm/accounts.ts';
import { describeLink, issueLink } from '../roles/realm/auth/links.ts';
import { anonymiseLedger, describeErasure, eraseAccount, ITEM_NUMBERS } from '../roles/realm/personal-data/erase.ts';
import { exportPart } from '../roles/realm/personal-data/export.ts';
import {
  describeAccount,
  describeNetwork,
  reportOnAccount,
  reportOnNetwork,
} from '../roles/realm/personal-data/report.ts';
import { claimDataFolder } from '../roles/realm/store/claim.ts';
import type { AccountRecord } from '../roles/realm/store/records.ts';
import type { Store } from '../roles/realm/store/store.ts';
import { siteOf } from '../settings/resolve.ts';
import { readSettings, type SettingsOptions } from './inputs.ts';
import { configOption, setOption } from './options.ts';
import { printLines } from './output.ts';
import { noSuchAccount } from './sanctions.ts';
import { type StoreOptions, storeCommand, withStore } from './stored.ts';

type Options = SettingsOptions & StoreOptions;

export function addAccountDataCommands(parent: Command): void {
  const withSettings = (usage: string, description: string): Command =>
    storeCommand(parent, usage, description).addOption(configOption()).addOption(setOption());

  withSettings('show <name>', "show an account's last sign-in, its addresses and who shares them").action(show);
  withSettings('at', 'list the accounts that have signed in from an address')
    .argument('<address>', 'an IP address; an IPv6 one stands for its /64', readAddress)
    .action(listAt);
  withSettings('reset-link <name>', 'print a one-time link at which the owner sets a new password').action(printLink);
  storeCommand(parent, 'export <name>', 'print what is stored about an account, as JSON').action(printExport);
  storeCommand(parent, 'delete <name>', 'delete an account and its data, while the shard is stopped')
    .option('--confirm', 'do it, and not only say what it would do')
    .action(erase);
}

function withAccount(
  name: string,
  options: StoreOptions,
  work: (store: Store, account: AccountRecord) => void | Promise<void>,
): Promise<void> {
  return withStore(options, (store) => {
    const account = findAccount(store, name);
    if (!account) throw noSuchAccount(name, options);
    return work(store, account);
  });
}

function readAddress(text: string): string {
  const network = readNetwork(text);
  if (network) return network;
  throw new InvalidArgumentError('It must be like 203.0.113.7 or 2001:db8::/64.');
}

function show(name: string, options: Options): Promise<void> {
  const settings = readSettings(options);
  return withAccount(name, options, (store, account) => {
    const report = reportOnAccount({ store, settings, gmLevel: MAX_GM_LEVEL }, account);
    printLines(options, report, describeAccount(store, report));
  });
}

async function listAt(network: string, options: Options): Promise<void> {
  const settings = readSettings(options);
  const report = await withStore(options, (store) =>
    reportOnNetwork({ store, settings, gmLevel: MAX_GM_LEVEL }, network),
  );
  printLines(options, report, describeNetwork(report));
}

function printLink(name: string, options: Options): Promise<void> {
  const settings = readSettings(options);
  const site = siteOf(settings, settings['net.http_port']);
  return withAccount(name, options, async (store, account) => {
    const link = await issueLink({ store, settings, site }, 'reset', name);
    if (!link) throw noSuchAccount(name, options);
    printLines(options, { name, ...link }, describeLink('reset', account.name, link, settings));
  });
}

function printExport(name: string, options: StoreOptions): Promise<void> {
  return withAccount(name, options, async (store, account) => {
    let part: ExportPart | undefined;
    do {
      part = exportPart(store, account, part?.next);
      if (!process.stdout.write(part.text)) await once(process.stdout, 'drain');
    } while (part.next);
  });
}

function erase(name: string, options: StoreOptions & { confirm?: boolean }): Promise<void> {
  return withAccount(name, options, async (store, account) => {
    if (!options.confirm)
      return printLines(options, { name, isDeleted: false }, [
        ...describeErasure(store, account),
        'Add --confirm to do it.',
      ]);
    // A running shard may hold the characters, and is the ledger's only writer.
    const release = await claimDataFolder(options.data).catch((error: unknown) => {
      if (!(error instanceof UserError) || !error.message.includes('is in use')) throw error;
      throw new UserError(`the shard is running; use aushard admin "/account_delete @${account.name} confirm"`);
    });
    try {
      await store.transaction(() => eraseAccount(store, name, ITEM_NUMBERS));
      while (await anonymiseLedger(store));
    } finally {
      await release();
    }
    printLines(options, { name, isDeleted: true }, [`deleted the account ${account.name}`]);
  });
}
