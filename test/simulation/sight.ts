// What each client believes, against what is so.

import { groundDistance } from '../../src/client/seen.ts';
import { isAlive, isPlayer, positionOf } from '../../src/engine/entities.ts';
import { slotNumberOf } from '../../src/protocols/aupacket/adapter/zone/items.ts';
import { ItemStatus } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { layerOf } from '../../systems/visibility/sight.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';
import { kindOf } from './observation.ts';

/** R-VIEW-5 and R-VIEW-2 */
const LAG_MS = 500;
const LEAVING_FACTOR = 1.2;
/** A client starts a trip a tick after the server, and is not told when the last step of an approach is left out. */
const MAX_SECONDS_OFF = 0.1;
const LAST_STEP = 25;

const viewOf = ({ aoi }, player) => aoi.viewOf(player);

export function checkModel(world, model) {
  const { GroundDrop, Identity, Player, Social, Stats, Vitals } = world.components;
  const player = world.entityById.get(model.cid);
  const view = [player, ...viewOf(world, player)];
  must(model.contradictions.length === 0, 'a client was told what cannot be:', model.cid, model.contradictions);
  // R-PARTY-5
  const far = Social.party[player]?.members.filter(({ id }) => !view.includes(world.entityById.get(id))) ?? [];
  for (const { id } of far) must(model.characters.has(id), 'a client does not know a party member:', model.cid, id);
  const shown = model.characters.size + model.groundItems().length - far.length;
  must(shown === view.length, 'a client shows more or fewer than are in its view:', model.cid, shown, view.length);
  const { gold, exp, hp, mp, maxHp } = model.self;
  mustEqual(
    [gold, exp, hp, mp, maxHp],
    [Player.gold[player], Player.exp[player], Vitals.hp[player], Vitals.mp[player], Stats.maxHp[player]],
    'a client has its gold, experience or points wrong:',
    model.cid,
  );

  for (const entity of view) {
    const [id, kind] = [Identity.id[entity], kindOf(world, entity)];
    const seen = (kind === 'GroundDrop' ? model.items : model.characters).get(id);
    must(seen?.tid === Identity.tid[entity], 'a client does not show what is in its view:', model.cid, id);
    if (kind === 'GroundDrop') must(seen.count === GroundDrop.count[entity], 'a client has a pile wrong:', id);
    else if (kind !== 'Npc') checkCreature(world, model, entity, seen);
  }
}

function checkCreature(world, model, entity, seen) {
  const { Inventory, Social, Stats, Trader, Vitals } = world.components;
  const isSelf = seen.cid === model.cid;
  must(
    seen.dead !== isAlive(world, entity) && seen.level === Stats.level[entity],
    'a client has life or level wrong:',
    seen,
  );
  if (!isSelf) {
    const error = groundDistance(model.positionOf(seen), positionOf(world, entity));
    must(error <= LAST_STEP + seen.runSpeed * MAX_SECONDS_OFF, 'a client draws someone this far off:', error, seen);
  }
  if (seen.kind === 'monster') return must(seen.hp === Vitals.hp[entity], 'a client has HP wrong:', seen);

  mustEqual(
    [seen.isTrading, seen.guildName],
    [Trader.side[entity] !== undefined, Social.badge[entity]?.guild ?? ''],
    'a client has it wrong who trades, or who is in which guild:',
    model.cid,
    seen.cid,
  );
  // Stacks on offer are checked with the trade's window.
  const shown = model
    .inventory(seen.cid)
    .filter(({ status }) => status !== ItemStatus.offered)
    .map(({ iid, tid, count, slot }) => `${iid} ${tid} ${count} ${slotNumberOf(slot)}`);
  const held = Inventory.items[entity]
    .filter(({ worn, tradeSlot }) => worn || (isSelf && tradeSlot === undefined))
    .map(({ liveId, tid, count, worn, slot }) => `${liveId} ${tid} ${count} ${worn ? -1 : slot}`);
  mustEqual(shown.sort().join(), held.sort().join(), 'a client has the items wrong:', model.cid, seen.cid);
}

/** Gives the check that every view holds what is near and nothing else, but for the lag that is allowed. */
export function viewChecker(world) {
  const { Identity, Position } = world.components;
  const { radius } = world.aoi;
  const isInView = new Uint8Array(world.capacity);
  let wrongSince = new Map<string, number>();

  return ({ inGame, monsters, piles, npcs }: Tick) => {
    const bodies = monsters.filter(
      (monster) => isAlive(world, monster) || world.components.Monster.corpseTimer.isSet(monster),
    );
    const visible = [...inGame, ...bodies, ...piles, ...npcs];
    const wrong = new Map<string, number>();
    for (const player of inGame) {
      const view = viewOf(world, player);
      must(
        world.aoi.layers.every(({ options, seen }) => seen.length[player] <= options.limit),
        'a view is over its limit',
      );
      for (const entity of view) isInView[entity] = 1;
      let found = 0;
      for (const entity of visible) {
        const distance = Math.sqrt(
          (Position.x[player] - Position.x[entity]) ** 2 + (Position.z[player] - Position.z[entity]) ** 2,
        );
        const isWrong = isInView[entity]
          ? distance > radius * (isPlayer(world, entity) ? 1 : LEAVING_FACTOR)
          : distance <= radius && entity !== player && layerOf(world, entity).hasRoom(player);
        found += isInView[entity];
        isInView[entity] = 0;
        if (!isWrong) continue;
        const pair = `${Identity.id[player]} and ${Identity.id[entity]}`;
        wrong.set(pair, wrongSince.get(pair) ?? world.now);
        must(world.now - wrong.get(pair) <= LAG_MS, 'a view lags too far:', pair, distance);
      }
      must(found === view.length, 'a view holds what has gone, or something twice:', Identity.id[player]);
    }
    wrongSince = wrong;
  };
}
