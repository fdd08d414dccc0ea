// Which monsters `behaviour try` places for a file, and where.
import { Faction } from '../../../components/monster.ts';
import { patternOf } from '../../base/glob.ts';
import type { Spot } from '../../base/shape.ts';
import type { Content } from '../../tables/content.ts';
import type { Attachment, Behaviour } from '../api/behaviour.ts';
import type { MonsterDefinition } from '../api/monster.ts';
import { keyOf } from '../runtime/checks.ts';
import type { Definition } from '../runtime/source.ts';

/** Spawns that are further apart belong to different encounters. */
const ENCOUNTER_RADIUS = 10_000;
/** Between monsters that have no spawn to say where they stand. */
const SPACING = 600;
const MAX_COUNT = 100;
const MAX_TABLE_COUNT = 20;

export interface Group {
  readonly monster: number | string;
  readonly count: number;
  readonly spawn?: string;
  /** From the first group, which stands at the origin. */
  readonly at?: Spot;
  readonly radius?: number;
}

/** `own` is what the file exports, and `others` what the rest of its folder does. The main monster comes first. */
export function encounterOf(own: readonly Definition[], others: readonly Definition[], content: Content): Group[] {
  const names = new Set(own.filter((one) => one.definition === 'behaviour').map(({ name }) => name));
  const attachments = [
    ...own.filter(canAttach),
    ...others.filter(canAttach).filter((one) => one.definition === 'attachment' && names.has(one.name)),
  ];
  const attached = others.filter(isMonster).filter((monster) => attachments.some((one) => isAttached(one, monster)));
  const ranked = (monsters: MonsterDefinition[]): MonsterDefinition[] => {
    const rank = ({ faction, stats, like }: MonsterDefinition): number =>
      faction === Faction.players ? 0 : (stats?.maxHp ?? content.characters.get(like)?.maxHp ?? 0);
    return monsters.sort((a, b) => rank(b) - rank(a));
  };
  const defined = [...ranked(own.filter(isMonster)), ...ranked(attached)];
  const cast = defined.filter(({ name }, index) => defined.findIndex((one) => one.name === name) === index);
  return cast.length > 0 ? definedGroups(cast, attachments, content) : tableGroup(attachments, content);
}

const isMonster = (one: Definition): one is MonsterDefinition => one.definition === 'monster';
const canAttach = (one: Definition): one is Behaviour | Attachment =>
  one.definition === 'behaviour' || one.definition === 'attachment';

/** A defined monster's spawns have its name. */
const isAttached = ({ monsters = [], spawns = [] }: Behaviour | Attachment, { name }: MonsterDefinition): boolean =>
  monsters.some((key) => keyOf(key) === name) || spawns.some((glob) => patternOf(glob).test(name));

function definedGroups(
  cast: readonly MonsterDefinition[],
  attachments: readonly (Behaviour | Attachment)[],
  { map }: Content,
): Group[] {
  const placeOf = (at: Spot | string): Spot => (typeof at === 'string' ? (map?.places.get(at) ?? { x: 0, z: 0 }) : at);
  const [main] = cast;
  const [first] = main.spawns ?? [];
  if (!first) {
    // The others without a spawn are taken for its summons.
    const isPeer = (other: MonsterDefinition): boolean =>
      other === main || attachments.some((one) => isAttached(one, main) && isAttached(one, other));
    return cast
      .filter(isPeer)
      .map(({ name }, index) => ({ monster: name, count: 1, spawn: name, at: { x: 0, z: index * SPACING } }));
  }
  const origin = placeOf(first.at);
  const groups = cast.flatMap(({ name, spawns = [] }) =>
    spawns.map(({ at, count = 1, radius }) => ({
      monster: name,
      count: Math.min(count, MAX_COUNT),
      spawn: name,
      at: { x: placeOf(at).x - origin.x, z: placeOf(at).z - origin.z },
      radius: radius && Math.min(radius, ENCOUNTER_RADIUS),
    })),
  );
  return groups.filter(({ at }) => Math.hypot(at.x, at.z) <= ENCOUNTER_RADIUS);
}

/** The first monster of the tables that a behaviour is attached to. One that can be attacked is preferred. */
function tableGroup(attachments: readonly (Behaviour | Attachment)[], { spawnPoints, characters }: Content): Group[] {
  const attackable = spawnPoints.filter(({ tid }) => characters.get(tid)?.attackable);
  for (const points of [attackable, spawnPoints]) {
    for (const { monsters: [key] = [], spawns = [] } of attachments) {
      if (key !== undefined) return [{ monster: keyOf(key), count: 1 }];
      const point = points.find(({ name }) => spawns.some((glob) => patternOf(glob).test(name)));
      if (point)
        return [{ monster: point.tid, count: Math.max(1, Math.min(point.count, MAX_TABLE_COUNT)), spawn: point.name }];
    }
  }
  return [];
}
