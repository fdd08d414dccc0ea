import type { Peer } from '../../../contracts/adapter.ts';
import { splitCommand } from '../../../contracts/gm-commands.ts';
import { encode } from '../codec/layout.ts';
import { ChatKind, WORLD_REQUESTS } from '../codec/world.ts';
import { helpOn, readLine } from './commands.ts';
import { Groups } from './groups.ts';
import { noticeLines } from './lines.ts';
import type { Answers, Signal } from './records.ts';
import type { WorldSession } from './world-wire.ts';

/** The zone codec decodes these as the requests to refuse trades and friendships, and to enter the world. */
const START = encode(WORLD_REQUESTS.start, {});
const LANGUAGE = encode(WORLD_REQUESTS.language, {});

/** Forwards one player's requests to the zone at the right time, and holds the state that must survive a handoff. */
export class ZoneForwarder {
  private readonly peer: Peer;
  private readonly session: WorldSession;
  private readonly groups: Groups;
  private isAdmitted = false;
  private wantsToEnter = false;
  /** The commands that answer the latest invitation. */
  private answers: Answers | undefined;

  constructor(peer: Peer, session: WorldSession) {
    this.peer = peer;
    this.session = session;
    this.groups = new Groups(session.actorId);
    session.onSignal = (signal) => this.handleSignal(signal);
  }

  /** Deferred until admission: the client does not wait for it, and the zone would drop an earlier request. */
  askToEnter(): void {
    this.wantsToEnter = true;
    this.enterIfReady();
  }

  speak(kind: number, typed: string): void {
    const isCommand = kind === ChatKind.say && typed.startsWith('/');
    const { name, rest } = splitCommand(isCommand ? typed.trimEnd() : '');
    if (name === 'help') {
      const own = helpOn(rest.trim().replace(/^\//, ''));
      this.tell(own);
      if (own.length > 0 && rest !== '') return;
    }
    const isBareAnswer = (name === 'accept' || name === 'decline') && rest === '';
    const text = isBareAnswer ? this.answers?.[name] : typed;
    if (text === undefined) return this.tell(['Nobody has invited you.']);
    if (isBareAnswer) this.answers = undefined;
    const { advice } = readLine(kind, text);
    if (advice) this.tell(advice);
    else this.peer.forward(encode(WORLD_REQUESTS.chat, { kind, text }));
  }

  /** Handles a line from the Chat connection. */
  speakTo(channel: number, text: string): void {
    const kind = this.groups.chatKindOf(channel);
    if (kind === undefined) this.tell(['You are not in that group.']);
    else this.speak(kind, text);
  }

  tell(lines: readonly string[]): void {
    this.session.send(lines.flatMap((line) => noticeLines(line)));
  }

  private handleSignal(signal: Signal): readonly Uint8Array[] {
    if (signal.kind === 'invited') this.answers = signal.answers;
    // A zone that has taken over from a lost one does not know which invitations the player refuses.
    if (signal.kind === 'rebuilt') this.peer.forward(START);
    if (signal.kind === 'admitted') {
      this.isAdmitted = true;
      this.enterIfReady();
    }
    return this.groups.follow(signal);
  }

  private enterIfReady(): void {
    if (!this.isAdmitted || !this.wantsToEnter) return;
    this.peer.forward(START);
    this.peer.forward(LANGUAGE);
  }
}
