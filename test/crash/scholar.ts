// A bot for the kill test that buys one skill's levels over and over, and works out what each should leave it with.
import { isDeepStrictEqual } from 'node:util';
import * as assert from 'uvu/assert';
import { effectsShown, Tid } from '../support/reconnecting.ts';
import { play } from '../support/socket-player.ts';
import { starter } from '../support/stepped-shard.ts';

const { levels } = starter.skills.get(Tid.heavyCut);

/** It leaves a lasting hostile status on whoever stands by. */
export const HEXER = `import { defineBehaviour, defineMonster, defineStatus } from 'aushard';
export const hexer = defineMonster({ name: 'Hexer', like: 450, stats: { maxHp: 100_000, minDamage: 0, maxDamage: 0 } });
const Hex = defineStatus({ name: 'Hex', forMs: 3_600_000, modifiers: { damageTaken: 1.05 } });
export default defineBehaviour({
  name: 'hex', monsters: [hexer],
  run({ events, look, act }) {
    for (const monster of events.engaged) for (const player of look.players(monster, 2_000)) act.addStatus(player, Hex);
  },
});`;

const holdingsOf = ({ model }) => ({ gold: model.self.gold, level: model.skills.find(Tid.heavyCut)?.level });

export class Scholar {
  /** What it holds, at first and after each request. `at` is when it heard the answer. */
  books = [];
  levelsKept = 0;
  isStopped = false;
  client;

  constructor(readonly name: string) {}

  /** Gives what it holds. */
  async enter(address: string) {
    // The game's own client is not told of a script's status.
    this.client = await play(address, this.name, { software: 'test' });
    return holdingsOf(this.client);
  }

  async prepare() {
    for (const line of ['/level 20', '/money 100000000', `/learn ${Tid.heavyCut}`, `/learn ${Tid.battleTempo}`])
      await this.client.talk.command(line);
  }

  /** Starts a cooldown and earns a hostile status, for the next kill to find unsaved by any logout. */
  async getHexed() {
    const { client } = this;
    const { model } = client;
    client.skills.cast(Tid.battleTempo);
    await client.until(() => effectsShown(client).includes(Tid.battleTempo));
    await client.talk.command('/spawn Hexer');
    client.attack((await client.until(() => model.others('monster').find(({ name }) => name === 'Hexer'))).cid);
    await client.until(() => this.statuses().includes('Hex'));
    await client.talk.command('/despawn');
  }

  statuses() {
    const { cid, skills } = this.client.model;
    return skills.statusesOf(cid).map(({ name, skillTid }) => name ?? skillTid);
  }

  /** Until it is stopped. */
  async trade() {
    this.isStopped = false;
    this.books = [{ at: Number.NEGATIVE_INFINITY, holdings: holdingsOf(this.client) }];
    while (!this.isStopped) {
      await this.train().catch((error) => {
        if (!this.isStopped || error instanceof assert.Assertion) throw error;
      });
    }
  }

  /** Gives when the earliest step that was lost took place, if any was. */
  audit(holdings, round: string): number | undefined {
    const kept = this.books.findLastIndex((line) => isDeepStrictEqual(line.holdings, holdings));
    assert.ok(kept >= 0, `${round}: a skill and its price were not saved together, ${JSON.stringify(holdings)}`);
    this.levelsKept += kept;
    return this.books[kept + 1]?.at;
  }

  private async train() {
    const { model, skills, talk } = this.client;
    const { gold, level } = this.books.at(-1).holdings;
    const isAtTop = level === levels.length;
    // Entered first, as it may be saved and never heard of.
    const holdings = isAtTop ? { gold, level: 1 } : { gold: gold - levels[level].price, level: level + 1 };
    const line = { holdings, at: undefined };
    this.books.push(line);
    if (isAtTop) await talk.command(`/learn ${Tid.heavyCut} 1`);
    else await skills.upgrade(model.others('npc').find(({ teaches }) => teaches).cid, Tid.heavyCut);
    line.at = performance.now();
    assert.equal(holdingsOf(this.client), holdings, 'a level did not cost its price');
  }
}
