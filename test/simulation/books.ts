// Double-entry bookkeeping for the whole world. What should change comes from the tables and from what was asked.

import { ANYONE } from '../../components/ground-drop.ts';
import { distanceBetween, isMonster } from '../../src/engine/entities.ts';
import { GOLD_TID, NpcFunction } from '../../src/tables/content.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';

/** R-LOOT-9 and R-LOOT-8 */
const PILE_MS = 45_000;
const FARTHEST_LOOT = 151 * Math.SQRT2;

/** Counts by TID, gold included. */
export class Totals {
  readonly counts: Record<number, number> = {};

  add(tid: number, count: number) {
    this.counts[tid] = (this.counts[tid] ?? 0) + count;
    if (this.counts[tid] === 0) delete this.counts[tid];
  }

  addState({ gold, items }, sign = 1) {
    this.add(GOLD_TID, sign * gold);
    for (const { tid, count } of items) this.add(tid, sign * count);
    return this;
  }
}

export class Books {
  private readonly world;
  private readonly expected = new Totals();
  /** By id, as the last tick left them. */
  private readonly piles = new Map<number, any>();
  private readonly itemsByLiveId = new Map<number, any>();
  private readonly gold = new Map<number, number>();
  private lastLearned;
  private trades: Tick['trades'] = new Map();

  constructor(world) {
    this.world = world;
  }

  afterTick(tick: Tick) {
    for (const { profile, state } of tick.admissions) {
      this.expected.addState(state);
      this.gold.set(profile.id, state.gold);
    }
    for (const order of tick.ordersDone) this.enterOrder(order);
    for (const event of tick.events) this.enterEvent(event, tick);
    for (const state of tick.lastStates.values()) this.expected.addState(state, -1);
    this.enterPiles(tick);

    const found = new Totals();
    for (const state of tick.states.values()) found.addState(state);
    for (const { tid, count } of this.piles.values()) found.add(tid, count);
    mustEqual(found.counts, this.expected.counts, 'the totals by TID are not those of the books');
    this.remember(tick);
  }

  private enterOrder({ kind, playerId, gold, gift }) {
    if (kind === 'setGold') this.expected.add(GOLD_TID, this.gainGold(playerId, gold - this.gold.get(playerId)));
    if (kind === 'give')
      this.expected.add(gift.tid, gift.tid === GOLD_TID ? this.gainGold(playerId, gift.count) : gift.count);
  }

  private gainGold(playerId: number, gained: number) {
    this.gold.set(playerId, this.gold.get(playerId) + gained);
    return gained;
  }

  private enterEvent(event, tick: Tick) {
    const { expected } = this;
    const { items } = this.world.content;
    const asked = (kind) => tick.requests.find((request) => request.playerId === event.about && request.kind === kind);
    if (event.kind === 'itemUsed') expected.add(event.tid, -1);
    if (event.kind === 'pickUpAnswered' && event.taken) {
      this.piles.delete(event.groundItemId);
      if (event.tid === GOLD_TID) this.gainGold(event.about, event.count);
    }
    // A trade changes no total, but it does change what a GM's next /money adds.
    if (event.kind === 'traded' && event.step === 'done')
      this.gainGold(event.about, this.trades.get(event.otherId).gold - this.trades.get(event.about).gold);
    if (
      event.kind === 'itemRemoved' &&
      event.item.tradeSlot === undefined &&
      asked('destroyItem')?.itemId === event.item.liveId
    ) {
      const { tid, count } = this.itemsByLiveId.get(event.item.liveId);
      expected.add(tid, -count);
    }
    if (event.kind === 'skillLearned' || event.kind === 'skillUpgraded') this.lastLearned = event.skill;
    if (event.kind === 'trainingAnswered' && event.outcome === 'done') {
      const { price } = this.world.content.skills.get(this.lastLearned.tid).levels[this.lastLearned.level - 1];
      expected.add(GOLD_TID, this.gainGold(event.about, -price));
    }
    if (event.kind === 'shopAnswered' && event.outcome === 'sold') {
      const { tid, count } = this.itemsByLiveId.get(asked('sell').itemId);
      expected.add(tid, -count);
      expected.add(GOLD_TID, items.get(tid).sellPrice * count);
    }
    if (event.kind === 'shopAnswered' && event.outcome === 'bought') {
      const entry = this.shopEntry(asked('buy').itemId, tick);
      const count = asked('buy').count || entry.count;
      expected.add(entry.tid, count);
      expected.add(GOLD_TID, -Math.max(1, Math.round(items.get(entry.tid).buyPrice * count)));
    }
  }

  private shopEntry(id: number, { npcs }: Tick) {
    const { firstEntryId, placement } = this.world.components.Npc;
    const npc = npcs.findLast((one) => firstEntryId[one] <= id);
    const { value } = placement[npc].functions.find((offer) => offer.function === NpcFunction.shop);
    return this.world.content.shops.get(value).entries[id - firstEntryId[npc]];
  }

  private enterPiles({ piles }: Tick) {
    const { world } = this;
    const { GroundDrop, Identity } = world.components;
    for (const [id, { tid, count, goneAt }] of this.piles) {
      must(world.entityById.has(id) === world.now < goneAt, 'a pile did not last its time:', id);
      if (world.now < goneAt) continue;
      this.expected.add(tid, -count);
      this.piles.delete(id);
    }
    for (const pile of piles) {
      const [id, tid, count] = [Identity.id[pile], Identity.tid[pile], GroundDrop.count[pile]];
      const known = this.piles.get(id);
      this.piles.set(id, { tid, count, goneAt: known?.goneAt ?? world.now + PILE_MS });
      // Gold that a player drops has only moved.
      if (known || GroundDrop.ownerId[pile] === ANYONE) continue;
      const isItsLoot = ({ victim }) =>
        isMonster(world, victim) && distanceBetween(world, victim, pile) <= FARTHEST_LOOT;
      must(world.bus.of('killed').some(isItsLoot), 'loot fell where no monster died:', id);
      this.expected.add(tid, count);
    }
  }

  private remember({ players, states, trades }: Tick) {
    this.trades = trades;
    this.itemsByLiveId.clear();
    for (const player of players)
      for (const held of this.world.components.Inventory.items[player]) this.itemsByLiveId.set(held.liveId, held);
    for (const [id, { gold }] of states) this.gold.set(id, gold);
  }
}
