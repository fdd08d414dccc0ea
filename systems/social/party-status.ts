import { distanceTo, findInGame, NOBODY, positionOf } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { publicSheetOf } from '../../src/engine/snapshots.ts';
import type { World } from '../../src/engine/world.ts';
import { membersHere } from './parties.ts';
import { tellRealm } from './social-state.ts';

const EVERY_MS = 500;

/** R-PARTY-5: keeps party windows up to date, for a share of the members in each tick. */
export const partyStatus: System = {
  name: 'party-status',
  run(world) {
    const { members, size } = world.components.Social.partyMembers;
    const round = Math.floor(EVERY_MS / world.tickMs);
    let handled = 0;
    for (let index = 0; index < size; index++) {
      if ((members[index] + world.tick) % round !== 0) continue;
      shareStatus(world, members[index]);
      moveStandIns(world, members[index]);
      handled++;
    }
    return handled;
  },
};

function shareStatus(world: World, player: number): void {
  const { Identity, Position, Social, Stats, Vitals } = world.components;
  const here = membersHere(world, player);
  const isSpread = here.length !== Social.party[player]?.members.length;
  // Members in other zones need its position too. It is rounded, so that not every step is a change.
  const step = world.aoi.radius / 2;
  const area = isSpread ? [Math.round(Position.x[player] / step), Math.round(Position.z[player] / step)] : [];
  const points = [Vitals.hp[player], Vitals.mp[player], Stats.maxHp[player], Stats.maxMp[player], Stats.level[player]];
  const status = [points, area].join();
  if (status === Social.sharedStatus[player]) return;
  Social.sharedStatus[player] = status;

  const sheet = publicSheetOf(world, player);
  const near = here.filter((member) => world.aoi.watchers.has(player, member));
  const far = here.filter((member) => Social.farMembers[member]?.has(Identity.id[player]));
  world.events.toPlayers(near, NOBODY, { kind: 'memberChanged', sheet, isInView: true });
  world.events.toPlayers(far, NOBODY, { kind: 'memberChanged', sheet, isInView: false });
  if (isSpread) tellRealm(world, player, { kind: 'status', sheet });
}

/** A client draws an out-of-view member where it last was. Move that stand-in if the player walks up to it. */
function moveStandIns(world: World, player: number): void {
  const { radius } = world.aoi;
  for (const [id, far] of world.components.Social.farMembers[player] ?? []) {
    if (distanceTo(world, player, far.shownAt.x, far.shownAt.z) > radius / 2) continue;
    const member = findInGame(world, id);
    const at = member === NOBODY ? far.reportedAt : positionOf(world, member);
    if (distanceTo(world, player, at.x, at.z) <= radius / 2) continue;
    far.shownAt = at;
    world.events.toSelf(player, { kind: 'memberPlaced', id, at });
  }
}
