import { defineBehaviour, defineStatus } from 'aushard';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, gapsOf } from '../support/arena.ts';
import { duel, GRUB, puppetDuel, STURDY, textsOf, timesOf } from '../support/scripted.ts';

const Poison = defineStatus({ name: 'Poison', damage: 10, forMs: 3_000, maxStacks: 3 });
const hitsOn = (arena, target) => arena.events('hit').filter((hit) => hit.target === target);
const amountsOf = (entries) => entries.map(({ amount }) => amount);

test('a status ticks through defence once a period, the last at its end, on a player or a monster', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  inRun(({ act, me, player }) => [me, player].forEach((bearer) => act.addStatus(bearer, Poison)));
  const start = arena.now;
  assert.equal([ann.statuses, grub.statuses], [{ Poison: 1 }, { Poison: 1 }]);
  arena.step(5_000);
  for (const bearer of [ann, grub]) {
    const hits = hitsOn(arena, bearer).map(({ ms, amount }) => `${amount} at ${ms - start}`);
    assert.equal([hits, bearer.statuses], [['10 at 1000', '10 at 2000', '10 at 3000'], {}]);
  }
});

test('stacks multiply the damage and the modifiers up to their limit, and renew the time without delaying a tick', () => {
  const { arena, ann, inRun } = puppetDuel();
  const Rot = defineStatus({ ...Poison, modifiers: { damageTaken: 1.5 } });
  for (let given = 0; given < 5; given++) {
    inRun(({ act, player }) => act.addStatus(player, Rot));
    arena.step(550);
  }
  assert.is(
    inRun(({ look, player }) => look.stacks(player, Rot)),
    3,
  );
  arena.step(5_000);
  assert.equal(amountsOf(hitsOn(arena, ann)), [45, 101, 101, 101, 101]);
  assert.equal(gapsOf(timesOf(hitsOn(arena, ann))), [1_000, 1_000, 1_000, 1_000]);
});

test('a status heals, changes stats, and gives them back when it is removed', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  const Bark = defineStatus({ name: 'Bark', heal: 7, everyMs: 500, stats: { maxHp: 50 } });
  inRun(({ act, me }) => act.addStatus(me, Bark));
  arena.step(1_000);
  assert.equal([grub.hp, grub.maxHp], [114, 150]);
  inRun(({ act, me, player }) => {
    act.removeStatus(me, Bark);
    act.addStatus(player, Bark);
  });
  assert.equal([grub.hp, grub.maxHp, ann.maxHp], [100, 100, STURDY.maxHp + 50]);
});

test('a stun stops moves, swings and a script’s strikes, a root only moves, and each ends on time', () => {
  for (const [kind, swings] of [
    ['stun', false],
    ['root', true],
  ] as const) {
    const { arena, grub, ann, inRun } = puppetDuel();
    const Held = defineStatus({ name: 'Held', [kind]: true, forMs: 4_000 });
    inRun(({ act, me, player }) => [me, player].forEach((bearer) => act.addStatus(bearer, Held)));
    inRun(({ act, me, player }) => {
      act.moveTo(me, { x: -900, z: 0 });
      act.strike(me, player, { trueDamage: 1 });
      act.strikeArea(me, { radius: 500, trueDamage: 1 });
    });
    ann.moveTo({ x: 900, z: 0 });
    arena.step(3_800);
    assert.equal([grub.position.x, ann.position.x, hitsOn(arena, ann).length > 0], [0, 200, swings], kind);
    arena.step(150);
    ann.moveTo({ x: 900, z: 0 });
    arena.step(2_000);
    assert.is(ann.position.x, 900);
  }
});

test('fear runs its bearer straight from the source, whatever it clicks, and then leaves it standing', () => {
  const { arena, ann, inRun } = puppetDuel();
  inRun(({ act, me, player }) =>
    act.addStatus(player, defineStatus({ name: 'Dread', fear: true, forMs: 2_000 }), { from: me }),
  );
  ann.moveTo({ x: -500, z: 0 });
  arena.step(4_000);
  assertNear(ann.position.x, 200 + 2 * 600, 31);
  assertNear(ann.position.z, 0, 0.01);
});

test('an untargetable monster takes no attack and stays in its fight for as long as it lasts', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  ann.hit(grub, 1);
  inRun(({ act, me }) => act.addStatus(me, defineStatus({ name: 'Aloft', untargetable: true, forMs: 45_000 })));
  ann.attack(grub);
  arena.step(44_900);
  assert.equal([grub.hp, grub.isFighting, arena.events('evaded')], [99, true, []]);
  arena.until(() => grub.hp < 99, 5_000);
});

test('a health floor holds against any damage, and not against act.kill', () => {
  const { arena, grub, ann, inRun } = puppetDuel();
  inRun(({ act, me }) => act.addStatus(me, defineStatus({ name: 'Unbowed', healthFloor: 0.4 })));
  ann.hit(grub, 1e6);
  inRun(({ act, me }) => act.hurt(me, { percentDamage: 100 }));
  assert.equal([grub.hp, amountsOf(hitsOn(arena, grub))], [40, [60]]);
  inRun(({ act, me }) => act.kill(me));
  assert.is(grub.isAlive, false);
});

test('R-STATUS-8: a status with no duration ends with the fight of the monster that gave it, and one with a duration runs on', () => {
  for (const end of ['dies', 'evades']) {
    const { arena, grub, ann, inRun } = puppetDuel();
    ann.hit(grub, 1);
    inRun(({ act, me, player }) => {
      act.addStatus(player, defineStatus({ name: 'Marked' }), { from: me });
      act.addStatus(player, Poison, { from: me });
    });
    inRun(({ act, me }) => (end === 'dies' ? act.kill(me) : act.forget(me)));
    arena.step(1_000);
    assert.equal(ann.statuses, { Poison: 1 }, end);
  }
});

test('a status that is renewed faster than its period still ticks', () => {
  const { arena, ann, inRun } = puppetDuel();
  const Burn = defineStatus({ name: 'Burn', damage: 10, forMs: 5_000 });
  for (let renewed = 0; renewed < 10; renewed++) {
    inRun(({ act, player }) => act.addStatus(player, Burn));
    arena.step(450);
  }
  assert.is(hitsOn(arena, ann).length, 4);
});

test('fear goes on after a knock-back and after a root', () => {
  const holds = [
    ({ act, me, player }) => act.knockBack(player, me, 1),
    ({ act, player }) => act.addStatus(player, defineStatus({ name: 'Snare', root: true, forMs: 50 })),
  ];
  for (const hold of holds) {
    const { arena, ann, inRun } = puppetDuel();
    inRun(({ act, me, player }) =>
      act.addStatus(player, defineStatus({ name: 'Dread', fear: true, forMs: 2_000 }), { from: me }),
    );
    inRun(hold);
    arena.step(3_000);
    assertNear(ann.position.x, 1_400, 100);
  }
});

test('a monster resets to its full health and runs home, whatever its own script keeps on it', () => {
  const Aura = defineStatus({ name: 'Aura', root: true, damage: 1, stats: { maxHp: -50 }, forMs: 5_000 });
  const { arena, grub, ann } = duel({
    run({ fighting, look, act }) {
      for (const me of fighting) if (look.distance(me, look.home(me)) > 500) act.addStatus(me, Aura, { from: me });
    },
  });
  ann.teleport({ x: 2_000, z: 0 });
  ann.hit(grub, 1);
  arena.until(() => grub.statuses.Aura);
  ann.leave();
  arena.step(3_000);
  assert.equal([grub.hp, grub.position.x, grub.statuses], [100, 0, {}]);
});

test('a deleted script takes its statuses and pools with it', () => {
  const { arena, ann, inRun } = puppetDuel();
  inRun(({ act, me, player }) => {
    act.addStatus(player, Poison, { forMs: 60_000 });
    act.telegraph(me, { radius: 500, windUpMs: 100, lingerMs: 60_000, damage: 50 });
  });
  arena.reload([defineBehaviour({ name: 'other', monsters: [GRUB], run() {} })]);
  arena.step(3_000);
  assert.equal([ann.statuses, ann.hp], [{}, ann.maxHp]);
});

test('a named boost ends without erasing another, and replaces only its namesake', () => {
  const { arena, ann, inRun } = puppetDuel();
  const struck = () => {
    inRun(({ act, me, player }) => act.strike(me, player, { damage: 13 }));
    return hitsOn(arena, ann).at(-1).amount;
  };
  inRun(({ act, me }) => {
    act.boost(me, { name: 'enrage', damage: 3 });
    act.boost(me, { name: 'shield', damage: 2, damageTaken: 0, forMs: 1_000 });
  });
  const both = struck();
  arena.step(1_000);
  const enraged = struck();
  inRun(({ act, me }) => act.boost(me, { name: 'enrage', forMs: 0 }));
  assert.equal([both, enraged, struck()], [75, 36, 10]);
});

test('a bad status is refused where it is defined or given, by name', () => {
  assert.throws(() => defineStatus({ name: 'x', stunn: true }), /no option stunn; did you mean stun\?/);
  assert.throws(() => defineStatus({ name: 'x', stats: { defense: 1 } }), /did you mean defence/);
  assert.throws(() => defineStatus({ name: 'x', everyMs: 1 }), /everyMs/);
  const cases: [RegExp, (context) => void][] = [
    [/neither one from defineStatus/, ({ act, me }) => act.addStatus(me, 'Poison')],
    [/there is no skill 9999/, ({ act, me }) => act.addStatus(me, 9_999)],
    [/Heavy Cut leaves no effect/, ({ act, me }) => act.addStatus(me, 1)],
    [/damage/, ({ act, me }) => act.addStatus(me, { ...Poison, damage: Number.NaN })],
    [
      /Tomb is hostile, so on a player it needs forMs/,
      ({ act, me, player }) => act.addStatus(player, defineStatus({ name: 'Tomb', stun: true }), { from: me }),
    ],
    [
      /with all its stacks/,
      ({ act, me }) => act.addStatus(me, defineStatus({ name: 'Zip', maxStacks: 9, modifiers: { speed: 2 } })),
    ],
    [/stacks is 0/, ({ act, me }) => act.addStatus(me, Poison, { stacks: 0 })],
    [
      /32 statuses at most/,
      ({ act, me }) => Array.from({ length: 33 }, (_, n) => act.addStatus(me, defineStatus({ name: `${n}` }))),
    ],
  ];
  for (const [expected, misuse] of cases) {
    const { arena, inRun } = puppetDuel({}, { tolerateFaults: true });
    inRun(misuse);
    assert.match(textsOf(arena.events('fault')).join(), expected);
  }
});

test.run();
