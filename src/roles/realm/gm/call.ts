import type { Logger } from 'pino';
import type { AuditSource } from '../../../contracts/audit.ts';
import { type CharacterProfile, type CharacterRules, nameKey } from '../../../contracts/characters.ts';
import type { CameraLinks } from '../../../contracts/clips.ts';
import type { GatewayMessage } from '../../../contracts/gateway.ts';
import { type GM_COMMANDS, type GmCommandName, usageLineOf } from '../../../contracts/gm-commands.ts';
import type { Arguments } from '../../../contracts/gm-parameters.ts';
import { UNREACHABLE } from '../../../contracts/handoff.ts';
import { characterIdIn } from '../../../contracts/ledger.ts';
import { describeCharacter } from '../../../contracts/ledger-text.ts';
import type { OrderOutcome, PlayerOrder, SendOrder } from '../../../contracts/orders.ts';
import type { Settings } from '../../../settings/schema.ts';
import { findAccount, gmLevelOf } from '../accounts.ts';
import type { AuditLog } from '../audit/audit-log.ts';
import type { ClipService } from '../clips/clip-service.ts';
import type { EconomyService } from '../economy/economy-service.ts';
import type { InventoryLocks } from '../inventory-locks.ts';
import { findCharacters } from '../ledger/characters.ts';
import type { Maintenance } from '../maintenance.ts';
import type { Mutex } from '../mutex.ts';
import type { SignInLog } from '../personal-data/sign-in-log.ts';
import type { Presence } from '../presence.ts';
import type { RateService } from '../rates.ts';
import type { ReservedNames } from '../reserved-names.ts';
import { findProfileByName } from '../roster.ts';
import type { Sanctions } from '../sanctions.ts';
import type { Scheduler } from '../scheduler.ts';
import type { SocialService } from '../social/social-service.ts';
import type { Store } from '../store/store.ts';
import type { RestartCountdown } from './countdown.ts';
import type { Reloader } from './reload.ts';

/** The parts of the realm that GM commands act on. They reach a world only through `order`. */
export interface CommandContext {
  readonly store: Store;
  readonly settings: Settings;
  readonly log: Logger;
  readonly audit: AuditLog;
  readonly rules: CharacterRules;
  readonly presence: Presence;
  readonly reservedNames: ReservedNames;
  readonly socialService: SocialService;
  readonly mutex: Mutex;
  readonly locks: InventoryLocks;
  readonly dataFolder: string;
  readonly sanctions: Sanctions;
  readonly countdown: RestartCountdown;
  readonly maintenance: Maintenance;
  readonly rates: RateService;
  readonly scheduler: Scheduler;
  readonly clips: ClipService;
  readonly economy: EconomyService;
  readonly cameras: CameraLinks;
  readonly reloader?: Reloader;
  readonly order: SendOrder;
  readonly gateway: (message: GatewayMessage) => void;
  readonly newItemId: () => string;
  readonly signIns: SignInLog;
  readonly site: () => string;
}

/** A person, who has the account's GM level. */
interface AccountCaller {
  readonly source: AuditSource;
  readonly account: string;
  readonly address: string;
  /** Absent for a GM who is not in the world. */
  readonly character?: CharacterProfile;
  /** For a schedule: the account's level when it was made. */
  readonly maxLevel?: number;
}

/** A shell, an API token or a schedule, which has a level and no account. */
interface NamedCaller {
  readonly source: 'shell' | 'api' | 'schedule';
  readonly name: string;
  readonly level: number;
  readonly address?: string;
}

export type Caller = AccountCaller | NamedCaller;

/** For a `NamedCaller`, `account` is a label that no account can have, such as `schedule:weekend`. */
export interface Actor extends AccountCaller {
  readonly gmLevel: number;
}

/** The context of one command invocation. */
export interface Call extends CommandContext, Actor {}

type Reply = string | readonly string[];

/** Returns the reply, or throws a `Refusal`. */
export type Handler<Values> = (call: Call, values: Values) => Reply | Promise<Reply>;

export type Handlers = {
  readonly [Name in GmCommandName]: Handler<Arguments<(typeof GM_COMMANDS)[Name]['parameters']>>;
};

/** Thrown when a command is refused and has changed nothing. The message is shown to the caller. */
export class Refusal extends Error {}

export function refuse(why: string): never {
  throw new Refusal(why);
}

export function selfOf({ character }: Call): CharacterProfile {
  return character ?? refuse('This command needs a character in the world.');
}

/** Refuses a target with a higher GM level than the caller (R-GM-17). Every target lookup calls this. */
export function checkRank(
  { gmLevel, store }: Call,
  { account, name }: Pick<CharacterProfile, 'account' | 'name'>,
): void {
  if (gmLevelOf(store, account) > gmLevel) refuse(`${name} has a higher GM level than you.`);
}

/** A player renamed while online is found by either name. The stored name takes priority. */
function lookUp(call: Call, name: string): CharacterProfile | undefined {
  const id = characterIdIn(name);
  const profile =
    (id === undefined ? findProfileByName(call.store, name) : call.store.profiles.get(id)) ??
    call.presence.everyone().find((live) => nameKey(live.name) === nameKey(name));
  if (profile) checkRank(call, profile);
  return profile;
}

export function anyCharacter(call: Call, name: string): CharacterProfile {
  return lookUp(call, name) ?? refuse(`There is no character named ${name}.`);
}

export interface TargetAccount {
  readonly account: string;
  /** The name of the character by which the account was found, if any. */
  readonly name?: string;
  /** Lines for the reply, about characters of other accounts that had the name. */
  readonly notes: readonly string[];
}

/** `target` is `@account`, `#id`, or a character's current or former name. */
export function anyAccount(call: Call, target: string): TargetAccount {
  if (target.startsWith('@')) return { account: accountNamed(call, target.slice(1)), notes: [] };
  const characters = findCharacters(call.store, target);
  const { account, name } = lookUp(call, target) ?? characters[0] ?? refuse(`There is no character named ${target}.`);
  if (account === undefined) refuse(`${name} was deleted by a version that did not record its account.`);
  checkRank(call, { account, name });
  const others = characters.filter((other) => other.account !== account);
  return { account, name, notes: others.map((other) => `${describeCharacter(other)} had that name too.`) };
}

export function accountNamed(call: Call, name: string): string {
  const account = findAccount(call.store, name)?.name ?? refuse(`There is no account named ${name}.`);
  checkRank(call, { account, name: account });
  return account;
}

/** Returns the named online character, or the caller's own if there is no name. */
export function onlineCharacter(call: Call, name: string | undefined): CharacterProfile {
  if (name === undefined) return selfOf(call);
  const profile = lookUp(call, name);
  return profile && call.presence.isLive(profile.id)
    ? profile
    : refuse(`${characterIdIn(name) ? (profile?.name ?? name) : name} is not online.`);
}

export function refuseUnlessDone(outcome: OrderOutcome, { name }: CharacterProfile): void {
  const reasons = {
    'unknown-command': 'There is no such command.',
    absent: 'That player is entering or leaving the world. Try again in a moment.',
    unreachable: UNREACHABLE,
    'already-dead': `${name} is already dead.`,
    'unknown-item': 'No item has that TID.',
    'no-room': `${name} has no room for all of it.`,
    'unknown-monster': `There is no such monster. Usage: ${usageLineOf('spawn')}`,
    'unknown-skill': 'No skill has that TID.',
    'no-such-level': 'The tables do not give that skill so high a level.',
    'too-many': 'There would be more placed monsters than limits.summons allows.',
  };
  if (typeof outcome === 'string' && outcome !== 'done') refuse(reasons[outcome]);
}

export async function orderFor(call: Call, profile: CharacterProfile, order: PlayerOrder): Promise<void> {
  refuseUnlessDone(await call.order({ ...order, playerId: profile.id }), profile);
}
