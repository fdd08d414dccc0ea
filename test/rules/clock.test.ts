// In each test the clock passes the edge while something is being waited for.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { takeToken } from '../../src/ecs/token-bucket.ts';
import { ItemType } from '../../src/tables/content.ts';
import { Arena, assertWithin, at, BRUTE, DUMMY, inBag, item, PREY, range } from '../support/arena.ts';
import { CLOCK_EDGES, tickBefore } from '../support/clock-edges.ts';

const POTION = 20;

for (const [edge, edgeMs] of Object.entries(CLOCK_EDGES)) {
  const across = (title: string, leadMs: number, options, body) =>
    test(`across ${edge}, ${title}`, () => {
      const arena = new Arena({ ...options, firstTick: tickBefore(edgeMs, leadMs) });
      body(arena);
      assert.ok(arena.now > edgeMs, 'the clock never got there');
    });

  across('a runner keeps its speed', 1_000, {}, (arena) => {
    const ann = arena.join();
    ann.runTo(at(6_000));
    const places = range(40).map(() => {
      arena.step();
      return ann.position.x;
    });
    assert.equal(
      places,
      range(40).map((ticks) => 30 * (ticks + 1)),
    );
  });

  across('the allowance for claims refills no faster and no slower', 400, {}, (arena) => {
    const ann = arena.join();
    const claim = (x) => ann.ask({ kind: 'move', running: true, claim: at(x) }) && ann.position.x;
    assert.is(claim(600), 600);
    arena.wait(450);
    assert.equal([claim(901), claim(930)], [600, 930]);
  });

  across('hits keep their interval', 4_000, { monsters: [DUMMY] }, (arena) => {
    const ann = arena.join();
    ann.attack(arena.monsters[0]);
    arena.wait(8_500);
    const times = ann.hitsBy(ann).map(({ time }) => time);
    assert.equal(
      times.map((time) => time - times[0]),
      range(11).map((hits) => 50 * Math.ceil((845 * hits) / 50)),
    );
  });

  across('a monster forgets its attacker after 30 s', 15_000, { dice: 0, monsters: [DUMMY] }, (arena) => {
    const [worm] = arena.monsters;
    const hit = arena.join().strikeOnce(worm);
    assertWithin(arena.until(() => !arena.world.components.Monster.threat[worm.entity]) - hit, 30_000, 30_500);
  });

  for (const leadMs of [10_000, 24_000, 29_000, 40_000]) {
    const options = { dice: 0, monsters: [{ ...PREY, minGold: 1, maxGold: 1 }] };
    across(`${leadMs} ms after a kill, corpse, respawn and loot keep their times`, leadMs, options, (arena) => {
      const [worm] = arena.monsters;
      const [ann, bob] = [arena.join(), arena.join()];
      const death = ann.slay(worm);
      const [pile] = arena.piles;
      assert.is(arena.until(() => !ann.sees(worm)) - death, 20_000);
      assert.is(arena.until(() => ann.sees(worm)) - death, 28_000);
      if (leadMs < 30_000) assert.is(arena.until(() => bob.pickUp(pile) ?? bob.state.gold > 0) - death, 30_000);
      else assert.is(arena.until(() => !ann.sees(pile)) - death, 45_000);
    });
  }

  across('regeneration comes every 10 s', 15_000, {}, (arena) => {
    const ann = arena.join(at(0), { hp: 1 });
    const entry = arena.now;
    arena.wait(30_000);
    assert.equal(
      ann.heard('statsChanged').map(({ time }) => time - entry),
      [10_000, 20_000, 30_000],
    );
  });

  const items = [item(POTION, { itemType: ItemType.usable, stack: 9, restoresHp: 1, cooldownMs: 2_000 })];
  across('a potion waits for its cooldown', 3_000, { items }, (arena) => {
    const ann = arena.join(at(0), { hp: 1, items: [inBag(POTION, 0, 9)] });
    const start = arena.now + 50;
    for (const _ of range(130)) ann.ask({ kind: 'useItem', itemId: ann.inSlot(0).liveId });
    assert.equal(
      ann.heard('itemUsed').map(({ time }) => time - start),
      [0, 2_000, 4_000, 6_000],
    );
  });

  across('a flood of chat gets its burst and then two lines a second', 2_000, {}, (arena) => {
    const ann = arena.join();
    const start = arena.now + 50;
    for (const _ of range(90)) {
      for (const _ of range(12)) ann.send({ kind: 'chat', text: 'hello' });
      arena.step();
    }
    assert.equal(
      ann.heard('spoke').map(({ time }) => time - start),
      [...range(10).map(() => 0), ...range(8).map((turn) => 500 * (turn + 1))],
    );
  });

  const settings = { 'villages.human': [0, 0, 0] };
  across('the resurrected are safe for 10 s', 5_000, { dice: 0, settings, monsters: [BRUTE] }, (arena) => {
    const [brute] = arena.monsters;
    const ann = arena.join();
    ann.fallTo(brute);
    ann.ask({ kind: 'resurrect' });
    const risen = arena.now;
    assert.is(ann.fallTo(brute) - risen, 10_000);
  });

  test(`past ${edge}, a token bucket gives its whole burst, however large`, () => {
    for (const burst of [1, 7, 10_000, 70_001, 99_999, 100_000]) {
      const [fullAt, pace] = [new Float64Array(1), { burst, everyMs: 45_000 / burst }];
      assert.is(range(burst + 5).filter(() => takeToken(fullAt, 0, edgeMs + 2, pace)).length, burst);
    }
  });
}

test("no rule reads the machine's clock or chance, or sets a timer on it", () => {
  const files = ['systems', 'components', 'src/engine', 'src/ecs'].flatMap((name) => {
    const folder = join(import.meta.dirname, '../..', name);
    const sources = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
    return sources.map((file) => join(folder, file));
  });
  const machine = /\b(setTimeout|setInterval|setImmediate|node:timers|Date\.now|new Date|Math\.random)\b/;
  assert.ok(files.length > 50);
  assert.equal(
    files.filter((file) => machine.test(readFileSync(file, 'utf8'))),
    [],
  );
});

test.run();
