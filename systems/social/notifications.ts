// The realm's notifications about groups and contacts: the world keeps what its rules need, and tells the players.

import type { GuildTag, NotificationOf, SocialNotification } from '../../src/contracts/social.ts';
import { findInGame, NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { takesAddOns, tellNotOnline } from '../chat/speech.ts';
import { cancelTrade } from '../trade/trades.ts';
import { membersHere, setParty, tellOfFarMember } from './parties.ts';
import { isBlocking, setBlocks } from './social-state.ts';

export function deliverNotification(
  world: World,
  playerIds: readonly number[],
  notification: SocialNotification,
): void {
  const isForAddOns = notification.kind === 'remark' && notification.remark.kind === 'addOn';
  const players = playerIds
    .map((id) => findInGame(world, id))
    .filter((player) => player !== NOBODY && (!isForAddOns || takesAddOns(world, player)));
  if (players.length === 0) return;
  if (notification.kind === 'party') for (const player of players) setParty(world, player, notification.party);
  else if (notification.kind === 'memberStatus') tellOfFarMember(world, players, notification.sheet);
  else if (notification.kind === 'whisperFailed') failWhisper(world, players[0], notification);
  else {
    world.events.toPlayers(players, players[0], { kind: 'notified', notification });
    for (const player of players) remember(world, player, notification, players);
  }
}

/** Reports a whisper that failed in another zone, in the same way as one that fails here. */
function failWhisper(world: World, player: number, { to, isOnline, requestId }: NotificationOf<'whisperFailed'>): void {
  if (requestId !== undefined)
    world.events.toSelf(player, { kind: 'addOnRefused', requestId, reason: isOnline ? 'recipientUnable' : 'offline' });
  else if (isOnline) world.events.toSelf(player, { kind: 'whisperBlocked', by: to });
  else tellNotOnline(world, player, to);
}

/** Part of world entry, before anyone sees the player. */
export function showSocialState(world: World, player: number): void {
  const { profile, ties } = world.components.Player.admission[player];
  if (ties?.guild) deliverNotification(world, [profile.id], { kind: 'guild', guild: ties.guild });
  if (ties) deliverNotification(world, [profile.id], { kind: 'contacts', contacts: ties.contacts });
}

function remember(world: World, player: number, notification: SocialNotification, told: readonly number[]): void {
  const ownId = world.components.Identity.id[player];
  if (notification.kind === 'contacts') {
    world.components.Social.blocks[player] = undefined;
    for (const contact of notification.contacts) setBlocks(world, player, contact);
  } else if (notification.kind === 'contact') {
    setBlocks(
      world,
      player,
      notification.change === 'removed' ? { id: notification.contact.id, blocks: [] } : notification.contact,
    );
    const side = world.components.Trader.side[player];
    if (side?.stage === 'asked' && isBlocking(world, player, side.partner, 'trades')) cancelTrade(world, player);
  } else if (notification.kind === 'guild') {
    const member = notification.guild.members.find(({ id }) => id === ownId);
    // Fellow members are skipped, as the realm tells them of the newcomer itself.
    const fellows = notification.guild.members
      .filter(({ rank }) => rank !== 'applicant')
      .map(({ id }) => findInGame(world, id));
    setBadge(world, player, member && { guild: notification.guild.name, member }, fellows);
  } else if (notification.kind === 'guildMember' && notification.member.id === ownId) {
    setBadge(world, player, badgeAfter(notification), told);
  } else if (notification.kind === 'guildDisbanded') setBadge(world, player, undefined, told);
}

function badgeAfter({ change, guild, member }: NotificationOf<'guildMember'>): GuildTag | undefined {
  return change === 'left' || change === 'kicked' || member.rank === 'applicant' ? undefined : { guild, member };
}

/** R-GUILD-8. Onlookers in `told` got the notification itself, and need no separate event. */
function setBadge(world: World, player: number, badge: GuildTag | undefined, told: readonly number[]): void {
  const column = world.components.Social.badge;
  const shown = badge ?? column[player];
  const isNew = badge?.guild !== column[player]?.guild;
  column[player] = badge;
  if (!shown || !isNew) return;
  // Party members' clients keep the player while it is out of view, so they are told too (R-PARTY-5).
  const { Identity, Social } = world.components;
  const far = membersHere(world, player).filter((member) => Social.farMembers[member]?.has(Identity.id[player]));
  const onlookers = [...world.aoi.watchers.of(player), ...far].filter((onlooker) => !told.includes(onlooker));
  world.events.toPlayers(onlookers, player, { kind: 'badgeChanged', badge: shown, isWorn: badge !== undefined });
}
