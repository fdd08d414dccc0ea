// Parties, guilds and contacts: what the shard holds, and what its clients have been told.
import { isDeepStrictEqual } from 'node:util';
import { distanceBetween, isAlive, isPlayer } from '../../src/engine/entities.ts';
import { BlockFlag } from '../../src/protocols/aupacket/codec/layouts/friend.ts';
import { GuildRank } from '../../src/protocols/aupacket/codec/layouts/guild.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';
import type { Person } from './person.ts';

/** R-PARTY-5's 500 ms, and the tick that they began in. */
const STATUS_TICKS = 11;
/** One who enters hears in the next tick what changed while it loaded. */
const NEWS_TICKS = 2;

const modelsOf = (people: Person[]) => people.flatMap(({ clients }) => clients).map(({ model }) => model);

export function partyChecker(world, people: Person[]) {
  const { Stats, Vitals } = world.components;
  let recent: { statuses; parties }[] = [];
  return ({ parties, states }: Tick) => {
    const statusOf = (player) => ({
      hp: Vitals.hp[player],
      level: Stats.level[player],
      dead: !isAlive(world, player),
    });
    const statuses = new Map([...states.keys()].map((id) => [id, statusOf(world.entityById.get(id))]));
    recent = [{ statuses, parties }, ...recent].slice(0, STATUS_TICKS);

    for (const model of modelsOf(people)) {
      const { id = 0, members = [] } = parties.get(model.cid) ?? {};
      mustEqual([model.party.id, model.party.members], [id, members], 'a client has its party wrong:', model.cid);
      if (id === 0) continue;
      const isSized = members.length >= 2 && members.length <= world.settings['limits.party_size'];
      must(isSized && members.includes(model.cid), 'a bad party:', model.cid, members);
      // One who has left the world is listed until it is saved.
      for (const member of members.filter((one) => statuses.has(one))) {
        mustEqual(parties.get(member), parties.get(model.cid), 'two members disagree:', member, model.cid);
        const wasTogether = (then) => then.parties.get(model.cid)?.members.includes(member);
        if (!recent.every(wasTogether)) continue;
        const seen = model.characters.get(member);
        for (const field of Object.keys(statuses.get(member))) {
          const isRecent = recent.some((then) => then.statuses.get(member)?.[field] === seen[field]);
          must(isRecent, `a member's ${field} is stale:`, model.cid, member, seen[field], statuses.get(member));
        }
      }
    }
  };
}

/** R-PARTY-6 */
export function checkSpoils(world, { gains, inGame, parties, events }: Tick) {
  const { Identity, Monster, Stats } = world.components;
  const kills = world.bus
    .of('killed')
    .filter(({ victim, killer }) => !isPlayer(world, victim) && isPlayer(world, killer) && Monster.rewards[victim]);
  const [deserving, byLevel] = [new Set<number>(), new Map<number, number>()];
  let earned = 0;
  for (const { victim, killer } of kills) {
    const whole = Math.round(Monster.template[victim].exp * world.rates.exp);
    const isSharing = (player) =>
      parties.get(Identity.id[killer])?.members.includes(Identity.id[player]) &&
      isAlive(world, player) &&
      distanceBetween(world, player, victim) <= world.aoi.radius;
    const sharers = inGame.filter((player) => player === killer || isSharing(player));
    const levels = sharers.reduce((sum, player) => sum + Stats.level[player], 0);
    earned += whole;
    for (const player of sharers) {
      deserving.add(Identity.id[player]);
      if (parties.get(Identity.id[killer])?.sharing.exp === 'byLevel')
        byLevel.set(Identity.id[player], (whole * Stats.level[player]) / levels);
    }
  }
  const gained = gains.reduce((sum, { exp }) => sum + exp, 0);
  mustEqual(gained, earned, 'the shares do not add up to the kills:', gains);
  for (const { id } of gains) must(deserving.has(id), 'experience went to someone with no share in a kill:', id);

  // Otherwise the levels may not be those that it was shared by.
  if (kills.length !== 1 || events.some(({ kind }) => kind === 'levelledUp')) return;
  for (const [id, share] of byLevel)
    must(Math.abs((gains.find((gain) => gain.id === id)?.exp ?? 0) - share) < 1, 'not shared by level:', id, gains);
}

/** R-GUILD-8, R-FRIEND-2 and R-FRIEND-4 */
export function tiesChecker({ realm, store }, people: Person[]) {
  const { directory } = realm.socialService.context;
  const entryOf = (id: number, ...details) => [directory.nameOf(id), ...details].join();

  function storedTies(cid: number) {
    const guild = store.social.guildOf(cid);
    const isMember = guild?.members.some(({ id, rank }) => id === cid && rank !== 'applicant');
    const { name = '', notice = '', members = [] } = isMember ? guild : {};
    const isSeenOnline = (id) => directory.isOnline(id) && store.social.contactOf(id, cid)?.isFriend !== false;
    const flagsOf = (blocks) => blocks.reduce((flags, block) => flags | BlockFlag[block], 0);
    return {
      guild: [name, notice, ...members.map(({ id, rank }) => entryOf(id, GuildRank[rank])).sort()],
      contacts: store.social
        .contactsOf(cid)
        .map(({ id, isFriend, blocks }) => entryOf(id, isFriend, isFriend && isSeenOnline(id), flagsOf(blocks)))
        .sort(),
    };
  }

  const shownTies = ({ guild: { name, notice, members }, friends }) => ({
    guild: [name, notice, ...[...members.values()].map((one) => [one.name, one.rank].join()).sort()],
    contacts: [...friends.contacts.values()]
      .map((one) => [one.name, one.isFriend, one.isFriend && one.isOnline, one.blocks].join())
      .sort(),
  });

  const rightAt = new WeakMap<object, number>();
  // A renamed character shows its old name until it logs out (R-GM-11), and another can take that name meanwhile.
  // Lists go by name on the wire, so the two share a line, and such a client is not compared again.
  const confused = new WeakSet<object>();
  const hasNamesakes = (entries: string[]) =>
    new Set(entries.map((entry) => entry.split(',')[0])).size < entries.length;
  return (tick: Tick, number: number) => {
    for (const model of modelsOf(people)) {
      if (tick.eventsOf(model.cid, 'resumed').length > 0) rightAt.delete(model);
      const [shown, stored] = [shownTies(model), storedTies(model.cid)];
      if (hasNamesakes(stored.contacts) || hasNamesakes(stored.guild.slice(2))) confused.add(model);
      if (confused.has(model)) continue;
      if (!rightAt.has(model) || isDeepStrictEqual(shown, stored)) rightAt.set(model, number);
      must(number - rightAt.get(model) <= NEWS_TICKS, 'a client has its ties wrong:', model.cid, { shown, stored });
    }
  };
}
