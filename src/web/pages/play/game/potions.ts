import type { SeenItem } from '../../../../client/seen.ts';
import type { Game } from './game.ts';
import { isPotion } from './item-facts.ts';

export type Restores = 'restoresHp' | 'restoresMp';

export function potionsFor(game: Game, restores: Restores): SeenItem[] {
  return game.model.inventory().filter(({ tid }) => isPotion(game.itemInfo(tid)) && game.itemInfo(tid)[restores]);
}

/** R-POTION-2: health potions share one cooldown, and all other potions another. */
export function readyAtMs(game: Game, hasHealth: boolean): number {
  const waits = [...game.model.cooldowns].filter(
    ([tid]) => isPotion(game.itemInfo(tid)) && !!game.itemInfo(tid).restoresHp === hasHealth,
  );
  return Math.max(0, ...waits.map(([, atMs]) => atMs));
}

/** The server refuses a potion in silence, so the reasons are worked out here. */
export function drink(game: Game, potion: SeenItem | undefined): void {
  if (!potion) return game.tell('You have no such potion. Merchants sell them.');
  const { restoresHp, restoresMp } = game.itemInfo(potion.tid);
  const { hp, maxHp, mp, maxMp, dead } = game.model.self;
  const wouldHelp = (restoresHp && hp < maxHp) || (restoresMp && mp < maxMp);
  if (dead) game.tell('The dead cannot drink.');
  else if (!wouldHelp) game.tell(`Your ${restoresHp ? 'health' : 'mana'} is already full.`);
  else if (readyAtMs(game, !!restoresHp) > game.model.clock()) game.tell('You cannot drink another yet.');
  else game.client.bag.use(potion.iid);
}
