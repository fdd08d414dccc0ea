import type { SeenSkill } from '../../../../client/skills-model.ts';
import { SkillAction } from '../../../../protocols/aupacket/codec/layouts/skill.ts';
import type { FieldsOf } from '../../../../protocols/aupacket/codec/packets.ts';
import { NORMAL_ATTACK_TID } from '../../../../tables/skill.ts';
import type { Game } from './game.ts';
import { ARMS_LENGTH, approach, attackNearest, choosePrey, NO_PREY } from './orders.ts';
import { levelInfoOf } from './skill-facts.ts';

/** Leaves a margin for the server being a step behind. */
const SHARE_OF_RANGE = 0.9;

const REFUSALS: Record<number, ((name: string) => string) | undefined> = {
  [SkillAction.failed]: (name) => `You cannot cast ${name} now.`,
  [SkillAction.badTarget]: (name) => `${name} cannot be cast on that target.`,
  [SkillAction.wrongWeapon]: (name) => `You lack the weapon or shield for ${name}.`,
  [SkillAction.noMp]: (name) => `You lack the mana for ${name}.`,
  [SkillAction.notReady]: (name) => `${name} is not ready yet.`,
};

export function cast(game: Game, skill: SeenSkill): void {
  if (skill.tid === NORMAL_ATTACK_TID) return attackNearest(game);
  if (game.model.self.dead) return game.tell('The dead cannot cast.');
  // The server's refusal would look like the loss of the cast that is under way.
  if (game.model.skills.castOf(game.model.cid)) return game.tell('You are already casting.');
  game.pendingAction = undefined;
  if (game.skillInfo(skill.tid).isHostile) castAtMonster(game, skill);
  else castAtAlly(game, skill);
}

/** Without a target it picks one as Attack does, so that a skill can open a fight. */
function castAtMonster(game: Game, { tid }: SeenSkill): void {
  if (game.skillInfo(tid).shape === 'aroundCaster') return game.client.skills.cast(tid, game.targetCid);
  const prey = choosePrey(game);
  if (!prey) return game.tell(NO_PREY);
  game.hasFought = true;
  game.runner.cancel();
  game.select(prey.cid);
  game.client.skills.cast(tid, prey.cid);
}

/** R-SKILL-6: the server would cast it on the caster if the ally were out of reach, so the page runs closer first. */
function castAtAlly(game: Game, skill: SeenSkill): void {
  const ally = game.model.characters.get(game.targetCid);
  const { shape = 'target' } = game.skillInfo(skill.tid);
  if (ally?.kind !== 'player' || shape !== 'target') return game.client.skills.cast(skill.tid);
  if (ally.dead) return game.tell(`${ally.name} has fallen.`);
  if (game.distanceTo(ally) > game.tables.viewRadius) return game.tell(`${ally.name} is too far away.`);
  const reach = SHARE_OF_RANGE * (levelInfoOf(game, skill)?.range || ARMS_LENGTH);
  approach(game, game.model.positionOf(ally), reach, () => game.client.skills.cast(skill.tid, ally.cid));
}

/** Returns undefined if the cast has begun. */
export function refusalOf(game: Game, { tid = 0, action }: FieldsOf<'skill'>): string | undefined {
  return REFUSALS[action?.kind ?? 0]?.(game.skillInfo(tid).name);
}
