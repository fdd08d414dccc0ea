// What a run must have come to, judged by what the shard did and not by what was tried.
import { isOnMap } from '../../src/tables/content.ts';
import { State } from '../../src/tables/effects.ts';
import type { Tick } from './observation.ts';
import { endOf } from './trades.ts';

const always: (...args) => unknown = () => true;
const event =
  (kind, suits = always) =>
  (tick: Tick) =>
    tick.events.some((one) => one.kind === kind && suits(one));
const asked = (kind, suits) => (tick: Tick) => tick.requests.some((one) => one.kind === kind && suits(one, tick));
const answered = (request, answer, suits = always) =>
  asked(request, (one, tick) => tick.eventsOf(one.playerId, answer).some((reply) => suits(reply, one)));
const logged = (text) => (tick: Tick) => tick.logs.some(({ msg, reason }) => `${msg}: ${reason}`.includes(text));
const ofKind =
  (kind) =>
  ({ aboutKind }) =>
    aboutKind === kind;
const trade = (wanted) => event('shopAnswered', ({ outcome }) => outcome === wanted);
const said = (wanted) => event('spoke', ({ channel, aboutKind }) => channel === wanted && aboutKind === 'Player');
const isHostile = ({ count }) => count < 0 || count === 2 ** 31 - 1;
const tradeStep = (wanted) => event('traded', ({ step }) => step === wanted);
const tradeOff = (reason) =>
  event('notice', ({ text }) => text.startsWith('The trade is off') && text.includes(reason));
const tradeDone = (suits) => (tick: Tick, before: Tick) =>
  tick.events.some(({ step, about }) => step === 'done' && suits(before.trades.get(about)));
const notified = (wanted, suits = always) =>
  event('notified', (one) => one.notification.kind === wanted && suits(one.notification));
const guildAnswer = (wanted) => notified('guildAnswer', ({ answer }) => answer === wanted);
const sharedKill =
  (by, leastSharers) =>
  ({ kills, gains, parties }: Tick) =>
    kills === 1 && gains.length >= leastSharers && parties.get(gains[0].id)?.sharing.exp === by;
const ORDERS = ['give', 'setGold', 'setLevel', 'spawn', 'moveTo', 'moveToPlayer', 'kill', 'tell'];

export const MILESTONES: Record<string, (tick: Tick, before: Tick) => boolean> = {
  'a run': answered('move', 'moved', ({ running }) => running),
  'a walk': answered('move', 'moved', ({ running }) => !running),
  'a claim believed': answered('move', 'moved', ({ from }, { claim }) => from === claim),
  'a claim corrected': answered('move', 'placed', (_, { claim }) => claim),
  'a position that is not finite': asked('move', ({ claim, destination }) =>
    [claim, destination].some((point) => point && !isOnMap(point) && !Number.isFinite(point.x + point.y + point.z)),
  ),
  'a hit on a monster': event('struck', ofKind('Monster')),
  'a hit on a player': event('struck', ofKind('Player')),
  'a kill': event('died', ofKind('Monster')),
  'a death': event('died', ofKind('Player')),
  'a resurrection': answered('resurrect', 'resurrected'),
  'a level': event('levelledUp'),
  'a skill bought': event('trainingAnswered', ({ outcome }) => outcome === 'done'),
  'a skill beyond means': event('trainingAnswered', ({ outcome }) => outcome === 'noGold'),
  'a cast': event('castBegun', ofKind('Player')),
  'a cast too soon': event('castRefused', ({ reason }) => reason === 'notReady'),
  "a skill's hit": event('struck', ({ origin }) => origin === 'skill'),
  'a stun': event('statusAdded', ({ status }) => status.states & State.stunned),
  'damage over time': event('struck', ({ origin }) => origin === 'status'),
  'a return with a status': ({ admissions }) => admissions.some(({ state }) => state.statuses),
  'a pick-up': event('pickUpAnswered', ({ taken }) => taken),
  'a race for a pile': ({ events }) =>
    events.some(
      (won) => won.taken && events.some((lost) => lost.groundItemId === won.groundItemId && lost.about !== won.about),
    ),
  'a move in the bag': answered('moveItem', 'itemPlaced', ({ item }, { slot }) => item.slot === slot),
  'a merge': answered('moveItem', 'itemRemoved', ({ item }) => item.count === 0),
  'a split': answered('splitItem', 'itemAdded'),
  'a hostile split': answered('splitItem', 'itemPlaced', (_, request) => isHostile(request)),
  'an item destroyed': answered('destroyItem', 'itemRemoved'),
  'gear put on': answered('equip', 'itemAdded', ({ item }) => item.worn),
  'gear taken off': answered('moveItem', 'itemRemoved', ({ item }) => item.worn),
  'a drink': event('itemUsed'),
  'a purchase': trade('bought'),
  'a purchase beyond means': trade('notEnoughGold'),
  'a hostile purchase': trade('badCount'),
  'a sale': trade('sold'),
  'gold dropped': answered('dropGold', 'goldChanged'),
  'a hostile drop': asked('dropGold', isHostile),
  'a dialog': event('dialogGranted'),
  'an emote': event('emoted'),
  'a line': said('say'),
  'a shout': said('shout'),
  'a whisper': said('whisper'),
  'an add-on message': event('addOnSent'),
  'an add-on message refused': event('addOnRefused'),
  ...Object.fromEntries(
    ORDERS.map((kind) => [`a GM's ${kind}`, (tick) => tick.ordersDone.some((order) => order.kind === kind)]),
  ),
  'a trade of stacks': tradeDone(({ offered }) => offered.length > 0),
  'a trade of gold': tradeDone(({ gold }) => gold > 0),
  'an offer unlocked': tradeStep('unlocked'),
  'a trade cancelled': asked(
    'trade',
    ({ playerId, request }, tick) => request.kind === 'cancel' && endOf(tick, playerId) === 'cancelled',
  ),
  'a trade ended by leaving': tradeOff('has left'),
  'a trade ended by distance': tradeOff('too far apart'),
  'a trade ended by death': tradeOff('has died'),
  'a trade ended by lack of gold': tradeOff('no longer has the gold'),
  'a trade ended by a full bag': tradeOff('has no room'),
  'a trade ended by the gold cap': tradeOff('cannot hold that much gold'),
  'a party of three': ({ parties }) => [...parties.values()].some(({ members }) => members.length >= 3),
  'a kill shared by level': sharedKill('byLevel', 2),
  'a change in a member beyond view': event('memberChanged', ({ isInView }) => !isInView),
  'a line to a party': notified('remark', ({ to }) => to === 'party'),
  'a guild founded': guildAnswer('created'),
  'a guild joined': notified('guildMember', ({ change, member }) => change === 'listed' && member.rank === 'member'),
  'a friendship': notified('contact', ({ change, contact }) => change === 'added' && contact.isFriend),
  'a player ignored': notified('contact', ({ change, contact }) => change === 'added' && !contact.isFriend),
  'a return to the lobby': logged('returned to the character screen'),
  'a character made': logged('character created'),
  'a character deleted': logged('character deleted'),
  'a hang-up in game': ({ logs }) => logs.some(({ reason, character }) => reason === 'it hung up' && character),
  'a return with belongings': ({ admissions }) => admissions.some(({ state }) => state.gold > 0),
  'a second sign-in': logged('its account entered the world again'),
  'a hang-up in combat': ({ commands }) => commands.some(({ kind, waitMs }) => kind === 'linkdead' && !waitMs),
  'a wait for a client': ({ commands }) => commands.some(({ waitMs }) => waitMs),
  'a reconnect': event('resumed'),
  'a character taken over in combat': logged('character taken over'),
  'bad bytes': logged('starts neither'),
  'a failed checkpoint': ({ jobs }) => jobs.some(({ answer }) => answer?.status === 'failed'),
  'a script strolling': event('moved', ({ running, aboutKind }) => !running && aboutKind === 'Monster'),
  'the invasion': event('announcement', ({ text }) => text.startsWith('Night falls')),
};

const happened = (kind) => (tick: Tick) => tick.worldEvents.some((one) => one.kind === kind);

/** Only a long run is sure to get to these. */
export const RARE_MILESTONES: typeof MILESTONES = {
  'a player slain': event('struck', ({ hp, aboutKind }) => hp === 0 && aboutKind === 'Player'),
  'a skill raised': event('trainingAnswered', ({ outcome, request }) => outcome === 'done' && request.skillId),
  'a status on a monster': event('statusAdded', ofKind('Monster')),
  'a return with a cooldown': ({ admissions }) =>
    admissions.some(({ state }) => Object.keys(state.cooldowns ?? {}).some((key) => key.startsWith('skill'))),
  'a respawn': happened('respawned'),
  'a monster giving up': happened('evaded'),
  'a script speaking': event('spoke', ofKind('Monster')),
  "a GM's setSpeed": ({ ordersDone }) => ordersDone.some(({ kind }) => kind === 'setSpeed'),
  'a slam': event('telegraphed'),
  "the Mire King's summons": event('spoke', ({ text }) => text === 'Rise, little one!'),
  'a sale past the gold cap': trade('tooMuchGold'),
  'a trade refused': tradeStep('refused'),
  'a trade ended by silence': tradeOff('did not answer'),
  'a confirmation too soon after a change': event('notice', ({ text }) =>
    text.startsWith('The offer has just changed'),
  ),
  'a kill in a party that shares by damage': sharedKill('byDamage', 1),
  'a kick from a party': notified('partyAnswer', ({ answer }) => answer === 'kicked'),
  'a line to a guild': notified('remark', ({ to }) => to === 'guild'),
  'a kick from a guild': guildAnswer('kicked'),
  'a guild disbanded': guildAnswer('disbanded'),
  'a full ground': logged('loot did not drop'),
  'a return from the grave': ({ admissions }) => admissions.some(({ state }) => state.hp === 0),
};
