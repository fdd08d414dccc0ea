import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { publicSheetOf } from '../../src/engine/snapshots.ts';
import { apportion } from '../../systems/loot/apportion.ts';
import { Arena, always, at, DUMMY, item, kindsOf, PREY, range, TOUGH, VIEW_LAG_MS } from '../support/arena.ts';

const PELT = 700;
const order = (arena, given) => arena.world.commands.push({ kind: 'order', serial: 0, order: given });
const tell = (arena, players, news) => order(arena, { kind: 'news', playerIds: players.map(({ id }) => id), news });

/** As the realm would. `elsewhere` are the sheets of members in other zones. */
function unite(arena, players, sharing = {}, elsewhere = []) {
  const members = [...players.map(({ entity }) => publicSheetOf(arena.world, entity)), ...elsewhere];
  tell(arena, players, {
    kind: 'party',
    party: { id: 1, members, sharing: { exp: 'byLevel', loot: 'inTurn', ...sharing } },
  });
  arena.step();
}

const field = (monsters, options = {}) =>
  new Arena({ dice: 0, items: [item(PELT)], growth: TOUGH, monsters, ...options });
const expOf = (players) => players.map(({ state }) => state.exp);
const ownersIn = (arena) => arena.piles.map(({ entity }) => arena.world.components.GroundDrop.ownerId[entity]);
const goTo = (arena, player, x) => {
  player.teleport(at(x));
  arena.wait(VIEW_LAG_MS);
};

test('R-PARTY-5: a member beyond view stays known, and only its health is relayed', () => {
  const arena = field([{ home: at(50_000), maxHp: 1e9 }]);
  const [ann, bob, stranger] = range(3).map(() => arena.join());
  unite(arena, [ann, bob]);
  goTo(arena, bob, 50_000);
  assert.equal([ann.heard('wentBeyondView', bob).length, ann.heard('vanished', bob).length], [1, 0]);
  assert.is(stranger.heard('vanished', bob).length, 1);

  const before = ann.timeline.length;
  bob.attack(arena.monsters[0]);
  arena.until(() => bob.hp < TOUGH.maxHp);
  bob.runTo(at(50_100));
  arena.wait(500);
  assert.equal(new Set(kindsOf(ann.timeline.slice(before))), new Set(['memberChanged']));
  assert.equal([ann.timeline.at(-1).sheet.hp, ann.timeline.at(-1).isInView], [bob.hp, false]);

  goTo(arena, bob, 100);
  assert.equal([ann.heard('cameIntoView', bob).length, ann.heard('appeared', bob).length], [1, 1]);
});

test('R-PARTY-5: a far member is met before it is listed, and forgotten after it is not', () => {
  const arena = field([]);
  const [ann, bob] = [arena.join(at(0), { gold: 5 }), arena.join(at(50_000), { gold: 5 })];
  const before = ann.timeline.length;
  unite(arena, [ann, bob]);
  tell(arena, [ann, bob], { kind: 'party' });
  arena.step();
  const told = ann.timeline.slice(before).filter(({ kind }) => kind !== 'memberChanged');
  assert.equal(kindsOf(told), ['memberMet', 'partyChanged', 'partyChanged', 'memberForgotten']);
  assert.equal([told[0].sheet.id, told[0].sheet.gold], [bob.id, 0]);
  goTo(arena, bob, 100);
  assert.is(ann.heard('appeared', bob).length, 1);
});

test('R-PARTY-5: a far member is not left standing where the player has come to', () => {
  const arena = field([]);
  const [ann, bob] = [arena.join(at(0)), arena.join(at(50_000))];
  unite(arena, [ann, bob]);
  goTo(arena, bob, 90_000);
  assert.is(ann.heard('memberPlaced').length, 0);
  goTo(arena, ann, 50_000);
  arena.wait(2_000);
  assert.equal(
    ann.heard('memberPlaced').map((event) => event.at),
    [at(90_000)],
  );
});

test('R-PARTY-5: members in different zones hear of each other through the realm', () => {
  const arena = field([]);
  const ann = arena.join();
  const sheet = { ...publicSheetOf(arena.world, ann.entity), id: 77, position: at(90_000) };
  unite(arena, [ann], {}, [sheet]);
  order(arena, { kind: 'kill', playerId: ann.id });
  arena.until(() => arena.world.reports.some(({ report }) => report?.kind === 'status' && report.sheet.hp === 0), 550);
  tell(arena, [ann], { kind: 'memberStatus', sheet: { ...sheet, hp: 3 } });
  arena.step();
  assert.equal([ann.heard('memberMet')[0].sheet, ann.heard('memberChanged')[0].sheet.hp], [sheet, 3]);
});

test('R-PARTY-6: by level, among the living members within a view radius of the corpse', () => {
  const arena = field([{ ...PREY, exp: 100 }]);
  const players = [
    arena.join(at(0), { level: 1 }),
    arena.join(at(8_200), { level: 3 }),
    arena.join(at(8_201), { level: 9 }),
    arena.join(at(0), { level: 9 }),
  ];
  const stranger = arena.join();
  unite(arena, players);
  order(arena, { kind: 'kill', playerId: players[3].id });
  players[0].slay(arena.monsters[0]);
  assert.equal(expOf([...players, stranger]), [25, 75, 0, 0, 0]);
  assert.equal([players[1].notices, players[2].notices], [['You gain 75 experience.'], []]);
});

test("R-PARTY-6: by damage, where a stranger's counts for nothing", () => {
  const arena = field([{ ...DUMMY, maxHp: 70, exp: 90 }]);
  const [ann, bob, idler, stranger] = range(4).map(() => arena.join());
  unite(arena, [ann, bob, idler], { exp: 'byDamage' });
  for (const player of [stranger, stranger, bob]) player.strikeOnce(arena.monsters[0]);
  ann.slay(arena.monsters[0]);
  assert.is(ann.hitsBy(ann).length, 2);
  assert.equal(expOf([ann, bob, idler, stranger]), [60, 30, 0, 0]);
});

test('R-PARTY-6: shares are whole, fair to within one, and add up', () => {
  const weights = fc.array(fc.nat(2 ** 31), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.nat(2 ** 31), weights, (whole, given) => {
      const [shares, total] = [apportion(whole, given), given.reduce((sum, weight) => sum + weight)];
      assert.is(
        shares.reduce((sum, share) => sum + share),
        whole,
      );
      assert.ok(shares.every((share) => Number.isInteger(share) && share >= 0));
      assert.ok(total === 0 || shares.every((share, index) => Math.abs(share - (whole * given[index]) / total) <= 1));
    }),
    { seed: 1, examples: [[7, [0, 0]]] },
  );
});

test('R-PARTY-7: in turn, kill by kill, passing over a member who is far off', () => {
  const arena = field(range(5).map((index) => ({ ...PREY, drops: index === 1 ? [] : [always(PELT, 2)] })));
  const [ann, bob, far] = [arena.join(), arena.join(), arena.join(at(50_000))];
  unite(arena, [ann, bob, far]);
  for (const monster of arena.monsters) ann.slay(monster);
  assert.equal(
    ownersIn(arena),
    [ann, bob, ann, bob].flatMap(({ id }) => [id, id]),
  );
  assert.equal([ann.tryToTake(arena.piles[2]), bob.tryToTake(arena.piles[2])], [false, true]);
});

test('R-PARTY-7: free loot is for any member, and for no stranger', () => {
  const arena = field([{ ...PREY, drops: [always(PELT)] }]);
  const [ann, bob, stranger] = range(3).map(() => arena.join());
  unite(arena, [ann, bob], { loot: 'free' });
  ann.slay(arena.monsters[0]);
  assert.equal([stranger.tryToTake(arena.piles[0]), bob.tryToTake(arena.piles[0])], [false, true]);
});

test('R-PARTY-7: by damage, it goes to whoever did the most', () => {
  const arena = field([{ ...DUMMY, maxHp: 40, drops: [always(PELT)] }]);
  const [ann, bob] = range(2).map(() => arena.join());
  unite(arena, [ann, bob], { loot: 'byDamage' });
  for (const _ of range(2)) bob.strikeOnce(arena.monsters[0]);
  ann.slay(arena.monsters[0]);
  assert.equal(ownersIn(arena), [bob.id]);
});

test('R-PARTY-5: a member whose health changes as it leaves view, and then changes back, is not left as it was shown', () => {
  const arena = field([]);
  const [ann, bob] = range(2).map(() => arena.join(at(0), { hp: 5 }));
  unite(arena, [ann, bob]);
  arena.until(() => ann.heard('memberChanged').some(({ sheet }) => sheet.id === bob.id));
  const { hp } = arena.world.components.Vitals;
  hp[bob.entity] = 9;
  bob.teleport(at(50_000));
  arena.step();
  hp[bob.entity] = 5;
  ann.timeline.length = 0;
  arena.wait(500);
  assert.equal(
    ann
      .heard('memberChanged')
      .filter(({ sheet }) => sheet.id === bob.id)
      .map(({ sheet }) => sheet.hp),
    [5],
  );
});

test.run();
