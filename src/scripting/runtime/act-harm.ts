// The actions that hurt, heal, displace and afflict.

import { monsterSkillIdOf } from '../../../components/skills.ts';
import { displace, knockBack } from '../../../systems/ai/script-actions.ts';
import { kill } from '../../../systems/combat/damage.ts';
import { hurt, namesDamage, strikeFor } from '../../../systems/combat/script-hits.ts';
import { enemiesIn, isPresent, isStrikable } from '../../../systems/combat/targets.ts';
import { addTelegraph, countTelegraphs, interruptTelegraphs } from '../../../systems/combat/telegraphs.ts';
import { facingOf, turn } from '../../../systems/movement/facing.ts';
import { defaultTarget, isFreeToCast } from '../../../systems/skills/cast-rules.ts';
import { beginCast, interruptCast } from '../../../systems/skills/casting.ts';
import { healInView } from '../../../systems/stats/stats.ts';
import { findExcess } from '../../../systems/statuses/boosts.ts';
import { addStatus, MAX_STATUSES, removeStatuses } from '../../../systems/statuses/statuses.ts';
import { circle, headingTo, type Shape, type Spot } from '../../base/shape.ts';
import { plainText } from '../../base/text.ts';
import { areEnemies, hasState, isAlive, NOBODY, positionOf, sees } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import { STOPS_ATTACKS, STOPS_CASTS, State } from '../../tables/effects.ts';
import type { Area, Harm, StrikeOptions } from '../api/act.ts';
import type { Asker, Plans } from './asking.ts';
import {
  Checks,
  checkDistance,
  checkMs,
  checkName,
  checkNumber,
  checkText,
  checkType,
  MAX_POINTS,
  reject,
} from './checks.ts';
import { isLiving } from './handles.ts';
import { checkSkill, checkStatusKey, planStatus } from './statuses.ts';

const MAX_TELEGRAPHS = 1_000;
const DEFAULT_WARNING = 'Stand clear!';
const MIN_PERIOD_MS = 100;

const HARM = ['damage', 'trueDamage', 'percentDamage'];
const STRIKE = [...HARM, 'status', 'knockBack'];
const SIZES = {
  circle: ['radius'],
  ring: ['radius', 'innerRadius'],
  cone: ['radius', 'degrees', 'toward', 'turn'],
  line: ['length', 'width', 'toward', 'turn'],
};
const ALL_SIZES = [...new Set(Object.values(SIZES).flat())];
const AREA = ['shape', 'at', ...ALL_SIZES];
const TELEGRAPH = [
  'windUpMs',
  'name',
  'warning',
  'silent',
  'harmless',
  'lingerMs',
  'everyMs',
  'interruptible',
  'roots',
];

/** By action: how many arguments come before its options, and the names of those. */
export const HARM_OPTIONS = {
  strike: [2, STRIKE],
  strikeArea: [1, [...AREA, ...STRIKE]],
  telegraph: [1, [...AREA, ...STRIKE, ...TELEGRAPH]],
  cast: [3, ['level']],
  interrupt: [1, []],
  hurt: [1, [...HARM, 'from']],
  kill: [1, ['by']],
  heal: [2, []],
  teleport: [2, []],
  knockBack: [3, []],
  addStatus: [2, ['from', 'forMs', 'stacks', 'level']],
  removeStatus: [2, []],
  boost: [1, ['speed', 'damage', 'attackSpeed', 'damageTaken', 'forMs', 'name']],
} as const;

function checkHarm({ damage, trueDamage, percentDamage }: Harm = {}): Harm {
  const checked = (name: string, value: unknown, max: number): number | undefined =>
    value === undefined ? value : checkNumber(name, value, 0, max);
  return {
    damage: checked('damage', damage, MAX_POINTS),
    trueDamage: checked('trueDamage', trueDamage, MAX_POINTS),
    percentDamage: checked('percentDamage', percentDamage, 100),
  };
}

function checkArea(world: World, check: Checks, monster: number, area: Area): Shape {
  const { shape = 'circle' } = area ?? reject('the area is missing; give at least a radius');
  const sizes: string[] = Object.hasOwn(SIZES, shape)
    ? SIZES[shape]
    : reject(`shape must be one of ${Object.keys(SIZES).join(', ')}`);
  const stray = ALL_SIZES.find((name) => Reflect.get(area, name) !== undefined && !sizes.includes(name));
  if (stray) reject(`a ${shape} has no ${stray}; it takes ${sizes.join(', ')}`);

  const at = area.at === undefined ? positionOf(world, monster) : check.place(area.at, monster);
  if (area.shape === 'cone' || area.shape === 'line') {
    const aim = area.toward === undefined ? facingOf(world, monster) : headingTo(at, check.place(area.toward, monster));
    const heading = (aim + checkNumber('turn', area.turn ?? 0, -360, 360) + 360) % 360;
    return area.shape === 'cone'
      ? {
          ...circle(at, checkDistance('radius', area.radius)),
          heading,
          degrees: checkNumber('degrees', area.degrees, 1, 360),
        }
      : { ...circle(at, checkDistance('length', area.length)), heading, width: checkDistance('width', area.width, 1) };
  }
  const disc = circle(at, checkDistance('radius', area.radius));
  return area.shape === 'ring'
    ? { ...disc, innerRadius: checkNumber('innerRadius', area.innerRadius, 0, disc.radius) }
    : disc;
}

export function harmPlans(script: Asker, world: World): Plans<keyof typeof HARM_OPTIONS> {
  /** Returns what is done to each victim. */
  function planStrike(
    monster: number,
    options: StrikeOptions,
    isHarmless = false,
  ): (victim: number, centre: Spot) => void {
    const harm = checkHarm(options);
    if (isHarmless && namesDamage(harm)) reject('it is harmless, and so can have no damage');
    const afflict = options.status === undefined ? undefined : planStatus(world, script.name, options.status);
    const distance = checkDistance('knockBack', options.knockBack ?? 0);
    return (victim, centre) => {
      if (!isStrikable(world, victim)) return;
      if (!isHarmless) strikeFor(world, monster, victim, harm);
      if (distance > 0 && isAlive(world, victim)) knockBack(world, victim, centre, distance);
      afflict?.(victim, monster);
    };
  }

  return {
    strike(check, handle, other, options = {}) {
      const monster = check.monster(handle);
      const [enemy, hit] = [check.enemyOf(monster, other), planStrike(monster, options)];
      return () =>
        hasState(world, monster, STOPS_ATTACKS) ||
        !sees(world, monster, enemy) ||
        hit(enemy, positionOf(world, monster));
    },
    strikeArea(check, handle, options) {
      const monster = check.monster(handle, { mayBeDead: true });
      const [shape, hit] = [checkArea(world, check, monster, options), planStrike(monster, options)];
      return () => {
        if (hasState(world, monster, STOPS_ATTACKS)) return;
        for (const enemy of enemiesIn(world, monster, shape)) hit(enemy, shape);
      };
    },
    telegraph(check, handle, options) {
      const life = { mayBeDead: !isLiving(world, handle) };
      const monster = check.monster(handle, life);
      const shape = checkArea(world, check, monster, options);
      const { windUpMs, name = '', warning = DEFAULT_WARNING, lingerMs = 0, everyMs = 1_000 } = options;
      const flag = (option: 'silent' | 'harmless' | 'interruptible' | 'roots', usual = false): boolean =>
        checkType(option, options[option] ?? usual, 'boolean');
      const hit = planStrike(monster, options, flag('harmless'));
      // Only the monster must outlast the wind-up, and not whoever it was aimed at.
      const checks = new Checks(world);
      checks.monster(handle, life);
      const telegraph = {
        name: checkType('name', name, 'string'),
        script: script.name,
        shape,
        warning: flag('silent') ? undefined : plainText(checkText(warning)),
        isHarmless: flag('harmless'),
        isInterruptible: flag('interruptible'),
        roots: flag('roots', true) && !life.mayBeDead,
        periodMs: checkMs('everyMs', everyMs, MIN_PERIOD_MS),
        land(victims: readonly number[]): void {
          script.perform({
            name: 'act.telegraph',
            checks,
            work: () => victims.forEach((victim) => hit(victim, shape)),
          });
        },
      };
      const [ms, lingers] = [checkMs('windUpMs', windUpMs), checkMs('lingerMs', lingerMs)];
      const isAimed = shape.width > 0 || shape.degrees < 360;
      const facing = shape.heading - (('turn' in options && options.turn) || 0) + 360;
      return () => {
        if (countTelegraphs(world) >= MAX_TELEGRAPHS) reject(`${MAX_TELEGRAPHS} strikes are winding up already`);
        if (telegraph.isInterruptible && hasState(world, monster, STOPS_CASTS))
          return world.bus.emit({ kind: 'interrupted', monster, name });
        const landsAt = world.now + ms;
        if (isAimed && telegraph.roots) turn(world, monster, facing, landsAt);
        addTelegraph(world, monster, { landsAt, until: landsAt + lingers, ...telegraph });
      };
    },
    cast(check, handle, tid, other, { level = 1 } = {}) {
      const monster = check.monster(handle);
      const [skill] = checkSkill(world, tid, level);
      if (skill.kind !== 'active') reject(`the skill ${skill.name} is never cast; give its effect with act.addStatus`);
      let target =
        other === undefined ? monster : skill.isHostile ? check.enemyOf(monster, other) : check.creature(other);
      if (skill.isHostile && other === undefined) target = defaultTarget(world, monster);
      if (target === NOBODY && skill.shape !== 'aroundCaster')
        reject(`the skill ${skill.name} needs a target, and the monster has none`);
      if (!skill.isHostile && areEnemies(world, monster, target))
        reject(`the skill ${skill.name} is friendly, and the target is an enemy`);
      const use = { skillId: monsterSkillIdOf(tid), tid, level };
      return () =>
        // A reload may have removed it since.
        world.content.skills.has(tid) &&
        isFreeToCast(world, monster) &&
        beginCast(world, monster, use, skill.isHostile || skill.shape === 'target' ? target : monster);
    },
    interrupt(check, handle) {
      const creature = check.creature(handle);
      return () => {
        interruptCast(world, creature);
        interruptTelegraphs(world, creature);
      };
    },

    hurt(check, handle, options) {
      const [creature, harm, source] = [check.creature(handle), checkHarm(options), check.source(options?.from)];
      if (!namesDamage(harm)) reject(`give one of ${HARM.join(', ')}`);
      return () => hurt(world, source, creature, harm);
    },
    kill(check, handle, { by } = {}) {
      const [creature, killer] = [check.creature(handle), check.source(by)];
      return () =>
        isPresent(world, creature) && !hasState(world, creature, State.protected) && kill(world, creature, killer);
    },
    heal(check, handle, hp) {
      const [creature, points] = [check.creature(handle), checkNumber('hp', hp, 0, MAX_POINTS)];
      return () => healInView(world, creature, points);
    },
    teleport(check, handle, where) {
      const creature = check.creature(handle);
      const [to, instance] = [check.place(where, creature), check.instance(where)];
      return () => displace(world, creature, to, instance);
    },
    knockBack(check, handle, where, wanted) {
      const creature = check.creature(handle);
      const [from, distance] = [check.place(where, creature), checkDistance('distance', wanted)];
      return () => knockBack(world, creature, from, distance);
    },

    addStatus(check, handle, status, { from, ...options } = {}) {
      const [bearer, caster, afflict] = [
        check.creature(handle),
        check.source(from),
        planStatus(world, script.name, status, options),
      ];
      return () => afflict(bearer, caster);
    },
    removeStatus(check, handle, status) {
      const [bearer, key] = [check.creature(handle), checkStatusKey(world, status)];
      return () => removeStatuses(world, bearer, ({ effect }) => effect.key === key);
    },
    boost(check, handle, { name, speed = 1, damage = 1, attackSpeed = 1, damageTaken = 1, forMs }) {
      const monster = check.monster(handle);
      const factors = { speed, damage, attackSpeed, damageTaken };
      for (const [option, factor] of Object.entries(factors)) checkNumber(option, factor, 0, 100);
      const effect = {
        key: `boost ${script.name}${name === undefined ? '' : `: ${checkName('name', name)}`}`,
        factors,
      };
      const ms = forMs === undefined ? undefined : checkMs('forMs', forMs);
      const checkSpeeds = (): void => {
        const excess = findExcess(world, monster, effect);
        if (excess) reject(excess);
      };
      // Checked now, so that the error names the author's line, and again after other scripts' boosts.
      checkSpeeds();
      return () => {
        checkSpeeds();
        if (addStatus(world, monster, { effect, forMs: ms, script: script.name }) === 'full')
          reject(`a creature bears ${MAX_STATUSES} statuses and boosts at most`);
      };
    },
  };
}
