// Invitations and trade requests, to and from other players.
import type { SeenCharacter } from '../../../../client/seen.ts';
import type { WorldModel } from '../../../../client/world-model.ts';
import { GuildRank } from '../../../../protocols/aupacket/codec/layouts/guild.ts';
import type { Game } from './game.ts';
import { approach } from './orders.ts';

/** R-TRADE-1, less a margin for the server being a step behind. */
const TRADE_REACH = 1_100;

export interface Question {
  readonly text: string;
  readonly accept: () => void;
  readonly decline: () => void;
}

export const mayInviteToParty = ({ cid, party }: WorldModel): boolean => !party.id || party.leaderCid === cid;

export const leadsGuild = ({ guild }: WorldModel): boolean =>
  guild.rank === GuildRank.master || guild.rank === GuildRank.deputy;

// The server does not confirm that it sent an invitation, so the page does.
export function inviteToParty(game: Game, name: string): void {
  game.client.party.invite(name);
  game.tell(`Inviting ${name} to your party.`);
}

export function inviteToGuild(game: Game, name: string): void {
  game.client.guild.invite(name);
  game.tell(`Inviting ${name} to your guild.`);
}

export function befriend(game: Game, name: string): void {
  game.client.friends.ask(name);
  game.tell(`Asking ${name} to be your friend.`);
}

/** The server's refusal gives no reason, so the reasons are worked out here. */
export function askToTrade(game: Game, other: SeenCharacter): void {
  if (game.model.self.dead) return game.tell('The dead cannot trade.');
  if (other.isTrading) return game.tell(`${other.name} is trading already.`);
  const refuse = (): void => game.tell(`${other.name} is too far off to trade.`);
  // R-PARTY-5: further off, a party member may be nowhere near where it was last seen.
  if (game.distanceTo(other) > Math.max(game.tables.viewRadius / 2, TRADE_REACH)) return refuse();
  approach(game, game.model.positionOf(other), TRADE_REACH, () => {
    if (game.distanceTo(other) > TRADE_REACH) return refuse();
    game.client.trade.ask(other.cid);
    game.onChange();
  });
}

export function openQuestions({ client: { party, guild, friends, trade }, model }: Game): Question[] {
  const trader = model.trade.stage === 'asked' ? model.characters.get(model.trade.partnerCid) : undefined;
  return [
    ...(trader
      ? [{ text: `${trader.name} wants to trade.`, accept: () => trade.accept(), decline: () => trade.decline() }]
      : []),
    ...model.party.invitations.open.map(({ cid, name }) => ({
      text: `${name} invites you to a party.`,
      accept: () => party.accept(cid),
      decline: () => party.decline(cid),
    })),
    ...model.guild.invitations.open.map(({ name, from }) => ({
      text: `${from} invites you to the guild ${name}.`,
      accept: () => guild.join(name),
      decline: () => guild.decline(name),
    })),
    ...model.friends.invitations.open.map(({ name }) => ({
      text: `${name} wants to be your friend.`,
      accept: () => friends.accept(name),
      decline: () => friends.decline(name),
    })),
  ];
}
