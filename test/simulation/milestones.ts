// What a run must have come to, judged by what the shard did and not by what was tried.
import { Kind } from '../../components/identity.ts';
import { isOnMap } from '../../src/tables/content.ts';
import type { Tick } from './observation.ts';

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
const said = (wanted) => event('spoke', ({ channel, aboutKind }) => channel === wanted && aboutKind === Kind.player);
const isHostile = ({ count }) => count < 0 || count === 2 ** 31 - 1;
const ORDERS = ['give', 'setGold', 'setLevel', 'spawn', 'moveTo', 'moveToPlayer', 'kill', 'tell'];

export const MILESTONES: Record<string, (tick: Tick) => boolean> = {
  'a run': answered('move', 'moved', ({ running }) => running),
  'a walk': answered('move', 'moved', ({ running }) => !running),
  'a claim believed': answered('move', 'moved', ({ from }, { claim }) => from === claim),
  'a claim corrected': answered('move', 'placed', (_, { claim }) => claim),
  'a position that is not finite': asked('move', ({ claim, destination }) =>
    [claim, destination].some((point) => point && !isOnMap(point) && !Number.isFinite(point.x + point.y + point.z)),
  ),
  'a blow on a monster': event('struck', ofKind(Kind.monster)),
  'a blow on a player': event('struck', ofKind(Kind.player)),
  'a kill': event('died', ofKind(Kind.monster)),
  'a death': event('died', ofKind(Kind.player)),
  'a resurrection': answered('resurrect', 'resurrected'),
  'a level': event('levelledUp'),
  'a pick-up': event('pickUpAnswered', ({ taken }) => taken),
  'a race for a pile': ({ events }) =>
    events.some((won) => won.taken && events.some((lost) => lost.pileId === won.pileId && lost.about !== won.about)),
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
  'a return to the lobby': logged('returned to the character screen'),
  'a character made': logged('character created'),
  'a character deleted': logged('character deleted'),
  'a hang-up in game': ({ logs }) => logs.some(({ reason, character }) => reason === 'it hung up' && character),
  'a return with belongings': ({ admissions }) => admissions.some(({ state }) => state.gold > 0),
  'a second sign-in': logged('its account entered the world again'),
  'bad bytes': logged('starts neither'),
  'a failed checkpoint': ({ jobs }) => jobs.some(({ answer }) => answer?.status === 'failed'),
  'a script strolling': event('moved', ({ running, aboutKind }) => !running && aboutKind === Kind.monster),
  'the invasion': event('announcement', ({ text }) => text.startsWith('Night falls')),
};

const happened = (kind) => (tick: Tick) => tick.happenings.some((one) => one.kind === kind);

/** Only a long run is sure to get to these. */
export const RARE_MILESTONES: typeof MILESTONES = {
  'a player slain': event('struck', ({ hp, aboutKind }) => hp === 0 && aboutKind === Kind.player),
  'a respawn': happened('spawned'),
  'a scripted monster giving up': happened('evaded'),
  'a script speaking': event('spoke', ofKind(Kind.monster)),
  "a GM's setSpeed": ({ ordersDone }) => ordersDone.some(({ kind }) => kind === 'setSpeed'),
  'a slam': event('telegraphed'),
  "the Mire King's summons": event('spoke', ({ text }) => text === 'Rise, little one!'),
  'a sale past the gold cap': trade('tooMuchGold'),
  'a full ground': logged('loot did not drop'),
  'a return from the grave': ({ admissions }) => admissions.some(({ state }) => state.hp === 0),
};
