import { join } from 'node:path';
import { backUp } from '../../src/roles/realm/backups/backup.ts';
import { findProfileByName, loadState } from '../../src/roles/realm/roster.ts';
import { historyOf } from './ledger.ts';

const SHELL = { source: 'shell', name: 'test', level: 3 };

/** Runs a GM command on a stepped shard or cluster, and returns its reply as one text. */
export async function admin(shard, line: string, caller: object = SHELL) {
  const replied = shard.realm.commands.execute(caller, line);
  // A child process takes real time, which stepping would use up.
  const isSlow = line.startsWith('/restore_char');
  const timer = isSlow && setInterval(() => shard.advance(), 5);
  const { ok, lines } = await (isSlow ? replied.finally(() => clearInterval(timer)) : shard.run(replied));
  await shard.step(500);
  return `${ok ? '' : 'Refused: '}${lines.join('\n')}`;
}

export const stacksOf = ({ model }, tid: number) => model.inventory().filter((stack) => stack.tid === tid);
export const storedOf = ({ store }, name: string) => loadState(store, findProfileByName(store, name).id);

/** Each side is a client, and the gold and the stacks that it gives. Returns the trade's id. */
export async function trade(shard, ...sides: [client: any, gold?: number, ...stacks: any[]][]) {
  const [[first], [second]] = sides;
  const steps = [
    () => first.trade.ask(second.model.cid),
    () => second.trade.accept(),
    () => {
      for (const [client, gold, ...stacks] of sides) {
        if (gold) client.trade.offerGold(gold);
        for (const { iid } of stacks) client.trade.offer(iid);
      }
    },
    () => [first, second].map((client) => client.trade.lock()),
    () => [first, second].map((client) => client.trade.confirm()),
  ];
  for (const step of steps) {
    step();
    await shard.step(600);
  }
  return historyOf(shard, `#${first.model.cid}`).at(-1).trade;
}

/** Writes `name` in the data folder. */
export async function backUpNow(shard, name = 'then.backup') {
  await shard.step(200);
  await backUp(shard.dataFolder, join(shard.dataFolder, name));
}
