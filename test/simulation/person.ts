import { Random } from '../../src/base/random.ts';
import { LoginClient, LoginRefused } from '../../src/client/login-client.ts';
import { ResumeRefused, WorldClient } from '../../src/client/world-client.ts';
import { ReturnOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { PLAYABLE_TIDS } from '../../src/tables/content.ts';
import { KNIGHT, PASSWORD } from '../support/stepped-shard.ts';
import { act, ERRANDS } from './actions.ts';
import type { Chance } from './chance.ts';
import { NAMES } from './choices.ts';
import { Line } from './line.ts';

const isExpected = (error) =>
  error instanceof LoginRefused || error instanceof ResumeRefused || error.message === 'the connection was closed';

/** Someone with an account, who comes and goes, and plays at random in between. */
export class Person {
  readonly account: string;
  readonly isGm: boolean;
  errand = 'shop';
  /** Ticks for which it only keeps its connection alive, while a request to trade waits. */
  dozesFor = 0;
  turnsTaken = 0;
  /** What went wrong in a dialogue, other than a refusal or a closed connection. */
  readonly faults: unknown[] = [];
  private readonly options;
  private readonly chance: Chance;
  /** Apart from `chance`, because a client's keepalive comes on the machine's clock. */
  private readonly scissors = new Random(1);
  private lines: Line[] = [];
  private readonly playing = new Map<Line, WorldClient>();
  private dialogues = 0;
  /** The last that entered or resumed, connected or not. */
  private latest: { client: WorldClient; software?: string } | undefined;

  constructor(account: string, isGm: boolean, options, chance: Chance) {
    this.account = account;
    this.isGm = isGm;
    this.options = options;
    this.chance = chance;
  }

  /** Those that believe themselves in game. */
  get clients() {
    return [...this.playing].filter(([line]) => line.isOpen).map(([, client]) => client);
  }

  takeTurn(people: Person[], shard) {
    const { chance } = this;
    this.turnsTaken++;
    this.lines = this.lines.filter(({ isOpen }) => isOpen);
    for (const line of this.playing.keys()) if (!line.isOpen) this.playing.delete(line);
    const [client] = this.clients;
    if (client?.model.trade.stage.startsWith('ask') && this.dozesFor > 0) {
      if (--this.dozesFor % 100 === 0) client.keepAlive();
      for (const line of this.lines) line.flush(this.scissors);
      return;
    }
    this.dozesFor = 0;

    if (chance.oneIn(this.errand === 'hunt' ? 250 : 100)) this.errand = chance.pick(Object.keys(ERRANDS));
    if (client && chance.oneIn(2)) act({ person: this, client, people, chance, world: shard.world });
    for (const line of this.lines) {
      const isPlaying = this.playing.has(line);
      if (chance.oneIn(isPlaying ? 600 : 150)) line.close();
      if (isPlaying || !chance.oneIn(4)) line.flush(this.scissors);
    }
    if (chance.oneIn(client || this.dialogues > 0 ? 500 : 8)) this.visit();
    // While connected too, as after a drop that the shard has not noticed.
    else if (this.latest && chance.oneIn(client || this.dialogues > 0 ? 300 : 8)) this.resume(this.latest);
  }

  private resume({ client, software }) {
    const line = new Line();
    const dial = (address, events) => line.open(this.options.dial, address, events);
    this.lines.push(line);
    this.latest = undefined;
    this.dialogues++;
    client
      .resume(this.account, { ...this.options, dial, software })
      .then((back) => this.play(line, back, software))
      .catch((error) => isExpected(error) || this.faults.push(error))
      .finally(() => this.dialogues--);
  }

  private visit(returnKey?: number) {
    const lines: Line[] = [];
    const dial = (address, events) => {
      const line = new Line();
      for (const list of [lines, this.lines]) list.push(line);
      return line.open(this.options.dial, address, events);
    };
    this.dialogues++;
    this.getTicket({ ...this.options, dial }, returnKey)
      .then(async (ticket) => {
        lines[0].close();
        const software = this.chance.oneIn(4) ? undefined : 'simulation 1';
        const client = await WorldClient.enter(ticket, { ...this.options, dial, software });
        this.play(lines[1], client, software);
      })
      .catch((error) => {
        if (!isExpected(error)) this.faults.push(error);
        for (const line of lines) line.close();
      })
      .finally(() => this.dialogues--);
  }

  private async getTicket(options, returnKey?: number) {
    const { chance } = this;
    const lobby = await LoginClient.connect('login', options);
    await lobby.signIn(this.account, chance.oneIn(30) ? 'a wrong guess' : PASSWORD, returnKey);
    const names = (await lobby.listCharacters()).map(({ name }) => name);
    if (names.length > 0 && chance.oneIn(5))
      await lobby.deleteCharacter(names.splice(chance.below(names.length), 1)[0]);
    if (names.length === 0 || chance.oneIn(5)) {
      // Mostly of one village, so that they meet.
      const tid = chance.pick([KNIGHT, KNIGHT, 1, 6, chance.pick(PLAYABLE_TIDS)]);
      names.push((await lobby.createCharacter(chance.pick(NAMES), tid)).name);
    }
    return lobby.getTicket(chance.pick(names));
  }

  private play(line: Line, client: WorldClient, software?: string) {
    this.latest = { client, software };
    this.playing.set(line, client);
    client.channel.listeners.add(({ name, fields }) => {
      if (name !== 'returnToLogin' || fields.op !== ReturnOp.granted) return;
      this.playing.delete(line);
      line.close();
      this.visit(fields.key);
    });
  }
}
