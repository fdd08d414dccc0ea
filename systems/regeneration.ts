import { isAlive } from '../src/engine/entities.ts';
import { Plain } from '../src/engine/events.ts';
import type { System } from '../src/engine/schedule.ts';

export const REGENERATION_MS = 10_000;
const REST_NEEDED_MS = 10_000;

const regained = (points: number, maximum: number): number =>
  Math.min(maximum, points + Math.floor((maximum * 15) / 1_000) + 5);

/** R-REGEN-1. Each player's timer counts from its entry, which spreads the work over ticks. */
export const regeneration: System = {
  name: 'regeneration',
  run(world) {
    const { Player, Stats, Vitals } = world.components;
    const due = world.timers.regeneration.takeDue(world.tick);
    for (const player of due) {
      world.timers.regeneration.repeat(player, REGENERATION_MS);
      if (!isAlive(world, player) || world.now - Player.lastFightAt[player] < REST_NEEDED_MS) continue;
      const hp = regained(Vitals.hp[player], Stats.maxHp[player]);
      const mp = regained(Vitals.mp[player], Stats.maxMp[player]);
      if (hp === Vitals.hp[player] && mp === Vitals.mp[player]) continue;
      Vitals.hp[player] = hp;
      Vitals.mp[player] = mp;
      world.unsaved.add(player);
      world.events.toSelf(player, Plain.statsChanged);
    }
    return due.length;
  },
};
