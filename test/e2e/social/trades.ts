import * as assert from 'uvu/assert';
import { eventually, json } from '../../support/command-line.ts';
import { hear, possessionsOf } from '../../support/socket-player.ts';
import { type Actor, allGet, type Expected, type Lens, only, type Stage } from './stage.ts';

const [IN_BAG, ON_OFFER] = [2, 6];
const FIRST_SLOT = { bag: 0, row: 0, column: 0 };

/** Worn items come and go with those who wear them. */
const carriedItems: Lens = ({ name, fields }) => name === 'item' && fields.status !== 3 && [name, fields];
const goldAndStatus: Lens = ({ name, fields }) =>
  name === 'character' && fields.op === 1 && !fields.factors && !fields.move && [name, fields];
const LENSES = [only('trade'), carriedItems, goldAndStatus];

const step = (op: number, { cid }: Actor, fields = {}): Expected => ['trade', { op, cid, ...fields }];
const status = ({ cid }: Actor, actionStatus: number): Expected => ['character', { op: 1, cid, actionStatus }];
const gold = ({ cid }: Actor, money: bigint): Expected => ['character', { op: 1, cid, money }];
const removal = ({ iid, ownerCid }): Expected => ['item', { op: 1, iid, ownerCid }];
const placed = (op: number, { iid, tid, ownerCid, count, slot }, changes = {}): Expected => [
  'item',
  { op, status: IN_BAG, iid, tid, ownerCid, count, slot, ...changes },
];

const bagOf = ({ model }: Actor) => model.inventory().filter((item) => item.status === IN_BAG);

async function ask(asker: Actor, other: Actor) {
  asker.trade.ask(other.cid);
  await allGet([asker, other], status(asker, 7), status(other, 7));
  await other.gets(step(3, asker, { otherCid: other.cid }));
}

async function open(asker: Actor, other: Actor) {
  await ask(asker, other);
  other.trade.accept();
  await asker.gets(step(6, asker, { otherCid: other.cid }));
  await other.gets(step(6, other, { otherCid: asker.cid }));
}

async function offer(owner: Actor, other: Actor, item, slot = FIRST_SLOT) {
  owner.trade.offer(item.iid);
  await owner.gets(placed(2, item, { status: ON_OFFER, slot }));
  await other.gets(placed(0, item, { status: ON_OFFER, slot }));
}

/** Each of these steps is echoed with its op, and reaches the other side with the next. */
async function take(kind: 'lock' | 'unlock' | 'confirm', actor: Actor, other: Actor) {
  const op = { lock: 16, unlock: 18, confirm: 21 }[kind];
  actor.trade[kind]();
  await actor.gets(step(op, actor));
  await other.gets(step(op + 1, other));
}

async function lockBoth(first: Actor, second: Actor) {
  await take('lock', first, second);
  await take('lock', second, first);
  for (const actor of [first, second]) await actor.gets(step(20, actor));
}

async function expectOff(canceller: Actor, other: Actor) {
  for (const actor of [canceller, other]) await actor.gets(step(5, actor), status(canceller, 0), status(other, 0));
}

export const tradeScenes = {
  async 'a trade of items and gold is offered, locked and confirmed, and is in the ledger'(stage: Stage) {
    const [tom, tia, ted] = await stage.gather(['Tom', 'Tia', 'Ted'], LENSES);
    await stage.command('/money 100 Tom');
    await tom.gets(gold(tom, 100n));
    const [[given], [kept, returned]] = [bagOf(tom), bagOf(tia)];
    await open(tom, tia);
    await ted.gets(status(tom, 7), status(tia, 7));
    ted.trade.ask(tom.cid);
    await ted.gets(step(5, ted));

    await offer(tom, tia, given);
    await offer(tia, tom, kept);
    await offer(tia, tom, returned, { ...FIRST_SLOT, column: 1 });
    tia.trade.takeBack(kept.iid);
    await tia.gets(placed(2, kept));
    await tom.gets(removal(kept));
    tom.trade.offerGold(40);
    await tom.gets(step(23, tom, { money: 40n }));
    await tia.gets(step(24, tia, { money: 40n }));
    tom.trade.offerGold(101);
    await tom.gets(step(23, tom, { money: 40n }));
    tom.bag.destroy(given.iid);
    await tom.gets(placed(2, given, { status: ON_OFFER, slot: FIRST_SLOT }));

    await lockBoth(tom, tia);
    tia.trade.offer(kept.iid);
    await tia.gets(placed(2, kept));
    await take('confirm', tom, tia);
    await take('unlock', tia, tom);
    await take('lock', tia, tom);
    for (const actor of [tom, tia]) await actor.gets(step(20, actor));
    await take('confirm', tia, tom);
    await take('confirm', tom, tia);

    const ends = [status(tom, 0), status(tia, 0)];
    const forTom = placed(0, returned, { ownerCid: tom.cid, slot: given.slot });
    const forTia = placed(0, given, { ownerCid: tia.cid, slot: returned.slot });
    const done = (actor: Actor) => step(0, actor, { result: 8 });
    await tom.gets(removal(given), removal(returned), forTom, gold(tom, 60n), done(tom), ...ends);
    await tia.gets(removal(given), removal(returned), forTia, gold(tia, 40n), done(tia), ...ends);
    await ted.gets(...ends);

    // Either's history has both sides' entries.
    const entries = await eventually(async () => {
      const traded = (await json('history', 'Tom', '--data', stage.data)).filter(({ cause }) => cause === 'traded');
      return traded.length > 0 ? traded : undefined;
    });
    const tradedBy = (name: string) =>
      entries
        .filter(({ character }) => character === name)
        .map(({ tid, item, change, other }) => [item ? tid : 'gold', change, other]);
    assert.equal(tradedBy('Tom'), [
      [given.tid, -given.count, 'Tia'],
      [returned.tid, returned.count, 'Tia'],
      ['gold', -40, 'Tia'],
    ]);
    assert.equal(tradedBy('Tia'), [
      [returned.tid, -returned.count, 'Tom'],
      [given.tid, given.count, 'Tom'],
      ['gold', 40, 'Tom'],
    ]);
  },

  async 'a trade that is refused, declined, cancelled, left or cut off leaves both sides whole'(stage: Stage) {
    const [una, uri] = await stage.gather(['Una', 'Uri'], LENSES);
    const before = [una, uri].map(possessionsOf);
    const [[unas], [uris]] = [bagOf(una), bagOf(uri)];
    uri.refuse(0x01);
    await uri.until(() => uri.model.refusals === 0x01);
    una.trade.ask(uri.cid);
    await una.gets(step(25, uri));
    await ask(uri, una);
    una.trade.decline();
    await expectOff(una, uri);

    await open(uri, una);
    await offer(una, uri, unas);
    uri.trade.cancel();
    await una.gets(placed(2, unas));
    await uri.gets(removal(unas));
    await expectOff(uri, una);

    await open(uri, una);
    await stage.place(uri, 2_500);
    await expectOff(uri, una);
    await hear(una, 'too far apart');
    uri.trade.ask(una.cid);
    await uri.gets(step(5, uri));
    await stage.place(una, 2_500);

    await open(uri, una);
    await offer(una, uri, unas);
    await offer(uri, una, uris);
    await lockBoth(una, uri);
    await take('confirm', uri, una);
    await stage.dismiss(uri);
    await una.gets(removal(uris), placed(2, unas), step(5, una), status(uri, 0), status(una, 0));
    await stage.dismiss(una);
    const back = await stage.gather(['Una', 'Uri'], LENSES);
    assert.equal([una, ...back].map(possessionsOf), [before[0], ...before]);
  },
};
