import { findInGame, isAlive, NOBODY } from '../../src/engine/entities.ts';
import { levelOf } from '../../src/tables/skill.ts';
import { skillStatus } from '../../systems/skills/landing.ts';
import { addStatus } from '../../systems/statuses/statuses.ts';

/** Leaves a skill's effect on a player in the zone's next tick, as the starter world's monsters cast too seldom to wait for. */
export function afflict(world, playerId: number, tid: number, changes = {}) {
  const level = levelOf(world.content.skills.get(tid), 1);
  const apply = () => {
    const player = findInGame(world, playerId);
    if (player === NOBODY || !isAlive(world, player)) return;
    addStatus(world, player, { ...skillStatus(world, NOBODY, player, level.effect, level), ...changes });
  };
  // The events of a tick are cleared as it begins, so it has to happen within one.
  const { timer } = world.components.Statuses;
  timer.takeDue = (tick) => {
    delete timer.takeDue;
    apply();
    return timer.takeDue(tick);
  };
}
