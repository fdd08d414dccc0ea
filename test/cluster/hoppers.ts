import { setTimeout as delay } from 'node:timers/promises';
import type { WorldClient } from '../../src/client/world-client.ts';
import { range } from '../support/arena.ts';
import { type Cluster, EAST, WEST } from '../support/cluster.ts';

export const PELT_TID = 714;
export const GOLD_EACH = 1_000;
/** Three stacks. */
export const PELTS_EACH = 12;
/** Lets anyone travel and be given things. */
export const OPEN_COMMANDS = ['move', 'money', 'additem'].map((command) => `gm.${command}=0`);

export const peltsOf = ({ model }: WorldClient) => model.inventory().filter(({ tid }) => tid === PELT_TID);

/** Each pair has a spot of its own in both zones, out of every monster's way. */
export const spotOf = (pair: number, hop: number) => ({
  x: hop % 2 === 0 ? EAST.x : WEST.x - 100_000,
  z: WEST.z + 20_000 * pair,
});

export function enterRich(cluster: Cluster, gateway, count: number) {
  return Promise.all(
    range(count).map(async (index) => {
      const player = await cluster.play(gateway, `hopper${index}`);
      player.talk.say(`/money ${GOLD_EACH}`);
      player.talk.say(`/additem ${PELT_TID} ${PELTS_EACH}`);
      await player.until(() => player.model.self.gold === GOLD_EACH && peltsOf(player).length === 3);
      return player;
    }),
  );
}

/** Gives some gold and a stack of pelts. Each step waits `patienceMs` at most. */
export async function give(giver: WorldClient, taker: WorldClient, gold: number, patienceMs = 20_000) {
  const sides = [giver, taker];
  const both = (isSo: (side: WorldClient) => unknown) =>
    Promise.all(sides.map((side) => side.until(() => isSo(side), patienceMs)));
  await giver.until(() => giver.model.characters.has(taker.model.cid), patienceMs);
  giver.trade.ask(taker.model.cid);
  await taker.until(() => taker.model.trade.stage === 'asked', patienceMs);
  taker.trade.accept();
  await both(({ model }) => model.trade.stage === 'open');
  giver.trade.offerGold(gold);
  for (const { iid } of peltsOf(giver).slice(0, 1)) giver.trade.offer(iid);
  await taker.until(() => taker.model.trade.other.gold === gold, patienceMs);
  for (const side of sides) side.trade.lock();
  await both(({ model }) => model.trade.own.isLocked && model.trade.other.isLocked);
  for (const side of sides) side.trade.confirm();
  await both(({ model }) => model.trade.stage === 'none');
}

/** Chat, and with it `/move`, is limited to a few lines a second. */
export const paced = (work: Promise<unknown>) => Promise.all([work, delay(250)]);
