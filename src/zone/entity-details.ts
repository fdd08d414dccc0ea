import { Kind } from '../../components/identity.ts';
import { homeOf } from '../../systems/actions/creatures.ts';
import { destinationOf } from '../../systems/actions/motion.ts';
import { isRemembered } from '../../systems/actions/threat.ts';
import type { Scripts } from '../behaviour/scripts.ts';
import { isMonster, isPlayer, NOBODY, nameOf, positionOf, resolve } from '../engine/entities.ts';
import { statsOf } from '../engine/snapshots.ts';
import type { World } from '../engine/world.ts';
import type { EntityDetails } from '../messages/surveys.ts';

type Components = EntityDetails['components'];

const KIND_NAMES = Object.fromEntries(Object.entries(Kind).map(([name, kind]) => [kind, name])) as Record<
  number,
  EntityDetails['kind']
>;

export function detailsOf(world: World, scripts: Scripts, entity: number): EntityDetails {
  const { Identity, Monster } = world.components;
  const threat = isMonster(world, entity) ? (Monster.threat[entity] ?? []) : [];
  const { behaviours, components } = scripts.insidesOf(entity);
  return {
    id: Identity.id[entity],
    name: nameOf(world, entity),
    kind: KIND_NAMES[Identity.kind[entity]],
    components: {
      Identity: { id: Identity.id[entity], tid: Identity.tid[entity], watchers: world.views.watchers.length[entity] },
      Position: { ...positionOf(world, entity) },
      ...ofItsKind(world, entity),
      ...components,
    },
    threats: threat
      .filter((entry) => isRemembered(world, entry))
      .map(({ attacker, damage }) => ({
        id: Identity.id[resolve(world, attacker)],
        name: nameOf(world, resolve(world, attacker)),
        threat: damage,
      }))
      .sort((a, b) => b.threat - a.threat),
    behaviours,
  };
}

function ofItsKind(world: World, entity: number): Components {
  const { GroundDrop, Identity, Monster, Npc } = world.components;
  if (isPlayer(world, entity)) return { ...ofCreature(world, entity), ...ofPlayer(world, entity) };
  if (isMonster(world, entity)) {
    const { x: homeX, z: homeZ } = homeOf(world, entity);
    const respawnMs = Number.isFinite(Monster.respawnMs[entity]) ? Monster.respawnMs[entity] : 'never';
    return { ...ofCreature(world, entity), Monster: { spawn: Monster.spawnName[entity], homeX, homeZ, respawnMs } };
  }
  if (Identity.kind[entity] === Kind.drop)
    return { GroundDrop: { count: GroundDrop.count[entity], ownerId: GroundDrop.ownerId[entity] } };
  return {
    Npc: Object.fromEntries(
      Npc.placement[entity].functions.map((offer) => [`function ${offer.function}`, offer.value]),
    ),
  };
}

function ofCreature(world: World, creature: number): Components {
  const { Attack, Motion, Vitals } = world.components;
  const target = resolve(world, Attack.target[creature]);
  const { x: toX, z: toZ } = destinationOf(world, creature);
  return {
    Vitals: { hp: Vitals.hp[creature], mp: Vitals.mp[creature], sp: Vitals.sp[creature] },
    Stats: { ...statsOf(world, creature) },
    ...(world.movers.has(creature) && { Motion: { toX, toZ, running: Motion.running[creature] === 1 } }),
    ...(target !== NOBODY && {
      Attack: { target: nameOf(world, target), onlyFollows: Attack.followsAt[creature] > 0 },
    }),
  };
}

function ofPlayer(world: World, player: number): Components {
  const { Inventory, Player } = world.components;
  const { gmLevel, profile } = Player.admission[player];
  const slots = Inventory.items[player].map(({ tid, count, worn, slot }) => [
    `${worn ? 'worn' : 'slot'} ${slot}`,
    `${count} × ${world.content.items.get(tid)?.name ?? `item ${tid}`}`,
  ]);
  return {
    Player: { account: profile.account, gmLevel, exp: Player.exp[player], gold: Player.gold[player] },
    Inventory: Object.fromEntries(slots),
  };
}
