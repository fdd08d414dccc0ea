import { distanceBetween, distanceTo, NOBODY, resolve } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import type { World } from '../src/engine/world.ts';
import { standDown, startAttack } from './actions/attacks.ts';
import { homeOf } from './actions/creatures.ts';
import { runTo } from './actions/motion.ts';
import { evade, rememberedBy } from './actions/threat.ts';

const THINK_MS = 500;
const RETALIATION_RANGE = 5_000;

/** Retaliation. Only monsters that remember an attacker think at all. */
export const aggro: System = {
  name: 'aggro',
  run(world) {
    const thinking = world.timers.think.takeDue(world.tick);
    for (const monster of thinking) think(world, monster);
    return thinking.length;
  },
};

/** R-AI-3 */
function think(world: World, monster: number): void {
  const threat = rememberedBy(world, monster);
  if (threat.length === 0) return goHome(world, monster);
  world.timers.think.repeat(monster, THINK_MS);
  const { steeredUntil, takenOver } = world.components.Monster;
  if (takenOver[monster] > 0 || world.now < steeredUntil[monster]) return;

  let target = NOBODY;
  let mostDamage = 0;
  for (const entry of threat) {
    const attacker = resolve(world, entry.attacker);
    if (entry.damage > mostDamage && distanceBetween(world, monster, attacker) <= RETALIATION_RANGE) {
      target = attacker;
      mostDamage = entry.damage;
    }
  }
  if (target === NOBODY) standDown(world, monster);
  else startAttack(world, monster, target);
}

/** R-AI-5 */
function goHome(world: World, monster: number): void {
  evade(world, monster);
  const home = homeOf(world, monster);
  if (world.movers.has(monster) || distanceTo(world, monster, home.x, home.z) > 0) runTo(world, monster, home);
}
