import { MalformedError } from '../../src/base/errors.ts';
import type { Random } from '../../src/base/random.ts';
import { KEEPALIVE_MS } from '../../src/client/world-client.ts';
import { charManager, ManagerOp } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { enter, type Player } from './enter.ts';
import { Fighter } from './fighter.ts';
import { type Observations, Observer } from './observer.ts';
import type { Plan } from './plan.ts';
import { Walker } from './walker.ts';

/** Half of the observers send probes, to time their own actions. */
const MAX_OBSERVERS = 32;
const PROBE_MS = [100, 300] as const;

interface Bot {
  readonly player: Player;
  readonly controller: Walker | Fighter;
  keepaliveAt: number;
}

/** All the bots of a swarm, by their index in the plan. */
export class BotPool {
  readonly observations: Observations;
  readonly observers = new Map<number, Observer>();
  /** The reason for each bot that was disconnected or failed to join. */
  readonly dropReasons: string[] = [];
  readonly faults: string[] = [];
  private readonly plan: Plan;
  private readonly random: Random;
  private readonly bots: (Bot | undefined)[] = [];
  private readonly probers = new Set<number>();
  private readonly walkers = new Map<number, Walker>();
  private readonly actAt: Float64Array;
  private readonly probeAt: Float64Array;

  constructor(plan: Plan, random: Random) {
    const { characters, hasScripts } = plan;
    this.plan = plan;
    this.random = random;
    this.actAt = new Float64Array(characters.length).fill(Number.POSITIVE_INFINITY);
    this.probeAt = this.actAt.slice();
    this.observations = { ownActionMs: [], bystanderMs: [], walkers: this.walkers, expectsEveryClick: !hasScripts };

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
    const observer = this.observers.get(index);
    try {
      this.play(index, await enter(this.plan, this.plan.characters[index].name, observer?.hear), observer);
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
    await bot.player.channel.close();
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
      bot.player.channel.send(charManager, { op: ManagerOp.keepalive, number: 0 });
    }
    for (const index of this.probers) {
      const bot = probeAt[index] <= now && this.bots[index];
      if (!bot) continue;
      probeAt[index] = now + random.between(...PROBE_MS);
      this.observers.get(index)?.probe(bot.player.channel);
    }
  }

  private play(index: number, player: Player, observer: Observer | undefined): void {
    const { plan, random } = this;
    const { channel, cid, connection } = player;
    const controller = plan.characters[index].fights ? new Fighter(player, plan) : new Walker(player, plan, random);
    if (controller instanceof Walker) this.walkers.set(cid, controller);
    if (!observer) {
      if (controller instanceof Walker) connection.discardInput();
      else controller.skipUselessFrames();
    }
    const now = performance.now();
    const bot = { player, controller, keepaliveAt: now + random.below(KEEPALIVE_MS) };
    this.bots[index] = bot;
    // Wait a little, because requests are ignored in the tick of world entry.
    this.actAt[index] = now + random.between(1_000, 3_000);
    this.probeAt[index] = this.actAt[index];
    channel.send(charManager, { op: ManagerOp.mapLoaded, cid });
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
