import { entityOf, NOBODY, resolve } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import type { World } from '../src/engine/world.ts';
import { effectsOf } from './actions/boosts.ts';
import { clearEffects } from './actions/monsters.ts';
import { addThreat } from './actions/threat.ts';

/** Tidies up after scripted fights. It is a system of its own because it removes monsters, which others are walking over. */
export const aftermath: System = {
  name: 'aftermath',
  run(world) {
    for (const { kind, monster, other } of world.happenings) {
      if (kind === 'died') effectsOf(world, monster).killerId = world.components.Identity.id[entityOf(other)];
      if (kind === 'evaded' || kind === 'died') clearEffects(world, monster);
      else if (kind === 'hit') remindSummoner(world, monster, resolve(world, other));
    }
    return world.happenings.length;
  },
};

/** Or a boss would give up on players who are busy with its summons. */
function remindSummoner(world: World, summoned: number, attacker: number): void {
  const { effects, threat } = world.components.Monster;
  const summoner = resolve(world, effects[summoned]?.summoner ?? NOBODY);
  if (attacker !== NOBODY && threat[summoner]) addThreat(world, summoner, attacker, 0);
}
