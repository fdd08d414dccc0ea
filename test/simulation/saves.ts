// Follows the store through every write, and compares it with the world.
import { isDeepStrictEqual } from 'node:util';
import { loadState } from '../../src/roles/realm/roster.ts';
import { Totals } from './books.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';

const MAX_LOST_TICKS = 2_000 / 50;

/** Position alone is saved only once a minute, and a status's times run down by themselves. */
const lasting = (state) => ({
  ...state,
  position: undefined,
  statuses: state.statuses?.map(({ effect, stacks }) => [effect.key, stacks]),
});
const asStored = (state) => JSON.parse(JSON.stringify(state));
/** They run down by themselves. */
const withoutCooldowns = (state) => Object.fromEntries(Object.entries(state).filter(([key]) => key !== 'cooldowns'));

export class Saves {
  private readonly store;
  /** By character, as are the other maps of states. */
  private stored = new Map<number, any>();
  /** The latest state of all who are in the world, or have left it and are not saved yet. */
  private readonly latest = new Map<number, any>();
  private readonly inWorld = new Set<number>();
  /** R-DEATH-6 raises them as they arrive, which needs no save: it would happen again. */
  private readonly raised = new Map<number, any>();
  private readonly latestByTick = new Map<number, Map<number, any>>();
  private readonly giftsTyped = new Set<string>();
  private number = 0;
  /** The last tick that the store matched, or in which it was excused by a failed write. */
  private matchedAt = 0;

  constructor(store) {
    this.store = store;
  }

  afterTick(tick: Tick, number: number) {
    this.number = number;
    for (const { profile, state } of tick.admissions) {
      must(!this.latest.has(profile.id), 'a character was loaded while live or unsaved:', profile.name);
      mustEqual(
        withoutCooldowns(state),
        this.stored.get(profile.id),
        'a character was not loaded as stored:',
        profile.name,
      );
      this.raised.set(profile.id, state.hp === 0 ? lasting(tick.states.get(profile.id)) : undefined);
    }
    this.inWorld.clear();
    for (const [id, state] of [...tick.lastStates, ...tick.states]) this.latest.set(id, state);
    for (const id of tick.states.keys()) this.inWorld.add(id);
    for (const { line } of tick.reports) this.giftsTyped.add(/^\/create \w+ (.*)/.exec(line)?.[1]);

    this.latestByTick.set(number, new Map(this.latest));
    this.latestByTick.delete(number - MAX_LOST_TICKS);
    if ([...this.latest].every(([id, state]) => this.isStored(id, state))) this.matchedAt = number;
    must(number - this.matchedAt <= MAX_LOST_TICKS, 'a crash now would lose more than 2 s');
  }

  afterJob({ method, args, answer, askedAfterTick }) {
    const before = this.stored;
    this.stored = new Map(
      [...this.store.profiles.getKeys()].map((id) => [id, withoutCooldowns(loadState(this.store, id))]),
    );
    const ids = [...this.stored.values()].flatMap(({ items }) => items.map(({ id }) => id));
    must(new Set(ids).size === ids.length, 'an item id is stored twice');
    if (method !== 'checkpoint') return this.checkOtherWrite(before);
    if (answer.status === 'saved') return this.checkCheckpoint(args[0], askedAfterTick, before);
    mustEqual(answer.status, 'failed', 'a checkpoint was refused');
    mustEqual(this.stored, before, 'a failed checkpoint changed the store');
    this.matchedAt = this.number;
  }

  private isStored(id: number, state) {
    const stored = this.stored.get(id);
    return isDeepStrictEqual(lasting(state), lasting(stored)) || isDeepStrictEqual(lasting(state), this.raised.get(id));
  }

  private checkCheckpoint({ saves }, number: number, before) {
    const then = this.latestByTick.get(number);
    for (const [id, stored] of this.stored) {
      if (!then.has(id)) mustEqual(stored, before.get(id), 'a checkpoint changed an absent character:', id);
      else must(this.isStored(id, then.get(id)), 'the store is not the world of tick', number, stored, then.get(id));
    }
    for (const { id, released } of saves) {
      if (!released || !then.has(id)) continue;
      must(!this.inWorld.has(id), 'a character was released while in the world:', id);
      mustEqual(this.stored.get(id), asStored(then.get(id)), 'a character was not saved as it left:', id);
      this.latest.delete(id);
    }
    this.matchedAt = Math.max(this.matchedAt, number);
  }

  /** Making and deleting characters, and gifts to those who are away. */
  private checkOtherWrite(before) {
    for (const [id, old] of before) {
      const state = this.stored.get(id);
      if (isDeepStrictEqual(state, old)) continue;
      must(!this.latest.has(id), 'a live or unsaved character was changed behind the zone:', id);
      if (!state) continue;
      const gains = Object.entries(new Totals().addState(state).addState(old, -1).counts);
      const isGift = ([tid, count]) => this.giftsTyped.has(`${tid} ${count}`);
      must(gains.length === 1 && isGift(gains[0]), 'a stored character changed by no gift:', id, gains);
    }
  }
}
