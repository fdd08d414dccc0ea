// Kills a shard with SIGKILL while bots trade, starts it again, and counts. AUSHARD_KILL_ROUNDS=200 runs it for longer.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { withPreparedStore, withStore } from '../../src/cli/stored.ts';
import { createAccount } from '../../src/roles/realm/accounts.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { Tid } from '../support/reconnecting.ts';
import { PASSWORD } from '../support/stepped-shard.ts';
import { Pair } from './pair.ts';
import { ERRANDS, Quester } from './quester.ts';
import { HEXER, Scholar } from './scholar.ts';
import { PINATA, Trader } from './trader.ts';

const ROUNDS = Number(process.env.AUSHARD_KILL_ROUNDS ?? 4);
const SEED = Number(process.env.AUSHARD_FUZZ_SEED ?? 1);
const TRADERS = 16;
const PAIRS = 4;
const MAX_LOST_MS = 2_000;
const KILLED_AFTER_MS = [300, 3_300] as const;

const test = suite('SIGKILL');
test.after.each(killShards);

/** Gives how long before the kill the earliest lost action was. */
function audit(traders, holdings, killedAt: number, round: string) {
  const passes = new Map();
  let lostMs = 0;
  for (const [index, { books, fault, name }] of traders.entries()) {
    assert.is(fault, undefined, round);
    const kept = books.findLastIndex((line) => isDeepStrictEqual(line.holdings, holdings[index]));
    assert.ok(kept >= 0, `${round}: ${name} holds what it never held, ${JSON.stringify(holdings[index])}`);
    lostMs = Math.max(lostMs, killedAt - (books[kept + 1]?.at ?? killedAt));
    for (const { passed } of books.slice(0, kept + 1))
      if (passed) passes.set(Math.abs(passed), (passes.get(Math.abs(passed)) ?? 0) + Math.sign(passed));
  }
  const copied = [...passes].filter(([, takenLessDropped]) => takenLessDropped > 0);
  assert.equal(copied, [], `${round}: gold was kept by both who dropped it and who took it`);
  return lostMs;
}

test(`in ${ROUNDS} kills nothing is copied, no trade, training or reward is half done, and at most 2 s is lost`, async () => {
  const [data, scripts, random] = [tempFolder(), tempFolder(), new Random(SEED)];
  writeFileSync(join(scripts, 'pinata.ts'), PINATA);
  writeFileSync(join(scripts, 'hexer.ts'), HEXER);
  writeFileSync(join(scripts, 'errands.ts'), ERRANDS);
  const traders = Array.from(
    { length: TRADERS },
    (_, index) => new Trader(`Trader${index}`, new Random(SEED * 1_000 + index)),
  );
  const pairs = Array.from(
    { length: PAIRS },
    (_, index) => new Pair([`Left${index}`, `Right${index}`], new Random(SEED * 1_000 + TRADERS + index)),
  );
  const scholar = new Scholar('Scholar');
  const quester = new Quester('Quester');
  const bots = [...traders, ...pairs, quester, scholar];
  const names = [
    quester.name,
    scholar.name,
    ...traders.map(({ name }) => name),
    ...pairs.flatMap((pair) => pair.names),
  ];
  const passwordHash = await hashPassword(PASSWORD, 8);
  await withPreparedStore(data, (store) =>
    Promise.all(names.map((name) => createAccount(store, name, passwordHash, { gmLevel: 3 }))),
  );
  const start = async () => {
    const settings = ['rates.exp=0', `world.seed=${random.below(1e9)}`, `net.gateways=${random.below(2)}`];
    const shard = await startShardProcess(data, [
      '--behaviours',
      scripts,
      ...settings.flatMap((pair) => ['--set', pair]),
    ]);
    return { shard, holdings: await Promise.all(bots.map((bot): Promise<any> => bot.enter(shard.address))) };
  };

  const first = await start();
  await Promise.all(bots.map((bot) => bot.prepare()));
  await first.shard.stop();
  let { shard } = await start();
  await scholar.getHexed();
  const [done, losses] = [{}, []];
  for (let round = 1; round <= ROUNDS; round++) {
    const trading = Promise.all(bots.map((bot) => bot.trade()));
    await Promise.race([trading, delay(round === 1 ? KILLED_AFTER_MS[1] : random.whole(...KILLED_AFTER_MS))]);
    for (const bot of bots) bot.isStopped = true;
    const killedAt = performance.now();
    await Promise.all([shard.stop('SIGKILL'), trading]);

    const label = `seed ${SEED}, round ${round}`;
    const census = await withStore({ data }, checkStore);
    const { cooldowns } = JSON.parse(await withStore({ data }, (store) => store.states.get(scholar.client.model.cid)));
    const restarted = await start();
    // It may have run out by a later round.
    if (round === 1) assert.ok(cooldowns?.[`skill ${Tid.battleTempo}`] > 0, 'the cooldown was lost');
    assert.equal(scholar.statuses(), ['Hex'], label);
    shard = restarted.shard;
    assert.equal(
      [census.problems, census.gold],
      [[], restarted.holdings.flat().reduce((sum, { gold }) => sum + gold, 0)],
      label,
    );
    const lostAt = pairs.map((pair, index) => pair.audit(restarted.holdings[TRADERS + index], label) ?? killedAt);
    lostAt.push(scholar.audit(restarted.holdings.at(-1), label) ?? killedAt);
    quester.audit(restarted.holdings.at(-2), label);
    const lostMs = Math.max(audit(traders, restarted.holdings, killedAt, label), killedAt - Math.min(...lostAt));
    assert.ok(lostMs <= MAX_LOST_MS, `${label}: ${Math.round(lostMs)} ms were lost`);
    losses.push(lostMs);
    for (const { did, passed } of traders.flatMap(({ books }) => books.slice(1))) {
      const deed = did === 'take' ? (passed ? 'received' : 'looted') : did;
      done[deed] = (done[deed] ?? 0) + 1;
    }
  }
  assert.equal(Object.keys(done).sort(), ['buy', 'looted', 'pass', 'received', 'relog', 'sell']);
  const trades = pairs.map(({ tradesKept }) => tradesKept);
  assert.not.ok(trades.includes(0), 'no trade of one pair outlived a kill');
  assert.ok(scholar.levelsKept > 0, 'no training outlived a kill');
  assert.ok(quester.done > 0, 'no reward outlived a kill');
  const [median, most] = [losses.sort((a, b) => a - b)[ROUNDS >> 1], losses.at(-1)].map(Math.round);
  console.log(
    `lost ${median} ms at the median and ${most} ms at most, over ${JSON.stringify({ ...done, trades, quests: quester.done })}`,
  );
});

test.run();
