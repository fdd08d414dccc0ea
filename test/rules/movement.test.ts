import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { Arena, assertWithin, at, DUMMY, distance, PREY, range } from '../support/arena.ts';

function pair(settings = {}) {
  const arena = new Arena({ settings });
  return { arena, ann: arena.join(), bob: arena.join() };
}

test('R-MOVE-1: a player runs 600 and walks 200 units a second', () => {
  const { arena, ann, bob } = pair();
  ann.runTo(at(9_000));
  bob.runTo(at(0, -9_000), { running: false });
  arena.wait(2_000);
  assert.equal([ann.position, bob.position], [at(1_200), at(0, -400)]);
  assert.equal([bob.heard('moved')[0].running, ann.heard('moved')[0].running], [true, false]);
});

test('R-MOVE-2: a move starts from the position claimed, and is relayed from there', () => {
  const { arena, ann, bob } = pair();
  ann.runTo(at(100, 3_000), { claim: at(100, 0) });
  arena.wait(1_000);
  assert.equal(ann.position, at(100, 600));
  const [{ from, to }] = bob.heard('moved', ann);
  assert.equal([from, to], [at(100, 0), at(100, 3_000)]);
});

test("R-MOVE-2: with no claim a move starts from the server's position, mid-run or at the last destination", () => {
  const { arena, ann, bob } = pair();
  ann.runTo(at(6_000));
  arena.wait(1_000);
  ann.runTo(at(600, 300));
  arena.wait(2_000);
  ann.runTo(at(0));
  arena.step();
  assert.equal(
    bob.heard('moved', ann).map(({ from }) => from),
    [at(0), at(600), at(600, 300)],
  );
});

test('R-MOVE-3: a runner follows a straight line and stays at its end', () => {
  const { arena, ann } = pair();
  ann.runTo(at(-606, 808));
  arena.wait(500);
  assert.equal(ann.position, at(-180, 240));
  arena.wait(5_000);
  assert.equal(ann.position, at(-606, 808));
});

test('R-MOVE-3: a stop request halts the runner at once', () => {
  const { arena, ann, bob } = pair();
  ann.runTo(at(6_000));
  arena.wait(1_000);
  ann.stop();
  arena.wait(1_000);
  assert.equal([ann.position, bob.heard('halted', ann)[0].at], [at(600), at(600)]);
});

test('R-MOVE-3: a move to where the player stands leaves it there', () => {
  const { arena, ann } = pair();
  ann.runTo(at(0));
  arena.wait(200);
  assert.equal(ann.position, at(0));
});

test("R-MOVE-3: a range check uses the runner's position, not either end of the run", () => {
  const arena = new Arena({ dice: 0.5, monsters: [{ ...PREY, home: at(0), minGold: 1, maxGold: 1 }] });
  const ann = arena.join();
  ann.slay(arena.monsters[0]);
  const [pile] = arena.piles;
  ann.teleport(at(3_000));
  ann.runTo(at(0));
  assert.not(ann.tryToTake(pile));
  arena.wait(2_000);
  assert.ok(ann.tryToTake(pile));
});

for (const trusted of [false, true]) {
  test(`R-MOVE-4: a move off the map or for another character does nothing, with trust_client ${trusted}`, () => {
    const { arena, ann, bob } = pair({ 'movement.trust_client': trusted });
    ann.runTo(at(6_000));
    for (const bad of [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 2_560_001, -2_560_001]) {
      for (const point of [at(bad), at(0, bad), at(0, 0, bad)]) {
        ann.runTo(point);
        ann.runTo(at(0, 500), { claim: point });
        ann.stop({ claim: point });
      }
    }
    ann.runTo(at(0, 500), { named: bob.id });
    arena.wait(1_000);
    assert.equal([ann.position, bob.position], [at(600), at(0)]);
    assert.equal([bob.heard('moved').length, bob.heard('halted').length, ann.heard('placed').length], [1, 0, 0]);
  });
}

test("R-MOVE-4: a player may name itself, and run to the map's very corner", () => {
  const arena = new Arena();
  const ann = arena.join(at(2_559_900, -2_559_900));
  ann.runTo(at(2_560_000, -2_560_000), { named: ann.id });
  arena.wait(1_000);
  assert.equal(ann.position, at(2_560_000, -2_560_000));
});

test('R-MOVE-4: a player who is still loading cannot move', () => {
  const arena = new Arena();
  const ann = arena.admit();
  ann.runTo(at(500));
  arena.wait(1_000);
  assert.equal(ann.position, at(0));
});

test('R-MOVE-5: a move or a stop ends the attack, but an ignored move does not', () => {
  const arena = new Arena({ monsters: [DUMMY] });
  const players = range(3).map(() => arena.join());
  for (const player of players) player.attack(arena.monsters[0]);
  arena.step();
  players[0].runTo(at(10));
  players[1].stop();
  players[2].runTo(at(Number.NaN));
  arena.wait(2_000);
  assert.equal(
    players.map((player) => player.hitsBy(player).length),
    [1, 1, 3],
  );
});

test("R-MOVE-6: a runner's position is due for saving at least every 60 s", () => {
  const arena = new Arena();
  const ann = arena.join();
  ann.runTo(at(1e6));
  for (const _ of range(4)) {
    arena.world.components.Saved.unsaved.drain();
    arena.until(() => arena.world.components.Saved.unsaved.has(ann.entity), 60_000);
  }
});

test('R-MOVE-6: a player who disconnects is handed over for saving where it had got to', () => {
  const { arena, ann } = pair();
  const { entity } = ann;
  ann.runTo(at(6_000));
  arena.wait(1_000);
  ann.leave();
  arena.step();
  assert.equal([...arena.world.retired], [entity]);
  assert.is(arena.world.components.Position.x[entity], 600);
});

test("R-MOVE-7: a claim of one second's run is believed, and a longer one corrected, however long the rest before", () => {
  const { arena, ann, bob } = pair();
  arena.wait(30_000);
  ann.stop({ claim: at(600) });
  bob.stop({ claim: at(601) });
  arena.step();
  assert.equal([ann.position, bob.position], [at(600), at(0)]);
  assert.equal([ann.heard('placed'), bob.heard('placed', bob).map((event) => event.at)], [[], [at(0)]]);
});

test("R-MOVE-7: after a refused jump the move goes ahead from the server's position, for the player and its viewers", () => {
  const { arena, ann, bob } = pair();
  ann.runTo(at(0, 6_000), { claim: at(50_000) });
  arena.wait(1_000);
  assert.equal(ann.position, at(0, 600));
  assert.equal(
    ann.timeline.slice(-2).map(({ kind }) => kind),
    ['placed', 'moved'],
  );
  assert.equal(bob.heard('moved', ann)[0].from, at(0));
});

test('R-MOVE-7: small jumps share one allowance, which standing refills and running does not', () => {
  const { arena, ann } = pair();
  for (const hop of range(10)) ann.stop({ claim: at(100 * (hop + 1)) });
  arena.step();
  assert.equal(ann.position, at(600));
  arena.wait(1_000);
  ann.runTo(at(90_000), { claim: at(1_200) });
  arena.wait(10_000);
  assert.equal(ann.position, at(7_200));
  ann.stop({ claim: at(7_300) });
  arena.step();
  assert.equal(ann.position, at(7_200));
});

/** The most by which any stretch of a track, sampled each tick, beats running. */
function greatestLead(track, tickMs) {
  let lead = 0;
  for (let from = 0; from < track.length; from++) {
    for (let to = from + 1; to < track.length; to++) {
      lead = Math.max(lead, distance(track[from], track[to]) - 0.6 * tickMs * (to - from));
    }
  }
  return lead;
}

function cheatingProperty(jump) {
  const request = fc.record({
    jump: fc.option(jump, { nil: undefined }),
    side: fc.constantFrom(0, 0, 0, 40, -200),
    heading: fc.constantFrom(1, 1, 1, 0),
    running: fc.constantFrom(true, true, false),
    ticksAfter: fc.constantFrom(0, 0, 1, 1, 2, 5, 20),
  });
  const requests = fc.array(request, { minLength: 10, maxLength: 40 });
  return fc.property(fc.constantFrom(20, 50, 250), requests, (tickMs, cheats) => {
    const arena = new Arena({ settings: { 'world.tick_ms': tickMs } });
    const ann = arena.join();
    const track = [ann.position];
    let { x, z } = ann.position;
    for (const { jump, side, heading, running, ticksAfter } of cheats) {
      const claim = jump === undefined ? undefined : at((x += jump), (z += side));
      ann.runTo(heading ? at(x + 50_000, z) : undefined, { claim, running });
      for (const _ of range(ticksAfter)) {
        arena.step();
        ({ x, z } = ann.position);
        track.push(ann.position);
      }
    }
    assertWithin(greatestLead(track, tickMs), 0, 600.1, 'the lead over a runner');
  });
}

test("R-MOVE-7: no mix of jumps ahead gains more than one second's run over any stretch of time", () => {
  const jump = fc.oneof(fc.nat(60), fc.nat(700), fc.constantFrom(600, 5_000));
  fc.assert(cheatingProperty(jump), { seed: 7, numRuns: 150 });
});

/** A client that runs without a pause and claims where it truly is. Its requests arrive in order, each late by chance. */
function honestRun({ seed, jitterMs, turn, pauseMs: [shortest, longest] }) {
  const random = new Random(seed);
  const arena = new Arena();
  const ann = arena.join();
  let claim = at(0);
  let angle = 0;
  for (let sentAt = 100; sentAt < 300_000; ) {
    angle += random.between(-turn, turn);
    const ahead = (units) => at(claim.x + units * Math.cos(angle), claim.z + units * Math.sin(angle));
    arena.stepTo(sentAt + 30 + random.below(jitterMs));
    ann.runTo(ahead(5_000), { claim });
    const pauseMs = random.whole(shortest, longest);
    claim = ahead(0.6 * pauseMs);
    sentAt += pauseMs;
  }
  arena.step();
  return ann.heard('placed').length;
}

for (const [style, turn, pauseMs] of [
  ['straight on', 0, [200, 1_000]],
  ['clicking in any direction', Math.PI, [500, 3_000]],
  ['steering with the keys', 0.5, [100, 300]],
  ['dodging about', Math.PI, [100, 300]],
] as const) {
  test(`R-MOVE-7: an honest client ${style} for five minutes is never corrected, with up to 400 ms of jitter`, () => {
    const corrections = [20, 150, 400].map((jitterMs, seed) => honestRun({ seed, jitterMs, turn, pauseMs }));
    assert.equal(corrections, [0, 0, 0]);
  });
}

test('R-MOVE-7, R-VIEW-5: with trust_client any claim is believed, and a missing one means the last destination', () => {
  const { arena, ann, bob } = pair({ 'movement.trust_client': true });
  ann.runTo(at(900_000), { claim: at(500_000) });
  arena.step();
  assert.equal([ann.position, bob.sees(ann)], [at(500_030), false]);
  ann.runTo(at(900_000, 5_000));
  arena.step();
  assert.equal([ann.position, ann.heard('placed')], [at(900_000, 30), []]);
});

test('R-MOVE-7: nor does any mix of jumps ahead and back', () => {
  const jump = fc.oneof(fc.integer({ min: -700, max: 700 }), fc.constantFrom(-600, -300, 600));
  fc.assert(cheatingProperty(jump), { seed: 7, numRuns: 150 });
});

test('R-MOVE-7: doubling back along a run is paid for like any other jump', () => {
  const { arena, ann } = pair();
  ann.runTo(at(6_000));
  arena.wait(1_000);
  ann.stop({ claim: at(0) });
  ann.stop({ claim: at(-600) });
  arena.step();
  assertWithin(distance(at(600), ann.position), 0, 630, 'the ground covered in one tick');
});

test.run();
