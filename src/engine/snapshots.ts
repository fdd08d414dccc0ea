// Creatures as plain data.
import type { CharacterSheet, CharacterState, StatBlock } from '../contracts/characters.ts';
import { instanceOf, isPlayer, positionOf } from './entities.ts';
import type { World } from './world.ts';

/** The saved fields, but for cooldowns. */
export function stateOf(world: World, player: number): CharacterState {
  return world.registry.save(player, world.now) as unknown as CharacterState;
}

export function savedStateOf(world: World, player: number): CharacterState {
  const [state, cooldowns] = [stateOf(world, player), world.registry.saveTimes(player, world.now)];
  // R-INSTANCE-5
  const instance = instanceOf(world, player);
  const outside = instance ? { ...state, position: world.components.Instance.template[instance].entrance } : state;
  return cooldowns ? { cooldowns, ...outside } : outside;
}

/** It changes with every skill that the player learns or raises. */
export function levelsLearned(world: World, player: number): number {
  return world.components.Skills.known[player].reduce((sum, { level }) => sum + level, 0);
}

export function statsOf(world: World, creature: number): StatBlock {
  const { Stats } = world.components;
  return {
    level: Stats.level[creature],
    str: Stats.str[creature],
    dex: Stats.dex[creature],
    con: Stats.con[creature],
    wis: Stats.wis[creature],
    int: Stats.int[creature],
    maxHp: Stats.maxHp[creature],
    maxMp: Stats.maxMp[creature],
    maxSp: Stats.maxSp[creature],
    defence: Stats.defence[creature],
    attackRating: Stats.attackRating[creature],
    dodgeRating: Stats.dodgeRating[creature],
    blockRate: Stats.blockRate[creature],
    minDamage: Stats.minDamage[creature],
    maxDamage: Stats.maxDamage[creature],
    attackSpeed: Stats.attackSpeed[creature],
    range: Stats.range[creature],
    hitRange: Stats.hitRange[creature],
    walkSpeed: Stats.walkSpeed[creature],
    runSpeed: Stats.runSpeed[creature],
  };
}

/** The sheet for onlookers, which hides gold and experience. */
export function publicSheetOf(world: World, player: number): CharacterSheet {
  return { ...sheetOf(world, player), gold: 0, exp: 0 };
}

export function sheetOf(world: World, creature: number): CharacterSheet {
  const { Identity, Monster, Player, Vitals } = world.components;
  const tid = Identity.tid[creature];
  const template = isPlayer(world, creature) ? world.content.characters.get(tid) : Monster.template[creature];
  if (!template) throw new Error(`character ${Identity.id[creature]} has no template ${tid}`);
  const profile = isPlayer(world, creature) ? Player.admission[creature].profile : undefined;
  return {
    id: Identity.id[creature],
    tid,
    name: profile?.name ?? template.name,
    face: profile?.face ?? 0,
    hair: profile?.hair ?? 0,
    race: template.race,
    gender: template.gender,
    class: template.class,
    stats: statsOf(world, creature),
    exp: profile ? Player.exp[creature] : 0,
    gold: profile ? Player.gold[creature] : 0,
    hp: Vitals.hp[creature],
    mp: Vitals.mp[creature],
    sp: Vitals.sp[creature],
    position: positionOf(world, creature),
  };
}
