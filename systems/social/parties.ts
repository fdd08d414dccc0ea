// What a player's client knows of its party (R-PARTY-5).

import type { CharacterSheet } from '../../src/contracts/characters.ts';
import type { Party } from '../../src/contracts/social.ts';
import { findInGame, NOBODY, positionOf } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import { publicSheetOf } from '../../src/engine/snapshots.ts';
import type { World } from '../../src/engine/world.ts';

const hasMember = (party: Party | undefined, memberId: number): boolean =>
  party?.members.some(({ id }) => id === memberId) ?? false;

export function isInPartyWith(world: World, player: number, other: number): boolean {
  const { Identity, Social } = world.components;
  return Social.party[player] !== undefined && hasMember(Social.party[player], Identity.id[other]);
}

/** Those of the player's party who are in this world, itself included, leader first. */
export function membersHere(world: World, player: number): number[] {
  const members = world.components.Social.party[player]?.members ?? [];
  return members.map(({ id }) => findInGame(world, id)).filter((member) => member !== NOBODY);
}

/** A client must know a character before it is listed, and for as long as it is. */
export function setParty(world: World, player: number, party: Party | undefined): void {
  const { Identity, Social } = world.components;
  const far = Social.farMembers[player] ?? new Map();
  const known = [player, ...world.aoi.players.seen.of(player)].map((entity) => Identity.id[entity]);
  for (const given of party?.members ?? []) {
    if (known.includes(given.id) || far.has(given.id)) continue;
    const member = findInGame(world, given.id);
    const sheet = member === NOBODY ? given : publicSheetOf(world, member);
    if (member !== NOBODY) Social.sharedStatus[member] = '';
    far.set(sheet.id, { shownAt: sheet.position, reportedAt: sheet.position });
    world.events.toSelf(player, { kind: 'memberMet', sheet });
  }
  world.events.toSelf(player, { kind: 'partyChanged', before: Social.party[player], after: party });
  for (const id of far.keys()) {
    if (hasMember(party, id)) continue;
    far.delete(id);
    world.events.toSelf(player, { kind: 'memberForgotten', id });
  }

  Social.party[player] = party;
  Social.farMembers[player] = party && far;
  Social.sharedStatus[player] = '';
  if (party) Social.partyMembers.add(player);
  else Social.partyMembers.delete(player);
}

/** Passes on the status of a member in another zone. A member in this world updates its party directly. */
export function tellOfFarMember(world: World, players: readonly number[], sheet: CharacterSheet): void {
  if (findInGame(world, sheet.id) !== NOBODY) return;
  for (const player of players) {
    const far = world.components.Social.farMembers[player]?.get(sheet.id);
    if (!far) continue;
    far.reportedAt = sheet.position;
    world.events.toSelf(player, { kind: 'memberChanged', sheet, isInView: false });
  }
}

/** Tells `viewer` that it now sees another player. */
export function meetPlayer(world: World, viewer: number, other: number): void {
  const { Identity, Social } = world.components;
  const wasKnown = Social.farMembers[viewer]?.delete(Identity.id[other]);
  world.events.toPlayer(viewer, other, wasKnown ? Plain.cameIntoView : Plain.appeared);
}

export function losePlayer(world: World, viewer: number, other: number): void {
  if (!isInPartyWith(world, viewer, other)) return world.events.toPlayer(viewer, other, Plain.vanished);
  const { Identity, Social } = world.components;
  const at = positionOf(world, other);
  Social.farMembers[viewer]?.set(Identity.id[other], { shownAt: at, reportedAt: at });
  // The viewer is shown its health as of now, which may differ from what its party was last sent.
  Social.sharedStatus[other] = '';
  world.events.toPlayer(viewer, other, Plain.wentBeyondView);
}

/** Tells all who see it that a player has left this world. */
export function loseLeaver(world: World, leaver: number): void {
  const watchers = world.aoi.watchers.of(leaver);
  const strangers = watchers.filter((watcher) => !isInPartyWith(world, watcher, leaver));
  world.events.toPlayers(strangers, leaver, Plain.vanished);
  for (const watcher of watchers) if (isInPartyWith(world, watcher, leaver)) losePlayer(world, watcher, leaver);
}
