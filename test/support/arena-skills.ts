// Skills for the arena, written as rows of the game's tables and read by the real reader.
import { monsterSkillIdOf, skillIdOf } from '../../components/skills.ts';
import { savedStateOf } from '../../src/engine/snapshots.ts';
import { beginCast } from '../../systems/skills/casting.ts';
import { contentOf, lines } from '../tables/folders.ts';
import { Arena, at, type Player, type Thing } from './arena.ts';

/** Rows of `skillspec`. */
export const HIT = { attribute: 1, upgradable: 1, target: 1, range: 202, melee_attack: 101 };
export const CURSE = { attribute: 20, upgradable: 1, target: 1, range: 202 };
export const BUFF = { attribute: 10, upgradable: 1, target: 100, range: 1 };
export const PASSIVE = { attribute: 9, upgradable: 1, target: 111, range: 1 };

/** A row of `skillspec`, and then one of `skillconst` for each level. `+x` and `%x` stand after the FACTOR columns. */
type Rows = Record<string, number>[];

export function skillTables(byTid: Record<number, Rows>) {
  const skills = Object.entries(byTid).map(([tid, [spec, ...levels]]) => ({ tid, name: `Skill ${tid}`, spec, levels }));
  const columnsOf = (rows) => [...new Set<string>(rows.flatMap(Object.keys))];
  const table = (columns: string[], rows) =>
    lines(
      columns.map((column) => column.replace(/^[+%]/, '')).join('|'),
      ...rows.map((row) => columns.map((column) => row[column] ?? '').join('|')),
    );
  const specs = skills.map(({ name, spec }) => ({ name, ...spec }));
  const rows = skills.flatMap(({ name, levels }) =>
    levels.map((row, index) => ({ name, skill_level: index + 1, ...row })),
  );
  const matching = (pattern) => columnsOf(rows).filter((column) => pattern.test(column));
  return {
    'skilltemplate.ini': lines(...skills.flatMap(({ tid, name }) => [`[${tid}]`, `Name=${name}`])),
    'skillspec.txt': table(columnsOf([{ name: '', attribute: '' }, ...specs]), specs),
    'skillconst.txt': table(
      [...matching(/^\w/), 'FACTOR_POINT', ...matching(/^\+/), 'FACTOR_PERCENT', ...matching(/^%/)],
      rows,
    ),
  };
}

const alreadyRead = new Map();

export function skillsOf(byTid: Record<number, Rows>) {
  const key = JSON.stringify(byTid);
  if (!alreadyRead.has(key)) alreadyRead.set(key, contentOf(skillTables(byTid)).skills);
  return alreadyRead.get(key);
}

/** It has no defence, and hits back from anywhere for nothing, so it neither moves nor gives up the fight. */
export const TARGET = { maxHp: 1e6, defence: 0, range: 6_000, minDamage: 0, maxDamage: 0 };
/** It hits for 100, once a second. */
export const STRIKER = { ...TARGET, minDamage: 100, maxDamage: 100, attackSpeed: 60 };

export const knowing = (...tids: number[]) => tids.map((tid) => ({ tid, level: 1 }));

/** Ann knows all the skills. She has 10,000 HP, 1,000 MP and no defence, and with the dice at 0 her sword rolls 100. */
export function duel(byTid: Record<number, Rows>, { monsters = [{}], ann: changes, growth, ...options }: any = {}) {
  const arena = new Arena({
    dice: 0,
    skills: [...skillsOf(byTid).values()],
    sword: { minDamage: 90, maxDamage: 190 },
    growth: { str: 30, maxHp: 10_000, maxMp: 1_000, defence: 0, ...growth },
    monsters: monsters.map((fields) => ({ ...TARGET, ...fields })),
    ...options,
  });
  const skills = knowing(...Object.keys(byTid).map(Number));
  const join = (position = at(0), own = {}) => arena.join(position, { skills, ...own });
  return { arena, join, ann: join(at(0), changes), monster: arena.monsters[0] };
}

export const idOfSkill = (player: Player, tid: number) =>
  skillIdOf(
    player.id,
    player.state.skills.findIndex((known) => known.tid === tid),
  );

/** Steps one tick, in which a skill with no cast time also lands. Gives the events that the player heard in it. */
export const cast = (player: Player, tid: number, target?: { id: number }) =>
  player.ask({ kind: 'cast', skillId: idOfSkill(player, tid), targetId: target?.id ?? 0 });

/** `begun`, a refusal's reason, or undefined while the player is on its way. */
export const outcomeOf = (events) =>
  events.some(({ kind }) => kind === 'castBegun') ? 'begun' : events.find(({ kind }) => kind === 'castRefused')?.reason;

/** Steps one tick. */
export function castBy(monster: Thing, tid: number, target: Thing, level = 1) {
  beginCast(monster.arena.world, monster.entity, { skillId: monsterSkillIdOf(tid), tid, level }, target.entity);
  monster.arena.step();
}

export const skillHits = (player: Player) => player.heard('struck').filter(({ skill }) => skill);
export const attacksBy = (attacker: Thing, witness: Player) =>
  witness.hitsBy(attacker).filter(({ origin }) => origin === 'attack');

/** Steps until the monster attacks the player again, and gives that hit. */
export function nextAttackOn(player: Player, monster: Thing) {
  const before = attacksBy(monster, player).length;
  player.strikeOnce(monster);
  if (attacksBy(monster, player).length === before)
    player.arena.until(() => attacksBy(monster, player).length > before);
  return attacksBy(monster, player).at(-1);
}

/** The TIDs of its effects. */
export const effectsOn = ({ arena, entity }: Thing) =>
  (arena.world.components.Statuses.list[entity] ?? []).map(({ effect }) => effect.skillTid);

/** Leaves, and comes back after `offlineMs` with what a store would have kept. */
export function relog(player: Player, offlineMs = 0) {
  const { arena } = player;
  const state = JSON.parse(JSON.stringify(savedStateOf(arena.world, player.entity)));
  player.leave();
  arena.wait(offlineMs + arena.world.tickMs);
  return arena.join(state.position, { ...state, id: player.id });
}

/** As the realm would. */
export function order(arena: Arena, given) {
  arena.world.commands.push({ kind: 'order', serial: 0, order: given });
  arena.step();
}
