// The commands that ban and mute. A running shard acts on them within a second.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { readBanTarget } from '../base/addresses.ts';
import { UserError } from '../base/errors.ts';
import { MAX_MINUTES } from '../contracts/gm-commands.ts';
import { findAccount, isAccountName } from '../roles/realm/accounts.ts';
import {
  banAddress,
  findBan,
  lift,
  liftAddressBan,
  listAddressBans,
  type SanctionRequest,
  sanctionAccount,
} from '../roles/realm/bans.ts';
import type { Terms } from '../roles/realm/store/records.ts';
import { wholeNumber } from './options.ts';
import { printable, printLines, printResult } from './output.ts';
import { readStore, type StoreOptions, storeCommand, withStore } from './stored.ts';

type SanctionOptions = StoreOptions & SanctionRequest;

const minutesOption = (description: string): Option =>
  new Option('--minutes <n>', description).argParser(wholeNumber(1, MAX_MINUTES));
const banMinutesOption = (): Option => minutesOption('how long (default: for good)');
const reasonOption = (): Option => new Option('--reason <text>', 'why, for the record');

export function termsAsJson(terms: Terms | undefined): { reason: string; until: string | null } | null {
  return terms ? { reason: terms.reason, until: terms.until ?? null } : null;
}

/** With an ISO time, as scripts read this output. */
const termsAsText = ({ reason, until }: Terms): string =>
  `${until ? `until ${until}` : 'for good'}${reason ? `: ${reason}` : ''}`;

export function noSuchAccount(name: string, { data }: StoreOptions): UserError {
  return new UserError(`there is no account ${JSON.stringify(name)} in ${data}; aushard account list shows them`);
}

export function addAccountSanctions(account: Command): void {
  storeCommand(account, 'ban <name>', 'ban an account, and disconnect its player')
    .addOption(banMinutesOption())
    .addOption(reasonOption())
    .action(async (name: string, options: SanctionOptions) => {
      const ban = await impose('bans', name, options);
      printLines(options, { name, ban: termsAsJson(ban) }, [`${name} is banned ${termsAsText(ban)}`]);
    });
  storeCommand(account, 'unban <name>', "lift an account's ban").action(async (name: string, options: StoreOptions) => {
    const wasBanned = await liftSanction('bans', name, options);
    printResult(options, { name, wasBanned }, wasBanned ? `${name} may sign in again` : `${name} was not banned`);
  });
  storeCommand(account, 'mute <name>', "keep an account's characters from speaking")
    .addOption(minutesOption('how long').makeOptionMandatory())
    .addOption(reasonOption())
    .action(async (name: string, options: SanctionOptions) => {
      const mute = await impose('mutes', name, options);
      printLines(options, { name, mute: termsAsJson(mute) }, [`${name} is muted ${termsAsText(mute)}`]);
    });
  storeCommand(account, 'unmute <name>', "lift an account's mute").action(
    async (name: string, options: StoreOptions) => {
      const wasMuted = await liftSanction('mutes', name, options);
      printResult(options, { name, wasMuted }, wasMuted ? `${name} may speak again` : `${name} was not muted`);
    },
  );
}

function impose(kind: 'bans' | 'mutes', name: string, options: SanctionOptions): Promise<Terms> {
  return withStore(options, async (store) => {
    const record = await sanctionAccount(store, kind, name, options);
    if (!record) throw noSuchAccount(name, options);
    return record;
  });
}

function liftSanction(kind: 'bans' | 'mutes', name: string, options: StoreOptions): Promise<boolean> {
  return withStore(options, (store) => {
    // A deleted account's ban stays on its name.
    if (!findAccount(store, name) && !(isAccountName(name) && findBan(store, name))) throw noSuchAccount(name, options);
    return lift(store, kind, name);
  });
}

export function addAddressCommands(program: Command): void {
  const parent = program.command('address').description('ban addresses; works while the shard is running');
  const about = (usage: string, description: string): Command =>
    storeCommand(parent, usage, description).argument(
      '<address>',
      'an IP address or a CIDR range; an IPv6 address stands for its /64',
      readAddress,
    );
  about('ban', 'ban an address, and close its connections')
    .addOption(banMinutesOption())
    .addOption(reasonOption())
    .action(async (text: string, options: SanctionOptions) => {
      const address = readBanTarget(text) ?? text;
      const ban = await withStore(options, (store) => banAddress(store, address, options));
      printLines(options, { address, ban: termsAsJson(ban) }, [`${address} is banned ${termsAsText(ban)}`]);
    });
  about('unban', "lift an address's ban").action(async (text: string, options: StoreOptions) => {
    const lifted = await withStore(options, (store) => liftAddressBan(store, text));
    const [address, wasBanned] = [lifted ?? readBanTarget(text), lifted !== undefined];
    printResult(
      options,
      { address, wasBanned },
      `${address} ${wasBanned ? 'may connect again' : 'had no ban of its own'}`,
    );
  });
  storeCommand(parent, 'list', 'list the banned addresses').action(async (options: StoreOptions) => {
    const bans = await readStore(options, listAddressBans);
    const lines = bans.map((ban) => printable(`${ban.address.padEnd(24)} ${termsAsText(ban)}`));
    const rows = bans.map((ban) => ({ address: ban.address, ban: termsAsJson(ban) }));
    printResult(options, rows, lines.join('\n') || 'no address is banned');
  });
}

function readAddress(text: string): string {
  if (readBanTarget(text)) return text;
  throw new InvalidArgumentError('It must be like 203.0.113.7 or 2001:db8::/64.');
}
