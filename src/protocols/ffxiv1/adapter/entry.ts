import type { Lobby, Peer } from '../../../contracts/adapter.ts';
import { Dialect } from '../../../contracts/dialects.ts';
import { ConnectionType, SubpacketType, typeOf } from '../codec/envelope.ts';
import { decode, encode } from '../codec/layout.ts';
import { WORLD_CONTROLS, WORLD_SERVER_MESSAGES } from '../codec/world.ts';
import type { Admissions, Side, Visit } from './admissions.ts';
import { FROM_CLIENT, type WorldSession } from './world-wire.ts';
import { ZoneForwarder } from './zone-forwarder.ts';

const SIDES: Readonly<Record<number, Side | undefined>> = {
  [ConnectionType.zone]: 'zone',
  [ConnectionType.chat]: 'chat',
};

const unixSeconds = (): number => Math.floor(Date.now() / 1_000);

/** The world port's lobby. The client's hello says whether a connection is for Zone or for Chat. */
export class WorldEntry implements Lobby {
  private readonly peer: Peer;
  private readonly session: WorldSession;
  private readonly admissions: Admissions;
  private visit: Visit | undefined;

  constructor(peer: Peer, session: WorldSession, admissions: Admissions) {
    this.peer = peer;
    this.session = session;
    this.admissions = admissions;
  }

  /** Handles packets before the hello, and all packets of a Chat connection, which never enters the world. */
  async handle(subpacket: Uint8Array): Promise<void> {
    const request = decode(FROM_CLIENT, subpacket);
    if (request?.name === 'keepalive') return this.answerKeepalive();
    if (request?.name === 'hello') return this.admit(request.fields.actorId);
    if (!this.visit && typeOf(subpacket) === SubpacketType.message)
      return this.peer.reject('a game message came before the hello');
    if (request?.name === 'groupChat') this.visit?.zone?.speakTo(request.fields.channel, request.fields.text);
  }

  intercept(subpacket: Uint8Array): boolean {
    const { peer, session, visit } = this;
    const request = decode(FROM_CLIENT, subpacket);
    // Zone traffic keeps Chat alive, since a client may never send on Chat.
    visit?.peers.chat?.keepAlive();
    if (request?.name === 'position') return false;
    if (request?.name === 'chat') visit?.zone?.speak(request.fields.kind, request.fields.text);
    else if (request?.name === 'ping') session.send([encode(WORLD_SERVER_MESSAGES.pong, request.fields)]);
    else if (request?.name === 'start')
      session.send([encode(WORLD_SERVER_MESSAGES.started, { actorId: session.actorId })]);
    else if (request?.name === 'language') visit?.zone?.askToEnter();
    else if (request?.name === 'keepalive') this.answerKeepalive();
    else if (request?.name === 'hello') peer.reject('a second hello came');
    return true;
  }

  sendQueuePosition(place: number): void {
    this.tell(`The shard is full. You are number ${place} in the queue.`);
  }

  tell(text: string): void {
    this.visit?.zone?.tell([text]);
  }

  async sendBack(): Promise<void> {
    this.session.send([encode(WORLD_SERVER_MESSAGES.logOut, {})]);
  }

  private answerKeepalive(): void {
    this.session.send([encode(WORLD_CONTROLS.keepaliveAnswer, { id: this.session.actorId, time: unixSeconds() })]);
  }

  private async admit(digits: string): Promise<void> {
    const { peer, session } = this;
    const side = SIDES[session.inbox.connectionType];
    if (this.visit) return peer.reject('a second hello came');
    if (!side) return peer.reject('its hello is neither for Zone nor for Chat');
    const visit = /^\d+$/.test(digits) ? this.admissions.claim(Number(digits), side, peer) : undefined;
    if (!visit) return peer.reject('its admission is missing, used, expired or for another address');

    const { id, key, name, principal } = visit.grant;
    this.visit = visit;
    session.actorId = id;
    peer.handshakeDone();
    peer.signedIn(principal);
    if (side === 'zone') {
      session.onEnd = () => visit.end('its Zone connection has ended');
      visit.zone = new ZoneForwarder(peer, session);
      // If entry is refused, the connection is closed and the sends below do nothing.
      await peer.enterWorld(name, key, { dialect: Dialect.ffxiv1, takesAddOns: false });
    }
    session.send([encode(WORLD_CONTROLS.keepalive, { id, time: unixSeconds() })]);
    session.send([encode(WORLD_CONTROLS.welcome, { actorId: id })]);
  }
}
