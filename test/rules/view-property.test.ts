import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, always, at, BRUTE, distance, PREY, SWORD_TID, VIEW_LAG_MS } from '../support/arena.ts';

const RADIUS = 1_000;
const LEAVING = 1_200;
/** Shows that the runs did not all miss some part of the game. */
const seenKinds = new Set();

const place = fc.record({ x: fc.integer({ min: -2_000, max: 2_000 }), z: fc.integer({ min: -1_200, max: 1_200 }) });
const VERBS = 'run run run attack attack attack teleport far take resurrect resurrect leave relog stop'.split(' ');
const action = fc.record({
  verb: fc.constantFrom(...VERBS),
  who: fc.nat(5),
  which: fc.nat(99),
  to: place,
  pauseMs: fc.constantFrom(0, 0, 0, 50, 50, 300, 1_000, 3_000),
});

/** Plays actions, and after every tick compares each player's view with one worked out from all distances. */
class Referee {
  /** By character. */
  players = [];
  /** For a player and a subject, since when the view has disagreed with their distance. */
  wrongSince = new Map();
  diedAt = new Map();
  loading = new Set();
  /** The ids that could be seen in the last tick. */
  shown = new Set();

  constructor(seed, tickMs) {
    const loot = { minGold: 1, maxGold: 9, drops: [always(SWORD_TID)], respawnSeconds: 5, radius: 1_500, home: at(0) };
    this.arena = new Arena({
      settings: {
        'world.seed': seed,
        'world.tick_ms': tickMs,
        'world.view_radius': RADIUS,
        'villages.human': [-900, 0, 900],
        'limits.ground_items': 12,
      },
      sword: { range: 500 },
      monsters: [
        { ...loot, ...PREY, count: 8 },
        { ...loot, maxHp: 40, count: 4, runSpeed: 9_000 },
        { ...loot, ...BRUTE, count: 3, runSpeed: 7_000 },
      ],
      npcs: [{ position: at(-1_000) }, { position: at(700, 700) }],
    });
  }

  play({ verb, who, which, to: { x, z }, pauseMs }) {
    const { arena } = this;
    const player = this.players[who];
    const to = at(x, z);
    const choose = (things) => things.filter((thing) => player.sees(thing)).at(which % 2 === 0 ? 0 : -1) ?? { id: 0 };
    if (!player) this.admit(who, to, which % 4 > 0);
    else if (this.loading.has(player) && verb !== 'leave') this.enter(player);
    else if (verb === 'run') player.runTo(to);
    else if (verb === 'stop') player.stop();
    else if (verb === 'attack') player.attack(choose(arena.monsters.filter(({ hp }) => hp > 0)));
    else if (verb === 'take') player.pickUp(choose(arena.piles));
    else if (verb === 'resurrect') player.resurrect();
    else if (verb === 'teleport') player.teleport(to);
    else if (verb === 'far') player.teleport(at(x + 512 * RADIUS, z));
    else {
      player.leave();
      this.players[who] = undefined;
      if (verb === 'relog') this.admit(who, to, true);
    }
    this.wait(pauseMs);
  }

  admit(who, position, entersAtOnce) {
    this.players[who] = this.arena.admit(position, { id: who + 1 });
    this.loading.add(this.players[who]);
    if (entersAtOnce) this.enter(this.players[who]);
  }

  enter(player) {
    player.send({ kind: 'enter' });
    this.loading.delete(player);
  }

  wait(ms) {
    for (const end = this.arena.now + ms; this.arena.now < end; ) {
      this.arena.step();
      this.check(VIEW_LAG_MS);
    }
  }

  /** A corpse lies for 20 s, and nothing is there from then until the respawn. */
  isPresent(monster) {
    if (monster.hp > 0) this.diedAt.delete(monster);
    else if (!this.diedAt.has(monster)) this.diedAt.set(monster, this.arena.now);
    return monster.hp > 0 || this.arena.now < this.diedAt.get(monster) + 20_000;
  }

  check(lagMs) {
    const { arena } = this;
    const players = this.players.filter((player) => player && !this.loading.has(player));
    const things = [...arena.monsters.filter((monster) => this.isPresent(monster)), ...arena.npcs, ...arena.piles];
    const subjects = [...players, ...things].map(({ id, position }) => ({ id, position }));
    const ids = new Set(subjects.map(({ id }) => id));
    const news = new Map(players.map((player) => [player.id, player.timeline.splice(0)]));
    const hasJumped = (id) =>
      news.get(id)?.some(({ kind, about }) => about === id && (kind === 'placed' || kind === 'entered'));
    const isUrgent = new Set([...ids].filter((id) => !this.shown.has(id) || hasJumped(id)));
    const wrongSince = new Map();

    for (const player of players) {
      const fail = (id, why) => assert.unreachable(`at ${arena.now} ms, for player ${player.id}, ${id} ${why}`);
      const { position: here } = player;
      const heard = news.get(player.id);
      for (const id of player.view) if (!ids.has(id)) fail(id, 'is a ghost');
      for (const { kind } of heard) seenKinds.add(kind);
      for (const [index, { id, position }] of subjects.entries()) {
        if (id === player.id) continue;
        const apart = distance(here, position);
        const isSeen = player.view.has(id);
        const change = heard.findLast(({ kind, about }) => about === id && ['appeared', 'vanished'].includes(kind));
        const leaving = index < players.length ? RADIUS : LEAVING;
        if (change && (isSeen ? apart > RADIUS : apart <= leaving)) fail(id, `${change.kind} ${apart} away`);
        if (isSeen ? apart <= leaving : apart > RADIUS) continue;

        const key = `${player.id} ${id}`;
        wrongSince.set(key, this.wrongSince.get(key) ?? arena.now);
        const allowedMs = isUrgent.has(id) || isUrgent.has(player.id) ? 0 : lagMs;
        if (arena.now - wrongSince.get(key) >= allowedMs)
          fail(id, `is still ${isSeen ? 'seen' : 'unseen'} ${apart} away`);
      }
      for (const other of players) if (player.sees(other) !== other.sees(player)) fail(other.id, 'is seen one way');
    }
    this.wrongSince = wrongSince;
    this.shown = ids;
  }

  /** Ends every run and fight, and demands exact views. */
  settle() {
    for (const player of this.players) player?.stop();
    this.wait(50);
    const { Attack, Motion } = this.arena.world.components;
    const [{ attackers }, { movers }] = [Attack, Motion];
    const deadline = this.arena.now + 120_000;
    for (let stillSince = this.arena.now; this.arena.now - stillSince <= VIEW_LAG_MS; this.wait(50)) {
      if (movers.size + attackers.size > 0) stillSince = this.arena.now;
      assert.ok(this.arena.now < deadline, 'the world never comes to rest');
    }
    this.check(0);
  }
}

// The arena itself refuses a double appearance, an unknown removal, and news of anything out of view.
test('R-VIEW-1, R-VIEW-2, R-VIEW-3, R-VIEW-4, R-VIEW-5: whatever happens, each view matches what is near', () => {
  const actions = fc.array(action, { minLength: 80, maxLength: 140 });
  const property = fc.property(fc.nat(), fc.constantFrom(50, 50, 130, 250), actions, (seed, tickMs, script) => {
    const referee = new Referee(seed, tickMs);
    for (const step of script) referee.play(step);
    referee.settle();
  });
  fc.assert(property, { seed: 5, numRuns: 25, endOnFailure: true });
  for (const kind of ['appeared', 'vanished', 'moved', 'struck', 'died', 'resurrected', 'placed', 'itemAdded']) {
    assert.ok(seenKinds.has(kind), `no run had a ${kind} event`);
  }
});

test.run();
