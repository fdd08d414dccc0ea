import { defineBehaviour } from 'aushard';
import { createArena } from 'aushard/testing';

/** Of the starter world: 100 HP, 11 to 14 damage, and it runs 420 units a second. */
export const GRUB = 450;
export const LEECH = 648;
export const STURDY = { maxHp: 1e6 };

export const textsOf = (entries) => entries.map(({ text }) => text);
export const timesOf = (entries) => entries.map(({ ms }) => ms);

/** One grub with the behaviour, and a sturdy player beside it, who has 3 defence. */
export function duel(definition, options = {}, monsterOptions = {}) {
  const behaviour = defineBehaviour({ name: 'tested', monsters: [GRUB], ...definition });
  const arena = createArena({ scripts: [behaviour], ...options });
  const grub = arena.addMonster(GRUB, monsterOptions);
  return { arena, grub, ann: arena.addPlayer({ name: 'Ann', ...STURDY }) };
}

/** A duel in which the test does the scripting: `inRun` steps one tick, and calls `work` from inside the behaviour. */
export function puppetDuel(definition = {}, options = {}, monsterOptions = {}) {
  let next;
  const run = (context) => {
    const work = next;
    next = undefined;
    work?.(context);
  };
  const parts = duel({ ...definition, run }, options, monsterOptions);
  function inRun(work) {
    let result;
    next = (context) => {
      const [me] = context.monsters.toSorted((a, b) => (a % 2 ** 24) - (b % 2 ** 24));
      result = work({ ...context, me, player: context.look.nearestPlayer(me, 1e6) });
    };
    parts.arena.step();
    if (next) throw new Error('the behaviour did not run');
    return result;
  }
  return { ...parts, inRun };
}
