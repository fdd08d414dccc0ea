import { addLoot, adopt, forget, moveHome, setFaction, speak } from '../../../systems/ai/script-actions.ts';
import { flee, follow, holdBack, setOn, steerTo } from '../../../systems/ai/steering.ts';
import { addThreat } from '../../../systems/ai/threat.ts';
import { announce, tell } from '../../../systems/chat/speech.ts';
import { splitIntoStacks } from '../../../systems/items/slots.ts';
import { turn } from '../../../systems/movement/facing.ts';
import { addGroup, despawn, hasRoomForSummons } from '../../../systems/spawning/monsters.ts';
import { headingTo } from '../../base/shape.ts';
import { factionOf, instanceOf, isPlayer, NOBODY, positionOf, resolve } from '../../engine/entities.ts';
import { isHome } from '../../engine/spawn-counts.ts';
import { GOLD_TID, type Point } from '../../tables/content.ts';
import type { Act, SpawnOptions } from '../api/act.ts';
import type { MonsterKey } from '../api/monster.ts';
import { HARM_OPTIONS, harmPlans } from './act-harm.ts';
import { MAP_OPTIONS, mapPlans } from './act-map.ts';
import { PLAYER_OPTIONS, playerPlans } from './act-players.ts';
import type { Asker, Plans, Services } from './asking.ts';
import {
  BadArgument,
  Checks,
  checkCount,
  checkDistance,
  checkMoves,
  checkMs,
  checkName,
  checkNumber,
  checkOptions,
  checkText,
  checkType,
  MAX_POINTS,
  reject,
} from './checks.ts';

const STEERING_MS = 5_000;
const MAX_PILES = 200;
/** The lines that one script may say, shout or announce in a tick. */
const MAX_LINES = 200;
const DEAD_OR_ALIVE = { mayBeDead: true };

const GROUP_OPTIONS = ['radius', 'forMs', 'spawn', 'with', 'rewards', 'faction'];

/** By action: how many arguments come before its options, and the names of those. */
const OPTIONS: Record<keyof Act, readonly [position: number, names: readonly string[]]> = {
  moveTo: [2, ['walk']],
  moveAll: [3, ['walk']],
  chase: [2, ['distance', 'forMs']],
  flee: [2, ['distance']],
  stop: [1, ['forMs']],
  setHome: [2, []],
  target: [2, ['forMs']],
  addThreat: [3, []],
  forget: [2, []],
  face: [2, ['forMs']],
  setFaction: [2, []],
  ...HARM_OPTIONS,
  summon: [3, [...GROUP_OPTIONS, 'at', 'stays']],
  spawn: [2, ['count', ...GROUP_OPTIONS]],
  despawn: [1, []],
  keepAwake: [2, []],
  say: [2, []],
  shout: [2, []],
  tell: [2, []],
  announce: [1, []],
  addLoot: [3, []],
  ...PLAYER_OPTIONS,
  ...MAP_OPTIONS,
};

export function createAct(script: Asker, services: Services): Act {
  const actions = Object.entries(plansFor(script, services)).map(([name, plan]) => {
    const [position, known] = OPTIONS[name as keyof Act];
    const action = (...args: unknown[]): boolean | undefined => {
      const checks = new Checks(services.world);
      try {
        // Not the index that `forEach(act.despawn)` adds.
        if (known.length > 0 || typeof args[position] === 'object') checkOptions(args[position], known);
        const work = (plan as (check: Checks, ...rest: unknown[]) => (() => void) | boolean)(checks, ...args);
        if (typeof work === 'boolean') return work;
        script.ask({ name: `act.${name}`, checks, work });
        return undefined;
      } catch (error) {
        if (!(error instanceof BadArgument)) throw error;
        script.refuse(`act.${name}`, error.message);
        return name in PLAYER_OPTIONS ? false : undefined;
      }
    };
    return [name, action];
  });
  return Object.fromEntries(actions) as Act;
}

function plansFor(script: Asker, services: Services): Plans {
  const { world, components, awakeMonsters } = services;

  function planGroup(
    check: Checks,
    what: MonsterKey,
    [centre, instance]: [Point, number | undefined],
    wanted: unknown,
    options: SpawnOptions,
    usual: { readonly rewards: boolean; readonly faction?: string },
  ): () => number[] {
    const { radius = 300, forMs, spawn = '', with: given = [], rewards = usual.rewards, faction } = options;
    const count = checkCount('count', wanted, 10_000);
    const group = {
      template: check.template(what),
      centre,
      instance,
      count,
      radius: checkDistance('radius', radius),
      spawnName: checkType('spawn', spawn, 'string'),
      faction: faction === undefined ? usual.faction : checkName('faction', faction),
      rewards: checkType('rewards', rewards, 'boolean'),
    };
    const lifeMs = forMs === undefined ? undefined : checkMs('forMs', forMs);
    if (!Array.isArray(given)) reject('with must be a list of components');
    const stores = given.map((component) => components.storeOf(component));
    return () => {
      if (script.runsInEveryZone && !instance && !isHome(world, centre)) return [];
      if (!hasRoomForSummons(world, count)) reject('there would be more monsters than limits.summons allows');
      const monsters = addGroup(world, group);
      for (const monster of monsters) {
        if (lifeMs !== undefined) world.components.Lifetime.expiryTimer.set(monster, world.now + lifeMs);
        for (const store of stores) store.add(monster);
      }
      return monsters;
    };
  }

  const lines = { tick: 0, count: 0 };
  function checkLine(text: unknown): string {
    Object.assign(lines, { tick: world.tick, count: lines.tick === world.tick ? lines.count + 1 : 1 });
    return lines.count > MAX_LINES ? reject(`a script can speak ${MAX_LINES} times in a tick`) : checkText(text);
  }

  /** A steered monster is kept awake, so that it is brought home if the script forgets it. */
  const steering = (monster: number, steer: () => void) => (): void => {
    steer();
    awakeMonsters.keepAwake(monster, 0);
  };

  return {
    ...harmPlans(script, world),
    ...playerPlans(script, services),
    ...mapPlans(world),

    moveTo(check, handle, where, { walk = false } = {}) {
      const monster = check.monster(handle);
      const to = check.place(where, monster);
      checkType('walk', walk, 'boolean');
      // Its own height when it heads for an entity, as in a chase.
      const level = typeof where === 'number' ? { ...to, y: world.components.Position.y[monster] } : to;
      return steering(monster, () => steerTo(world, monster, level, !walk));
    },
    moveAll(_, rows, toX, toZ, { walk = false } = {}) {
      const moves = checkMoves(world, rows, toX, toZ);
      checkType('walk', walk, 'boolean');
      return () => {
        for (let at = 0; at < moves.length; at += 3) {
          // An earlier action may have killed it.
          const monster = resolve(world, moves[at]);
          if (monster === NOBODY) continue;
          steerTo(
            world,
            monster,
            { x: moves[at + 1], y: world.components.Position.y[monster], z: moves[at + 2] },
            !walk,
          );
          awakeMonsters.keepAwake(monster, world.tickMs);
        }
      };
    },
    chase(check, handle, other, { distance = 150, forMs = STEERING_MS } = {}) {
      const [monster, leader] = [check.monster(handle), check.creature(other)];
      if (monster === leader) reject('a monster cannot chase itself');
      const [gap, ms] = [checkDistance('distance', distance, 1), checkMs('forMs', forMs)];
      return steering(monster, () => follow(world, monster, leader, gap, ms));
    },
    flee(check, handle, where, { distance = 1_500 } = {}) {
      const monster = check.monster(handle);
      const [from, length] = [check.place(where, monster), checkDistance('distance', distance)];
      return steering(monster, () => flee(world, monster, from, length));
    },
    stop(check, handle, { forMs = 0 } = {}) {
      const [monster, ms] = [check.monster(handle), checkMs('forMs', forMs)];
      return () => holdBack(world, monster, ms);
    },
    setHome(check, handle, where) {
      const monster = check.monster(handle);
      const home = check.place(where, monster);
      return () => moveHome(world, monster, home);
    },

    face(check, handle, where, { forMs = 0 } = {}) {
      const monster = check.monster(handle);
      const [toward, ms] = [check.place(where, monster), checkMs('forMs', forMs)];
      return () => turn(world, monster, headingTo(positionOf(world, monster), toward), world.now + ms);
    },

    target(check, handle, other, { forMs = STEERING_MS } = {}) {
      const monster = check.monster(handle);
      const [enemy, ms] = [check.enemyOf(monster, other), checkMs('forMs', forMs)];
      return () => setOn(world, monster, enemy, ms);
    },
    addThreat(check, handle, other, amount) {
      const monster = check.monster(handle);
      const enemy = check.enemyOf(monster, other);
      checkNumber('amount', amount, 0, MAX_POINTS);
      return () => addThreat(world, monster, enemy, amount);
    },
    forget(check, handle, ...named) {
      const monster = check.monster(handle);
      // Only a missing argument means everyone. An undefined one, from a search that found nobody, is refused.
      const enemy = named.length === 0 ? NOBODY : check.creature(named[0], { mayBeDead: true, role: 'enemy' });
      return () => forget(world, monster, enemy);
    },
    setFaction(check, handle, name) {
      const [monster, faction] = [check.monster(handle), checkName('faction', name)];
      return () => setFaction(world, monster, faction);
    },

    summon(check, handle, what, count = 1, options = {}) {
      const monster = check.monster(handle, DEAD_OR_ALIVE);
      const { at = handle, stays = false } = options;
      const usual = { rewards: false, faction: factionOf(world, monster) };
      const place = planGroup(
        check,
        what,
        [check.place(at, monster), instanceOf(world, monster)],
        count,
        options,
        usual,
      );
      checkType('stays', stays, 'boolean');
      return () => adopt(world, monster, place(), stays);
    },
    // A behaviour's spawns pay nothing by default, as players could farm them by restarting the fight.
    spawn: (check, what, where, options = {}) =>
      planGroup(check, what, [check.place(where, NOBODY), check.instance(where)], options.count ?? 1, options, {
        rewards: script.isSystem === true,
      }),
    despawn(check, handle) {
      const monster = check.monster(handle);
      return () => despawn(world, monster);
    },
    keepAwake(check, handle, forMs) {
      const [monster, ms] = [check.monster(handle), checkMs('forMs', forMs)];
      return () => awakeMonsters.keepAwake(monster, ms);
    },

    say(check, handle, text) {
      const [monster, line] = [check.monster(handle, DEAD_OR_ALIVE), checkLine(text)];
      return () => speak(world, monster, 'say', line);
    },
    shout(check, handle, text) {
      const [monster, line] = [check.monster(handle, DEAD_OR_ALIVE), checkLine(text)];
      return () => speak(world, monster, 'shout', line);
    },
    tell(check, handle, text) {
      const [player, line] = [check.creature(handle, { mayBeDead: true, role: 'player' }), checkText(text)];
      return () => isPlayer(world, player) && tell(world, player, line);
    },
    announce(_, text) {
      const line = checkLine(text);
      return () => {
        announce(world, line);
        if (world.area && !script.runsInEveryZone) world.reports.push({ kind: 'announced', text: line });
      };
    },
    addLoot(check, handle, tid, count = 1) {
      const monster = check.monster(handle, DEAD_OR_ALIVE);
      const stack =
        tid === GOLD_TID ? MAX_POINTS : (world.content.items.get(tid)?.stack ?? reject(`there is no item ${tid}`));
      const piles = splitIntoStacks(tid, checkCount('count', count, Math.min(MAX_POINTS, MAX_PILES * stack)), stack);
      return () => {
        const added = world.components.Monster.effects[monster]?.loot.length ?? 0;
        if (added + piles.length > MAX_PILES) reject(`a monster can hold ${MAX_PILES} added piles`);
        addLoot(world, monster, piles);
      };
    },
  };
}
