import { groundDistance } from '../../src/client/seen.ts';

export function nearestMonster({ model }, tid: number) {
  const distance = (monster) => groundDistance(model.positionOf(monster), model.positionOf(model.self));
  const living = model.others('monster').filter((monster) => monster.tid === tid && !monster.dead);
  return living.sort((a, b) => distance(a) - distance(b))[0];
}
