import { MAX_ATTACK_SPEED, MAX_SPEED } from '../../components/monster.ts';
import type { World } from '../../src/engine/world.ts';
import type { Effect } from '../../src/tables/effects.ts';
import { statusesOf } from '../stats/stats.ts';

/** Says why the effect would make the monster too fast. Others' slows do not count, as they may end first. */
export function findExcess(
  world: World,
  monster: number,
  { key, maxStacks = 1, factors: given = {} }: Effect,
): string | undefined {
  const excess = (name: 'speed' | 'attackSpeed', base: number, max: number): string | undefined => {
    const factor = (given[name] ?? 1) ** maxStacks;
    if (factor <= 1) return undefined;
    let value = base;
    for (const { effect } of statusesOf(world, monster))
      if (effect.key !== key) value *= Math.max(1, effect.factors?.[name] ?? 1);
    if (Math.round(value * factor) <= max) return undefined;
    const room = Math.floor((100 * max) / value) / 100;
    return `${name} is ${factor}${maxStacks > 1 ? ' with all its stacks' : ''}, which takes this monster's ${Math.round(value)} past the limit of ${max}; use ${room} at most`;
  };
  const { attackSpeed, runSpeed, walkSpeed } = world.components.Monster.template[monster];
  return (
    excess('speed', Math.max(runSpeed, walkSpeed), MAX_SPEED) ?? excess('attackSpeed', attackSpeed, MAX_ATTACK_SPEED)
  );
}
