import { defineBehaviour } from 'aushard';

/** Attacks the nearest player who comes close, or else any that it can see. */
export default defineBehaviour({
  name: 'attack-on-sight',
  params: { radius: 1_000 },
  timers: ['glance'],
  run({ events, timers, params, look, act }) {
    // The jitter spreads the glances of a crowd over ticks.
    for (const monster of [...events.spawned, ...events.evaded]) timers.glance.every(monster, 500, { jitterMs: 200 });
    for (const monster of timers.glance.fired) {
      // Let an evading monster get home first, or a player could hold it at the end of its leash forever.
      if (look.isFighting(monster) || look.isReturning(monster)) continue;
      const { radius } = params.of(monster);
      const nearest = look.nearestPlayer(monster, radius);
      const isHidden = nearest !== undefined && !look.sees(monster, nearest);
      const player = isHidden ? look.players(monster, radius).find((other) => look.sees(monster, other)) : nearest;
      if (player) act.addThreat(monster, player, 1);
    }
  },
});
