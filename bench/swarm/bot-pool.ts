import { MalformedError } from '../../src/base/errors.ts';
import type { Random } from '../../src/base/random.ts';
import type { Channel } from '../../src/client/channel.ts';
import { KEEPALIVE_MS } from '../../src/client/world-client.ts';
import { charManager, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { CustomBot } from '../custom/custom-bot.ts';
import type { ScenarioFile } from '../custom/scenario-file.ts';
import { enter, enterAsClient } from './enter.ts';
import { Fighter } from './fighter.ts';
import { type Observations, Observer } from './observer.ts';
import type { Plan } from './plan.ts';
import { recordClicks, Walker } from './walker.ts';

/** Half of the observers send probes, to time their own actions. */
const MAX_OBSERVERS = 32;
const PROBE_MS = [100, 300] as const;

interface Bot {
  readonly channel: Channel;
  readonly controller: Walker | Fighter | CustomBot;
  keepaliveAt: number;
}

/** All the bots of a swarm, by their index in the plan. */
export class BotPool {
  readonly observations: Observations;
  readonly observers = new Map<number, Observer>();
  /** The reason for each bot that was disconnected or failed to join. */
  readonly dropReasons: string[] = [];
  readonly faults: string[] = [];
  /** When the last of those who have joined first acts. */
  allActingAt = 0;
  /** When a bot last entered the world. */
  enteredAt = 0;
  private readonly file: ScenarioFile | undefined;
  private readonly plan: Plan;
  private readonly random: Random;
  private readonly bots: (Bot | undefined)[] = [];
  private readonly probers = new Set<number>();
  private readonly walkers = new Map<number, Pick<Walker, 'clicks'>>();
  private readonly actAt: Float64Array;
  private readonly probeAt: Float64Array;

  constructor(plan: Plan, random: Random, file?: ScenarioFile) {
    const { characters, hasScripts } = plan;
    this.file = file;
    this.plan = plan;
    this.random = random;
    this.actAt = new Float64Array(characters.length).fill(Number.POSITIVE_INFINITY);
    this.probeAt = this.actAt.slice();
    this.observations = {
      ownActionMs: [],
      bystanderMs: [],
      walkers: this.walkers,
      expectsEveryClick: !hasScripts && !file,
    };

    // Spread the observers over all bots, since later seats are flushed later. Only walkers time other players' moves:
    // a fighter's own events would flush them early.
    const count = Math.min(MAX_OBSERVERS, characters.length);
    for (let number = 0; number < count; number++) {
      const index = Math.floor((number * characters.length) / count);
      const probes = number % 2 === 0;
      const chosen = probes ? index : characters.findIndex(({ fights }, at) => at >= index && !fights);
      if (chosen < 0 || this.observers.has(chosen)) continue;
      this.observers.set(chosen, new Observer(this.observations, probes));
      if (probes) this.probers.add(chosen);
    }
  }

  async join(index: number): Promise<void> {
    try {
      this.play(index, await (this.file ? this.enterCustom(index, this.file) : this.enterBuiltIn(index)));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      this.dropReasons.push(
        code === 'EMFILE' ? 'no more files could be opened; raise ulimit -n' : message.split(' for ')[0],
      );
    }
  }

  /** Returns false if the bot is already offline, or is an observer. */
  async relog(index: number): Promise<boolean> {
    const bot = this.bots[index];
    if (!bot || this.observers.has(index)) return false;
    this.retire(index);
    await bot.channel.close();
    await this.join(index);
    return true;
  }

  act(): void {
    const { actAt, probeAt, random } = this;
    const now = performance.now();
    for (let index = 0; index < actAt.length; index++) {
      const bot = actAt[index] <= now && this.bots[index];
      if (!bot) continue;
      actAt[index] = Math.max(now, actAt[index] + bot.controller.act());
      if (now < bot.keepaliveAt) continue;
      bot.keepaliveAt = now + KEEPALIVE_MS;
      bot.channel.send(charManager, { op: ManagerOp.keepalive, number: 0 });
    }
    for (const index of this.probers) {
      const bot = probeAt[index] <= now && this.bots[index];
      if (!bot) continue;
      probeAt[index] = now + random.between(...PROBE_MS);
      this.observers.get(index)?.probe(bot.channel);
    }
  }

  private async enterCustom(index: number, file: ScenarioFile): Promise<Omit<Bot, 'keepaliveAt'>> {
    const { plan, random } = this;
    const { name, start } = plan.characters[index];
    const client = await enterAsClient(plan, name, this.observers.get(index)?.hear);
    this.walkers.set(client.model.cid, recordClicks(client));
    const context = { client, index, players: plan.characters.length, centre: plan.square.centre, start, random };
    return { channel: client.channel, controller: new CustomBot(file, context) };
  }

  private async enterBuiltIn(index: number): Promise<Omit<Bot, 'keepaliveAt'>> {
    const { plan, random } = this;
    const { name, fights, casts, square } = plan.characters[index];
    const observer = this.observers.get(index);
    const player = await enter(plan, name, observer?.hear);
    const { channel, cid, connection } = player;
    const controller = fights ? new Fighter(player, plan, casts) : new Walker(player, plan, random, square);
    if (controller instanceof Walker) this.walkers.set(cid, controller);
    if (!observer) {
      if (controller instanceof Walker) connection.discardInput();
      else controller.skipUselessFrames();
    }
    channel.send(charManager, { op: ManagerOp.mapLoaded, cid });
    return { channel, controller };
  }

  private play(index: number, { channel, controller }: Omit<Bot, 'keepaliveAt'>): void {
    const { random } = this;
    const now = performance.now();
    this.enteredAt = now;
    const bot = { channel, controller, keepaliveAt: now + random.below(KEEPALIVE_MS) };
    this.bots[index] = bot;
    // Wait a little, because requests are ignored in the tick of world entry.
    this.actAt[index] = now + random.between(200, 2_200);
    this.allActingAt = Math.max(this.allActingAt, this.actAt[index]);
    this.probeAt[index] = this.actAt[index];
    void channel.closed.then(() => {
      if (this.bots[index] !== bot) return;
      this.retire(index);
      if (channel.ending instanceof MalformedError) this.faults.push(channel.ending.message);
      else this.dropReasons.push(`${channel.ending?.message}`);
    });
  }

  private retire(index: number): void {
    this.bots[index] = undefined;
    this.actAt[index] = Number.POSITIVE_INFINITY;
  }
}
