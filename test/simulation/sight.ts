// What each client believes, against what is so.
import { Kind } from '../../components/identity.ts';
import { slotNumberOf } from '../../src/adapters/aupacket/play/items.ts';
import { groundDistance } from '../../src/client/seen.ts';
import { distanceBetween, isAlive, positionOf } from '../../src/engine/entities.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';

/** R-VIEW-5 and R-VIEW-2 */
const LAG_MS = 500;
const LEAVING_FACTOR = 1.2;
/** A client starts a trip a tick after the server, and is not told when the last step of an approach is left out. */
const MOST_SECONDS_OFF = 0.1;
const LAST_STEP = 25;

const membersOf = (lists, owner) => Array.from({ length: lists.length[owner] }, (_, index) => lists.at(owner, index));
const viewOf = ({ views }, player) => [...membersOf(views.thingsSeen, player), ...membersOf(views.watchers, player)];
const ascending = (a, b) => a - b;

export function checkModel(world, model) {
  const { GroundDrop, Identity, Player, Stats, Vitals } = world.components;
  const player = world.entityById.get(model.cid);
  const view = [player, ...viewOf(world, player)];
  mustEqual(model.contradictions, [], 'a client was told what cannot be:', model.cid);
  mustEqual(
    [...model.characters.keys(), ...model.groundItems().map(({ iid }) => iid)].sort(ascending).join(),
    view
      .map((entity) => Identity.id[entity])
      .sort(ascending)
      .join(),
    'a client does not show its view:',
    model.cid,
  );
  const { gold, exp, hp, mp, maxHp } = model.self;
  mustEqual(
    [gold, exp, hp, mp, maxHp],
    [Player.gold[player], Player.exp[player], Vitals.hp[player], Vitals.mp[player], Stats.maxHp[player]],
    'a client has its gold, experience or points wrong:',
    model.cid,
  );

  for (const entity of view) {
    const [id, kind] = [Identity.id[entity], Identity.kind[entity]];
    if (kind === Kind.drop) {
      const { tid, count } = model.items.get(id);
      must(tid === Identity.tid[entity] && count === GroundDrop.count[entity], 'a client has a pile wrong:', id);
    } else if (kind !== Kind.npc) {
      checkCreature(world, model, entity, model.characters.get(id));
    }
  }
}

function checkCreature(world, model, entity, seen) {
  const { Inventory, Stats, Vitals } = world.components;
  const isSelf = seen.cid === model.cid;
  must(
    seen.dead !== isAlive(world, entity) && seen.level === Stats.level[entity],
    'a client has life or level wrong:',
    seen,
  );
  if (!isSelf) {
    const error = groundDistance(model.positionOf(seen), positionOf(world, entity));
    must(error <= LAST_STEP + seen.runSpeed * MOST_SECONDS_OFF, 'a client draws someone this far off:', error, seen);
  }
  if (seen.kind === 'monster') return must(seen.hp === Vitals.hp[entity], 'a client has HP wrong:', seen);

  const shown = model
    .belongings(seen.cid)
    .map(({ iid, tid, count, slot }) => `${iid} ${tid} ${count} ${slotNumberOf(slot)}`);
  const held = Inventory.items[entity]
    .filter(({ worn }) => worn || isSelf)
    .map(({ liveId, tid, count, worn, slot }) => `${liveId} ${tid} ${count} ${worn ? -1 : slot}`);
  mustEqual(shown.sort().join(), held.sort().join(), 'a client has the items wrong:', model.cid, seen.cid);
}

/** Gives the check that every view holds what is near and nothing else, but for the lag that is allowed. */
export function viewChecker(world) {
  const { Identity } = world.components;
  const { radius } = world.views;
  let wrongSince = new Map<string, number>();

  return ({ inGame, monsters, piles, npcs }: Tick) => {
    const bodies = monsters.filter((monster) => isAlive(world, monster) || world.timers.corpse.isSet(monster));
    const visible = [...inGame, ...bodies, ...piles, ...npcs];
    const wrong = new Map<string, number>();
    for (const player of inGame) {
      const view = new Set(viewOf(world, player));
      for (const entity of visible) {
        const distance = distanceBetween(world, player, entity);
        const isWrong = view.delete(entity)
          ? distance > radius * (Identity.kind[entity] === Kind.player ? 1 : LEAVING_FACTOR)
          : distance <= radius && entity !== player;
        if (!isWrong) continue;
        const pair = `${Identity.id[player]} and ${Identity.id[entity]}`;
        wrong.set(pair, wrongSince.get(pair) ?? world.now);
        must(world.now - wrong.get(pair) <= LAG_MS, 'a view lags too far:', pair, distance);
      }
      must(view.size === 0, 'a view holds what has gone:', Identity.id[player], view);
    }
    wrongSince = wrong;
  };
}
