import { addLoot, adopt, forget, healInView, moveHome, speak, telegraph } from '../../../systems/ai/script-actions.ts';
import { flee, follow, holdBack, setOn, steerTo } from '../../../systems/ai/steering.ts';
import { addThreat } from '../../../systems/ai/threat.ts';
import { announce, tell } from '../../../systems/chat/speech.ts';
import { strikeArea, strikePlayer } from '../../../systems/combat/hits.ts';
import { countTelegraphs } from '../../../systems/combat/telegraphs.ts';
import { splitIntoStacks } from '../../../systems/items/slots.ts';
import { addGroup, despawn, hasRoomForSummons } from '../../../systems/spawning/monsters.ts';
import { addStatus, findExcess } from '../../../systems/stats/statuses.ts';
import { NOBODY } from '../../engine/entities.ts';
import { isHome } from '../../engine/spawn-counts.ts';
import { GOLD_TID, MAP_EDGE, type Point } from '../../tables/content.ts';
import type { Act, SummonOptions } from '../api/act.ts';
import type { MonsterKey } from '../api/monster.ts';
import type { Asker, Services } from './asking.ts';
import {
  BadArgument,
  Checks,
  checkCount,
  checkMs,
  checkNumber,
  checkOptions,
  checkText,
  checkType,
  reject,
} from './checks.ts';

const STEERING_MS = 5_000;
const MAX_POINTS = 1e9;
const MAX_PILES = 200;
const MAX_TELEGRAPHS = 1_000;
/** The lines that one script may say, shout or announce in a tick. */
const MAX_LINES = 200;
const DEFAULT_WARNING = 'Stand clear!';
const DEAD_OR_ALIVE = { mayBeDead: true };

const GROUP_OPTIONS = ['radius', 'forMs', 'spawn', 'with', 'rewards'];

/** By action: how many arguments come before its options, and the names of those. */
const OPTIONS: Record<keyof Act, readonly [position: number, names: readonly string[]]> = {
  moveTo: [2, ['walk']],
  chase: [2, ['distance', 'forMs']],
  flee: [2, ['distance']],
  stop: [1, ['forMs']],
  setHome: [2, []],
  target: [2, ['forMs']],
  addThreat: [3, []],
  forget: [2, []],
  strike: [2, ['damage']],
  strikeArea: [1, ['radius', 'at', 'damage']],
  telegraph: [1, ['radius', 'windUpMs', 'at', 'damage', 'warning']],
  heal: [2, []],
  boost: [1, ['speed', 'damage', 'attackSpeed', 'damageTaken', 'forMs']],
  summon: [3, GROUP_OPTIONS],
  spawn: [2, ['count', ...GROUP_OPTIONS]],
  despawn: [1, []],
  keepAwake: [2, []],
  say: [2, []],
  shout: [2, []],
  tell: [2, []],
  announce: [1, []],
  addLoot: [3, []],
};

/** Checks an action's arguments while the script runs, and returns what is to be done once it has returned. */
type Plan<Action> = Action extends (...args: infer Args) => void ? (check: Checks, ...args: Args) => () => void : never;

const checkDistance = (name: string, value: unknown, min = 0): number => checkNumber(name, value, min, MAP_EDGE);
const checkDamage = (value: unknown): number | undefined =>
  value === undefined ? value : checkNumber('damage', value, 0, MAX_POINTS);

export function createAct(script: Asker, services: Services): Act {
  const actions = Object.entries(plansFor(script, services)).map(([name, plan]) => {
    const [position, known] = OPTIONS[name as keyof Act];
    const action = (...args: unknown[]): void => {
      const checks = new Checks(services.world);
      try {
        // Not the index that `forEach(act.despawn)` adds.
        if (known.length > 0 || typeof args[position] === 'object') checkOptions(args[position], known);
        const work = (plan as (check: Checks, ...rest: unknown[]) => () => void)(checks, ...args);
        script.ask({ name: `act.${name}`, checks, work });
      } catch (error) {
        if (!(error instanceof BadArgument)) throw error;
        script.refuse(`act.${name}`, error.message);
      }
    };
    return [name, action];
  });
  return Object.fromEntries(actions) as Act;
}

function plansFor(
  script: Asker,
  { world, components, awakeMonsters }: Services,
): { [Name in keyof Act]: Plan<Act[Name]> } {
  function planGroup(
    check: Checks,
    what: MonsterKey,
    centre: Point,
    wanted: unknown,
    options: SummonOptions,
    paysByDefault: boolean,
  ): () => number[] {
    const { radius = 300, forMs, spawn = '', with: given = [], rewards = paysByDefault } = options;
    const count = checkCount('count', wanted, 10_000);
    const group = {
      template: check.template(what),
      centre,
      count,
      radius: checkDistance('radius', radius),
      spawnName: checkType('spawn', spawn, 'string'),
      rewards: checkType('rewards', rewards, 'boolean'),
    };
    const lifeMs = forMs === undefined ? undefined : checkMs('forMs', forMs);
    if (!Array.isArray(given)) reject('with must be a list of components');
    const stores = given.map((component) => components.storeOf(component));
    return () => {
      if (script.isSystem && !isHome(world, centre)) return [];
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
    moveTo(check, handle, where, { walk = false } = {}) {
      const monster = check.monster(handle);
      const to = check.place(where, monster);
      checkType('walk', walk, 'boolean');
      // Its own height when it heads for an entity, as in a chase.
      const level = typeof where === 'number' ? { ...to, y: world.components.Position.y[monster] } : to;
      return steering(monster, () => steerTo(world, monster, level, !walk));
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

    target(check, handle, other, { forMs = STEERING_MS } = {}) {
      const [monster, player, ms] = [check.monster(handle), check.player(other), checkMs('forMs', forMs)];
      return () => setOn(world, monster, player, ms);
    },
    addThreat(check, handle, other, amount) {
      const [monster, player] = [check.monster(handle), check.player(other)];
      checkNumber('amount', amount, 0, MAX_POINTS);
      return () => addThreat(world, monster, player, amount);
    },
    forget(check, handle, ...named) {
      const monster = check.monster(handle);
      // Only a missing argument means everyone. An undefined one, from a search that found nobody, is refused.
      const player = named.length === 0 ? NOBODY : check.player(named[0], DEAD_OR_ALIVE);
      return () => forget(world, monster, player);
    },

    strike(check, handle, other, { damage } = {}) {
      const [monster, player, points] = [check.monster(handle), check.player(other), checkDamage(damage)];
      return () => strikePlayer(world, monster, player, points);
    },
    strikeArea(check, handle, { radius, at = handle, damage }) {
      const monster = check.monster(handle, DEAD_OR_ALIVE);
      const [centre, reach, points] = [check.place(at, monster), checkDistance('radius', radius), checkDamage(damage)];
      return () => strikeArea(world, monster, centre, reach, points);
    },
    telegraph(check, handle, { radius, windUpMs, at = handle, damage, warning = DEFAULT_WARNING }) {
      const monster = check.monster(handle);
      const area = { at: check.place(at, monster), radius: checkDistance('radius', radius) };
      const points = checkDamage(damage);
      const work = (): void => strikeArea(world, monster, area.at, area.radius, points);
      const land = (): void => script.perform({ name: 'act.telegraph', checks: check, work });
      const [ms, text] = [checkMs('windUpMs', windUpMs), checkText(warning)];
      return () => {
        if (countTelegraphs(world) >= MAX_TELEGRAPHS) reject(`${MAX_TELEGRAPHS} strikes are winding up already`);
        telegraph(world, monster, { ...area, land }, world.now + ms, text);
      };
    },
    heal(check, handle, hp) {
      const [creature, points] = [check.creature(handle), checkNumber('hp', hp, 0, MAX_POINTS)];
      return () => healInView(world, creature, points);
    },
    boost(check, handle, { speed = 1, damage = 1, attackSpeed = 1, damageTaken = 1, forMs }) {
      const monster = check.monster(handle);
      const factors = { speed, damage, attackSpeed, damageTaken };
      for (const [name, factor] of Object.entries(factors)) checkNumber(name, factor, 0, 100);
      const ms = forMs === undefined ? Number.POSITIVE_INFINITY : checkMs('forMs', forMs);
      const checkSpeeds = (): void => {
        const excess = findExcess(world, monster, script.name, factors);
        if (excess) reject(excess);
      };
      // Checked now, so that the error names the author's line, and again after other scripts' boosts.
      checkSpeeds();
      return () => {
        checkSpeeds();
        addStatus(world, monster, { ...factors, source: script.name, until: world.now + ms });
      };
    },

    summon(check, handle, what, count = 1, options = {}) {
      const monster = check.monster(handle, DEAD_OR_ALIVE);
      const place = planGroup(check, what, check.place(handle, monster), count, options, false);
      return () => adopt(world, monster, place());
    },
    // A behaviour's spawns pay nothing by default, as players could farm them by restarting the fight.
    spawn: (check, what, where, options = {}) =>
      planGroup(check, what, check.place(where, NOBODY), options.count ?? 1, options, script.isSystem === true),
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
      const [player, line] = [check.player(handle, DEAD_OR_ALIVE), checkText(text)];
      return () => tell(world, player, line);
    },
    announce(_, text) {
      const line = checkLine(text);
      return () => {
        announce(world, line);
        if (world.area && !script.isSystem) world.reports.push({ kind: 'announced', text: line });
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
