import type { Lobby, Peer, WireSession } from '../../../contracts/adapter.ts';
import { CHARACTER_SLOTS, isCharacterName } from '../../../contracts/characters.ts';
import { maintenanceNotice } from '../../../contracts/farewells.ts';
import type { Principal, RosterEntry } from '../../../contracts/realm.ts';
import type { Settings } from '../../../settings/schema.ts';
import { unlessMalformed } from '../../common/codec/malformed.ts';
import { type Decoded, decode, type FieldsOf, type GivenTo } from '../codec/layout.ts';
import { encodeAnswer, encodeList, LOBBY_ANSWERS, LOBBY_REQUESTS, LobbyError, ModifyCommand } from '../codec/lobby.ts';
import { looksOf, modelOf } from '../codec/looks.ts';
import { encodeSummary } from '../codec/summary.ts';
import type { Admissions } from './admissions.ts';
import { creationOf, MAP, toOpaqueLooks, toOurLooks, toOurName, toTheirName, WORLD_ID } from './mapping.ts';

type Request<Name extends keyof typeof LOBBY_REQUESTS> = FieldsOf<(typeof LOBBY_REQUESTS)[Name]>;

const REFUSALS = {
  'bad-token': 'Your session is unknown or has ended. Sign in again.',
  'signed-out': 'Your session has ended. Sign in again.',
  throttled: 'You have made or renamed many characters. Try again in a few minutes.',
  'not-signed-in': 'Sign in first.',
  'unknown-world': 'There is no such world.',
  'unknown-character': 'Your account has no such character.',
  'unknown-command': 'This shard cannot do that to a character.',
  'not-reserved': 'Choose a name first.',
  'bad-name': 'A name is 2 to 24 of ASCII letters, digits and spaces, and must not look like staff.',
  // The client has its own text for this error.
  'name-taken': '',
  'no-free-slot': `An account has ${CHARACTER_SLOTS.length} characters at most.`,
  'bad-creation': "The character's looks cannot be read.",
  'not-playable': 'This shard has no such character to play.',
  'guild-master': 'The master of a linkshell cannot be deleted. Hand it over or disband it first.',
  banned: 'This account is banned.',
  'not-saving': 'The shard is not ready. Try again later.',
  maintenance: maintenanceNotice(),
};

type ListEntry = NonNullable<GivenTo<typeof LOBBY_ANSWERS.characters>['entries']>[number];
type Refusal = keyof typeof REFUSALS;
type Answer = Promise<Uint8Array[] | Refusal | { notice: string }>;
type Change = Promise<Refusal | Pick<GivenTo<typeof LOBBY_ANSWERS.modified>, 'characterId' | 'name' | 'isMade'>>;

export interface LobbyOptions {
  readonly settings: Settings;
  readonly admissions: Admissions;
  readonly worldPort: () => number;
}

/** The lobby port: token sign-in, the character screen, and the redirect to the world port. */
export class CharacterLobby implements Lobby {
  private readonly peer: Peer;
  private readonly session: WireSession;
  private readonly options: LobbyOptions;
  private readonly worldName: string;
  private token: string | undefined;
  private isVersionLogged = false;
  /** Not a real reservation: another player can still take the name first. */
  private reservedName: string | undefined;

  constructor(peer: Peer, session: WireSession, options: LobbyOptions) {
    this.peer = peer;
    this.session = session;
    this.options = options;
    this.worldName = options.settings['aupacket.world_name'];
  }

  async handle(subpacket: Uint8Array): Promise<void> {
    const request = decode(LOBBY_REQUESTS, subpacket);
    if (!request) return;
    const answer = await this.answer(request);
    if (Array.isArray(answer)) return this.session.send(answer);
    const message = typeof answer === 'string' ? REFUSALS[answer] : answer.notice;
    const error = { ...LobbyError[answer === 'name-taken' ? 'nameTaken' : 'other'], message };
    this.session.send([encodeAnswer(LOBBY_ANSWERS.error, { sequence: request.fields.sequence, ...error })]);
  }

  private async answer({ name, fields }: Decoded<typeof LOBBY_REQUESTS>): Answer {
    if (name === 'session') return this.signIn(fields);
    const { token } = this;
    if (token === undefined) return 'not-signed-in';
    // Checked on every request, so that an open connection does not outlast its token.
    const holder = await this.peer.realm.signInByToken({ token, address: this.peer.address });
    if (!holder.ok) return holder.notice ? { notice: holder.notice } : holder.reason;
    if (name === 'list') return this.list(holder.principal.account);
    if (name === 'select') return this.select(holder.principal, token, fields);
    const change = await this.modify(holder.principal, fields);
    const shared = { sequence: fields.sequence, command: fields.command, worldName: this.worldName };
    return typeof change === 'string' ? change : [encodeAnswer(LOBBY_ANSWERS.modified, { ...shared, ...change })];
  }

  private async signIn({ token, version }: Request<'session'>): Answer {
    const holder = await this.peer.realm.signInByToken({ token, address: this.peer.address });
    this.token = holder.ok ? token : undefined;
    this.reservedName = undefined;
    if (!holder.ok) return holder.notice ? { notice: holder.notice } : holder.reason;
    this.peer.signedIn(holder.principal, this.isVersionLogged ? undefined : version);
    this.isVersionLogged = true;
    return encodeList(LOBBY_ANSWERS.accounts, [{ id: 1, name: 'FINAL FANTASY XIV' }], 1n);
  }

  private async list(account: string): Promise<Uint8Array[]> {
    const { worldName } = this;
    const roster = await this.peer.realm.listCharacters({ account });
    const characters = roster.map((entry) => ({ ...listEntryOf(entry), worldName }));
    const free = CHARACTER_SLOTS.find((slot) => roster.every((entry) => entry.slot !== slot));
    return [
      ...encodeList(LOBBY_ANSWERS.worlds, [{ id: WORLD_ID, name: worldName }]),
      ...encodeList(LOBBY_ANSWERS.reservedNames, []),
      ...encodeList(LOBBY_ANSWERS.retainers, []),
      ...encodeList(LOBBY_ANSWERS.characters, free === undefined ? characters : [...characters, { slot: free }]),
    ];
  }

  private async modify(principal: Principal, request: Request<'modify'>): Change {
    const { account } = principal;
    const { realm } = this.peer;
    const { characterId, command } = request;
    if (command === ModifyCommand.reserve) return this.reserve(account, request);
    if (command === ModifyCommand.make) return this.make(principal, request);
    if (command === ModifyCommand.renameRetainer) return { characterId, name: request.name };
    if (command !== ModifyCommand.rename && command !== ModifyCommand.delete) return 'unknown-command';

    const name = await this.nameOfOwn(account, characterId);
    if (name === undefined) return 'unknown-character';
    const newName = command === ModifyCommand.rename ? toOurName(request.name) : undefined;
    const outcome = await (newName === undefined
      ? realm.deleteCharacter({ ...principal, name })
      : realm.renameCharacter({ ...principal, name, newName }));
    return outcome.ok ? { characterId, name: toTheirName(newName ?? name) } : outcome.reason;
  }

  private async reserve(account: string, { name, worldId }: Request<'modify'>): Change {
    const { realm } = this.peer;
    this.reservedName = undefined;
    if (worldId !== WORLD_ID) return 'unknown-world';
    if (!isCharacterName(toOurName(name))) return 'bad-name';
    if (!(await realm.isNameFree({ account, name: toOurName(name) }))) return 'name-taken';
    if ((await realm.listCharacters({ account })).length >= CHARACTER_SLOTS.length) return 'no-free-slot';
    this.reservedName = toOurName(name);
    return { name: toTheirName(name) };
  }

  private async make(principal: Principal, { creation, worldId }: Request<'modify'>): Change {
    const { realm } = this.peer;
    const name = this.reservedName;
    if (name === undefined) return 'not-reserved';
    if (worldId !== 0 && worldId !== WORLD_ID) return 'unknown-world';
    const opaqueLooks = unlessMalformed(() => toOpaqueLooks(creation));
    if (!opaqueLooks) return 'bad-creation';
    const looks = toOurLooks(creation, await realm.listModels());
    const outcome = await realm.createCharacter({ ...principal, name, looks, opaqueLooks });
    if (!outcome.ok) return outcome.reason;
    this.reservedName = undefined;
    return { isMade: 1, characterId: outcome.sheet.id, name: toTheirName(name) };
  }

  private async select(
    principal: Principal,
    token: string,
    request: Request<'select'>,
  ): Promise<Uint8Array[] | Refusal> {
    const { admissions, settings, worldPort } = this.options;
    const name = await this.nameOfOwn(principal.account, request.characterId);
    if (name === undefined) return 'unknown-character';
    const ticket = await this.peer.realm.issueTicket({ ...principal, name });
    if (!ticket.ok) return ticket.reason;
    const { id, key } = ticket;
    admissions.grant({ id, key, name, principal, address: this.peer.address });
    const where = { host: settings['net.public_host'], port: worldPort() };
    return [encodeAnswer(LOBBY_ANSWERS.goToWorld, { ...request, actorId: id, characterId: id, token, ...where })];
  }

  private async nameOfOwn(account: string, id: number): Promise<string | undefined> {
    return (await this.peer.realm.listCharacters({ account })).find(({ sheet }) => sheet.id === id)?.sheet.name;
  }
}

function listEntryOf({ sheet, slot, opaqueLooks }: RosterEntry): ListEntry {
  const [name, creation] = [toTheirName(sheet.name), creationOf(sheet, opaqueLooks)];
  const appearance = { ...creation, model: modelOf(creation), looks: looksOf(creation) };
  const summary = encodeSummary({ ...appearance, name, level: sheet.stats.level, job: 0, timeMs: BigInt(Date.now()) });
  return { id: sheet.id, slot, zone: MAP.zone, name, summary };
}
