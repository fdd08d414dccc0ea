import { defineBehaviour, defineComponent, Player } from '../index.ts';

interface SkillSlot {
  readonly tid: number;
  readonly level: number;
  readonly fromHealth: number;
  readonly usesPerLife: number;
}

/** A component and not state, since an evade resets state. */
const Uses = defineComponent({ name: 'table-skill-uses', fields: { 0: 0, 1: 0, 2: 0, 3: 0, 4: 0 } });

/** R-MAI-3 to R-MAI-7 */
export default defineBehaviour({
  name: 'table-fight',
  params: {
    attacks: true,
    isFixed: false,
    casts: [] as readonly SkillSlot[],
    onHit: [] as readonly (SkillSlot & { readonly chance: number })[],
    hate: { race: 0, racePercent: 100, class: 0, classPercent: 100 },
  },
  run({ fighting, events, params, world, look, act, random }) {
    for (const monster of events.engaged) {
      const { attacks, isFixed } = params.of(monster);
      if (!attacks || isFixed) act.boost(monster, { attackSpeed: Number(attacks), speed: Number(!isFixed) });
    }

    for (const [monster, attacker, damage] of events.hit) {
      const { hate } = params.of(monster);
      const player = hate.racePercent + hate.classPercent > 200 && world.get(attacker, Player);
      if (!player || !look.isFighting(monster)) continue;
      const factor =
        (player.race === hate.race ? hate.racePercent / 100 : 1) *
        (player.class === hate.class ? hate.classPercent / 100 : 1);
      if (factor > 1 && look.faction(monster) !== 'players')
        act.addThreat(monster, attacker, Math.min(1e9, damage * (factor - 1)));
    }

    for (const [monster, target, , cause] of events.struck) {
      for (const { tid, level, fromHealth, chance } of cause === 'attack' ? params.of(monster).onHit : [])
        if (look.health(monster) <= fromHealth && random.chance(chance))
          act.addStatus(target, tid, { from: monster, level });
    }

    for (const monster of fighting) {
      const { casts } = params.of(monster);
      if (casts.length === 0 || !look.isReadyToStrike(monster) || !look.target(monster)) continue;
      const uses: Record<number, number> | undefined = world.get(monster, Uses);
      const isUsable = ({ tid, level, fromHealth, usesPerLife }: SkillSlot, index: number): boolean =>
        look.canCast(monster, tid, undefined, { level }) &&
        look.health(monster) <= fromHealth &&
        (uses?.[index] ?? 0) < usesPerLife;
      const chosen = random.pick(casts.filter(isUsable));
      if (!chosen) continue;
      act.cast(monster, chosen.tid, undefined, { level: chosen.level });
      const index = casts.indexOf(chosen);
      world.add(monster, Uses, { [index]: (uses?.[index] ?? 0) + 1 });
    }
  },
});
