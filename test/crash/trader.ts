// A bot for the kill test. It keeps its own books, from what the shard tells it.
import { isDeepStrictEqual } from 'node:util';
import { ItemStatus } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { ShopResult } from '../../src/protocols/aupacket/codec/layouts/npc.ts';
import { GOLD_TID, NpcFunction } from '../../src/tables/content.ts';
import { play } from '../support/socket-player.ts';

/** Loot is less, so an amount says that a pile is a player's, and nearly always which. */
const MIN_PASSED = 1_000;

export const PINATA = `import { defineMonster } from 'aushard';
export default defineMonster({
  name: 'Pinata', like: 450, stats: { maxHp: 1, minDamage: 0, maxDamage: 0, minGold: 5, maxGold: 50 },
  loot: [{ item: 11 }, { item: 190, count: [1, 5] }],
});`;

const holdingsOf = ({ model }) => ({
  gold: model.self.gold,
  items: model
    .inventory()
    .map(({ tid, count, slot }) => JSON.stringify([tid, count, slot]))
    .sort()
    .join(),
});

export class Trader {
  /** After each action that changed something: `{ at, holdings, did, passed }`. `at` is when it heard so, and `passed` is negative for a drop. */
  books = [];
  client;
  isStopped = false;

  constructor(
    readonly name: string,
    private readonly random,
  ) {}

  /** Gives what it holds. */
  async enter(address: string) {
    this.address = address;
    this.client = await play(address, this.name, {
      onPacket: ({ name }) => {
        if (name === 'item' || name === 'character') this.heardAt ??= this.hasChanged() ? performance.now() : undefined;
      },
    });
    this.entries = undefined;
    return holdingsOf(this.client);
  }

  async prepare() {
    const { model, talk } = this.client;
    const { x, z } = this.merchant().lastMove.to;
    await talk.command(`/move ${x},${z}`);
    if (model.self.gold === 0) await talk.command('/money 100000000');
  }

  /** Until it is stopped. */
  async trade() {
    this.isStopped = false;
    this.books = [{ at: Number.NEGATIVE_INFINITY, holdings: holdingsOf(this.client) }];
    const actions = ['hunt', 'take', 'take', 'take', 'buy', 'sell', 'sell', 'pass', 'pass'];
    while (!this.isStopped) {
      // Seldom, because each logout brings the next checkpoint forward.
      const did = this.random.below(40) === 0 ? 'relog' : this.pick(actions);
      const { client } = this;
      this.heardAt = undefined;
      try {
        await this[did]();
        // A round trip, after which all that the action brought about has been heard.
        await this.client.pickUp(1);
      } catch (error) {
        if (!this.isStopped) throw error;
      }
      this.note(did, client);
    }
  }

  private note(did: string, client) {
    const holdings = holdingsOf(client);
    const gained = holdings.gold - this.books.at(-1).holdings.gold;
    const passed = (did === 'pass' || did === 'take') && Math.abs(gained) >= MIN_PASSED ? gained : 0;
    if (did === 'relog' || this.heardAt) this.books.push({ at: this.heardAt, holdings, did, passed });
  }

  private hasChanged() {
    return this.books.length > 0 && !isDeepStrictEqual(holdingsOf(this.client), this.books.at(-1).holdings);
  }

  private merchant() {
    return this.client.model
      .others('npc')
      .find(({ functions, name }) => functions.has(NpcFunction.shop) && name.includes('Merchant'));
  }

  private pick(list) {
    return list[this.random.below(list.length)];
  }

  async hunt() {
    const { model, talk } = this.client;
    await talk.command('/spawn Pinata');
    const prey = model.others('monster').findLast(({ dead, maxHp }) => maxHp === 1 && !dead);
    if (prey) this.client.attack(prey.cid);
  }

  /** Not gold that it dropped itself, after which it would hold what it held before. */
  async take() {
    const { model } = this.client;
    const isOwn = ({ tid, count }) => tid === GOLD_TID && this.books.some(({ passed }) => passed === -count);
    const pile = this.pick(
      model.groundItems().filter((lying) => [0, model.cid].includes(lying.ownerCid) && !isOwn(lying)),
    );
    if (pile) await this.client.pickUp(pile.iid);
  }

  private async listShop() {
    return (this.entries ??= await this.client.shop.list(this.merchant().cid));
  }

  async buy() {
    const result = await this.client.shop.buy(this.pick(await this.listShop()).iid);
    if (result !== ShopResult.bought && result !== ShopResult.noRoom) throw new Error(`buying gave ${result}`);
  }

  async sell() {
    await this.listShop();
    const stack = this.pick(this.client.model.inventory().filter(({ status }) => status === ItemStatus.bag));
    if (stack) await this.client.shop.sell(stack.iid);
  }

  async pass() {
    this.client.bag.dropGold(this.random.whole(MIN_PASSED, 100_000));
  }

  /** Half of the time without hanging up first. */
  async relog() {
    if (this.random.below(2) === 0) await this.client.close();
    const holdings = JSON.stringify(await this.enter(this.address));
    if (holdings !== JSON.stringify(this.books.at(-1).holdings)) this.fault = `${this.name} came back with ${holdings}`;
  }
}
