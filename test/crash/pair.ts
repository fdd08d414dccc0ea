// Two bots for the kill test that trade only with each other. They work out what each trade should leave them with.
import { isDeepStrictEqual } from 'node:util';
import * as assert from 'uvu/assert';
import { ItemStatus } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { play } from '../support/socket-player.ts';

const POTION = 190;

const stacksOf = (items): string[] => items.map(({ tid, count }) => `${count} of ${tid}`);
const holdingsOf = ({ model }) => ({ gold: model.self.gold, stacks: stacksOf(model.inventory()).sort() });

function afterTrade({ gold, stacks }, given, taken) {
  const kept: string[] = [...stacks];
  for (const stack of stacksOf(given.items)) kept.splice(kept.indexOf(stack), 1);
  return { gold: gold - given.gold + taken.gold, stacks: [...kept, ...stacksOf(taken.items)].sort() };
}

export class Pair {
  /** What both hold, at first and after each trade that they confirmed. `at` is when they heard that it was done. */
  books = [];
  tradesKept = 0;
  isStopped = false;
  private clients = [];

  constructor(
    readonly names: string[],
    private readonly random,
  ) {}

  /** Gives what each holds. */
  async enter(address: string) {
    this.clients = await Promise.all(this.names.map((name) => play(address, name)));
    return this.clients.map(holdingsOf);
  }

  async prepare() {
    const { x, z } = this.clients[0].model.self.lastMove.to;
    await this.both(async ({ talk }) => {
      await talk.command(`/move ${x},${z}`);
      await talk.command('/money 100000000');
      await talk.command(`/additem ${POTION} ${this.random.whole(100, 200)}`);
    });
  }

  /** Until it is stopped. */
  async trade() {
    this.isStopped = false;
    this.books = [{ at: Number.NEGATIVE_INFINITY, holdings: this.clients.map(holdingsOf) }];
    while (!this.isStopped) {
      await this.tradeOnce().catch((error) => {
        if (!this.isStopped || error instanceof assert.Assertion) throw error;
      });
    }
  }

  /** Gives when the earliest trade that was lost took place, if any was. Both must have lost the same ones. */
  audit(holdings, round: string): number | undefined {
    const kept = this.books.findLastIndex((line) => isDeepStrictEqual(line.holdings, holdings));
    assert.ok(kept >= 0, `${round}: ${this.names.join(' and ')} never held this together, ${JSON.stringify(holdings)}`);
    this.tradesKept += kept;
    return this.books[kept + 1]?.at;
  }

  private both(step: (client, other) => unknown) {
    return Promise.all(this.clients.map((client, index) => step(client, this.clients[1 - index])));
  }

  private async tradeOnce() {
    const [asker, asked] = this.clients;
    await this.both((client, other) => client.until(() => client.model.characters.has(other.model.cid)));
    asker.trade.ask(asked.model.cid);
    await asked.until(() => asked.model.trade.stage === 'asked');
    asked.trade.accept();
    await this.both((client) => client.until(() => client.model.trade.stage === 'open'));
    const offers = this.clients.map((client) => this.offer(client));
    await this.both((client) =>
      client.until(() => client.model.trade.own.isLocked && client.model.trade.other.isLocked),
    );

    // Entered first, as it may be saved and never heard of.
    const holdings = this.books.at(-1).holdings.map((held, side) => afterTrade(held, offers[side], offers[1 - side]));
    const line = { holdings, at: undefined };
    this.books.push(line);
    await this.both((client) => {
      client.trade.confirm();
      return client.until(() => client.model.trade.stage === 'none');
    });
    line.at = performance.now();
    assert.equal(this.clients.map(holdingsOf), holdings, 'a trade did not move what was on offer');
  }

  /** The gold makes it all but certain that no two lines of the books are alike. */
  private offer({ model, trade }) {
    const inBag = model.inventory().filter(({ status }) => status === ItemStatus.bag);
    const first = this.random.below(Math.max(1, inBag.length));
    const offer = { gold: this.random.whole(1, 100_000), items: inBag.slice(first, first + this.random.whole(1, 3)) };
    for (const { iid } of offer.items) trade.offer(iid);
    trade.offerGold(offer.gold);
    trade.lock();
    return offer;
  }
}
