import { defineComponent, defineSystem, Monster, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const DITCH_TUSKER = 11;
const CAMP = { x: -459_955, y: 4_608.5, z: -66_219 };
const ANCHORVILLE = { x: -475_955, y: 4_608.5, z: -66_219 };
const [DUSK, DAWN] = [22, 4];
const MARCH_MS = 1_000;

const Invader = defineComponent({ name: 'invader', fields: { hasArrived: false } });

/** Each night a herd marches on Anchorville, and holds the square until it is slain or dawn comes. */
export default defineSystem({
  name: 'night-invasion',
  state: { hasBegun: false, isOver: false },
  timers: ['march'],
  run({ clock, state, timers, world, look, act, random }) {
    timers.march.every(MARCH_MS);
    if (!timers.march.fired) return;
    const invaders = world.query(Monster, Invader);

    if (clock.hour >= DAWN && clock.hour < DUSK) {
      if (invaders.length > 0) act.announce('Dawn breaks, and the herd slinks away.');
      for (const invader of invaders) act.despawn(invader);
      state.hasBegun = state.isOver = false;
    } else if (!state.hasBegun) {
      state.hasBegun = true;
      act.announce('Night falls. A herd is marching on Anchorville from the east!');
      act.spawn(DITCH_TUSKER, CAMP, { count: 8, radius: 500, spawn: 'invasion', with: [Invader] });
    } else if (invaders.length === 0 && !state.isOver) {
      state.isOver = true;
      act.announce('The herd is slain. Anchorville is safe tonight.');
    }

    for (const invader of invaders) {
      const progress = world.get(invader, Invader);
      if (!progress || progress.hasArrived || look.isFighting(invader)) continue;
      // Move its home along with it, or the leash would pull it back to the camp after a fight on the road.
      act.setHome(invader, invader);
      act.keepAwake(invader, 2 * MARCH_MS);
      if (look.isMoving(invader)) continue;
      progress.hasArrived = look.distance(invader, ANCHORVILLE) <= 600;
      if (!progress.hasArrived) act.moveTo(invader, random.near(ANCHORVILLE, 500), { walk: true });
    }
  },
});
