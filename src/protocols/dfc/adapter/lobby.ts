import type { Lobby, Peer } from '../../../contracts/adapter.ts';
import { Dialect } from '../../../contracts/dialects.ts';
import type { Principal, RosterEntry } from '../../../contracts/realm.ts';
import { characterObject } from '../codec/characters.ts';
import { type Chat, type ClientMessage, decodeClientMessage, encodeClientMessage } from '../codec/client-messages.ts';
import type { Frame } from '../codec/frames.ts';
import { type GatewayMessage, gatewayMessageOf, isOnChannel } from '../codec/gateway-messages.ts';
import {
  encodeServerMessage,
  type ListedCharacter,
  type ServerMessage,
  Undelivered,
} from '../codec/server-messages.ts';
import { requestOfChat } from './chat.ts';
import { looksOf, modelFor, toOpaque } from './looks.ts';
import { CLIENT_ADDRESS } from './sender.ts';
import type { Session } from './wire.ts';

/** A message's body follows its channel byte and function byte. */
const BODY_START = 2;

const NOBODY: Principal = { account: '', passwordMark: '' };

const TICKET_REFUSALS = {
  'signed-out': 'its password has changed, or its session has ended',
  'unknown-character': 'its character has been deleted or renamed',
  banned: 'its account is banned',
  'not-saving': 'the store cannot be written',
  maintenance: 'the shard is in maintenance',
};

function listed({ sheet, opaqueLooks }: RosterEntry): ListedCharacter {
  const character = characterObject(sheet.name, sheet.stats.level, looksOf(sheet, opaqueLooks));
  return { characterId: sheet.id, character };
}

/** The opening sequence and the character screen. DFC has no known refusal message, so most refusals disconnect. */
export class DfcLobby implements Lobby {
  private readonly peer: Peer;
  private readonly session: Session;
  private principal: Principal = NOBODY;
  private selected: { id: number; name: string } | undefined;
  private lastQueuePosition = 0;

  constructor(peer: Peer, session: Session) {
    this.peer = peer;
    this.session = session;
  }

  async handle(packet: Uint8Array): Promise<void> {
    const frame = this.session.open(packet);
    if (!isOnChannel(frame, 'client')) {
      const message = this.answerHeartbeat(frame);
      return message?.kind === 'logIn' && this.principal.account === '' ? this.logIn(message.key) : undefined;
    }
    if (this.principal.account === '') return this.peer.reject('a channel message came before logging in');
    const message = decodeClientMessage(frame.payload);
    switch (message.kind) {
      case 'listCharacters':
        return this.list();
      case 'createCharacter':
        return this.create(message);
      case 'selectCharacter':
        return this.select(message.characterId, frame.payload.subarray(BODY_START));
      case 'groupConnect':
        return this.enterWorld();
      default:
        return this.answerAnywhere(message);
    }
  }

  /** Forwards only the messages that the zone needs, without their frames. */
  intercept(packet: Uint8Array): boolean {
    const frame = this.session.open(packet);
    if (!isOnChannel(frame, 'client')) {
      this.answerHeartbeat(frame);
      return true;
    }
    const message = decodeClientMessage(frame.payload);
    if (message.kind === 'move') this.peer.forward(encodeClientMessage(message));
    else if (message.kind === 'chat') this.chat(message, frame.payload);
    else if (message.kind === 'zoneLoaded') this.session.scene.noteLoaded();
    else this.answerAnywhere(message);
    return true;
  }

  sendQueuePosition(place: number): void {
    if (place !== this.lastQueuePosition) this.tell(`The world is full. You are number ${place} in the queue.`);
    this.lastQueuePosition = place;
  }

  tell(text: string): void {
    this.send({ kind: 'announcement', text });
  }

  private answerHeartbeat(frame: Frame): GatewayMessage | undefined {
    const message = gatewayMessageOf(frame);
    if (message?.kind === 'heartbeat') this.sendByRoute(message);
    return message;
  }

  private answerAnywhere({ kind }: ClientMessage): void {
    if (kind === 'userConnect') this.send({ kind: 'userConnected', name: this.principal.account });
    if (kind === 'userRosters') this.send({ kind: 'userRosters' });
    if (kind === 'characterConnect') this.send({ kind: 'characterConnected' });
  }

  private async logIn(key: number): Promise<void> {
    const { peer } = this;
    peer.handshakeDone();
    const outcome = await peer.realm.signInByKey({ key, address: peer.address });
    if (!outcome.ok) return peer.reject('its key is wrong, used or expired');
    this.principal = outcome.principal;
    peer.signedIn(outcome.principal);
    this.sendByRoute({ kind: 'authorised' }, { kind: 'address', address: CLIENT_ADDRESS });
  }

  private async list(): Promise<void> {
    const roster = await this.peer.realm.listCharacters({ account: this.principal.account });
    this.send({ kind: 'characterList', characters: roster.map(listed) });
  }

  private async create({ name, looks }: ClientMessage & { kind: 'createCharacter' }): Promise<void> {
    const { peer, principal } = this;
    const model = modelFor(looks.class, await peer.realm.listModels());
    if (!model) return this.list();
    const outcome = await peer.realm.createCharacter({
      ...principal,
      name,
      looks: { tid: model.tid, face: looks.face, hair: looks.hair },
      opaqueLooks: toOpaque(looks),
    });
    return outcome.ok
      ? this.send({ kind: 'characterCreated', account: principal.account, ...listed(outcome) })
      : this.list();
  }

  private async select(characterId: number | undefined, body: Uint8Array): Promise<void> {
    const roster = await this.peer.realm.listCharacters({ account: this.principal.account });
    this.selected = roster.find(({ sheet }) => characterId === undefined || sheet.id === characterId)?.sheet;
    if (!this.selected) return this.peer.reject('it selected a character that its account does not have');
    this.send({ kind: 'characterSelected', body });
  }

  /** `Scene` sends `zoneConnect` once the world has admitted the player. */
  private async enterWorld(): Promise<void> {
    const { peer, principal, selected } = this;
    if (!selected) return;
    const ticket = await peer.realm.issueTicket({ ...principal, name: selected.name });
    if (!ticket.ok) {
      if (ticket.notice) this.tell(ticket.notice);
      return peer.reject(TICKET_REFUSALS[ticket.reason]);
    }
    this.send({ kind: 'groupConnected', characterId: ticket.id });
    await peer.enterWorld(ticket.name, ticket.key, { dialect: Dialect.dfc, takesAddOns: false });
  }

  private chat(message: Chat, payload: Uint8Array): void {
    const request = requestOfChat(message);
    if (typeof request === 'string')
      return this.send({ kind: 'undelivered', reason: Undelivered.noReason }, { kind: 'announcement', text: request });
    if (request?.kind === 'chat' && request.to !== undefined) this.session.scene.noteTell(request.to);
    // Trim the payload to the text: one byte per character, and a final zero.
    if (request) this.peer.forward(payload.slice(0, BODY_START + message.text.length + 1));
  }

  private send(...messages: ServerMessage[]): void {
    this.session.send(messages.map(encodeServerMessage));
  }

  private sendByRoute(...messages: GatewayMessage[]): void {
    const { sender } = this.session;
    for (const message of messages) sender.gateway(message);
    sender.write();
  }
}
