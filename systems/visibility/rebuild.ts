import { Presence } from '../../components/player.ts';
import { type KnownEntities, KnownKey } from '../../src/contracts/handoff.ts';
import { Layer } from '../../src/engine/area-of-interest.ts';
import { isMoving, positionOf } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { destinationOf } from '../movement/motion.ts';
import { setParty } from '../social/parties.ts';
import { tellRealm } from '../social/social-state.ts';
import { cancelTrade } from '../trade/trades.ts';
import { knownTo } from './known.ts';
import { Away, resuming } from './missed.ts';
import { hasPriority } from './sight.ts';

/** What a client knows once it has been told which map to load. */
export const ONLY_THE_MAP: KnownEntities = new Map([[KnownKey.map, 0]]);

export function requestRebuild(world: World, player: number, known: KnownEntities): void {
  const { admission, presence } = world.components.Player;
  const isInGame = presence[player] === Presence.inGame;
  // The batch with the answer to its reconnect was lost, so its new connection has been sent nothing.
  const isUnanswered = isInGame && known.size === 0 && admission[player].route.isResuming;
  world.aoi.toRebuild.set(player, isUnanswered ? resuming(knownTo(world, player)) : known);
  if (isInGame) cancelTrade(world, player, 'a connection faltered');
}

/** R-ZONE-6: sends each client of `toRebuild` its whole view again, in place of this tick's other events. */
export function rebuildViews(world: World): void {
  const { reloading, toRebuild } = world.aoi;
  for (const player of reloading) if (!toRebuild.has(player)) toRebuild.set(player, ONLY_THE_MAP);
  world.events.withholdFrom(toRebuild);
  for (const [player, known] of toRebuild) {
    const presence = reloading.has(player) ? Presence.loading : world.components.Player.presence[player];
    if (presence === Presence.inGame) showEverything(world, player, known);
    else if (presence === Presence.loading && !known.has(KnownKey.map)) world.events.toSelf(player, Plain.admitted);
  }
  toRebuild.clear();
}

function showEverything(world: World, player: number, known: KnownEntities): void {
  const { components, events, aoi } = world;
  const { Inventory, Journal, Motion, Social } = components;
  const hasEntered = known.has(KnownKey.self);
  for (const layer of aoi.layers) trimToOneArrival(world, layer, player);
  if (known.has(KnownKey.resuming)) events.toSelf(player, Plain.resumed);
  if (known instanceof Away) for (const removal of known.removals) events.toSelf(player, removal);
  events.toSelf(player, { kind: 'forgotten', known });
  events.toSelf(player, hasEntered ? Plain.restored : Plain.entering);
  for (const { seen } of [aoi.nonPlayers, aoi.groundItems])
    for (const entity of seen.of(player)) events.toPlayer(player, entity, Plain.appeared);
  if (!hasEntered) events.toSelf(player, Plain.inGame);
  for (const other of aoi.players.seen.of(player)) events.toPlayer(player, other, Plain.appeared);
  if (!hasEntered) events.toSelf(player, Plain.entered);
  if (isMoving(world, player)) {
    const [from, to, running] = [positionOf(world, player), destinationOf(world, player), Motion.running[player] === 1];
    events.toSelf(player, { kind: 'moved', from, to, running, echo: undefined });
  }

  const party = Social.party[player];
  Inventory.listedNpcId[player] = 0;
  Journal.stale.add(player);
  aoi.toShowDoors.add(player);
  Social.party[player] = undefined;
  Social.farMembers[player] = undefined;
  if (party) setParty(world, player, party);
  tellRealm(world, player, { kind: 'viewRebuilt' });
}

/** R-VIEW-5: the rest comes back in the next ticks. The client is not told, as it is about to forget everything. */
function trimToOneArrival(world: World, layer: Layer, player: number): void {
  for (let index = layer.seen.length[player] - 1; index >= layer.options.arrivalsPerScan; index--) {
    const entity = layer.seen.at(player, index);
    if (hasPriority(world, player, entity)) continue;
    layer.seen.deleteAt(player, index);
    world.aoi.watchers.delete(entity, player);
    world.aoi.filling.add(player);
    layer.leftOutAt = world.now;
  }
}
