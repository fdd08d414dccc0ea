// Requests about groups and contacts. The world checks what only it knows, and the realm decides the rest.

import { Presence } from '../../components/player.ts';
import type { SocialRequest } from '../../src/contracts/social.ts';
import { NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { takeTurnToSpeak, tell } from '../chat/speech.ts';
import { findNpcOffering } from '../items/npcs.ts';
import type { RefusalRequest } from './messages.ts';
import { refusalsOf, takeSocialTurn, tellRealm } from './social-state.ts';

const RANK_USAGE = 'Usage: /rank <name> <member, deputy or master>';

export function requestOfRealm(world: World, player: number, social: SocialRequest): void {
  if (!takeSocialTurn(world, player)) return;
  const { kind } = social.request;
  if (kind === 'create' && !isAtGuildDesk(world, player))
    return tell(world, player, 'A guild is founded at an NPC who offers that. Go to one first.');
  if (kind !== 'setNotice' || takeTurnToSpeak(world, player)) tellRealm(world, player, social);
}

/** R-GUILD-5. No client has a packet for it. */
export function requestRank(world: World, player: number, line: string): void {
  const [, name, rank] = /^"?(\w+)"? +(member|deputy|master)$/.exec(line.trim()) ?? [];
  if (rank !== 'member' && rank !== 'deputy' && rank !== 'master') return tell(world, player, RANK_USAGE);
  requestOfRealm(world, player, { kind: 'guild', request: { kind: 'setRank', name, rank } });
}

/** R-GROUP-2. A client may send it while loading the map. The realm is then told at world entry. */
export function requestRefusals(world: World, player: number, { refuses, echo }: RefusalRequest): void {
  const { Player, Social } = world.components;
  const isInGame = Player.presence[player] === Presence.inGame;
  if (isInGame && !takeSocialTurn(world, player)) return;
  Social.refuses[player] = refuses;
  if (!isInGame) return;
  world.events.toSelf(player, { kind: 'refusalsSet', echo });
  tellRealm(world, player, { kind: 'refuses', refuses: refusalsOf(world, player) });
}

/** R-GUILD-1: a refusal gets no answer. */
export function requestGuildDesk(world: World, player: number, npcId: number): void {
  if (findNpcOffering(world, player, npcId, NpcFunction.guild) !== NOBODY)
    world.events.toSelf(player, { kind: 'guildDeskOpened', npcId });
}

function isAtGuildDesk(world: World, player: number): boolean {
  const { id } = world.components.Identity;
  return world.aoi.nonPlayers.seen
    .of(player)
    .some((nonPlayer) => findNpcOffering(world, player, id[nonPlayer], NpcFunction.guild) !== NOBODY);
}
