import {
  attach,
  defineBehaviour,
  defineComponent,
  defineMonster,
  defineSystem,
  GroundDrop,
  Monster,
  Player,
  Position,
  Vitals,
} from 'aushard';
import { createArena } from 'aushard/testing';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { placeSystems } from '../../src/scripting/runtime/placement.ts';
import { GRUB, LEECH, STURDY, textsOf } from '../support/scripted.ts';

/** `inRun` steps one tick, and calls `work` from inside a system. */
function puppetSystem(definition = {}, options = {}, ...others) {
  let next;
  const arena = createArena({
    scripts: [defineSystem({ name: 'tested', ...definition, run: (context) => void next?.(context) }), ...others],
    ...options,
  });
  function inRun(work) {
    let result;
    next = (context) => (result = work(context));
    arena.step();
    next = undefined;
    return result;
  }
  return { arena, inRun };
}

test('systems go next to the built-in ones that they name, and in order among themselves', () => {
  const place = (...systems) => {
    const { placed, problems } = placeSystems(systems, ['a', 'b', 'c', 'd'], 1);
    return [...placed.map(({ name, slot }) => `${name}${slot}`), ...problems.values()].join(' ');
  };
  assert.is(
    place({ name: 'x' }, { name: 'y', after: 'd' }, { name: 'z', before: 'c' }, { name: 'w', after: 'a', before: 'd' }),
    'x1 y4 z2 w1',
  );
  assert.is(place({ name: 'x', after: 'y' }, { name: 'y', after: ['b', 'c'] }), 'y3 x3');
  assert.is(place({ name: 'x', before: 'a' }, { name: 'y', before: 'x' }), 'y0 x0');
  assert.match(place({ name: 'x', after: 'combta' }, { name: 'y' }), /^y1 there is no system named combta/);
  assert.match(place({ name: 'x', after: 'y' }, { name: 'y', after: 'x' }, { name: 'z' }), /^z1 .* circle among x, y/);
  assert.is(place({ name: 'x', after: 'c', before: 'b' }), 'it cannot run both after c and before b');
});

test('a system sees the tick as far as it has got, and one placed late acts in the next', () => {
  const watcher = (name, order) =>
    defineSystem({
      name,
      ...order,
      run({ world, act }) {
        for (const player of world.query(Player)) if (world.get(player, Position).x === 30) act.announce(name);
      },
    });
  const arena = createArena({
    scripts: [
      watcher('late', { after: 'visibility' }),
      watcher('before', { before: 'movement' }),
      watcher('after', { after: 'movement' }),
    ],
  });
  arena.addPlayer({ at: { x: 0, z: 0 } }).moveTo({ x: 600, z: 0 });
  const start = arena.now;
  arena.step(500);
  assert.equal(
    arena.events('announced').map(({ ms, text }) => [ms - start, text]),
    [
      [50, 'after'],
      [100, 'late'],
      [100, 'before'],
    ],
  );
});

test('queries find entities by built-in components and by your own, which keep their values', () => {
  const Marked = defineComponent({ name: 'marked', fields: { times: 1, by: '', isDeep: false } });
  const { arena, inRun } = puppetSystem();
  const ann = arena.addPlayer({ name: 'Ann', ...STURDY });
  const grub = arena.addMonster(GRUB, { spawn: 'meadow', respawnSeconds: 5 });
  inRun(({ act }) => act.spawn(LEECH, { x: 900, z: 0 }, { count: 2, with: [Marked] }));
  inRun(({ world }) => {
    world.add(world.query(Monster)[0], Marked, { by: 'test', isDeep: true });
    world.add(world.query(Player)[0], Marked);
    for (const holder of world.query(Marked)) world.get(holder, Marked).times++;
  });
  const marked = (...kinds) =>
    inRun(({ world, look }) =>
      world
        .query(...kinds, Marked)
        .map((holder) => `${look.name(holder)} ${JSON.stringify(world.get(holder, Marked))}`)
        .sort(),
    );
  assert.equal(marked(Player), ['Ann {"times":2,"by":"","isDeep":false}']);
  assert.equal([marked(Monster).length, marked(Vitals)[1]], [3, 'Furrow Grub {"times":2,"by":"test","isDeep":true}']);
  assert.equal(
    inRun(({ world }) => world.get(world.query(Monster)[0], Monster)),
    { name: 'Furrow Grub', tid: GRUB, spawn: 'meadow', race: 11, class: 5 },
  );

  ann.hit(grub, 500);
  arena.step();
  assert.equal(
    inRun(({ events, look, world }) => [
      events.died.map(([victim, killer]) => [victim, killer].map(look.name)),
      world.query(GroundDrop).length > 0,
    ]),
    [[['Furrow Grub', 'Ann']], true],
  );
  ann.leave();
  arena.step(30_000);
  arena.addPlayer();
  assert.equal([grub.isAlive, marked().length], [true, 2]);
});

test('a misspelt field, a value of another type, or a change to a built-in component is an error', () => {
  const { arena, inRun } = puppetSystem({ state: { count: 0 } });
  arena.addPlayer();
  assert.throws(() => inRun(({ state }) => (state.cuont = 1)), /cuont/);
  assert.throws(() => inRun(({ state }) => (state.count = '1')), /the field count holds a number/);
  assert.throws(() => inRun(({ world }) => world.remove(world.query(Player)[0], Position)), /built in/);
});

test("the clock is the one that clients show, and a system's timers run on game time", () => {
  const { arena, inRun } = puppetSystem({ timers: ['bell'] }, { hour: 23 });
  arena.step(600_000 - 50);
  assert.equal(
    inRun(({ clock }) => [clock.now, clock.hour, clock.day]),
    [600_000, 0, 1],
  );
  inRun(({ timers }) => timers.bell.once(100));
  assert.equal(
    [1, 2, 3].map(() => inRun(({ timers }) => timers.bell.fired)),
    [false, true, false],
  );
});

const ogre = (changes = {}) =>
  defineMonster({
    name: 'Ogre',
    like: GRUB,
    stats: { maxHp: 1_000, minGold: 7, maxGold: 7, dropRank: 0 },
    spawns: [{ at: { x: 0, z: 0 }, count: 2, radius: 50, respawnSeconds: 5 }],
    loot: [
      { item: 714, count: [3, 3] },
      { item: 190, chance: 0 },
    ],
    ...changes,
  });

test('a defined monster has its own stats, spawns, loot and behaviours, and not those of its likeness', () => {
  const greeter = defineBehaviour({
    name: 'greeter',
    params: { word: 'grub' },
    monsters: [GRUB],
    run: ({ events, params, act }) => events.spawned.forEach((me) => act.say(me, params.of(me).word)),
  });
  const arena = createArena({
    withSpawns: true,
    scripts: [ogre(), greeter, attach(greeter, { monsters: ['Ogre'], params: { word: 'ogre' } })],
  });
  const ann = arena.addPlayer(STURDY);
  const [first] = arena.monsters;
  assert.equal(
    arena.monsters.map(({ name, maxHp }) => [name, maxHp]),
    [
      ['Ogre', 1_000],
      ['Ogre', 1_000],
    ],
  );
  ann.hit(first, 1_000);
  arena.step(26_000);
  assert.equal(
    arena.events('dropped').map(({ amount, text }) => `${amount} ${text}`),
    ['7 Gold', '3 Bristly Pelt'],
  );
  assert.equal([first.hp, new Set(textsOf(arena.events('said')))], [1_000, new Set(['ogre'])]);
});

test('editing a defined monster changes those in the world, moving its spawns replaces them, and deleting it removes them', () => {
  const arena = createArena({ withSpawns: true, scripts: [ogre()] });
  const ann = arena.addPlayer(STURDY);
  const [first] = arena.monsters;
  ann.hit(first, 250);
  arena.step();
  const afterReload = (...scripts) => {
    arena.reload(scripts);
    arena.step();
    return arena.monsters.map(({ hp, position }) => `${hp} at ${Math.round(position.z / 1_000)}`);
  };
  assert.equal([afterReload(ogre({ stats: { maxHp: 2_000 } })), first.isFighting], [['1500 at 0', '2000 at 0'], true]);
  assert.equal(afterReload(ogre({ spawns: [{ at: { x: 0, z: 3_000 } }] })), ['1000 at 3']);
  assert.equal(afterReload(), []);
});

test('a mistake in a definition is named', () => {
  const run = () => {};
  const thrownAtOnce: [RegExp, () => unknown][] = [
    [
      /defineBehaviour: there is no option monster; did you mean monsters/,
      () => defineBehaviour({ name: 'a', monster: [1], run } as never),
    ],
    [/defineBehaviour: name:/, () => defineBehaviour({ run } as never)],
    [/run: must be a plain function/, () => defineBehaviour({ name: 'a', run: (async () => {}) as never })],
    [
      /phases: fromHealth must start at 1 and fall/,
      () => defineBehaviour({ name: 'a', phases: [{ fromHealth: 0.5 }], run }),
    ],
    [
      /state.seen: must be a number, boolean, string, list/,
      () => defineSystem({ name: 'a', state: { seen: null } as never, run }),
    ],
    [/defineMonster: stats: there is no option hp/, () => ogre({ stats: { hp: 5 } })],
    [/spawns.0.at.x/, () => ogre({ spawns: [{ at: { x: Number.NaN, z: 0 } }] })],
  ];
  for (const [expected, define] of thrownAtOnce) assert.throws(define, expected);

  const plain = defineBehaviour({ name: 'a', params: { size: 1 }, run });
  const foundInTheWorld: [RegExp, any[]][] = [
    [/like is 5, but the tables have no such monster/, [ogre({ like: 5 })]],
    [/the item 5, which is not in the tables/, [ogre({ loot: [{ item: 5 }] })]],
    [/minDamage is 99, above maxDamage/, [ogre({ stats: { minDamage: 99 } })]],
    [/attached to the monster 5, which does not exist/, [attach(plain, { monsters: [5] })]],
    [/no loaded file exports such a behaviour/, [attach('b', {})]],
    [/it attaches a, but there is no parameter szie; did you mean size/, [plain, attach('a', { params: { szie: 2 } })]],
    [/the name a is taken/, [plain, defineSystem({ name: 'a', run })]],
  ];
  for (const [expected, scripts] of foundInTheWorld) assert.throws(() => createArena({ scripts }).step(), expected);
});

test.run();
