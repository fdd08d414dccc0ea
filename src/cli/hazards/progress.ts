// Checks for content that stops a character from progressing.
import { villageOf } from '../../../systems/session/villages.ts';
import { MAX_LEVEL } from '../../contracts/characters.ts';
import { type Point, type SpawnPoint, WEAPON_KIND } from '../../tables/content.ts';
import { quote } from '../../tables/problems.ts';
import { type HazardContext, playableTemplates } from './review.ts';

/** A fifty-second run, and twice the distance in the original game's villages. */
const MAX_STARTER_MONSTER_DISTANCE = 30_000;

export function checkStarterMonsters({ content, origins, settings, problems }: HazardContext): void {
  if (origins.isUnread('spawndatatable') || origins.isUnread('spawninstancetable')) return;
  const starterMonsters = content.spawnPoints.filter(({ tid, count }) => {
    const template = content.characters.get(tid);
    return count > 0 && template?.attackable && template.level === 1 && template.exp > 0;
  });
  const starts = playableTemplates(content).map(({ race }) => villageOf(settings, race));
  for (const [at, start] of new Map(starts.map((point) => [`${point.x},${point.y},${point.z}`, point]))) {
    const nearest = starterMonsters.reduce(
      (least, point) => Math.min(least, distanceTo(point, start)),
      Number.POSITIVE_INFINITY,
    );
    if (nearest <= MAX_STARTER_MONSTER_DISTANCE) continue;
    const [key] =
      Object.entries(settings).find(([name, value]) => name.startsWith('villages.') && String(value) === at) ?? [];
    const found = starterMonsters.length > 0 ? `the nearest is ${Math.round(nearest)} away` : 'there is none anywhere';
    problems.warn(
      origins.placeOfTable('spawninstancetable'),
      `no prey at the start point ${key} (${at}): new characters need a level-1 monster that gives Exp within ${MAX_STARTER_MONSTER_DISTANCE}, and ${found}; place one, or change that setting`,
    );
  }
}

/** Warns of playable templates that start with no weapon (R-CHAR-6). */
export function checkWeapons({ content, origins, problems }: HazardContext): void {
  if (origins.isUnread('itemdatatable')) return;
  for (const template of playableTemplates(content)) {
    if (template.kit.some(({ tid }) => content.items.get(tid)?.kind === WEAPON_KIND)) continue;
    const kind = 'playable templates that start with no weapon and no gold to buy one';
    problems.tally(origins.placeOf(template), kind, `TID ${template.tid}`);
  }
}

export function checkLevels({ content, origins, problems }: HazardContext): void {
  const { expToLeave, growth } = content;
  let cap = 1;
  while (cap < MAX_LEVEL && expToLeave.has(cap)) cap++;
  // The table loader already reports a missing first row.
  if (cap > 1 && cap < MAX_LEVEL && [...expToLeave.keys()].some((level) => level > cap)) {
    const message = `nobody can pass level ${cap}, though later levels have rows; add a row for level ${cap}`;
    problems.warn(origins.placeOfTable('levelupexp'), message);
  }
  for (const { tid, name } of playableTemplates(content)) {
    const levels = growth.get(tid)?.length ?? cap;
    if (levels >= cap) continue;
    const kind = `playable templates that can reach level ${cap} but stop growing before it`;
    problems.tally(origins.placeOfTable('growupfactor'), kind, `${quote(name)}, TID ${tid}, at level ${levels}`);
  }
}

/** The distance from `start` to the square in which the spawn point's creatures live (R-SPAWN-2). */
function distanceTo({ position, radius }: SpawnPoint, start: Point): number {
  const along = (axis: 'x' | 'z'): number => Math.max(0, Math.abs(position[axis] - start[axis]) - radius);
  return Math.hypot(along('x'), along('z'));
}
