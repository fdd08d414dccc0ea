import type { Dial } from '../../../src/client/stream.ts';
import { ConnectionType } from '../../../src/protocols/ffxiv1/codec/envelope.ts';
import { encode } from '../../../src/protocols/ffxiv1/codec/layout.ts';
import { ChatKind, Gait, WORLD_CONTROLS, WORLD_REQUESTS } from '../../../src/protocols/ffxiv1/codec/world.ts';
import { Link } from './link.ts';
import type { Handoff } from './lobby-client.ts';
import { type Actor, Ffxiv1Model, FROM_SERVER, type Group, type Pose } from './world-model.ts';

const PING_MS = 1_000;
const ENGLISH = 1;

export type WorldLink = Link<typeof FROM_SERVER>;
type Destination = Pick<Handoff, 'host' | 'port' | 'actorId'>;

/** One of the two connections, once its hello is answered. It throws if the server hangs up. */
export async function openWorldLink(
  { host, port, actorId }: Destination,
  side: 'zone' | 'chat',
  dial: Dial,
): Promise<WorldLink> {
  const link = await Link.open(`${host}:${port}`, dial, FROM_SERVER);
  link.send(encode(WORLD_CONTROLS.hello, { actorId: String(actorId) }), ConnectionType[side]);
  await link.until(() => link.heard.some(({ name }) => name === 'welcome'));
  return link;
}

/** A player in the world: its requests, and a live `model` of what it sees. */
export class Ffxiv1Client {
  readonly id: number;
  readonly zone: WorldLink;
  readonly chat: WorldLink;
  readonly model = new Ffxiv1Model();

  /** It has yet to `zoneIn`. */
  constructor(id: number, zone: WorldLink, chat: WorldLink) {
    this.id = id;
    this.zone = zone;
    this.chat = chat;
    for (const message of zone.heard) this.model.apply(message);
    zone.onHeard = (message) => this.model.apply(message);
    const pings = setInterval(() => zone.send(encode(WORLD_REQUESTS.ping, { ticks: performance.now() }, id)), PING_MS);
    void zone.closed.then(() => clearInterval(pings));
  }

  /** Resolves once the player has appeared to itself. */
  static async enter(handoff: Destination, dial: Dial): Promise<Ffxiv1Client> {
    const zone = await openWorldLink(handoff, 'zone', dial);
    try {
      const client = new Ffxiv1Client(handoff.actorId, zone, await openWorldLink(handoff, 'chat', dial));
      await client.zoneIn();
      return client;
    } catch (error) {
      void zone.close();
      throw error;
    }
  }

  get self(): Actor {
    const self = this.model.actors.get(this.id);
    if (!self) throw new Error('the player has not zoned in');
    return self;
  }

  async zoneIn(): Promise<void> {
    const { id, zone } = this;
    await zone.ask(encode(WORLD_REQUESTS.start, {}, id), ({ name }) => name === 'started');
    const language = encode(WORLD_REQUESTS.language, { language: ENGLISH }, id);
    await zone.ask(language, ({ name, source }) => name === 'bindScript' && source === id);
    zone.send(encode(WORLD_REQUESTS.loaded, {}, id));
  }

  until<Result>(check: () => Result): Promise<NonNullable<Result>> {
    return this.zone.until(check);
  }

  /** The first line, of all so far, that holds the text. */
  hear(text: string): Promise<Ffxiv1Model['chat'][number]> {
    return this.until(() => this.model.chat.find((line) => line.text.includes(text)));
  }

  /** Says where the player now is. What is left out stays as it was. */
  report(change: Partial<Pose>, gait: number = Gait.running): void {
    this.self.pose = { ...this.self.pose, ...change };
    this.zone.send(encode(WORLD_REQUESTS.position, { ...this.self.pose, gait }, this.id));
  }

  say(text: string, kind: number = ChatKind.say): void {
    this.zone.send(encode(WORLD_REQUESTS.chat, { ...this.self.pose, kind, text }, this.id));
  }

  sayTo({ channel }: Pick<Group, 'channel'>, text: string): void {
    this.chat.send(encode(WORLD_REQUESTS.groupChat, { channel, text }, this.id));
  }

  async close(): Promise<void> {
    await Promise.all([this.zone.close(), this.chat.close()]);
  }
}
