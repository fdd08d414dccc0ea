import type { SeenCharacter } from '../../../../client/seen.ts';
import { LearnResult, UpgradeResult } from '../../../../protocols/aupacket/codec/layouts/skill.ts';
import type { SkillLevelInfo } from '../../../contracts.ts';
import type { Game } from './game.ts';

export interface Lesson {
  readonly tid: number;
  /** 0 if the skill is not known yet. */
  readonly knownLevel: number;
  /** Undefined if no higher level is taught. */
  readonly next: SkillLevelInfo | undefined;
}

/** The skills of the player's class, in the order in which they can be learned. */
export function lessonsFor(game: Game): Lesson[] {
  const { self, skills } = game.model;
  return Object.entries(game.tables.skills)
    .filter(([, { classes }]) => classes?.some((one) => one.race === self.race && one.class === self.class))
    .map(([tid, { levels = [] }]) => ({ tid: Number(tid), levels }))
    .sort((a, b) => a.levels[0].requiredLevel - b.levels[0].requiredLevel)
    .map(({ tid, levels }) => {
      const knownLevel = skills.find(tid)?.level ?? 0;
      return { tid, knownLevel, next: levels.at(knownLevel) };
    });
}

/** R-SKILL-3, in the server's order. */
export function whyNotTaught({ model: { self, skills } }: Game, { next }: Lesson): string | undefined {
  if (!next) return 'Fully trained';
  if (self.level < next.requiredLevel) return `Needs level ${next.requiredLevel}`;
  if (skills.points < next.points) return 'Not enough skill points';
  return self.gold < next.price ? 'Not enough gold' : undefined;
}

/** The server explains a refusal that the page could not foresee in a notice. */
export function train(game: Game, trainer: SeenCharacter, { tid, knownLevel }: Lesson): void {
  const { skills } = game.client;
  const { name } = game.skillInfo(tid);
  const [answer, done, success] = knownLevel
    ? [skills.upgrade(trainer.cid, tid), UpgradeResult.done, `${name} is now at rank ${knownLevel + 1}.`]
    : [skills.learn(trainer.cid, tid), LearnResult.done, `You have learned ${name}.`];
  game.request(answer, (result) => {
    if (result === done) game.tell(success);
  });
}
