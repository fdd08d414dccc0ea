// A bot for the kill test that hands in one quest after another, and calls a script that pays it and counts.
import { setTimeout as delay } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { play } from '../support/socket-player.ts';

const [QUEST_GOLD, VISIT_GOLD] = [1_000, 1];

export const ERRANDS = `import { defineCommand, defineComponent, defineQuest, defineResource } from 'aushard';
const Visits = defineComponent({ name: 'visits', fields: { count: 0 }, saved: true });
const Total = defineResource({ name: 'total', fields: { count: 0 }, saved: true });
export const quests = Array.from({ length: 2_000 }, (_, index) =>
  defineQuest({ name: 'Errand ' + index, tid: index + 1, after: index || undefined, reward: { gold: ${QUEST_GOLD} } }));
export const visit = defineCommand({ name: 'visit', run({ player, world, act, reply }) {
  world.add(player, Visits);
  world.get(player, Visits).count++;
  world.resource(Total).count++;
  act.give(player, { gold: ${VISIT_GOLD} });
  reply('Paid');
} });
export const tally = defineCommand({ name: 'tally', run({ player, world, look, reply }) {
  const done = quests.filter(({ tid }) => look.quest(player, tid) === 'done').length;
  reply(JSON.stringify({ done, visits: world.get(player, Visits)?.count ?? 0, total: world.resource(Total).count }));
} });`;

export class Quester {
  isStopped = false;
  done = 0;
  private startingGold: number | undefined;
  private client;

  constructor(readonly name: string) {}

  /** Gives what it holds. */
  async enter(address: string) {
    this.client = await play(address, this.name);
    const { gold } = this.client.model.self;
    this.startingGold ??= gold;
    const tally = JSON.parse(await this.client.talk.command('/tally'));
    this.done = tally.done;
    return { gold, ...tally };
  }

  async prepare() {}

  /** Until it is stopped. */
  async trade() {
    this.isStopped = false;
    while (!this.isStopped) {
      await this.runErrand().catch((error) => {
        if (!this.isStopped || error instanceof assert.Assertion) throw error;
      });
    }
  }

  audit({ gold, done, visits, total }, round: string) {
    assert.is(
      gold - this.startingGold,
      done * QUEST_GOLD + visits * VISIT_GOLD,
      `${round}: a reward was lost or paid twice`,
    );
    assert.is(total, visits, `${round}: a resource and a component were not saved together`);
  }

  private async runErrand() {
    const { journal, talk } = this.client;
    const tid = this.done + 1;
    // It may have been accepted before the last kill, and the one before it must not pay again.
    journal.accept(tid);
    journal.handIn(tid);
    if (tid > 1) journal.handIn(tid - 1);
    this.done++;
    await talk.command('/visit');
    // Within the limit on a player's requests.
    await delay(100);
  }
}
