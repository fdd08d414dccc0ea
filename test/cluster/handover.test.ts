import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ItemStatus } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { range } from '../support/arena.ts';
import { BORDER_X, EAST, isAt, MARGIN, needsNats, newCluster, teleport, WEST } from '../support/cluster.ts';
import { eventually } from '../support/command-line.ts';
import { createGm, hear, possessionsOf } from '../support/socket-player.ts';
import { enterRich, GOLD_EACH, give, OPEN_COMMANDS, PELTS_EACH, paced, peltsOf, spotOf } from './hoppers.ts';

/** On the border, far from any monster. */
const LINE = { x: BORDER_X, y: 4_608.5, z: 100_000 };
const past = (distance: number) => ({ ...LINE, x: BORDER_X + distance });

let shared: Promise<any> | undefined;
async function start() {
  const cluster = await newCluster({ set: [...OPEN_COMMANDS, 'gm.kill=0', 'gm.speed=0'] });
  await createGm(cluster.data, 'warden');
  const roles = await cluster.startAll();
  const session = await cluster.consoleOf(roles.gateway, 'warden');
  const zoneOf = async (name: string) => (await session.get('players')).rows.find((row) => row.name === name)?.zone;
  const untilIn = (name: string, zone: string) =>
    eventually(async () => (await zoneOf(name)) === zone, `${name} in ${zone}`);
  return { cluster, ...roles, zoneOf, untilIn };
}
const it = (name: string, body) => needsNats(test)(name, async () => body(await (shared ??= start())));
test.after(async () => (await shared)?.cluster.end());

it('R-ZONE-3: 1,000 handovers, with trades between, neither copy nor lose gold, an item or a request', async ({
  cluster,
  gateway,
}) => {
  const [PAIRS, HOPS] = [25, 20];
  const players = await enterRich(cluster, gateway, 2 * PAIRS);
  const before = await eventually(async () => {
    const totals = await cluster.check();
    return totals.gold === players.length * GOLD_EACH && totals;
  });

  async function hop(player, to, column: number) {
    const { iid } = player.model.inventory().find(({ status }) => status === ItemStatus.bag);
    const slot = { bag: 3, row: 3, column };
    const arrived = teleport(player, to);
    // It is under way while the player is between zones.
    player.bag.move(iid, slot);
    await arrived;
    await player.until(
      () => player.model.items.get(iid).slot.column === column && player.model.items.get(iid).slot.bag === 3,
    );
  }
  await Promise.all(
    range(PAIRS).map(async (pair) => {
      const two = players.slice(2 * pair, 2 * pair + 2);
      for (const count of range(HOPS)) {
        await paced(Promise.all(two.map((player) => hop(player, spotOf(pair, count), count % 2))));
        if (count % 5 === 4) await give(two[count % 2], two[1 - (count % 2)], count);
      }
    }),
  );

  assert.equal(
    players.flatMap(({ model }) => model.contradictions),
    [],
  );
  assert.equal(new Set(players.map(({ model }) => model.trade.outcomes.join())), new Set(['done,done,done,done']));
  assert.equal(new Set(players.map(({ model }) => model.self.gold)), new Set([GOLD_EACH + 10, GOLD_EACH - 10]));
  const pelts = players.flatMap(peltsOf).reduce((sum, { count }) => sum + count, 0);
  assert.is(pelts, players.length * PELTS_EACH);
  const seen = players.map(possessionsOf);
  await Promise.all(players.map((player) => player.close()));
  await eventually(async () => (await cluster.metric(gateway, 'aushard_players')) === 0);
  assert.is(await cluster.metric(gateway, 'aushard_handovers_total'), 1_000);
  assert.equal(await cluster.check(), before);
  const again = await cluster.play(gateway, 'hopper7');
  assert.equal(new Set(possessionsOf(again).items.map(JSON.stringify)), new Set(seen[7].items.map(JSON.stringify)));
  assert.is(again.model.self.gold, seen[7].gold);
});

it('R-ZONE-1, R-ZONE-2: a walker changes zone past the margin and walks on; pacing on the border changes nothing', async ({
  cluster,
  gateway,
  zoneOf,
  untilIn,
}) => {
  const [walker, stayer] = await Promise.all(['walker', 'stayer'].map((name) => cluster.play(gateway, name)));
  const walk = async (to) => {
    walker.moveTo(to);
    await eventually(() => isAt(walker, to));
  };
  await Promise.all([walker, stayer].map((player) => teleport(player, past(-100))));
  await walker.talk.command('/speed 3');
  await stayer.until(() => stayer.model.characters.has(walker.model.cid));
  const handovers = await cluster.metric(gateway, 'aushard_handovers_total');
  for (const side of [1, -1, 1, -1, 1]) await walk(past(side * (MARGIN - 50)));
  assert.is(await zoneOf('walker'), 'west');
  assert.is(await cluster.metric(gateway, 'aushard_handovers_total'), handovers);

  const speed = walker.model.self.runSpeed;
  await walk(past(1_500));
  await untilIn('walker', 'east');
  await stayer.until(() => !stayer.model.characters.has(walker.model.cid));
  assert.not.ok(walker.model.characters.has(stayer.model.cid));
  assert.is(walker.model.self.runSpeed, speed);
  // The east has finished the trip that the west began.
  await teleport(stayer, past(1_000));
  await eventually(() => isAt(stayer, past(1_500), 1, walker.model.cid));
  await walk(past(-MARGIN + 50));
  assert.is(await zoneOf('walker'), 'east');
  assert.equal([...walker.model.contradictions, ...stayer.model.contradictions], []);
});

it('R-ZONE-3: the dead rise in their village, in another zone; a mute comes along', async ({
  cluster,
  gateway,
  untilIn,
}) => {
  const [warden, ghost] = await Promise.all(['warden', 'ghost'].map((name) => cluster.play(gateway, name)));
  await teleport(ghost, EAST);
  await warden.talk.command('/chatban ghost 5');
  ghost.talk.say('/kill');
  await ghost.until(() => ghost.model.self.dead);
  ghost.resurrect();
  await ghost.until(() => !ghost.model.self.dead && isAt(ghost, WEST) && ghost.model.others('npc').length === 3);
  await untilIn('ghost', 'west');
  assert.is(ghost.model.self.hp, ghost.model.self.maxHp);
  assert.match(await ghost.talk.command('boo'), /muted/);
  assert.equal(ghost.model.contradictions, []);
});

it('R-ZONE-3: of two teleports typed at once, the later counts, though the first crosses a border', async ({
  cluster,
  gateway,
  untilIn,
}) => {
  const player = await cluster.play(gateway, 'fickle');
  const near = past(-5_000);
  for (const { x, z } of [EAST, near]) player.talk.say(`/move ${x},${z}`);
  const replies = () => player.model.chat.filter(({ text }) => text.includes('is at')).map(({ text }) => text);
  await player.until(() => replies().length === 2);
  assert.match(replies()[1], `is at ${near.x}`);
  await player.until(() => isAt(player, near));
  await untilIn('fickle', 'west');
});

it('a command typed just after a teleport does not overtake it', async ({ cluster, gateway }) => {
  const player = await cluster.play(gateway, 'hasty');
  const near = past(-5_000);
  player.talk.say(`/move ${near.x},${near.z}`);
  player.talk.say('/money 7');
  const replies = () => player.model.chat.map(({ text }) => text).filter((text) => text.startsWith('hasty '));
  await player.until(() => replies().length === 2);
  assert.equal(replies(), [`hasty is at ${near.x}, ${near.z}.`, 'hasty has 7 gold.']);
});

it('R-ZONE-4: while the far side is down, a player stays where it is and is told', async ({
  cluster,
  gateway,
  east,
  zoneOf,
}) => {
  const player = await cluster.play(gateway, 'stuck');
  assert.is(await east.stop(), 0);
  assert.match(await player.talk.command(`/move ${EAST.x},${EAST.z}`), 'cannot be reached');
  assert.ok(isAt(player, WEST));

  await teleport(player, past(0));
  await hear(player, `is at ${BORDER_X}`);
  assert.not.ok(player.model.chat.some(({ text }) => text.includes(`is at ${EAST.x}`)));
  player.model.chat.length = 0;
  player.moveTo(past(3_000));
  await hear(player, 'cannot be reached');
  await player.until(() => player.model.self.lastMove.to.x < BORDER_X + MARGIN);
  assert.is(await zoneOf('stuck'), 'west');

  await cluster.start('zone');
  await cluster.untilHealthy(gateway);
  await teleport(player, EAST);
  assert.equal(player.model.contradictions, []);
});

test.run();
