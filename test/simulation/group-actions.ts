// What a person in game may do about trades, parties, guilds and friends.
import { groundDistance } from '../../src/client/seen.ts';
import { BAG_SLOTS, GOLD_CAP } from '../../src/contracts/characters.ts';
import { RefusalFlag } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import { ItemStatus } from '../../src/protocols/aupacket/codec/layouts/item.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { starter } from '../support/stepped-shard.ts';
import { countOf, nameOf, near, nearest, ownId, placeOf } from './choices.ts';

const GUILDS = ['Owls', 'Owls', 'OWLS', 'Rooks', 'no good'];
/** Each takes a slot of its own. */
const LONE_TID = [...starter.items.values()].find(({ stack }) => stack === 1).tid;
const GUILD_PASSWORD = 'sesame';
/** R-GROUP-2's minute, and a little. */
const DOZE_TICKS = 1_220;

const someOf = ({ chance }, names) => chance.pick([...names]);
const fellowOf = (turn) => someOf(turn, turn.client.model.guild.members.keys()) ?? nameOf(turn);
const contactOf = (turn) => someOf(turn, turn.client.model.friends.contacts.keys()) ?? nameOf(turn);
const memberOf = (turn) => someOf(turn, turn.client.model.party.members) ?? nameOf(turn);

export const GROUP_ACTIONS = {
  askToTrade(turn) {
    const { client, chance } = turn;
    const others = client.model.others('player').filter(({ isTrading }) => !isTrading);
    const other = chance.oneIn(6) ? someOf(turn, client.model.characters.values()) : nearest(turn, others);
    // A client is not told whom it has asked, so it cannot ask while it may still be trading.
    if (!other || client.model.trade.stage !== 'none') return;
    client.trade.ask(other.cid);
    if (groundDistance(placeOf(turn, other), placeOf(turn)) > 1_000) client.moveTo(placeOf(turn, other));
  },
  tradeOutOfTurn: (turn) => turn.chance.pick(Object.values(TRADE_STEPS))(turn),
  inviteToParty: (turn) => turn.client.party.invite(nameOf(turn)),
  runParty: (turn) => turn.chance.pick(PARTY_DEEDS)(turn, turn.client.party),
  runGuild(turn) {
    const { guild, model } = turn.client;
    if (model.guild.name) turn.chance.pick(GUILD_DEEDS)(turn, guild);
    else if (turn.chance.oneIn(2)) guild.join(turn.chance.pick(GUILDS));
    else foundGuild(turn);
  },
  keepContacts: (turn) => turn.chance.pick(CONTACT_DEEDS)(turn, turn.client.friends),
  refuse: ({ client, chance }) => client.refuse(chance.oneIn(2) ? 0 : chance.pick(Object.values(RefusalFlag))),
};

function foundGuild(turn) {
  const { client, chance } = turn;
  const desks = client.model.others('npc').filter(({ functions }) => functions.has(NpcFunction.guild));
  if (desks.length > 0) client.moveTo(near(turn, placeOf(turn, nearest(turn, desks)), 300));
  client.guild.create(chance.pick(GUILDS), GUILD_PASSWORD);
}

const PARTY_DEEDS = [
  (_, party) => party.leave(),
  (turn, party) => party.kick(memberOf(turn)),
  (turn, party) => party.handOver(memberOf(turn)),
  (turn, party) => party.accept(nameOf(turn)),
  ({ chance }, party) => party.shareExp(chance.below(3)),
  ({ chance }, party) => party.shareItems(chance.below(4)),
  (_, party) => party.say('this way'),
  (_, party) => party.say('that way'),
];

const GUILD_DEEDS = [
  (turn, guild) => guild.invite(nameOf(turn)),
  (turn, guild) => guild.invite(nameOf(turn)),
  (turn, guild) => guild.invite(nameOf(turn)),
  (turn, guild) => guild.admit(fellowOf(turn)),
  (turn, guild) => guild[turn.chance.pick(['kick', 'letLeave'])](fellowOf(turn)),
  (turn, guild) => guild.setRank(fellowOf(turn), turn.chance.pick(['member', 'deputy', 'master'])),
  ({ chance }, guild) => guild.setNotice(chance.pick(['', 'meet at dusk', 'x'.repeat(90)])),
  ({ chance }, guild) => (chance.oneIn(2) ? guild.leave() : guild.disband(chance.pick([GUILD_PASSWORD, 'a guess']))),
  (_, guild) => guild.say('well met'),
];

const CONTACT_DEEDS = [
  (turn, friends) => friends.ask(nameOf(turn)),
  (turn, friends) => friends.ask(nameOf(turn)),
  (turn, friends) => friends.ignore(nameOf(turn), turn.chance.below(8)),
  (turn, friends) => friends.setBlocks(contactOf(turn), turn.chance.below(8)),
  (turn, friends) => friends.remove(contactOf(turn)),
  (turn, friends) => friends.locate(contactOf(turn)),
];

const TRADE_STEPS = {
  accept: ({ client }) => client.trade.accept(),
  offer: (turn) => turn.client.trade.offer(ownId(turn)),
  takeBack: (turn) => turn.client.trade.takeBack(ownId(turn)),
  offerGold(turn) {
    const { gold } = turn.client.model.self;
    turn.client.trade.offerGold(turn.chance.pick([gold, gold, gold >> 1, gold + 1, countOf(turn)]));
  },
  lock: ({ client }) => client.trade.lock(),
  unlock: ({ client }) => client.trade.unlock(),
  confirm: ({ client }) => client.trade.confirm(),
  cancel: ({ client }) => client.trade.cancel(),
};

const SPOILERS = [
  TRADE_STEPS.cancel,
  (turn) => turn.client.moveTo(near(turn, placeOf(turn), 10_000)),
  ({ client }) => void client.close(),
];

/** A GM does to someone who has locked an offer what should end the trade (R-TRADE-5 and R-TRADE-6). */
function meddle({ chance, client, people }): boolean {
  const models = people.flatMap(({ clients }) => clients).map(({ model }) => model);
  const model = chance.pick(models.filter(({ trade }) => trade.own.isLocked));
  if (!model) return false;
  const { cid, self, trade } = model;
  const room = BAG_SLOTS - model.inventory().filter(({ status }) => status !== ItemStatus.worn).length;
  const lines = [
    `/${chance.pick(['kill', 'summon'])} ${self.name}`,
    trade.own.gold > 0 && `/money ${trade.own.gold - 1} ${self.name}`,
    trade.other.gold > trade.own.gold && `/money ${GOLD_CAP} ${self.name}`,
    trade.offeredBy(trade.partnerCid).length > trade.offeredBy(cid).length &&
      `/create ${self.name} ${LONE_TID} ${room}`,
  ];
  const line = chance.pick(lines);
  if (line) client.talk.say(line);
  return Boolean(line);
}

/** One step in a tick, so that what is on offer as a tick begins is what a trade in that tick moves. */
function goOnTrading(turn) {
  const { client, chance } = turn;
  const { stage, own, partnerCid } = client.model.trade;
  const { accept, offer, takeBack, offerGold, lock, unlock, confirm } = TRADE_STEPS;
  if (stage === 'asking') return;
  if (stage === 'asked') {
    // Seldom at first, as a short run would end before they woke.
    if (chance.oneIn(turn.person.turnsTaken < DOZE_TICKS ? 100 : 20))
      return dozeOff(turn, [client.model.cid, partnerCid]);
    return chance.oneIn(12) ? client.trade.decline() : accept(turn);
  }
  if (chance.oneIn(40)) return chance.pick(SPOILERS)(turn);
  if (chance.oneIn(12)) return chance.pick([offer, takeBack, offerGold, unlock, confirm])(turn);
  (own.isLocked ? confirm : chance.pick([offer, offerGold, lock]))(turn);
}

function dozeOff({ people }, cids: number[]) {
  for (const person of people)
    if (person.clients.some(({ model }) => cids.includes(model.cid))) person.dozesFor = DOZE_TICKS;
}

/** Gives false if nothing waits for this person, who is then free to do something else. */
export function respond(turn): boolean {
  const { client, chance } = turn;
  if (client.model.trade.stage !== 'none' && !chance.oneIn(4)) {
    goOnTrading(turn);
    return true;
  }
  if (turn.person.isGm && chance.oneIn(4) && meddle(turn)) return true;
  for (const [group, yes] of Object.entries({ party: 'accept', guild: 'join', friends: 'accept' })) {
    const [invitation] = client.model[group].invitations.open;
    if (!invitation) continue;
    client[group][chance.oneIn(6) ? 'decline' : yes](invitation.name);
    return true;
  }
  return false;
}
