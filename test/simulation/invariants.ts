// What must hold throughout a run. docs/invariants.md gives the reasons.

import { query } from 'bitecs';
import { Presence } from '../../components/player.ts';
import { BAG_SLOTS, FirstId, GOLD_CAP, MAX_LEVEL } from '../../src/contracts/characters.ts';
import {
  distanceTo,
  entityOf,
  hasComponent,
  isAlive,
  isMonster,
  isMoving,
  isPlayer,
  NOBODY,
  positionOf,
  resolve,
} from '../../src/engine/entities.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { GOLD_TID, isOnMap, Part } from '../../src/tables/content.ts';
import { statusesOf } from '../../systems/stats/stats.ts';
import type { SteppedShard } from '../support/stepped-shard.ts';
import { Books } from './books.ts';
import { checkSpoils, partyChecker, tiesChecker } from './groups.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';
import { kindOf } from './observation.ts';
import type { Person } from './person.ts';
import { Saves } from './saves.ts';
import { checkModel, viewChecker } from './sight.ts';
import { checkOwnSkills, cooldownChecker, statusChecker } from './skills.ts';
import { checkTradeWindow, tradeChecker } from './trades.ts';

export interface Watch {
  /** Clients have read the tick's packets by now. `number` counts from the start of the run. */
  afterTick(tick: Tick, number: number): void;
  /** After each sign-in, checkpoint or other write: its `method`, `args`, `answer` and `askedAfterTick`. */
  afterJob?(job): void;
}

const isWhole = (value, min, max) => Number.isInteger(value) && value >= min && value <= max;
const isUnique = (values) => new Set(values).size === values.length;
/** A 32-bit coordinate at the map's edge is exact to a quarter, and a distance has several. */
const ROUNDING = 2;
/** R-AI-2's memory, and a thought. */
const MAX_GRUDGE_MS = 30_500;
const LEASH = 10_000;
/** A script may leave a monster out for 30 s after it was last watched or kept awake. */
const MAX_STRAY_MS = 33_000;
const MAX_LOADING_MS = 5_000;
/** What is wrong in the store stays wrong, so it need not be read in every tick. */
const LEDGER_AUDIT_TICKS = 50;
/** The warnings that these people and the low limits earn. */
const EARNED = /0x67 starts neither|ticket is wrong|limits\.(ground_items|summons)/;

/** Each is made once for a run, and throws when what it names is not so. */
export const INVARIANTS: Record<string, (shard: SteppedShard, people: Person[]) => Watch> = {
  'the ledger accounts for all that is stored': ({ store }) => {
    const balances = new Map();
    let readUpTo = 0;
    return {
      afterTick(_, number) {
        if (number % LEDGER_AUDIT_TICKS !== 0) return;
        for (const key of store.ledger.keys().filter((key) => key > readUpTo)) {
          readUpTo = key;
          for (const entry of store.ledger.read(key)) {
            if (entry.cause === 'renamed') continue;
            const subject = entry.item ?? entry.characterId;
            must((balances.get(subject) ?? 0) + entry.change === entry.left, 'an entry is missing before', entry);
            balances.set(subject, entry.left);
          }
        }
        const { problems, gold, items } = checkStore(store);
        const held = [...balances].filter(([, left]) => left > 0);
        const purses = held.filter(([subject]) => typeof subject === 'number');
        const inLedger = [[], purses.reduce((sum, [, left]) => sum + left, 0), held.length - purses.length];
        mustEqual([problems, gold, items], inLedger, 'problems, gold and stacks');
      },
    };
  },

  'amounts are whole and in range': ({ world }) => ({
    afterTick({ players, monsters, piles, states }) {
      const { GroundDrop, Identity, Stats, Vitals } = world.components;
      const mostOf = (tid) => (tid === GOLD_TID ? 2 ** 31 - 1 : world.content.items.get(tid).stack);
      for (const [id, { gold, exp, level, items }] of states) {
        must(
          isWhole(gold, 0, GOLD_CAP) && isWhole(exp, 0, 2 ** 53) && isWhole(level, 1, MAX_LEVEL),
          'out of range:',
          id,
          { gold, exp, level },
        );
        for (const held of items) {
          const isPlaced = held.worn
            ? isWhole(held.slot, Part.body, Part.necklace)
            : isWhole(held.slot, 0, BAG_SLOTS - 1);
          must(isPlaced && held.tid !== GOLD_TID && isWhole(held.count, 1, mostOf(held.tid)), 'a bad item:', id, held);
        }
      }
      for (const pile of piles)
        must(isWhole(GroundDrop.count[pile], 1, mostOf(Identity.tid[pile])), 'a bad pile:', Identity.id[pile]);
      for (const one of [...players, ...monsters]) {
        const isSound = isWhole(Vitals.hp[one], 0, Stats.maxHp[one]) && isWhole(Vitals.mp[one], 0, Stats.maxMp[one]);
        must(isSound, 'HP or MP is out of range:', Identity.id[one]);
      }
    },
  }),

  'an item has one id, one holder and one place': ({ world }) => {
    const holders = new Map<string, number>();
    return {
      afterTick({ players, states, lastStates, eventsOf }) {
        const { Inventory } = world.components;
        const all = players.flatMap((player) => Inventory.items[player]);
        must(isUnique(all.map(({ id }) => id)) && isUnique(all.map(({ liveId }) => liveId)), 'two items share an id');
        // One can leave in the tick of its trade.
        for (const [holder, { items }] of [...lastStates, ...states]) {
          must(isUnique(items.map(({ worn, slot }) => (worn ? -slot : slot))), 'two items share a place:', holder);
          for (const { id } of items) {
            // Only a trade hands an id on. What is picked up gets a new one.
            const last = holders.get(id) ?? holder;
            const isFromLast = ({ step, otherId }) => step === 'done' && otherId === last;
            must(
              last === holder || eventsOf(holder, 'traded').some(isFromLast),
              'an item id has been used by another holder:',
              id,
            );
            holders.set(id, holder);
          }
        }
      },
    };
  },

  'a pile is taken once': ({ world }) => {
    const taken = new Set<number>();
    return {
      afterTick({ events }) {
        for (const { groundItemId } of events.filter((event) => event.kind === 'pickUpAnswered' && event.taken)) {
          must(
            !taken.has(groundItemId) && !world.entityById.has(groundItemId),
            'it was taken twice, or is still there:',
            groundItemId,
          );
          taken.add(groundItemId);
        }
      },
    };
  },

  'gold and items come and go only by the rules': ({ world }) => new Books(world),

  'a trade moves all that was on offer, or nothing': ({ world }) => ({ afterTick: tradeChecker(world) }),

  "a party's members agree on it, and know how each other are": ({ world }, people) => ({
    afterTick: partyChecker(world, people),
  }),

  "a kill's experience goes whole to those with a share in it": ({ world }) => ({
    afterTick: (tick) => checkSpoils(world, tick),
  }),

  "each client's guild and contacts are those in the store": (shard, people) => ({
    afterTick: tiesChecker(shard, people),
  }),

  'the store is the world as of one recent tick, and nobody is loaded stale': ({ store }) => new Saves(store),

  'positions and destinations are finite and on the map': ({ world }) => ({
    afterTick() {
      const { Identity, Motion } = world.components;
      for (const entity of world.entityById.values()) {
        const at = positionOf(world, entity);
        const to = isMoving(world, entity)
          ? { x: Motion.toX[entity], y: Motion.toY[entity], z: Motion.toZ[entity] }
          : at;
        must(isOnMap(at) && isOnMap(to), 'off the map:', Identity.id[entity], at, to);
      }
    },
  }),

  "no player gets more than a second's run ahead of an honest one": ({ world }) => {
    const trails = new Map<number, any[]>();
    return {
      afterTick({ states, admissions, ordersDone, eventsOf }) {
        for (const { profile } of admissions) trails.delete(profile.id);
        for (const { kind, playerId } of ordersDone) if (/^(moveTo|setSpeed)/.test(kind)) trails.delete(playerId);
        for (const [id, { position }] of states) {
          const trail = eventsOf(id, 'resurrected').length > 0 ? [] : (trails.get(id) ?? []);
          const unitsPerMs = world.components.Stats.runSpeed[world.entityById.get(id)] / 10_000;
          for (const step of trail) {
            // A status may have slowed it since.
            const { at, time } = step;
            step.fastest = Math.max(step.fastest, unitsPerMs);
            const allowed = step.fastest * (world.now - time + 1_000) + ROUNDING;
            const isHonest = (at.x - position.x) ** 2 + (at.z - position.z) ** 2 <= allowed ** 2;
            must(isHonest, 'too fast:', id, at, position, world.now - time);
          }
          trails.set(id, [...trail.slice(-100), { at: position, time: world.now, fastest: unitsPerMs }]);
        }
      },
    };
  },

  'no status outlasts its time, and nobody casts while dead or stunned': ({ world }) => ({
    afterTick: statusChecker(world),
  }),

  'no cooldown is shortened, by a relog or otherwise': ({ world }) => ({ afterTick: cooldownChecker(world) }),

  'each view holds what is near': ({ world }) => ({ afterTick: viewChecker(world) }),

  'an account has one connection, and any other character of its is linkdead': ({ world }, people) => {
    const admittedAt = new Map<number, number>();
    return {
      afterTick({ players, inGame, admissions }) {
        const { Identity, Player } = world.components;
        const accountOf = (player) => Player.admission[player].profile.account;
        const connected = players.filter((player) => hasComponent(world, player, 'Connection'));
        const playing = inGame.filter((player) => connected.includes(player) && !world.aoi.reloading.has(player));
        must(isUnique(connected.map(accountOf)), 'an account plays two characters');
        const { Linkdead } = world.components;
        for (const player of query(world, [Linkdead]))
          must(world.now - Linkdead.since[player] <= 60_000, 'linkdead for too long');
        mustEqual(
          people.flatMap(({ account, clients }) => clients.map(({ model }) => `${account} ${model.cid}`)).sort(),
          playing.map((player) => `${accountOf(player)} ${Identity.id[player]}`).sort(),
          'the connections are not those of the players in game',
        );
        for (const { profile } of admissions) admittedAt.set(profile.id, world.now);
        for (const player of players.filter((one) => Player.presence[one] !== Presence.inGame))
          must(world.now - admittedAt.get(Identity.id[player]) < MAX_LOADING_MS, 'a ghost:', accountOf(player));
        must(players.length <= world.settings['limits.players'], 'too many players');
        must(admissions.length <= world.settings['limits.admissions_per_tick'], 'too many admissions');
      },
    };
  },

  "each client's model equals its view": ({ world }, people) => ({
    afterTick(tick) {
      for (const { model } of people.flatMap(({ clients }) => clients)) {
        // One that has taken a character over hears of its guild from the realm, a tick later.
        if (tick.eventsOf(model.cid, 'forgotten').length === 0) checkModel(world, model);
        checkTradeWindow(tick, model);
        checkOwnSkills(world, model);
      }
    },
  }),

  'no monster is stuck': ({ world }) => {
    const wantedAt = new Map<number, number>();
    return {
      afterTick({ monsters }) {
        const { Attack, Identity, Monster, Motion, Stats } = world.components;
        const [{ attackers }, { movers }, { now }] = [Attack, Motion, world];
        for (const monster of monsters) {
          const [id, threat] = [Identity.id[monster], Monster.threat[monster]];
          const isBusy = movers.has(monster) || attackers.has(monster);
          const fromHome = distanceTo(world, monster, Monster.homeX[monster], Monster.homeZ[monster]);
          if (!isAlive(world, monster)) {
            must(Monster.corpseTimer.isSet(monster) || Monster.respawnTimer.isSet(monster), 'dead for good:', id);
            must(!threat && !isBusy, 'dead, and still at it:', id);
          } else if (threat) {
            must(Monster.thinkTimer.isSet(monster), 'in a fight that it will never think of again:', id);
            must(
              threat.every(({ lastHitAt }) => now - lastHitAt <= MAX_GRUDGE_MS),
              'it never forgets:',
              id,
            );
            must(!attackers.has(monster) || fromHome <= LEASH, 'past its leash:', id);
          } else if (Monster.behaviours[monster] === 0) {
            must(!attackers.has(monster), 'attacking someone whom it has forgotten:', id);
            must(isBusy || fromHome < 1 || Stats.runSpeed[monster] === 0, 'idle away from home:', id);
          }
          const isAccountedFor = fromHome < 1_000 || threat || world.aoi.watchers.length[monster] > 0;
          if (isAccountedFor || !isAlive(world, monster) || Monster.behaviours[monster] === 0) wantedAt.delete(id);
          else if (!wantedAt.has(id)) wantedAt.set(id, now);
          else must(now - wantedAt.get(id) <= MAX_STRAY_MS, 'a script has left it out:', id);
        }
      },
    };
  },

  'nothing outlasts its fight': ({ world }) => ({
    afterTick({ monsters }) {
      const { Identity, Monster } = world.components;
      // The starter world's scripts boost, summon and wind up only in fights.
      for (const monster of monsters.filter((one) => !Monster.threat[one])) {
        const left = Monster.effects[monster]?.summons.filter((handle) => resolve(world, handle) !== NOBODY) ?? [];
        must(
          statusesOf(world, monster).length + left.length === 0,
          'statuses or summons are left:',
          Identity.id[monster],
        );
      }
    },
  }),

  'ids and handles name what they were made for': ({ world }) => {
    const idsByHandle = new Map<number, number>();
    const RANGES = {
      Player: [FirstId.player, FirstId.npc],
      GroundDrop: [FirstId.groundItem, FirstId.npc],
      Npc: [FirstId.npc, FirstId.monster],
      Monster: [FirstId.monster, FirstId.model],
    };
    return {
      afterTick({ monsters, players }) {
        const { Attack, Identity, Monster } = world.components;
        for (const [id, entity] of world.entityById) {
          const [first, end] = RANGES[kindOf(world, entity)];
          must(Identity.id[entity] === id && isWhole(id, first, end - 1) && entity < world.capacity, 'a bad id:', id);
        }
        const threats = monsters.flatMap((monster) => Monster.threat[monster] ?? []).map(({ attacker }) => attacker);
        const targets = [...players, ...monsters].map((creature) => Attack.target[creature]).filter(Boolean);
        for (const handle of [...threats, ...targets].filter((one) => resolve(world, one) !== NOBODY)) {
          const entity = entityOf(handle);
          const id = Identity.id[entity];
          const isCreature = isPlayer(world, entity) || isMonster(world, entity);
          const isSame = (idsByHandle.get(handle) ?? id) === id && world.entityById.get(id) === entity;
          must(isCreature && isAlive(world, entity) && isSame, 'a handle has outlived its life:', id);
          idsByHandle.set(handle, id);
        }
      },
    };
  },

  'nothing fails but what people get wrong': (_, people) => ({
    afterTick({ logs }) {
      for (const line of logs.filter(({ level }) => level >= 40))
        must(EARNED.test(`${line.msg} ${line.reason} ${line.problem}`), 'the log says', line);
      for (const { faults, account } of people) must(faults.length === 0, 'a client failed:', account, ...faults);
    },
  }),
};
