import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { instanceOf } from '../../src/engine/entities.ts';
import { GOLD_TID, ItemType } from '../../src/tables/content.ts';
import { Terrain, Tile, tileOf } from '../../src/terrain/terrain.ts';
import { enterInstance } from '../../systems/instances/instances.ts';
import { swapTables } from '../../systems/reload/reload.ts';
import { villageOf } from '../../systems/session/villages.ts';
import { binding } from '../../systems/travel/binding.ts';
import { openNearestPortal } from '../../systems/travel/opening.ts';
import { Arena, assertNear, assertWithin, at, BRUTE, DUMMY, distance, item, kindsOf, range } from '../support/arena.ts';

const ORC = 4;
const [HOME, FAR, PIT, ORCISH, SIEGE, ISLAND] = [1, 2, 3, 4, 5, 6];
const placeOf = (id: number) => at((id - 1) * 100_000, 0, id * 10);
const portal = (id: number, name: string, fields = {}) => ({
  id,
  name,
  label: `${name} Gate`,
  position: placeOf(id),
  minRadius: 600,
  maxRadius: 1_000,
  groups: ['all'],
  targetGroups: ['all'],
  races: 0,
  isClosed: false,
  isArena: false,
  fares: [],
  ...fields,
});
const PORTALS = [
  portal(HOME, 'Home', { fares: [{ to: 'Far', gold: 100 }] }),
  portal(FAR, 'Far'),
  portal(PIT, 'Pit', { isArena: true, targetGroups: [] }),
  portal(ORCISH, 'Orcish', { races: 2 }),
  portal(SIEGE, 'Siege', { isClosed: true }),
  portal(ISLAND, 'Island', { groups: ['island'] }),
];
const SHRINE = at(7_000, 9_000, 5);
const SCROLLS = ['village', 'roundTrip', 'place', 'escape'];

function world({ terrain, regions = [], ...tables }: any = {}) {
  return new Arena({
    portals: new Map(PORTALS.map((one) => [one.id, one])),
    players: [{ tid: ORC, race: 2 }],
    items: SCROLLS.map((kind, slot) =>
      item(70 + slot, { itemType: ItemType.usable, stack: 9, scroll: { kind, to: SHRINE } }),
    ),
    map: terrain && { terrain, regions: new Map(regions), places: new Map(), doors: [] },
    ...tables,
  });
}

/** Fills the square of that half-width. */
function paint(terrain: Terrain, { x, z }, half: number, tile: number, region = 0) {
  for (let tileX = tileOf(x - half); tileX <= tileOf(x + half); tileX++)
    for (let tileZ = tileOf(z - half); tileZ <= tileOf(z + half); tileZ++) terrain.set(tileX, tileZ, tile, region);
  return terrain;
}

const withScrolls = {
  items: SCROLLS.map((_, slot) => ({ id: `s${slot}`, tid: 70 + slot, count: 2, worn: false, slot })),
};
const read = (player, kind) =>
  kindsOf(player.ask({ kind: 'useItem', itemId: player.inSlot(SCROLLS.indexOf(kind)).liveId }));
const scrollsOf = (player) => SCROLLS.map((_, slot) => player.inSlot(slot)?.count ?? 0);
const open = (player, portalId = HOME) => kindsOf(player.ask({ kind: 'openPortal', portalId }));
const go = (player, portalId, endName) => kindsOf(player.ask({ kind: 'travel', portalId, endName }));
const TRIP = ['goldChanged', 'tripBegun', 'placed', 'tripEnded'];
const village = (arena: Arena) => villageOf(arena.world.settings, 1);

test('R-TRAVEL-1: a portal opens within 1,600, and from farther off after a run to 1,280', () => {
  const arena = world();
  assert.equal(open(arena.join(at(1_600))), ['portalOpened']);
  const ann = arena.join(at(0, 1_601));
  assert.equal([open(ann), open(ann, 99)], [['moved'], []]);
  arena.until(() => ann.heard('portalOpened').length > 0);
  assertNear(distance(ann.position, at(0)), 1_280, 0.1);
  arena.wait(1_000);
  assert.is(ann.heard('portalOpened').length, 1);
});

test('R-TRAVEL-1: the run goes round a wall, and a move cancels it', () => {
  const arena = world({ terrain: paint(new Terrain(), at(3_000), 500, Tile.wall) });
  const [ann, bob] = [arena.join(at(5_000)), arena.join(at(-5_000))];
  for (const player of [ann, bob]) open(player);
  bob.runTo(at(-1_280));
  arena.wait(15_000);
  assert.equal([ann.heard('portalOpened').length, bob.heard('portalOpened').length, bob.position.x], [1, 0, -1_280]);
});

test('R-TRAVEL-1: it ignores the dead, and for 10 s those who have fought', () => {
  const arena = world({ monsters: [DUMMY, { ...BRUTE, home: at(-1_000) }] });
  const [ann, bob] = [arena.join(), arena.join(at(-900))];
  bob.fallTo(arena.monsters[1]);
  const struckAt = ann.strikeOnce(arena.monsters[0]);
  const answers = (player) =>
    [...open(player), ...go(player, HOME, 'Pit')].filter((kind) => /^(portal|trip)/.test(kind));
  arena.stepToJustBefore(struckAt + 9_900);
  assert.equal(answers(ann), []);
  assert.equal(answers(ann), ['portalOpened', 'tripBegun', 'tripEnded']);
  arena.wait(10_000);
  assert.equal(answers(bob), []);
});

test('R-TRAVEL-2: a trip needs the range, a route, the race at both ends, and open points', () => {
  const arena = world();
  const tries = (start, endName, tid?, offset = 0) =>
    go(arena.join(at(placeOf(start).x + offset), { tid }), start, endName).filter((kind) => kind.startsWith('trip'));
  const refused = [
    tries(HOME, 'Pit', undefined, 1_601),
    ...['Home', 'Island', 'Orcish', 'Siege', 'Nowhere'].map((name) => tries(HOME, name)),
    ...[PIT, ORCISH, SIEGE, 9].map((start) => tries(start, 'Home')),
  ];
  assert.equal(refused, Array(10).fill(['tripRefused']));
  const made = [tries(ISLAND, 'Home'), tries(HOME, 'Orcish', ORC), tries(ORCISH, 'Home', ORC)];
  assert.equal(made, Array(3).fill(['tripBegun', 'tripEnded']));
});

test('R-TRAVEL-3: the fare is that of the direction, goes into the ledger, and must be paid', () => {
  const arena = world();
  const entries = [];
  arena.world.bus.on('inventoryChanged', ({ entry }) =>
    entries.push([entry.cause, entry.other, entry.tid, entry.change]),
  );
  const ann = arena.join(at(0), { gold: 199 });
  assert.equal([go(ann, HOME, 'Far'), go(ann, FAR, 'Home'), go(ann, HOME, 'Far')], [TRIP, TRIP, ['tripRefused']]);
  assert.equal([ann.state.gold, entries], [99, [['fare', 'Far Gate', GOLD_TID, -100]]]);
});

test('R-TRAVEL-4: it lands between the radii at the end’s height, and the trip ends after the surroundings', () => {
  const arena = world({ monsters: [{ home: placeOf(HOME) }] });
  const ann = arena.join(placeOf(FAR));
  const landings = range(40).map(() => {
    ann.teleport(placeOf(FAR));
    arena.step();
    assert.equal(go(ann, FAR, 'Home'), ['goldChanged', 'tripBegun', 'placed', 'appeared', 'tripEnded']);
    assert.equal([ann.heard('tripBegun').at(-1).to, ann.position.y], [ann.position, 10]);
    assertWithin(distance(ann.position, at(0)), 599.9, 1_000.1);
    return `${ann.position.x > 0} ${ann.position.z > 0}`;
  });
  assert.is(new Set(landings).size, 4);
});

test('R-TRAVEL-4: a blocked angle gives way to the next, and if all are blocked nothing is paid', () => {
  const terrain = paint(new Terrain(), placeOf(FAR), 1_200, Tile.rock);
  const ann = world({ terrain, dice: 0 }).join(at(0), { gold: 100 });
  assert.equal([go(ann, HOME, 'Far'), ann.state.gold, ann.position], [['tripRefused'], 100, at(0)]);
  terrain.set(tileOf(100_000 - 424), tileOf(424), Tile.open);
  assert.equal(go(ann, HOME, 'Far'), TRIP);
  assertNear(distance(ann.position, at(100_000 - 424.26, 424.26)), 0, 0.1);
});

test('R-TRAVEL-5: from an arena it goes back free to the start of its last trip, or else to its village', () => {
  const arena = world();
  const back = (player, portalId = PIT) => kindsOf(player.ask({ kind: 'leaveArena', portalId }));
  const first = arena.join(placeOf(FAR));
  assert.equal([back(first, FAR), back(first), go(first, FAR, 'Pit')], [['tripRefused'], ['tripRefused'], TRIP]);
  const { state } = first;
  first.leave();
  const ann = arena.join(state.position, state);
  assert.equal(back(ann), TRIP);
  assertWithin(distance(ann.position, placeOf(FAR)), 599.9, 1_000.1);
  const bob = arena.join(placeOf(PIT));
  assert.equal([back(bob), bob.position], [TRIP, village(arena)]);
});

test('R-TRAVEL-6: each scroll is used up, and only those for the village wait for the end of combat', () => {
  const arena = world({ monsters: [DUMMY] });
  const ann = arena.join(at(0), withScrolls);
  ann.strikeOnce(arena.monsters[0]);
  assert.equal([read(ann, 'village'), read(ann, 'roundTrip')], [['notice'], ['notice']]);
  assert.equal([read(ann, 'place').slice(0, 3), ann.position], [['itemChanged', 'itemUsed', 'placed'], SHRINE]);
  read(ann, 'escape');
  assert.equal([ann.position, scrollsOf(ann)], [village(arena), [2, 2, 1, 1]]);
  arena.wait(10_000);
  assert.equal(read(ann, 'place'), ['itemRemoved', 'itemUsed', 'placed']);
  read(ann, 'village');
  assert.equal([ann.position, scrollsOf(ann), ann.state.returnTo], [village(arena), [1, 2, 0, 1], undefined]);
});

test('R-TRAVEL-6: the dead keep their scrolls, as do those whose destination is deep in rock', () => {
  const ann = world({ terrain: paint(new Terrain(), SHRINE, 27_000, Tile.rock) }).join(at(0, -30_000), withScrolls);
  assert.equal(read(ann, 'place'), ['notice']);
  const other = world({ monsters: [BRUTE] });
  const bob = other.join(at(0), withScrolls);
  bob.fallTo(other.monsters[0]);
  read(bob, 'escape');
  assert.equal([scrollsOf(ann), scrollsOf(bob), bob.heard('placed')], [[2, 2, 2, 2], [2, 2, 2, 2], []]);
});

test('R-TRAVEL-6: a round trip allows one return, out of combat, which is saved and can be given up', () => {
  const arena = world({ monsters: [{ ...DUMMY, home: at(200) }], settings: { 'villages.human': [0, 0, 0] } });
  const ann = arena.join(SHRINE, withScrolls);
  const ask = (kind) => kindsOf(ann.ask({ kind })).filter((heard) => /^(return|placed)/.test(heard));
  assert.equal(ask('useReturn'), ['returnFailed']);
  assert.equal(read(ann, 'roundTrip').slice(0, 4), ['itemChanged', 'itemUsed', 'returnGained', 'placed']);
  ann.strikeOnce(arena.monsters[0]);
  assert.equal([ask('useReturn'), ann.state.returnTo], [['returnFailed'], SHRINE]);
  arena.wait(10_000);
  assert.equal(
    [ask('useReturn'), ann.position, ask('useReturn')],
    [['returnSpent', 'placed'], SHRINE, ['returnFailed']],
  );
  read(ann, 'roundTrip');
  assert.equal([ask('giveUpReturn'), ask('useReturn')], [['returnSpent'], ['returnFailed']]);
});

test('R-TRAVEL-6: a scroll leads out of an instance, and its return to the entrance', () => {
  const arena = world();
  const ann = arena.join(at(0), withScrolls);
  enterInstance(arena.world, ann.entity, {
    name: 'Cave',
    contains: () => true,
    start: SHRINE,
    entrance: at(50),
    groups: [],
  });
  arena.step();
  read(ann, 'roundTrip');
  assert.is(instanceOf(arena.world, ann.entity), 0);
  ann.ask({ kind: 'useReturn' });
  assert.equal(ann.position, at(50));
});

test('R-TRAVEL-7: /portal lists the destinations in a dialog, which closes out of range', () => {
  const arena = world();
  const ann = arena.join(at(3_000), { gold: 50 });
  const type = (text) => ann.ask({ kind: 'chat', text });
  const list = () => {
    const before = ann.notices.length;
    openNearestPortal(arena.world, ann.entity);
    arena.wait(4_000);
    return ann.notices.slice(before);
  };
  assert.equal(list().slice(0, -1), ['Home Gate: Where will you go?', '1. Far Gate (100 gold)', '2. Pit Gate (free)']);
  assert.match(type('1')[0].text, 'The fare is 100 gold');
  list();
  ann.runTo(at(2_000));
  arena.wait(2_000);
  assert.match(type('/2')[0].text, 'no such choice');
  list();
  assert.equal(kindsOf(type('2')), TRIP);
  assert.is(list()[1], '1. Go back (free)');
});

test('R-TRAVEL-7: after a reload a dialog shows the new fare before it takes any, and a lost portal never opens', () => {
  const arena = world();
  const [ann, bob] = [arena.join(at(0), { gold: 500 }), arena.join(at(103_000))];
  open(bob, FAR);
  openNearestPortal(arena.world, ann.entity);
  arena.step();
  const portals = new Map(
    [portal(HOME, 'Home', { fares: [{ to: 'Far', gold: 300 }] }), portal(9, 'Far')].map((one) => [one.id, one]),
  );
  swapTables(arena.world, { ...arena.world.content, portals });
  ann.ask({ kind: 'chat', text: '1' });
  arena.wait(5_000);
  assert.equal([ann.state.gold, ann.notices.at(-2), bob.heard('portalOpened')], [500, '1. Far Gate (300 gold)', []]);
});

const [TOWN, HAMLET, WILDS] = [at(20_000), at(40_000), at(60_000)];
const [WEST, EAST] = [at(19_000, 0, 1), at(21_000, 0, 2)];

function regions() {
  const terrain = new Terrain();
  for (const [index, centre] of [TOWN, HAMLET, WILDS].entries()) paint(terrain, centre, 2_000, Tile.open, index + 1);
  return world({
    terrain,
    regions: ['Town', 'Hamlet', 'Wilds'].map((name, index) => [index + 1, { name, isSafe: name !== 'Wilds' }]),
    resurrectionPoints: [
      { region: 'Town', race: 0, position: WEST },
      { region: 'Town', race: 1, position: EAST },
      { region: 'Town', race: 2, position: at(21_500) },
      { region: 'Wilds', race: 0, position: WILDS },
    ],
    monsters: [{ ...BRUTE, home: at(60_100) }],
  });
}

test('R-TERRAIN-3: its village is the nearest point for its race in the last safe region that it entered', () => {
  const arena = regions();
  const ann = arena.join(at(17_000), withScrolls);
  const villageFrom = (place) => {
    ann.teleport(place);
    arena.step();
    read(ann, ann.inSlot(0) ? 'village' : 'escape');
    return ann.position;
  };
  assert.is(ann.state.boundTo, undefined);
  ann.runTo(at(18_100));
  arena.wait(3_000);
  assert.equal([villageFrom(at(0)), villageFrom(WILDS), villageFrom(HAMLET)], [WEST, EAST, village(arena)]);
});

test('R-TERRAIN-3: the binding decides a resurrection, and the next login of one who left dead', () => {
  const arena = regions();
  const ann = arena.join(TOWN);
  ann.teleport(WILDS);
  arena.wait(500);
  ann.fallTo(arena.monsters[0]);
  const { state } = ann;
  ann.ask({ kind: 'resurrect' });
  const places = [
    ann.position,
    arena.join(state.position, state).position,
    arena.rules.entryPointOf({ tid: 96 }, state),
  ];
  assert.equal(places, [EAST, EAST, EAST]);
});

test('binding looks at nobody in a world without regions', () => {
  const looked = [world({ terrain: new Terrain() }), regions()].map(
    (arena) => arena.join() && binding.run(arena.world),
  );
  assert.equal(looked, [0, 1]);
});

test.run();
