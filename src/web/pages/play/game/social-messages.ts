// The server's answers about parties, guilds, friends and trades, in words.
import type { FriendAnswer } from '../../../../client/social/friends-model.ts';
import type { TradeOutcome } from '../../../../client/social/trade-model.ts';
import type { WorldModel } from '../../../../client/world-model.ts';
import { FriendResult, NO_REGION } from '../../../../protocols/aupacket/codec/layouts/friend.ts';
import { GuildMessage } from '../../../../protocols/aupacket/codec/layouts/guild.ts';
import { PartyManageOp } from '../../../../protocols/aupacket/codec/layouts/party.ts';

/** Messages by code. `%` stands for the player or guild concerned. */
type Wordings = Readonly<Record<number, string | undefined>>;

const PARTY: Wordings = {
  [PartyManageOp.decline]: '% has declined to join your party.',
  [PartyManageOp.kick]: 'You were removed from the party.',
  [PartyManageOp.inAnotherParty]: '% is in a party already.',
  [PartyManageOp.alreadyInParty]: 'You are in a party already. Leave it first.',
  [PartyManageOp.full]: 'The party is full.',
  [PartyManageOp.notLeader]: 'Only the leader can invite to the party.',
  [PartyManageOp.absent]: 'No other player of that name is online.',
  [PartyManageOp.refusesInvitations]: '% does not take party invitations.',
};

const GUILD: Wordings = {
  [GuildMessage.nameTaken]: 'That guild name is taken.',
  [GuildMessage.badName]: 'A guild name has 1 to 32 letters or digits.',
  [GuildMessage.alreadyMember]: 'A character can be in only one guild.',
  [GuildMessage.full]: 'The guild is full.',
  [GuildMessage.cannotJoin]: 'There is no guild of that name to join.',
  [GuildMessage.masterCannotLeave]: 'A master cannot leave. Hand the guild over, or disband it.',
  [GuildMessage.masterOnly]: 'Your rank in the guild does not allow that.',
  [GuildMessage.wrongPassword]: 'That is not the guild’s password.',
  [GuildMessage.created]: 'You have founded %.',
  [GuildMessage.disbanded]: '% has been disbanded.',
  [GuildMessage.joined]: 'You have joined %.',
  [GuildMessage.declined]: '% has declined to join the guild.',
  [GuildMessage.left]: 'You have left %.',
  [GuildMessage.kicked]: '% has sent you away.',
  [GuildMessage.hasGuild]: '% is in a guild already.',
  [GuildMessage.refusesInvitations]: '% does not take guild invitations.',
  [GuildMessage.joinRequested]: 'You have asked to join %.',
  [GuildMessage.leaveRequested]: 'You will leave the guild when a leader agrees, or in a day.',
};

const FRIEND_FAILURES: Wordings = {
  [FriendResult.alreadyListed]: 'That player is on one of your lists already.',
  [FriendResult.absent]: 'That player is offline or unknown.',
  [FriendResult.listFull]: 'The list is full.',
  [FriendResult.badName]: 'Give the name of another character.',
};

const TRADE: Readonly<Record<TradeOutcome, string>> = {
  done: 'The trade is done.',
  cancelled: 'No trade took place.',
  refused: 'That player does not take trades.',
};

const worded = (wordings: Wordings, code: number, about = ''): string =>
  (wordings[code] ?? 'The server refused that.').replace('%', () => about);

function friendLine({ friends }: WorldModel, answer: FriendAnswer): string {
  if (answer.kind === 'failed') return worded(FRIEND_FAILURES, answer.result);
  const { name } = answer;
  if (answer.kind === 'declined') return `${name} has declined to be your friend.`;
  if (answer.kind === 'added')
    return friends.contacts.get(name)?.isFriend ? `${name} is now your friend.` : `You are ignoring ${name}.`;
  const isOnline = answer.kind === 'located' ? answer.region !== NO_REGION : answer.kind === 'came';
  return `${name} is ${isOnline ? 'online' : 'offline'}.`;
}

/** Removes the answers from the model, so that each is shown once. */
export function takeSocialMessages(model: WorldModel): string[] {
  // An acceptance is reported as a change of members.
  const partyAnswers = model.party.answers.splice(0).filter(({ op }) => op !== PartyManageOp.accept);
  return [
    ...partyAnswers.map(({ op, name }) => worded(PARTY, op, name)),
    ...model.guild.answers.splice(0).map(({ code, about }) => worded(GUILD, code, about)),
    ...model.friends.answers.splice(0).map((answer) => friendLine(model, answer)),
    ...model.trade.outcomes.splice(0).map((outcome) => TRADE[outcome]),
  ];
}
