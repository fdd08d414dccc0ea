// The commands for a person's account: its sign-ins, its password and its data.
import { readNetwork } from '../../../base/addresses.ts';
import type { LinkKind } from '../../../contracts/web.ts';
import { findAccount } from '../accounts.ts';
import { describeLink, issueLink } from '../auth/links.ts';
import { describeErasure, eraseAccount, successionsOf } from '../personal-data/erase.ts';
import { describeAccount, describeNetwork, reportOnAccount, reportOnNetwork } from '../personal-data/report.ts';
import { profilesOf } from '../roster.ts';
import type { AccountRecord } from '../store/records.ts';
import { anyAccount, type Call, type Handlers, refuse } from './call.ts';

export const ACCOUNT_HANDLERS = {
  async account(call, { name }) {
    await call.signIns.flush();
    const { account, notes } = anyAccount(call, name);
    return [...describeAccount(call.store, reportOnAccount(call, recordOf(call, account))), ...notes];
  },

  async accounts_at(call, { address }) {
    const network = readNetwork(address) ?? refuse(`${address} is not an address or an IPv6 /64.`);
    await call.signIns.flush();
    return describeNetwork(reportOnNetwork(call, network));
  },

  reset_link: (call, { name }) => replyWithLink(call, 'reset', name),
  export_link: (call, { name }) => replyWithLink(call, 'export', name),

  async account_delete(call, { name: target, confirm }) {
    // A character's name may have changed hands between the preview and the confirmation.
    if (!target.startsWith('@')) refuse(`Name the account itself: @${anyAccount(call, target).account}.`);
    const account = recordOf(call, anyAccount(call, target).account);
    checkOutranked(call, account);
    if (!confirm) return [...describeErasure(call.store, account), 'Add "confirm" to do it.'];
    await call.mutex.take(account.name, () => deleteAccount(call, account.name));
    return `The account ${account.name} is deleted. Its names leave the ledger in the background.`;
  },
} satisfies Partial<Handlers>;

function recordOf({ store }: Call, name: string): AccountRecord {
  return findAccount(store, name) ?? refuse(`There is no account named ${name}.`);
}

/** Stricter than `checkRank`, because these commands take an account over or destroy it. */
function checkOutranked({ gmLevel, source }: Call, account: AccountRecord): void {
  if (account.gmLevel >= gmLevel && source !== 'shell')
    refuse(`The GM level of ${account.name} is not below yours, so this can be done only from the shell.`);
}

async function replyWithLink(call: Call, kind: LinkKind, target: string): Promise<string[]> {
  if (call.source === 'chat') refuse('Chat is recorded and can be overheard. Use the console or the shell.');
  if (call.source === 'schedule') refuse('Nobody reads the reply to a scheduled command.');
  const { account, notes } = anyAccount(call, target);
  const link = await issueLink({ ...call, site: call.site() }, kind, account, (record) => checkOutranked(call, record));
  return [
    ...describeLink(kind, account, link ?? refuse(`There is no account named ${account}.`), call.settings),
    ...notes,
  ];
}

/** Goes through the social service first, so that guilds and friends who are online are told. */
async function deleteAccount(call: Call, name: string): Promise<void> {
  const { presence, rules, sanctions, socialService, store } = call;
  await presence.evictAccount(name, 'its account was deleted');
  await socialService.withLock(async () => {
    for (const { guild, heir } of successionsOf(store, recordOf(call, name)))
      await (heir === undefined
        ? socialService.membership.disband(guild)
        : socialService.membership.handOver(guild, heir));
  });
  for (const profile of profilesOf(store, name)) await socialService.deleteCharacter(profile);
  await socialService.withLock(() => store.transaction(() => eraseAccount(store, name, rules)));
  sanctions.recheckSignIns([name]);
}
