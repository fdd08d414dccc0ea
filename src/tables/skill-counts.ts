import type { Content } from './content.ts';
import type { Skill } from './skill.ts';

export type SkillCounts = Record<Skill['works'], number>;

/** How many of the skills that trainers offer, and of those that spawned monsters have, the rules carry out. */
export function countSkills({ monsterAi, skills, spawnPoints }: Content): Record<'players' | 'monsters', SkillCounts> {
  const used = spawnPoints.flatMap(({ aiTid, count }) => (count > 0 && monsterAi.get(aiTid)?.skills) || []);
  const monsterTids = new Set(used.map(({ tid }) => tid));
  const countOf = (isCounted: (skill: Skill) => boolean): SkillCounts => {
    const counts = { wholly: 0, partly: 0, notAtAll: 0 };
    for (const skill of skills.values()) if (isCounted(skill)) counts[skill.works]++;
    return counts;
  };
  return {
    players: countOf(({ classes, isHeroic }) => classes.length > 0 && !isHeroic),
    monsters: countOf(({ tid }) => monsterTids.has(tid)),
  };
}
