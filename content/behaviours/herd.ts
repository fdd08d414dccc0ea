import { defineComponent, defineSystem, Monster, onlyIf, Position } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const [BRAMBLE_HART, THICKET_PROWLER] = [10, 319];
const MOOR = { x: -441_955, y: 4_608.5, z: -66_219 };
const [HARTS, PROWLERS] = [16, 2];

const Grazer = defineComponent({ name: 'grazer', fields: { toX: 0, toZ: 0 } });
const Predator = defineComponent({ name: 'predator' });

/** Harts keep together and run from the prowlers that hunt them, for as long as a player is there to see it. */
export default defineSystem({
  name: 'herd',
  home: MOOR,
  timers: ['steer', 'restock'],
  run({ timers, world, look, act, random }) {
    timers.steer.every(500);
    if (!timers.steer.fired || !look.nearestPlayer(MOOR, 12_000)) return;
    const [herd, predators] = [world.rows(Monster, Grazer), world.query(Monster, Predator)];
    if (!timers.restock.isSet()) {
      timers.restock.once(60_000);
      act.spawn(BRAMBLE_HART, MOOR, { count: HARTS - herd.length, radius: 800, faction: 'herd', with: [Grazer] });
      act.spawn(THICKET_PROWLER, MOOR, { count: PROWLERS - predators.length, radius: 3_000, with: [Predator] });
    }

    const { x, z } = world.columns(Position);
    const { toX, toZ } = world.columns(Grazer);
    const [mates, dangers] = [world.neighbours(1_500, Monster, Grazer), world.neighbours(900, Monster, Predator)];
    for (const hart of herd) {
      // A pull towards the moor keeps the herd within its leash.
      let dx = (MOOR.x - x[hart]) / 10 + random.between(-150, 150);
      let dz = (MOOR.z - z[hart]) / 10 + random.between(-150, 150);
      for (let index = mates.of(hart, 4) - 1; index >= 0; index--) {
        dx += (x[mates.found[index]] - x[hart]) / 20;
        dz += (z[mates.found[index]] - z[hart]) / 20;
      }
      if (dangers.of(hart, 1) > 0) [dx, dz] = [dx + x[hart] - x[dangers.found[0]], dz + z[hart] - z[dangers.found[0]]];
      [toX[hart], toZ[hart]] = [x[hart] + dx, z[hart] + dz];
    }
    act.moveAll(herd, toX, toZ);

    const prey = world.neighbours(5_000, Monster, Grazer);
    for (const predator of predators)
      if (!look.isFighting(predator) && prey.of(world.rowOf(predator), 1) > 0)
        act.target(predator, world.entityAt(prey.found[0]));
  },
});
