import { defineBehaviour, type Player } from '../index.ts';

const GLANCE_MS = 500;

/** R-MAI-1 and R-MAI-2 */
export default defineBehaviour({
  name: 'table-sight',
  params: { range: 0, sparesLevelsAbove: 0 },
  timers: ['glance'],
  run({ events, timers, params, look, act, random }) {
    // The first wait differs, so that those who wake together do not glance together.
    for (const monster of [...events.spawned, ...events.evaded])
      timers.glance.once(monster, random.between(0, GLANCE_MS));
    for (const [monster, target, , cause] of events.struck)
      if (cause !== 'status' && look.isFighting(monster)) act.addThreat(monster, target, 0);

    for (const monster of timers.glance.fired) {
      timers.glance.every(monster, GLANCE_MS);
      if (!look.isIdle(monster) || !look.isWatched(monster)) continue;
      const { range, sparesLevelsAbove } = params.of(monster);
      if (!look.nearestPlayer(monster, range) || look.faction(monster) === 'players') continue;
      const isFair = (player: Player): boolean =>
        look.level(player) - look.level(monster) < sparesLevelsAbove && look.sees(monster, player);
      const [nearest] = look
        .players(monster, range)
        .filter(isFair)
        .sort((a, b) => look.distance(monster, a) - look.distance(monster, b));
      if (nearest) act.addThreat(monster, nearest, 1);
    }
  },
});
