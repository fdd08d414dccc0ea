// `monsters.table_ai`: each row of `aidatatable` becomes the parameters of behaviours, which use only the public API.

import type { Content } from '../../tables/content.ts';
import { levelOf, type MonsterAi } from '../../tables/skill.ts';
import { type Attachment, attach } from '../index.ts';
import type { Source } from '../runtime/source.ts';
import calls, { FOLLOWER, follower } from './calls.ts';
import fight from './fight.ts';
import sight from './sight.ts';

function attachmentsFor({ skills }: Content, ai: MonsterAi, spawns: string[]): Attachment[] {
  const { attacks, isFixed, hate, summons, followers, pinchTid } = ai;
  const slots = ai.skills.flatMap((slot) => {
    const skill = skills.get(slot.tid);
    if (!skill || skill.works === 'notAtAll') return [];
    const { level, chance } = levelOf(skill, slot.level);
    return [{ ...slot, level, kind: skill.kind, chance: chance / 100 }];
  });
  const [casts, onHit] = [slots.filter(({ kind }) => kind === 'active'), slots.filter(({ kind }) => kind === 'onHit')];
  const hates = hate.racePercent + hate.classPercent > 200;
  return [
    ai.sight.range > 0 && attach(sight, { spawns, params: ai.sight }),
    (!attacks || isFixed || hates || slots.length > 0) &&
      attach(fight, { spawns, params: { attacks, isFixed, hate, casts, onHit } }),
    summons.count + followers.count + pinchTid > 0 &&
      attach(calls, { spawns, params: { summons, followers, pinchTid } }),
  ].filter((attachment) => attachment !== false);
}

/** Its layer is below every folder's, so that a script can replace one of the behaviours by taking its name. */
export function tableAi(content: Content): Source {
  const spawnsByRow = new Map<string, { ai: MonsterAi; spawns: Set<string> }>();
  for (const { name, aiTid, tid } of content.spawnPoints) {
    const ai = content.characters.get(tid)?.attackable && content.monsterAi.get(aiTid);
    if (!ai) continue;
    // Thousands of the game's rows differ only in their TID.
    const key = JSON.stringify(ai);
    spawnsByRow.set(key, { ai, spawns: (spawnsByRow.get(key)?.spawns ?? new Set<string>()).add(name) });
  }
  const definitions = [...spawnsByRow.values()].flatMap(({ ai, spawns }) => attachmentsFor(content, ai, [...spawns]));
  return {
    path: 'aidatatable',
    layer: -1,
    definitions: [...definitions, follower],
    spawnNames: [FOLLOWER],
    locate: () => undefined,
  };
}
