// A seeded world with no network, clock or store, and a record of all that its players were told.

import * as assert from 'uvu/assert';
import { Meter } from '../../src/ecs/meter.ts';
import { hasComponent, positionOf } from '../../src/engine/entities.ts';
import { schedule } from '../../src/engine/schedule.ts';
import { stateOf, statsOf } from '../../src/engine/snapshots.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { createGameWorld, SYSTEMS } from '../../systems/index.ts';
import { characterRules } from '../../systems/session/character-rules.ts';
import { populate } from '../../systems/spawning/populate.ts';
import { arenaContent, at, KNIGHT_TID } from './arena-content.ts';

export * from './arena-content.ts';

/** R-VIEW-5: by this time every view is up to date. */
export const VIEW_LAG_MS = 500;

const HEARD_FROM_AFAR = new Set(['spoke', 'announcement', 'memberChanged']);

export const distance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
export const kindsOf = (events) => events.map(({ kind }) => kind);
export const range = (length: number) => Array.from({ length }, (_, index) => index);
export const gapsOf = (times: number[]) => times.slice(1).map((time, index) => time - times[index]);

export function assertWithin(value: number, min: number, max: number, what = 'the value') {
  assert.ok(value >= min && value <= max, `${what} is ${value}, not from ${min} to ${max}`);
}

export function assertNear(value: number, expected: number, tolerance: number, what = 'the value') {
  assertWithin(value, expected - tolerance, expected + tolerance, what);
}

/** Anything in the world, held by the id that clients know it by. */
export class Thing {
  readonly arena: Arena;
  readonly id: number;

  constructor(arena: Arena, id: number) {
    this.arena = arena;
    this.id = id;
  }

  get exists() {
    return this.arena.world.entityById.has(this.id);
  }

  get entity() {
    if (!this.exists) throw new Error(`nothing has the id ${this.id}`);
    return this.arena.world.entityById.get(this.id);
  }

  get tid() {
    return this.arena.world.components.Identity.tid[this.entity];
  }

  get position() {
    return positionOf(this.arena.world, this.entity);
  }

  get hp() {
    return this.arena.world.components.Vitals.hp[this.entity];
  }

  get stats() {
    return statsOf(this.arena.world, this.entity);
  }

  /** A pile's size. */
  get count() {
    return this.arena.world.components.GroundDrop.count[this.entity];
  }
}

/** One stay of a character in the world. Its requests are applied by the next tick, unless a method says that it steps. */
export class Player extends Thing {
  /** Events with `time` and `about`, the subject's id. A hit has `by`, and an appearance `hp` and `position`. */
  readonly timeline = [];
  /** The ids that a client would be showing. */
  readonly view = new Set<number>();

  get state() {
    return stateOf(this.arena.world, this.entity);
  }

  get name() {
    return `Player${this.id}`;
  }

  /** With their live ids. */
  get items() {
    return this.arena.world.components.Inventory.items[this.entity];
  }

  get notices() {
    return this.heard('notice').map(({ text }) => text);
  }

  inSlot(slot: number) {
    return this.items.find((item) => !item.worn && item.slot === slot);
  }

  wornOn(part: number) {
    return this.items.find((item) => item.worn && item.slot === part);
  }

  /** Steps one tick, and gives the events that the player heard in it. */
  ask(request) {
    const before = this.timeline.length;
    this.send(request);
    this.arena.step();
    return this.timeline.slice(before);
  }

  sees(thing) {
    return this.view.has(thing.id);
  }

  heard(kind: string, subject?) {
    return this.timeline.filter((event) => event.kind === kind && (!subject || event.about === subject.id));
  }

  hitsBy(attacker) {
    return this.heard('struck').filter(({ by }) => by === attacker.id);
  }

  send(request) {
    this.arena.world.commands.push({ kind: 'request', playerId: this.id, request });
  }

  runTo(destination, fields = {}) {
    this.send({ kind: 'move', destination, running: true, ...fields });
  }

  stop(fields = {}) {
    this.send({ kind: 'move', running: true, ...fields });
  }

  attack(target) {
    this.send({ kind: 'attack', targetId: target.id });
  }

  pickUp(pile) {
    this.send({ kind: 'pickUp', groundItemId: pile.id });
  }

  resurrect() {
    this.send({ kind: 'resurrect' });
  }

  teleport(to) {
    this.arena.world.commands.push({ kind: 'teleport', playerId: this.id, to });
  }

  leave() {
    this.arena.world.commands.push({ kind: 'leave', playerId: this.id });
  }

  /** Steps until it has struck one hit, and gives the time of it. The next tick ends the attack. */
  strikeOnce(target) {
    const before = this.hitsBy(this).length;
    this.attack(target);
    const time = this.arena.until(() => this.hitsBy(this).length > before);
    this.stop();
    return time;
  }

  /** Steps until the target is dead, and gives the time of its death. */
  slay(target) {
    this.attack(target);
    return this.arena.until(() => target.hp === 0);
  }

  /** Provokes the monster and steps until it has won. Gives the time of the death. */
  fallTo(monster) {
    this.attack(monster);
    return this.arena.until(() => this.hp === 0);
  }

  /** Steps one tick, and says whether the answer was yes. */
  tryToTake(pile) {
    const before = this.heard('pickUpAnswered').length;
    this.pickUp(pile);
    this.arena.step();
    const answers = this.heard('pickUpAnswered').slice(before);
    assert.equal(
      answers.map(({ groundItemId }) => groundItemId),
      [pile.id],
    );
    return answers[0].taken;
  }

  /** Refuses what would confuse a client, so every test checks that too. */
  receive(event) {
    const { kind, about } = event;
    const isKnown = about === this.id || HEARD_FROM_AFAR.has(kind) || this.view.has(about);
    const isArrival = kind === 'appeared' || kind === 'cameIntoView';
    if (isKnown === isArrival) {
      throw new Error(
        `at ${event.time} ms player ${this.id} got ${kind} for ${about}, ${isKnown ? 'in' : 'out of'} view`,
      );
    }
    if (isArrival) this.view.add(about);
    if (kind === 'vanished' || kind === 'wentBeyondView') this.view.delete(about);
    this.timeline.push(event);
  }
}

export class Arena {
  readonly world;
  readonly rules;
  /** In the order of the spawn points. */
  readonly monsters: Thing[];
  readonly npcs: Thing[];
  private readonly runSystems = schedule(SYSTEMS, new Meter());
  private readonly bySeat: Player[] = [];
  private itemsMade = 0;

  /** Takes the options of `arenaContent`, or a whole `content`. `dice` is for `loadDice`. */
  constructor({ settings: given = {}, dice, content: ready, firstTick, ...tables }: any = {}) {
    const content = ready ?? arenaContent(tables);
    const settings = resolveSettings({
      'world.seed': 1,
      'limits.players': 16,
      'limits.ground_items': 64,
      'limits.summons': 64,
      ...given,
    });
    this.world = createGameWorld({ content, settings, epoch: 1, firstTick });
    this.rules = characterRules(content, settings);
    populate(this.world);
    this.monsters = this.all('Monster');
    this.npcs = this.all('Npc');
    if (dice !== undefined) this.loadDice(dice);
  }

  get now(): number {
    return this.world.now;
  }

  /** Oldest first. */
  get piles() {
    return this.all('GroundDrop');
  }

  /** Makes every draw this fraction of its range. At 0 every hit lands, for its least damage. */
  loadDice(fraction: number) {
    this.world.random.fraction = () => fraction;
  }

  create(tid = KNIGHT_TID) {
    return this.rules.create({ tid, face: 0, hair: 0 }, () => `kit-${++this.itemsMade}`)?.state;
  }

  /** Queues a new character, with any fields of its state changed. It has not loaded the map yet. */
  admit(position = at(0), { id, tid = KNIGHT_TID, ...changes }: any = {}) {
    const seat = this.bySeat.length;
    const player = new Player(this, id ?? seat + 1);
    this.bySeat.push(player);
    const profile = { id: player.id, name: `Player${player.id}`, account: 'arena', slot: 0, tid, face: 0, hair: 0 };
    const state = { ...this.create(tid), ...changes, position };
    const admission = { profile, state, epoch: seat + 1, gmLevel: 0, mutedMs: 0, route: { seat, dialect: 0 } };
    this.world.commands.push({ kind: 'admit', admission });
    return player;
  }

  /** Steps one tick, in which a player enters the game. */
  join(position = at(0), changes = {}) {
    const player = this.admit(position, changes);
    player.send({ kind: 'enter' });
    this.step();
    return player;
  }

  step(ticks = 1) {
    for (let done = 0; done < ticks; done++) {
      this.runSystems(this.world);
      this.deliver();
    }
  }

  wait(ms: number) {
    this.step(Math.ceil(ms / this.world.tickMs));
  }

  /** Steps up to and including the tick at `time`. */
  stepTo(time: number) {
    this.wait(time - this.now);
  }

  /** Stops so that the next tick is the one at `time`. */
  stepToJustBefore(time: number) {
    this.stepTo(time - this.world.tickMs);
  }

  /** Steps at least once, and gives the time at which the condition came true. */
  until(condition: () => unknown, limitMs = 120_000) {
    const deadline = this.now + limitMs;
    while (this.now < deadline) {
      this.step();
      if (condition()) return this.now;
    }
    throw new Error(`still false after ${limitMs} ms: ${condition.toString()}`);
  }

  private all(component: string) {
    const { entityById } = this.world;
    const ids = [...entityById.keys()].filter((id) => hasComponent(this.world, entityById.get(id), component));
    return ids.sort((a, b) => a - b).map((id) => new Thing(this, id));
  }

  /** The only reader of the event queue's layout. */
  private deliver() {
    const { world } = this;
    const { Identity, Connection, Vitals } = world.components;
    const { events, subjects, audiences, audienceEnds, length } = world.events;
    for (let index = 0, start = 0; index < length; start = audienceEnds.items[index++]) {
      const subject = subjects.items[index];
      const event = { ...events[index], time: world.now, about: Identity.id[subject] };
      if (event.kind === 'struck') event.by = Identity.id[event.attacker];
      if (event.kind === 'appeared')
        Object.assign(event, { hp: Vitals.hp[subject], position: positionOf(world, subject) });
      for (let place = start; place < audienceEnds.items[index]; place++) {
        this.bySeat[Connection.seat[audiences.items[place]]]?.receive(event);
      }
    }
  }
}
