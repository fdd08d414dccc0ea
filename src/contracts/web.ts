// What the web pages ask of the realm.

import type { AuditPage, AuditQuery } from './audit.ts';
import type { EconomyAnswer, EconomyQuery } from './economy.ts';
import type { HistoryPage, HistoryQuery } from './ledger.ts';
import type { CommandReply } from './orders.ts';
import type { Outcome, Principal } from './realm.ts';
import type { Guild, GuildList } from './social.ts';

export const ACCOUNT_NAME_RULE = '3 to 48 of ASCII letters, digits, _ . and -';
export const PASSWORD_RULE = '8 to 64 printable ASCII characters';

export interface Credentials {
  readonly account: string;
  readonly password: string;
  /** The client's address, for rate limiting. */
  readonly address: string;
}

export interface FormRequest extends Credentials {
  /** Different each time that a form is served, so that a form sent twice can be told from two forms. */
  readonly formId?: string;
}

export interface SessionRequest extends FormRequest {
  /**
   * A launcher's token travels in a URL and a command line, where others may read it. So it is valid only for the game,
   * and only from the address that requested it.
   */
  readonly isForLauncher?: boolean;
}

export type SessionRefusal =
  'bad-name' | 'bad-password' | 'name-taken' | 'wrong-credentials' | 'banned' | 'throttled' | 'closed' | 'exposed';

/** The token is 56 hex digits. Only its hash is stored. */
export type SessionOutcome = Outcome<{ token: string }, SessionRefusal>;

export type LinkKind = 'reset' | 'export';

/** The parts of a link that staff have issued: `/KIND/ACCOUNT/KEY`. */
export interface AccountLink {
  readonly kind: LinkKind;
  readonly account: string;
  readonly key: string;
}

export interface ExportCursor {
  /** The characters whose ledger entries are still to come, and how far back the first one's have been read. */
  readonly ids: readonly number[];
  readonly before?: number;
  readonly hasEntries: boolean;
}

export interface ExportPart {
  readonly text: string;
  /** Absent in the last part. */
  readonly next?: ExportCursor;
}

export interface Visitor {
  readonly account: string;
  readonly gmLevel: number;
  readonly isPasswordExposed: boolean;
  readonly principal: Principal;
  /** Present while maintenance keeps this account out of the game. */
  readonly maintenanceNotice?: string;
}

export type { CommandReply };

export interface ApiRequest {
  readonly token: string;
  readonly address: string;
  readonly line: string;
}

export type ApiOutcome = Outcome<{ reply: CommandReply }, 'bad-token' | 'throttled'>;

export const SANCTION_KINDS = ['bans', 'mutes', 'addressBans'] as const;
export type SanctionKind = (typeof SANCTION_KINDS)[number];

export interface SanctionQuery {
  readonly kind: SanctionKind;
  /** The start of an account's name or an address, or the whole name that a character has or had. */
  readonly search: string;
  /** The `next` of an earlier page. */
  readonly from?: string;
}

export interface SanctionRow {
  /** An account, an address or a range. */
  readonly target: string;
  readonly characters: readonly { readonly id: number; readonly name: string }[];
  readonly reason: string;
  /** An ISO time; absent if permanent. */
  readonly until?: string;
}

export interface SanctionPage {
  readonly rows: readonly SanctionRow[];
  /** Absent on the last page. */
  readonly next?: string;
}

export interface WebRequests {
  signUp(request: SessionRequest): Promise<SessionOutcome>;
  logIn(request: SessionRequest): Promise<SessionOutcome>;
  logOut(request: { token: string }): Promise<void>;
  /** Undefined after expiry, a new password or a ban, and for a launcher's token. */
  identify(request: { token: string }): Promise<Visitor | undefined>;
  /** Issues a single-use password for the game. */
  issuePass(request: Principal): Promise<{ password: string }>;
  /** Like `issuePass`, for a protocol that has room for only 32 bits and no account name. */
  issueKey(request: Principal): Promise<{ key: number }>;
  isSetupOpen(request: { key: string }): Promise<boolean>;
  /** Creates the first GM, or promotes an account whose password is given. */
  setUp(request: FormRequest & { key: string }): Promise<SessionOutcome>;
  /** Ends the account's sessions and connections, and begins a new session. So does `resetPassword`. */
  changePassword(request: FormRequest & { oldPassword: string }): Promise<SessionOutcome>;
  resetPassword(request: FormRequest & { key: string }): Promise<SessionOutcome>;
  isLinkOpen(request: AccountLink): Promise<boolean>;
  /** Undefined once the link is no longer valid. */
  readExport(request: { link: AccountLink; cursor?: ExportCursor }): Promise<ExportPart | undefined>;
  /** Undefined if the ledger knows no such character. */
  history(request: HistoryQuery): Promise<HistoryPage | undefined>;
  economy(request: EconomyQuery): Promise<EconomyAnswer>;
  listSanctions(request: SanctionQuery): Promise<SanctionPage>;
  listGuilds(request: { search: string }): Promise<GuildList>;
  describeGuild(request: { id: number }): Promise<Guild | undefined>;
  isAddressBanned(request: { address: string }): Promise<boolean>;
  runCommand(request: { account: string; address: string; line: string }): Promise<CommandReply>;
  runApiCommand(request: ApiRequest): Promise<ApiOutcome>;
  searchAudit(request: AuditQuery): Promise<AuditPage>;
}
