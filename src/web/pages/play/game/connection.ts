import type { WorldClient, WorldClientOptions } from '../../../../client/world-client.ts';
import { isFarewell } from '../../../../contracts/farewells.ts';
import { ChatChannel } from '../../../../protocols/aupacket/codec/layouts/chat.ts';
import type { Packet } from '../../../../protocols/aupacket/codec/packets.ts';
import { keepAliveWhileHidden } from './heartbeat.ts';
import { resumeWithBackOff } from './resume.ts';

/** A notice older than this is not shown as the reason for a disconnection. */
const DISCONNECT_NOTICE_MS = 3_000;

export interface ResumeOptions {
  readonly account: string;
  readonly clientOptions: WorldClientOptions;
  /** How long the server keeps the character. */
  readonly limitMs: number;
}

export function noticeIn({ name, fields }: Packet): string | undefined {
  if (name !== 'chat') return undefined;
  const isNotice = fields.channel === ChatChannel.notice || fields.channel === ChatChannel.announcement;
  return isNotice ? fields.message : undefined;
}

/** The page's link to the world, which outlasts a dropped connection (R-RECONNECT). */
export class Connection {
  /** Replaced on every resume. */
  client: WorldClient;
  state: 'open' | 'resuming' | 'ended' = 'open';
  /** What the server said just before the connection closed, such as the reason for a kick. */
  farewell: string | undefined;
  /** Each is called with every packet, from whichever client is the current one. */
  readonly listeners = new Set<(packet: Packet) => void>();
  private readonly options: ResumeOptions;
  private readonly onStateChange: () => void;
  private resuming: AbortController | undefined;
  private isClosing = false;
  private lastNotice: { readonly text: string; readonly atMs: number } | undefined;

  constructor(client: WorldClient, options: ResumeOptions, onStateChange: () => void) {
    this.client = client;
    this.options = options;
    this.onStateChange = onStateChange;
    client.channel.listeners.add((packet) => this.hear(packet));
    void this.run();
  }

  /** Ends it for good, also while it is resuming. */
  close(): void {
    this.isClosing = true;
    this.resuming?.abort();
    void this.client.close();
  }

  private async run(): Promise<void> {
    for (;;) {
      keepAliveWhileHidden(this.client);
      await this.client.channel.closed;
      const { text, atMs = 0 } = this.lastNotice ?? {};
      this.farewell = performance.now() - atMs < DISCONNECT_NOTICE_MS ? text : undefined;
      const resumed = this.mayResume() && (await this.resume());
      if (!resumed) return this.enter('ended');
      this.client = resumed;
      this.enter('open');
    }
  }

  /** A kick or a ban is in a GM's words, which look like any other notice. The server refuses the resume then. */
  private mayResume(): boolean {
    const isDeliberate = this.isClosing || isFarewell(this.farewell ?? '');
    return !isDeliberate && this.client.model.reconnectKey !== undefined;
  }

  private async resume(): Promise<WorldClient | undefined> {
    const { account, clientOptions, limitMs } = this.options;
    const resuming = new AbortController();
    const deadline = setTimeout(() => resuming.abort(), limitMs);
    this.resuming = resuming;
    this.enter('resuming');
    const options = { ...clientOptions, onPacket: (packet: Packet) => this.hear(packet) };
    const resumed = await resumeWithBackOff(() => this.client.resume(account, options), resuming.signal);
    clearTimeout(deadline);
    return resumed;
  }

  private enter(state: Connection['state']): void {
    this.state = state;
    this.onStateChange();
  }

  private hear(packet: Packet): void {
    const text = noticeIn(packet);
    if (text !== undefined) this.lastNotice = { text, atMs: performance.now() };
    for (const listener of this.listeners) listener(packet);
  }
}
