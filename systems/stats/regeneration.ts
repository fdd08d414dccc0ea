import { hasState, isAlive } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import { State } from '../../src/tables/effects.ts';
import { heal } from './stats.ts';

export const REGENERATION_MS = 10_000;
const REST_NEEDED_MS = 10_000;

const regained = (maximum: number): number => Math.floor((maximum * 15) / 1_000) + 5;

/** R-REGEN-1. Each player's timer counts from its entry, which spreads the work over ticks. */
export const regeneration: System = {
  name: 'regeneration',
  run(world) {
    const { Player, Stats, Vitals } = world.components;
    const due = Vitals.regenerationTimer.takeDue(world.tick);
    for (const player of due) {
      Vitals.regenerationTimer.repeat(player, REGENERATION_MS);
      if (!isAlive(world, player) || world.now - Player.lastFightAt[player] < REST_NEEDED_MS) continue;
      if (hasState(world, player, State.diseased)) continue;
      if (heal(world, player, regained(Stats.maxHp[player]), regained(Stats.maxMp[player])))
        world.events.toSelf(player, Plain.statsChanged);
    }
    return due.length;
  },
};
