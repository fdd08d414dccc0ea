import type { Peer } from '../../../contracts/adapter.ts';
import { type ClientMessage, encodeClientMessage } from '../codec/client-messages.ts';
import { type Appearance, appearanceOf, behaviourIdOf, removalOf } from '../codec/entities.ts';
import { LineKind, Undelivered } from '../codec/server-messages.ts';
import { FIRST_SEQUENCE, STEP_MS, StepFlag, type Update } from '../codec/updates.ts';
import { RESURRECT } from './chat.ts';
import { PlayerIds } from './ids.ts';
import { ZONE } from './places.ts';
import { type DfcRecord, type Note, OWN_PLAYER_ID, type Report, type Stance } from './records.ts';
import type { Sender } from './sender.ts';

const ALL_EXPLORED = Array.from({ length: 18 }, () => 0xffff_ffff);
const ACCEPTED = StepFlag.stopped | StepFlag.forward;
/** The request is retried, because in a cluster the village's zone may be down. */
const TICKS_BETWEEN_RESURRECTIONS = 100;
const MAX_TELLS_KEPT = 32;

/** What one client knows of the world. Turns the zone codec's records into that client's messages. */
export class Scene {
  private readonly peer: Peer;
  private readonly sender: Sender;
  private readonly others = new PlayerIds();
  private own: { id: number; name: string } | undefined;
  private isAdmitted = false;
  private isLoaded = false;
  private sequence = FIRST_SEQUENCE;
  private heading = 0;
  private ticksDead = 0;
  /** The recipients of this client's latest tells. */
  private tellRecipients: string[] = [];

  constructor(peer: Peer, sender: Sender) {
    this.peer = peer;
    this.sender = sender;
  }

  /** Remembered, because a client may finish loading while in the login queue, where the zone would ignore it. */
  noteLoaded(): void {
    this.isLoaded = true;
    this.enterIfReady();
  }

  noteTell(to: string): void {
    this.tellRecipients = [...this.tellRecipients, to].slice(-MAX_TELLS_KEPT);
  }

  take(record: DfcRecord): void {
    const { others, sender } = this;
    switch (record.kind) {
      case 'update': {
        const id = others.find(record.id);
        return id === undefined ? undefined : sender.update(behaviourIdOf(id), record.bytes);
      }
      case 'accepted':
        return this.acknowledge(record);
      case 'appeared':
        return this.show(record.id, record.appearance);
      case 'vanished':
        return this.hide(record.id);
      case 'placed':
        return this.place(record);

      case 'admitted':
        sender.message({ kind: 'zoneConnect', zone: ZONE.name, seed: ZONE.seed });
        this.isAdmitted = true;
        return this.enterIfReady();
      case 'entering':
        return this.showSelf(record);
      case 'entered':
        this.updateSelf({ update: 'spawn', sequence: this.sequence, ...record.at, hitPoints: record.hitPoints });
        return this.updateSelf({ update: 'control', isGiven: true, hitPoints: record.hitPoints });
      case 'forgotten':
        for (const id of others.characters()) this.hide(id);
        // A zone that has taken over does not know which invitations this player refuses.
        return this.ask({ kind: 'groupConnect' });
      case 'restored':
        return this.warpSelf(record);

      case 'chat':
        return sender.message(record.message);
      case 'tell':
        return this.showTell(record);
      case 'notice':
        return this.showNotice(record.text);
    }
  }

  private ask(message: ClientMessage): void {
    this.peer.forward(encodeClientMessage(message));
  }

  private enterIfReady(): void {
    if (!this.isAdmitted || !this.isLoaded || this.own) return;
    this.ask({ kind: 'groupConnect' });
    this.ask({ kind: 'zoneLoaded' });
  }

  private showSelf({ id, appearance, tick }: Note & { kind: 'entering' }): void {
    const { sender } = this;
    this.own = { id, name: appearance.name };
    sender.message({ kind: 'zoneReady', zoneId: ZONE.id, explored: ALL_EXPLORED });
    sender.message({ kind: 'zoneInstance' });
    sender.operations({ op: 'interval', tick, tickMs: STEP_MS });
    sender.message({ kind: 'entities', operations: appearanceOf(OWN_PLAYER_ID, appearance), isConnected: true });
  }

  private show(characterId: number, appearance: Appearance): void {
    this.hide(characterId);
    const id = this.others.take(characterId);
    if (id === undefined) return;
    const { x, y, z, hitPoints } = appearance;
    this.sender.operations(...appearanceOf(id, appearance));
    this.update(id, { update: 'warp', sequence: 0, x, y, z, hitPoints });
  }

  private hide(characterId: number): void {
    const id = this.others.release(characterId);
    if (id !== undefined) this.sender.operations(...removalOf(id));
  }

  private place(record: Note & { kind: 'placed' }): void {
    if (record.id === this.own?.id) return this.warpSelf(record);
    const id = this.others.find(record.id);
    if (id !== undefined) this.update(id, { update: 'warp', sequence: 0, ...record.at, hitPoints: record.hitPoints });
  }

  private warpSelf({ at, hitPoints, report }: Stance & { report?: Report }): void {
    this.remember(report);
    this.updateSelf({ update: 'warp', sequence: this.sequence, ...at, hitPoints });
  }

  private acknowledge({ at, hitPoints, report }: Note & { kind: 'accepted' }): void {
    this.remember(report);
    const steps = [{ flags: ACCEPTED, heading: this.heading, x: at.x, y: at.y }];
    this.updateSelf({ update: 'move', sequence: this.sequence, steps, hitPoints });
    if (hitPoints > 0) this.ticksDead = 0;
    else this.resurrect();
  }

  /** Resurrects the player automatically, because the client's own request for it is not known. */
  private resurrect(): void {
    if (this.ticksDead === 0) this.showNotice('You have died, and will wake in your village.');
    if (this.ticksDead++ % TICKS_BETWEEN_RESURRECTIONS === 0) this.ask({ kind: 'chat', to: 'zone', text: RESURRECT });
  }

  private remember(report: Report | undefined): void {
    this.sequence = report?.sequence ?? this.sequence;
    this.heading = report?.heading ?? this.heading;
  }

  private updateSelf(update: Update): void {
    if (this.own) this.update(OWN_PLAYER_ID, update);
  }

  private update(playerId: number, update: Update): void {
    this.sender.operations({ op: 'updateComponent', id: behaviourIdOf(playerId), ...update });
  }

  /** The sender gets an echo of a tell. A line has no recipient field, so the name goes in the text. */
  private showTell({ from, to, text }: Note & { kind: 'tell' }): void {
    const isEcho = from === this.own?.name && to !== from;
    this.sender.message({
      kind: 'line',
      lineKind: LineKind.tell,
      sender: from,
      text: isEcho ? `to ${to}: ${text}` : text,
    });
  }

  /** The world reports an undelivered tell only as a text notice, so that text is matched. */
  private showNotice(text: string): void {
    this.sender.message({ kind: 'announcement', text });
    const name = this.tellRecipients.find((to) => text === `${to} is not online.`);
    if (name !== undefined) void this.sayUndelivered(name);
  }

  private async sayUndelivered(name: string): Promise<void> {
    const isUnknown = await this.peer.realm.isNameFree({ name }).catch(() => false);
    this.sender.message({ kind: 'undelivered', reason: isUnknown ? Undelivered.notFound : Undelivered.notLoggedIn });
    this.sender.write();
  }
}
