import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginResult } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { HashingQueue } from '../../src/roles/realm/auth/hashing-queue.ts';
import { loadState } from '../../src/roles/realm/roster.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { nearestMonster } from '../support/hunting.ts';
import { historyOf } from '../support/ledger.ts';
import { refusalOf, starter, steppedShard, withShard } from '../support/stepped-shard.ts';

async function killAndLoot(shard, client) {
  const prey = nearestMonster(client, 450);
  client.attack(prey.cid);
  await shard.run(client.until(() => prey.dead));
  for (const { iid } of client.model.groundItems()) await shard.run(client.pickUp(iid));
}

const summaryOf = ({ model }) => {
  const { level, exp, hp, mp, gold } = model.self;
  return {
    level,
    exp,
    hp,
    mp,
    gold,
    items: model.inventory().map(({ tid, count, status, slot }) => ({ tid, count, status, slot })),
  };
};

test('R-CHAR-7: a character survives a restart whole, and monsters and ground items do not', async () => {
  const first = await steppedShard();
  const ann = await first.join('Ann');
  await killAndLoot(first, ann);
  const prey = nearestMonster(ann, 450);
  ann.attack(prey.cid);
  await first.run(ann.until(() => prey.hp < prey.maxHp && ann.model.self.hp < ann.model.self.maxHp));
  const { x, z } = first.world.components.Position;
  const place = [x[ann.entity], z[ann.entity]];
  await first.stop();

  await withShard(
    async (second) => {
      const again = await second.join('Ann');
      assert.equal(summaryOf(again), summaryOf(ann));
      assert.equal([again.model.self.lastMove.to.x, again.model.self.lastMove.to.z], place);
      assert.ok(again.model.self.level > 1 && again.model.self.gold > 0);
      assert.ok(again.model.others('monster').every(({ hp, maxHp }) => hp === maxHp));

      await killAndLoot(second, again);
      await second.step(200);
      const bea = await second.join('Bea');
      const ids = [again, bea].flatMap(({ model }) => loadState(second.store, model.cid).items.map(({ id }) => id));
      assert.is(new Set(ids).size, ids.length);
    },
    {},
    { dataFolder: first.dataFolder },
  )();
});

test(
  'a gain is on disk within a second, with no logout',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    await killAndLoot(shard, ann);
    await shard.step(1_000);
    const { gold, level } = loadState(shard.store, ann.model.cid);
    assert.equal([gold, level], [ann.model.self.gold, ann.model.self.level]);
  }),
);

test(
  'R-MOVE-6: position alone is saved within a minute, and on disconnect',
  withShard(async (shard) => {
    const ann = await shard.join('Ann');
    const start = ann.model.self.lastMove.to;
    const savedX = () => loadState(shard.store, ann.model.cid).position.x - start.x;
    ann.moveTo({ ...start, x: start.x + 100 });
    await shard.step(30_000);
    assert.is(savedX(), 0);
    ann.moveTo({ ...start, x: start.x + 200 });
    await shard.step(29_900);
    assert.is(savedX(), 200);
    ann.moveTo({ ...start, x: start.x + 300 });
    await shard.step(500);
    await ann.close();
    await shard.step();
    assert.is(savedX(), 300);
  }),
);

test(
  'while saves fail nobody is admitted, and a leaver comes back whole, with its ledger, once they work',
  withShard(async (shard) => {
    const [ann, ticket, lobby] = [
      await shard.join('Ann'),
      await shard.ticket('Bea'),
      await shard.signIn('Bea-account'),
    ];
    const putStates = shard.store.putStates.bind(shard.store);
    let tries = 0;
    shard.store.putStates = () => Promise.reject(new Error(`no space left, try ${++tries}`));
    await killAndLoot(shard, ann);
    await ann.close();
    tries = 0;
    await shard.step(3_000);
    assert.is(tries, 3);
    assert.is(await refusalOf(shard.signIn('Ann-account')), LoginResult.worldNotReady);
    for (const ask of ['getTicket', 'deleteCharacter', 'createCharacter'])
      assert.is(await refusalOf(lobby[ask]('Bea', 96)), LoginResult.worldNotReady);
    assert.is(await refusalOf(shard.enter(ticket)), 'the connection was closed');

    shard.store.putStates = putStates;
    await shard.step(1_100);
    assert.equal(summaryOf(await shard.join('Ann')), summaryOf(ann));
    assert.equal(checkStore(shard.store).problems, []);
    assert.is(historyOf(shard, 'Ann', 'gold').at(-1).left, ann.model.self.gold);
    assert.equal(
      shard.logs.filter(({ msg }) => msg.includes('saving')).map(({ cause, msg }) => cause ?? msg),
      ['no space left, try 1', 'saving works again'],
    );
  }),
);

test(
  'a checkpoint is refused whole if one epoch is stale, and repeating an accepted one changes nothing',
  withShard(async (shard) => {
    const [ann, bea] = [await shard.join('Ann'), await shard.join('Bea')];
    const save = ({ entity }, gold: number, epochsAgo = 0) => {
      const { profile, epoch, state } = shard.world.components.Player.admission[entity];
      return { id: profile.id, epoch: epoch - epochsAgo, state: { ...state, gold }, released: false };
    };
    const savedGold = () => [ann, bea].map(({ model }) => loadState(shard.store, model.cid).gold);
    const checkpoint = (number: number, saves) => shard.realm.checkpoint({ zoneEpoch: 99, number, saves, entries: [] });

    assert.equal(await checkpoint(1, [save(ann, 5), save(bea, 5, 1)]), { status: 'refused', stale: [bea.model.cid] });
    assert.equal(savedGold(), [0, 0]);
    await checkpoint(2, [save(ann, 6), save(bea, 6)]);
    await checkpoint(3, [save(ann, 7)]);
    assert.equal(await checkpoint(2, [save(ann, 6), save(bea, 6)]), { status: 'saved' });
    assert.equal(savedGold(), [7, 6]);
  }),
);

test('an item whose template has gone is kept, and so is a character whose template has', async () => {
  const first = await steppedShard();
  const before = summaryOf(await first.join('Ann'));
  await first.stop();
  const restart = (content, body) => withShard(body, {}, { content, dataFolder: first.dataFolder })();

  await restart({ ...starter, items: new Map() }, async (shard) =>
    assert.equal(summaryOf(await shard.join('Ann')), before),
  );
  await restart({ ...starter, growth: new Map() }, async (shard) => {
    assert.equal(await (await shard.signIn('Ann-account')).listCharacters(), []);
  });
  await restart(starter, async (shard) => assert.equal(summaryOf(await shard.join('Ann')), before));
});

test('sign-ins hash two at a time, and one whose connection closed never starts', async () => {
  const queue = new HashingQueue(2);
  const finishers = new Map<number, (result: number) => void>();
  const runs = [1, 2, 3, 4].map((connection) =>
    queue.run(connection, () => new Promise((resolve) => finishers.set(connection, resolve))),
  );
  assert.equal([...finishers.keys()], [1, 2]);
  queue.cancel(3);
  finishers.get(1)?.(10);
  assert.equal([await runs[0], await runs[2]], [10, undefined]);
  assert.equal([...finishers.keys()], [1, 2, 4]);
});

test.run();
