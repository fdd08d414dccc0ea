import { areEnemies, isMonster, NOBODY, resolve } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { clearEffects, effectsOf, endFight } from '../spawning/monsters.ts';
import { addThreat } from './threat.ts';

/**
 * Ends the statuses and summons of monsters that died or evaded. It is a separate system, because removing a monster
 * would disturb other systems' loops.
 */
export const aftermath: System = {
  name: 'aftermath',
  run(world) {
    const { Identity, Monster } = world.components;
    for (const event of world.bus.all) {
      if (event.kind === 'damaged') remindSummoner(world, event.target, resolve(world, event.sourceHandle));
      else if (event.kind === 'evaded') endFight(world, event.monster);
      else if (event.kind === 'killed' && isMonster(world, event.victim)) {
        if (Monster.behaviours[event.victim] > 0 || Monster.effects[event.victim])
          effectsOf(world, event.victim).killerId = Identity.id[event.killer];
        clearEffects(world, event.victim);
      }
    }
    return world.bus.all.length;
  },
};

/** Without this, a boss would give up on players who are busy with its summons. */
function remindSummoner(world: World, summoned: number, attacker: number): void {
  const { effects, threat } = world.components.Monster;
  const summoner = resolve(world, effects[summoned]?.summoner ?? NOBODY);
  if (attacker !== NOBODY && threat[summoner] && areEnemies(world, summoner, attacker))
    addThreat(world, summoner, attacker, 0);
}
