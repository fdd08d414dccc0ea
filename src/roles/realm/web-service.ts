import { randomBytes } from 'node:crypto';
import { isSameKey } from '../../base/keys.ts';
import type { AuditPage, AuditQuery } from '../../contracts/audit.ts';
import type { EconomyAnswer, EconomyQuery } from '../../contracts/economy.ts';
import { MAX_GM_LEVEL } from '../../contracts/gm-commands.ts';
import type { HistoryPage, HistoryQuery } from '../../contracts/ledger.ts';
import type { Principal } from '../../contracts/realm.ts';
import type { Guild, GuildList } from '../../contracts/social.ts';
import type {
  AccountLink,
  ApiOutcome,
  ApiRequest,
  CommandReply,
  Credentials,
  ExportCursor,
  ExportPart,
  FormRequest,
  SanctionPage,
  SanctionQuery,
  SessionOutcome,
  SessionRequest,
  Visitor,
  WebRequests,
} from '../../contracts/web.ts';
import { accountKey, changeAccount, findAccount, gmLevelOf, isPassword } from './accounts.ts';
import type { AuditLog } from './audit/audit-log.ts';
import { searchAudit } from './audit/search.ts';
import { TokenChecker } from './auth/api-tokens.ts';
import type { Authenticator, AuthenticatorOptions } from './auth/authenticator.ts';
import { holderOfLink } from './auth/links.ts';
import { RepeatedForms } from './auth/repeated-forms.ts';
import { closeSession, findSession, hasMaxSessions, isRevoked, openSession } from './auth/sessions.ts';
import { findBan } from './bans.ts';
import type { EconomyService } from './economy/economy-service.ts';
import type { CommandService } from './gm/command-service.ts';
import { readHistory } from './ledger/history.ts';
import { maintenanceNoticeFor } from './maintenance.ts';
import { exportPart } from './personal-data/export.ts';
import type { SignInLog } from './personal-data/sign-in-log.ts';
import { listSanctions } from './sanction-list.ts';
import type { Sanctions } from './sanctions.ts';
import type { GuildViews } from './social/guild-views.ts';
import type { AccountRecord } from './store/records.ts';

const SETUP_KEY_BYTES = 24;
const AUDIT_SCREENFUL = 50;

interface Services {
  readonly audit: AuditLog;
  readonly commands: CommandService;
  readonly sanctions: Sanctions;
  readonly guilds: GuildViews;
  readonly signIns: SignInLog;
  readonly economy: EconomyService;
}

/** The realm's side of the web pages. */
export class WebService implements WebRequests {
  private readonly options: AuthenticatorOptions;
  private readonly authenticator: Authenticator;
  private readonly services: Services;
  private readonly forms = new RepeatedForms((token, address) =>
    Boolean(this.holderOf(token) ?? this.holderOf(token, address)),
  );
  private readonly tokens: TokenChecker;
  private setupKey: string | undefined;
  private usedSetup: { readonly key: string; readonly account: string } | undefined;

  constructor(options: AuthenticatorOptions, authenticator: Authenticator, services: Services) {
    this.options = options;
    this.authenticator = authenticator;
    this.services = services;
    this.tokens = new TokenChecker(options);
  }

  /** A new key for the link that creates the first GM, or undefined if a top-level GM exists. */
  openSetup(): string | undefined {
    this.setupKey = this.hasTopGm() ? undefined : randomBytes(SETUP_KEY_BYTES).toString('hex');
    return this.setupKey;
  }

  signUp(request: SessionRequest): Promise<SessionOutcome> {
    const { account, address, isForLauncher, password } = request;
    return this.forms.submit('sign-up', request, async () => {
      if (!this.options.settings['auth.sign_up']) return { ok: false, reason: 'closed' };
      const outcome = await this.authenticator.registerAtWeb({ account, password, address });
      return outcome.ok ? this.beginSession(outcome.principal, address, isForLauncher) : outcome;
    });
  }

  logIn(request: SessionRequest): Promise<SessionOutcome> {
    return this.forms.submit('log-in', request, () => this.checkPassword(request));
  }

  async logOut({ token }: { token: string }): Promise<void> {
    const account = await closeSession(this.options.store, token);
    if (account !== undefined) this.services.sanctions.recheckSignIns([account]);
  }

  async identify({ token }: { token: string }): Promise<Visitor | undefined> {
    return this.holderOf(token);
  }

  holderOf(token: string, launcherAddress?: string): Visitor | undefined {
    const { store } = this.options;
    const principal = findSession(store, token, launcherAddress);
    const account = principal && findAccount(store, principal.account);
    if (!account || findBan(store, account.name)) return undefined;
    const { name, gmLevel, isPasswordExposed = false } = account;
    return {
      account: name,
      gmLevel,
      isPasswordExposed,
      principal,
      maintenanceNotice: maintenanceNoticeFor(store, name),
    };
  }

  async issuePass(principal: Principal): Promise<{ password: string }> {
    return { password: this.authenticator.issuePass(principal) };
  }

  async issueKey(principal: Principal): Promise<{ key: number }> {
    return { key: this.authenticator.issueKey(principal) };
  }

  async isSetupOpen({ key }: { key: string }): Promise<boolean> {
    return this.fitsSetup(key);
  }

  setUp(request: FormRequest & { key: string }): Promise<SessionOutcome> {
    const { account, address, key, password } = request;
    return this.forms.submit('set-up', request, async () => {
      if (this.fitsSetup(key)) return this.makeFirstGm(key, { account, password, address });
      // A used setup link still works as a sign-in form, but only for the account that it set up.
      const isRepeat = isSameKey(key, this.usedSetup?.key) && accountKey(account) === this.usedSetup?.account;
      return isRepeat ? this.checkPassword(request) : { ok: false, reason: 'closed' };
    });
  }

  changePassword(request: FormRequest & { oldPassword: string }): Promise<SessionOutcome> {
    const { account: name, address, oldPassword, password } = request;
    const { store } = this.options;
    return this.forms.submit('password', request, async () => {
      if (!isPassword(password)) return { ok: false, reason: 'bad-password' };
      const outcome = await this.authenticator.checkAtWeb({ account: name, address, password: oldPassword });
      if (!outcome.ok)
        return { ok: false, reason: outcome.reason === 'cancelled' ? 'wrong-credentials' : outcome.reason };
      // Or whoever overheard a GM's password could swap it for one that opens the console.
      const account = findAccount(store, name);
      if (account?.gmLevel && account.isPasswordExposed) return { ok: false, reason: 'exposed' };
      const findHolder = (): AccountRecord | undefined =>
        isRevoked(store, outcome.principal) ? undefined : findAccount(store, name);
      const changed = await this.setPassword({ account: name, address, password }, findHolder, 'change');
      return !changed.ok && changed.reason === 'closed' ? { ok: false, reason: 'wrong-credentials' } : changed;
    });
  }

  async isLinkOpen(link: AccountLink): Promise<boolean> {
    return holderOfLink(this.options.store, link) !== undefined;
  }

  resetPassword(request: FormRequest & { key: string }): Promise<SessionOutcome> {
    const { account, address, key, password } = request;
    const { store } = this.options;
    const findHolder = (): AccountRecord | undefined => holderOfLink(store, { kind: 'reset', account, key });
    return this.forms.submit('reset', request, async () => {
      if (!findHolder()) return { ok: false, reason: 'closed' };
      if (findBan(store, account)) return { ok: false, reason: 'banned' };
      return this.setPassword({ account, address, password }, findHolder, 'reset');
    });
  }

  async readExport({ link, cursor }: { link: AccountLink; cursor?: ExportCursor }): Promise<ExportPart | undefined> {
    const { store } = this.options;
    if (!cursor) await this.services.signIns.flush();
    const account = holderOfLink(store, { ...link, kind: 'export' });
    return account && exportPart(store, account, cursor);
  }

  async history(query: HistoryQuery): Promise<HistoryPage | undefined> {
    return readHistory(this.options.store, query);
  }

  economy(query: EconomyQuery): Promise<EconomyAnswer> {
    return this.services.economy.view(query);
  }

  async listSanctions(query: SanctionQuery): Promise<SanctionPage> {
    return listSanctions(this.options.store, query);
  }

  async listGuilds({ search }: { search: string }): Promise<GuildList> {
    return this.services.guilds.list(search);
  }

  async describeGuild({ id }: { id: number }): Promise<Guild | undefined> {
    const guild = this.options.store.social.guilds.get(id);
    return guild && this.services.guilds.describe(guild);
  }

  async isAddressBanned({ address }: { address: string }): Promise<boolean> {
    return this.services.sanctions.bannedAddresses.has(address);
  }

  runCommand({ line, ...caller }: { account: string; address: string; line: string }): Promise<CommandReply> {
    return this.services.commands.execute({ source: 'console', ...caller }, line);
  }

  async runApiCommand({ address, line, token }: ApiRequest): Promise<ApiOutcome> {
    const { audit, commands } = this.services;
    const holder = this.tokens.check(token, address);
    if (holder.ok) {
      const { level, name } = holder;
      return { ok: true, reply: await commands.execute({ source: 'api', name, level, address }, line) };
    }
    // Without the line, which is a stranger's text.
    audit.noteFailure({ source: 'api', who: 'token:?', address, line: 'sign in', reply: holder.reason });
    return holder;
  }

  searchAudit(query: AuditQuery): Promise<AuditPage> {
    return searchAudit(this.options.store, query, AUDIT_SCREENFUL);
  }

  private async checkPassword({ isForLauncher, ...credentials }: SessionRequest): Promise<SessionOutcome> {
    const outcome = await this.authenticator.checkAtWeb(credentials);
    const { account, address } = credentials;
    await this.services.audit.noteSignIn('web', account, address, outcome.ok ? undefined : outcome.reason);
    if (outcome.ok) return this.beginSession(outcome.principal, credentials.address, isForLauncher);
    return { ok: false, reason: outcome.reason === 'cancelled' ? 'wrong-credentials' : outcome.reason };
  }

  private async setPassword(
    credentials: Credentials,
    findHolder: () => AccountRecord | undefined,
    how: 'change' | 'reset',
  ): Promise<SessionOutcome> {
    const { log, store } = this.options;
    const outcome = await this.authenticator.setPassword(credentials, findHolder);
    if (!outcome.ok) return outcome;
    const [{ account }, { address }] = [outcome.principal, credentials];
    this.services.sanctions.recheckSignIns([account]);
    log.info({ account, address }, how === 'reset' ? 'password reset' : 'password changed');
    const level = gmLevelOf(store, account);
    // A player's address stays out, as the audit log outlasts `auth.address_days`.
    const staff = level > 0 && { level, address };
    if (staff || how === 'reset')
      await this.services.audit.append({
        source: 'web',
        who: account,
        outcome: 'ok',
        line: `${how} password`,
        ...staff,
      });
    return this.beginSession(outcome.principal, address);
  }

  private async makeFirstGm(key: string, credentials: Credentials): Promise<SessionOutcome> {
    const { log, store } = this.options;
    // Clear the key before any await, so that two requests cannot both use it.
    this.setupKey = undefined;
    const outcome = await (findAccount(store, credentials.account)
      ? this.authenticator.checkAtWeb(credentials)
      : this.authenticator.registerAtWeb(credentials));
    if (!outcome.ok) {
      this.setupKey = key;
      return { ok: false, reason: outcome.reason === 'cancelled' ? 'wrong-credentials' : outcome.reason };
    }
    await changeAccount(store, credentials.account, { gmLevel: MAX_GM_LEVEL });
    this.usedSetup = { key, account: accountKey(credentials.account) };
    log.info({ account: credentials.account, address: credentials.address }, 'the first GM was set up');
    const { account: who, address } = credentials;
    await this.services.audit.append({ source: 'web', who, address, line: 'set up the first GM', outcome: 'ok' });
    return this.beginSession(outcome.principal, credentials.address);
  }

  private fitsSetup(key: string): boolean {
    // The command line may have made a GM since the link was printed.
    return isSameKey(key, this.setupKey) && !this.hasTopGm();
  }

  private hasTopGm(): boolean {
    for (const { value } of this.options.store.accounts.getRange()) if (value.gmLevel === MAX_GM_LEVEL) return true;
    return false;
  }

  private async beginSession(principal: Principal, address: string, isForLauncher = false): Promise<SessionOutcome> {
    const { settings, store } = this.options;
    if (this.authenticator.isClosed) return { ok: false, reason: 'closed' };
    const token = await openSession(
      store,
      principal,
      settings['auth.session_hours'],
      isForLauncher ? address : undefined,
    );
    this.services.signIns.note(principal.account, isForLauncher ? 'ffxiv1' : 'web', address);
    // The new session may have displaced the account's oldest.
    if (hasMaxSessions(store, principal.account)) this.services.sanctions.recheckSignIns([principal.account]);
    return { ok: true, token };
  }
}
