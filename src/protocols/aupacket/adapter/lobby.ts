import { randomInt } from 'node:crypto';
import type { Lobby, Peer } from '../../../contracts/adapter.ts';
import type { CharacterSheet } from '../../../contracts/characters.ts';
import { BAG_SLOTS, FirstId } from '../../../contracts/characters.ts';
import type { Principal, RosterEntry } from '../../../contracts/realm.ts';
import type { Settings } from '../../../settings/schema.ts';
import { encodeText } from '../../common/codec/windows-1252.ts';
import { decryptCredential, HASH_KEY_LENGTH } from '../codec/credentials.ts';
import { FORMAT_32 } from '../codec/formats.ts';
import { character, LoginStatus } from '../codec/layouts/character.ts';
import { ChatChannel, ChatOp, chat } from '../codec/layouts/chat.ts';
import { ItemOp, item } from '../codec/layouts/item.ts';
import {
  charManager,
  LoginOp,
  LoginResult,
  login,
  ManagerOp,
  ReturnOp,
  returnToLogin,
  WorldOp,
  world,
} from '../codec/layouts/session.ts';
import type { FieldsOf } from '../codec/packets.ts';
import { withoutWorld } from './entry.ts';
import { Extensions } from './extensions.ts';
import { wholeCharacter } from './sheets.ts';
import type { Session } from './wire.ts';
import { itemFields } from './zone/items.ts';

type Login = FieldsOf<'login'>;

const HASH_KEY_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
/** With any race but 1 or 2, the client's Create button does nothing. */
const CURRENT_RACE = 1;
/** The count that the client is known to accept, whatever the real number of models. */
const MODEL_COUNT = 15;

const SIGN_IN_RESULTS = {
  'wrong-credentials': LoginResult.wrongCredentials,
  cancelled: LoginResult.wrongCredentials,
  'signed-out': LoginResult.wrongCredentials,
  // The client's words for it are "too many attempts".
  throttled: LoginResult.banned,
  banned: LoginResult.banned,
  'not-saving': LoginResult.worldNotReady,
  maintenance: LoginResult.worldNotReady,
};

const CREATION_RESULTS = {
  ...SIGN_IN_RESULTS,
  'bad-name': LoginResult.nameNotAllowed,
  'name-taken': LoginResult.nameTaken,
  'no-free-slot': LoginResult.noFreeSlot,
  // No result code means this, but the client is known to treat `nameTaken` as a refused creation.
  'not-playable': LoginResult.nameTaken,
};

const DELETION_RESULTS = { ...SIGN_IN_RESULTS, 'guild-master': LoginResult.guildMaster };

/** The login port's lobby: sign-in, the character screen, and the ticket to the world. */
export class LoginLobby implements Lobby {
  private readonly peer: Peer;
  private readonly session: Session;
  private readonly settings: Settings;
  private readonly worldAddress: () => string;
  private readonly extensions: Extensions;
  /** The client presented a return key, and expects `ReturnOp.complete` after it signs in. */
  private isReturning = false;
  private hashKey: string | undefined;
  private principal: Principal | undefined;

  constructor(peer: Peer, session: Session, settings: Settings, worldAddress: () => string) {
    this.peer = peer;
    this.session = session;
    this.settings = settings;
    this.worldAddress = worldAddress;
    this.extensions = new Extensions(session);
  }

  async handle(bytes: Uint8Array): Promise<void> {
    const { name, fields } = this.session.decode(bytes);
    if (name === 'world' && fields.op === WorldOp.requestList) this.session.send([this.worldList()]);
    if (name === 'extension') this.extensions.handle(fields);
    if (name === 'returnToLogin' && fields.op === ReturnOp.showKey) this.session.send(await this.welcomeBack(fields));
    if (name !== 'login') return;
    const answers = await this.answer(fields);
    if (answers.length > 0) this.session.send(answers);
  }

  private worldList(): Uint8Array {
    // Name, group, priority, status (1 is good) and flags.
    const list = `${this.settings['aupacket.world_name']}=${this.settings['aupacket.group_name']}=0=1=0;`;
    return this.session.encode(world, { op: WorldOp.list, list });
  }

  private async answer(request: Login): Promise<Uint8Array[]> {
    if (request.op === LoginOp.hashKey) return this.giveHashKey();
    if (request.op === LoginOp.signIn) return this.signIn(request);
    const { principal } = this;
    if (!principal) {
      this.peer.reject(`login op ${request.op} came before signing in`);
      return [];
    }
    switch (request.op) {
      case LoginOp.chooseWorld:
        return this.listNames(principal.account);
      case LoginOp.listCharacters:
        return this.listCharacters(principal.account);
      case LoginOp.creationScreen:
        return this.listModels(request);
      case LoginOp.create:
        return this.create(principal, request);
      case LoginOp.delete:
        return this.delete(principal, request);
      case LoginOp.goToWorld:
        return this.goToWorld(principal, request);
      default:
        return [];
    }
  }

  private giveHashKey(): Uint8Array[] {
    const pick = (): string => HASH_KEY_ALPHABET[randomInt(HASH_KEY_ALPHABET.length)];
    this.hashKey = Array.from({ length: HASH_KEY_LENGTH }, pick).join('');
    return [this.packet({ op: LoginOp.hashKey, hashKey: this.hashKey })];
  }

  private async welcomeBack({ account = '', key = 0 }: FieldsOf<'returnToLogin'>): Promise<Uint8Array[]> {
    this.isReturning = (await this.peer.realm.redeemReturnKey({ account, key })).ok;
    return this.isReturning ? this.giveHashKey() : this.refusal(LoginResult.wrongCredentials);
  }

  private async signIn({ account, accountLength = 0, password, passwordLength = 0 }: Login): Promise<Uint8Array[]> {
    const { hashKey, peer } = this;
    const fits = (field: Uint8Array, length: number): boolean => length >= 1 && length < field.length;
    if (!hashKey || !account || !password || !fits(account, accountLength) || !fits(password, passwordLength)) {
      return this.refusal(LoginResult.malformed);
    }
    const outcome = await peer.realm.signIn({
      account: decryptCredential(hashKey, account, accountLength),
      password: decryptCredential(hashKey, password, passwordLength),
      address: peer.address,
      connection: peer.id,
    });
    if (!outcome.ok) return this.refusal(SIGN_IN_RESULTS[outcome.reason], outcome.notice);
    this.principal = outcome.principal;
    peer.signedIn(outcome.principal);
    // The 32-bit client keeps what it is sent here, and names that as its account when it returns to this screen.
    const echoed = this.session.format === FORMAT_32 ? encodeText(outcome.principal.account) : account;
    const answers = [this.packet({ op: LoginOp.signIn, account: echoed, limited: 0, protected: 0 })];
    if (this.isReturning) answers.push(this.session.encode(returnToLogin, { op: ReturnOp.complete }));
    this.isReturning = false;
    return answers;
  }

  private async listNames(account: string): Promise<Uint8Array[]> {
    const roster = await this.peer.realm.listCharacters({ account });
    return [
      this.packet({ op: LoginOp.chooseWorld, charInfo: { currentRace: CURRENT_RACE } }),
      ...roster.map(({ sheet, slot }) =>
        this.packet({ op: LoginOp.characterName, charInfo: { name: sheet.name, count: roster.length, slot } }),
      ),
      this.packet({ op: LoginOp.endOfNames, account: encodeText(account) }),
    ];
  }

  private async listCharacters(account: string): Promise<Uint8Array[]> {
    const roster = await this.peer.realm.listCharacters({ account });
    return [
      ...roster.flatMap((entry) => [
        this.show(entry.sheet, { loginStatus: LoginStatus.outOfGame }),
        ...this.dress(entry),
      ]),
      this.packet({ op: LoginOp.endOfCharacters, account: encodeText(account), cid: 0 }),
    ];
  }

  private async listModels({ charInfo }: Login): Promise<Uint8Array[]> {
    const models = await this.peer.realm.listModels();
    return [
      ...models.map((sheet) => this.show(sheet, { loginStatus: LoginStatus.inWorld })),
      this.packet({
        op: LoginOp.creationScreen,
        charInfo: { count: MODEL_COUNT, race: charInfo?.race ?? CURRENT_RACE },
      }),
    ];
  }

  private async create(principal: Principal, { charInfo = {} }: Login): Promise<Uint8Array[]> {
    const { name = '', tid = 0, face = 0, hair = 0 } = charInfo;
    const outcome = await this.peer.realm.createCharacter({ ...principal, name, looks: { tid, face, hair } });
    if (!outcome.ok) return this.refusal(CREATION_RESULTS[outcome.reason], outcome.notice);
    const { sheet, count, slot } = outcome;
    return [
      this.packet({ op: LoginOp.create, charInfo: { name, count, slot } }),
      this.show(sheet, { loginStatus: LoginStatus.loggingIn, isNew: 1 }),
      this.packet({ op: LoginOp.created, cid: sheet.id }),
    ];
  }

  private async delete(principal: Principal, { charInfo }: Login): Promise<Uint8Array[]> {
    const name = charInfo?.name ?? '';
    const outcome = await this.peer.realm.deleteCharacter({ ...principal, name });
    if (!outcome.ok)
      return outcome.reason === 'unknown-character'
        ? []
        : this.refusal(DELETION_RESULTS[outcome.reason], outcome.notice);
    return [this.packet({ op: LoginOp.delete, charInfo: { name } })];
  }

  private async goToWorld(principal: Principal, { charInfo }: Login): Promise<Uint8Array[]> {
    const ticket = await this.peer.realm.issueTicket({ ...principal, name: withoutWorld(charInfo?.name) });
    if (!ticket.ok)
      return ticket.reason === 'unknown-character' ? [] : this.refusal(SIGN_IN_RESULTS[ticket.reason], ticket.notice);
    const name = `${ticket.name}#${this.settings['aupacket.world_name']}`;
    return [
      this.session.encode(charManager, { op: ManagerOp.ticket, name, authKey: ticket.key }),
      this.packet({
        op: LoginOp.goToWorld,
        cid: ticket.id,
        charInfo: { tid: ticket.tid, name },
        serverInfo: { address: this.worldAddress() },
      }),
    ];
  }

  /** Their ids come from the top of the range, so that a client which keeps them meets none of them in the world. */
  private dress({ slot, sheet, worn = [] }: RosterEntry): Uint8Array[] {
    return worn.map((stored) => {
      const liveId = FirstId.shopEntry - 1 - slot * BAG_SLOTS - stored.slot;
      return this.session.encode(item, itemFields(ItemOp.add, { liveId, ...stored }, sheet.id));
    });
  }

  private packet(fields: Login): Uint8Array {
    return this.session.encode(login, fields);
  }

  /** The game's own client shows its text for the result, and is not known to take a chat packet on this port. */
  private refusal(result: number, notice?: string): Uint8Array[] {
    const refusal = this.packet({ op: LoginOp.refused, charInfo: {}, result });
    if (!notice || !this.extensions.isNegotiated) return [refusal];
    return [this.session.encode(chat, { op: ChatOp.line, channel: ChatChannel.notice, message: notice }), refusal];
  }

  private show(sheet: CharacterSheet, overrides: FieldsOf<'character'>): Uint8Array {
    return this.session.encode(character, { ...wholeCharacter(sheet, this.settings), ...overrides });
  }
}
