import { Faction, type MonsterTemplate } from '../../components/monster.ts';
import { isAlive } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { setFaction } from '../ai/script-actions.ts';
import { recomputeAndShowStats } from '../stats/stats.ts';

/** Gives a monster another template in place. It keeps its share of health, and so its phase. */
export function remake(world: World, monster: number, template: MonsterTemplate): void {
  const { Identity, Monster, Stats, Vitals } = world.components;
  const health = Vitals.hp[monster] / Stats.maxHp[monster];
  const looksDiffer = Identity.tid[monster] !== template.tid || Monster.template[monster].name !== template.name;
  if (template.faction !== Monster.template[monster].faction)
    setFaction(world, monster, template.faction ?? Faction.monsters);
  Monster.template[monster] = template;
  Monster.attackable[monster] = Number(template.attackable);
  Identity.tid[monster] = template.tid;
  if (isAlive(world, monster)) Vitals.hp[monster] = Math.max(1, Math.round(health * template.maxHp));
  recomputeAndShowStats(world, monster);
  if (!isAlive(world, monster)) return;
  world.events.toWatchers(monster, Plain.statsChanged);
  if (looksDiffer) {
    world.aoi.withdraw(monster);
    world.aoi.toShow.push(monster);
  }
}
