import { roundHalfUp } from '../../src/base/rounding.ts';
import { MAX_LEVEL } from '../../src/contracts/characters.ts';
import { isAlive, isPlayer, markUnsaved, NOBODY } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { shareExperience } from '../loot/sharing.ts';
import { refill, setLevel } from './stats.ts';

/** R-EXP: the earner gains, or its party does. */
export const experience: System = {
  name: 'experience',
  run(world) {
    for (const death of world.bus.of('killed')) {
      if (isPlayer(world, death.victim) || death.earner === NOBODY) continue;
      const whole = roundHalfUp(world.components.Monster.template[death.victim].exp * world.rates.exp);
      for (const [player, share] of shareExperience(world, death, whole)) gainExperience(world, player, share);
    }
    return world.bus.of('killed').length;
  },
};

export function gainExperience(world: World, player: number, gain: number): void {
  const { Player, Stats } = world.components;
  let exp = Player.exp[player] + gain;
  let level = Stats.level[player];
  for (; level < MAX_LEVEL; level++) {
    const needed = world.content.expToLeave.get(level);
    if (needed === undefined || exp < needed) break;
    exp -= needed;
  }
  // R-EXP-4: what piled up here would be many levels at once if the tables gained rows.
  const isAtCap = level === MAX_LEVEL || !world.content.expToLeave.has(level);
  Player.exp[player] = isAtCap ? 0 : exp;
  markUnsaved(world, player);

  if (level === Stats.level[player]) {
    world.events.toSelf(player, Plain.statsChanged);
    if (isAtCap) return tell(world, player, `You are at the highest level, so ${gain} experience is not kept.`);
  } else {
    setLevel(world, player, level);
    // The player may have died in the same tick as its kill.
    if (isAlive(world, player)) refill(world, player);
    world.events.toAll(player, Plain.statsChanged);
    world.events.toAll(player, Plain.levelledUp);
    world.bus.emit({ kind: 'levelled', player, level });
  }
  tell(world, player, `You gain ${gain} experience.`);
}
