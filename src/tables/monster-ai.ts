// `aidatatable`, which `monsters.table_ai` has monsters follow. The game writes its conditions in Korean.

import type { Content } from './content.ts';
import type { Folders } from './folders.ts';
import { readRows } from './formats/headed.ts';
import { foldName, type Row } from './formats/row.ts';
import { CODE, ID, NATURAL, type Range } from './limits.ts';
import type { MonsterAi } from './skill.ts';

type References = Pick<Content, 'characters' | 'skills'>;

const SKILL_COLUMNS = ['Skill1', 'Skill2', 'Skill3', 'Skill4', 'Skill5'];
const COLUMNS = {
  required: ['TID'],
  optional: [
    'UseNormalAttack',
    'Attribute',
    'Guard',
    'PreemptiveType',
    'PreemptiveRange',
    'PreemptiveCondition1',
    'HateRace',
    'HateRacePercent',
    'HateClass',
    'HateClassPercent',
    'SummonTID',
    'SummonMaxCount',
    'FollowerTID',
    'FollowerNUM',
    'Max_CumulativeFollower',
    'Min_UpkeepFollower',
    'PinchMonster',
    ...SKILL_COLUMNS.flatMap((skill) => [skill, `${skill}Condition`, `${skill}Count`]),
  ],
  rename: numberRepeats,
};

const RACES = { 인간: 1, human: 1, 오크: 2, orc: 2, 문엘프: 3, moonelf: 3 };
const CLASSES = { 전사: 1, warrior: 1, 궁수: 2, archer: 2, 법사: 4, mage: 4 };
const FIXED = ['고정', 'fixed'];

const HATE_PERCENT: Range = { min: 100, max: 10_000 };
const SIGHT: Range = { min: 0, max: 1_000, fractions: true };
const CALLED: Range = { min: 0, max: 100 };
/** Stands for no limit, and unlike infinity survives JSON. */
const UNLIMITED = NATURAL.max;

/** T-AI-1: `SkillCondition` and `SkillCount` belong to the `Skill<n>` before them. */
function numberRepeats(header: readonly string[]): string[] {
  let skill = 'skill';
  return header.map((name) => {
    const folded = foldName(name);
    if (/^skill\d$/.test(folded)) skill = folded;
    return /^skill(condition|count)$/.test(folded) ? folded.replace('skill', skill) : name;
  });
}

export function readMonsterAi(folders: Folders, references: References): Map<number, MonsterAi> {
  return folders.merge<number, MonsterAi>('aidatatable', (file, layer) => {
    // T-AI-2: of two rows with one TID, the last counts.
    const rows = new Map([...readRows(file, COLUMNS)].map((row) => [row.requiredNumber('TID', ID), row]));
    const [first] = rows.values();
    if (first?.has('skillcondition') || first?.has('skillcount')) {
      const message =
        'SkillCondition and SkillCount belong to the skill on their left; move them to the right of theirs';
      file.problems.error({ file: file.path, line: 0 }, message);
    }
    for (const [tid, row] of rows) layer.put(row, 'TID', tid, () => readAi(row, references, folders));
  });
}

function readAi(row: Row<string>, { characters, skills }: References, { problems }: Folders): MonsterAi {
  const isIn = (table: ReadonlyMap<number, unknown>, tid: number, what: string): boolean => {
    if (tid !== 0 && !table.has(tid)) problems.tally(row.place, `${what}, left out`, `TID ${tid}`);
    return table.has(tid);
  };
  const monsters = (column: string): number[] =>
    row
      .list(column, NATURAL)
      .filter((tid) => isIn(characters, tid, 'called monsters that are not in characterdatatable'));
  const followers = row.number('FollowerNUM', CALLED);

  return {
    attacks: row.number('UseNormalAttack', CODE, 1) !== 0,
    isFixed: ['Attribute', 'Guard'].some((column) => FIXED.includes(foldName(row.text(column)))),
    sight: {
      range: row.number('PreemptiveType', CODE) === 1 ? 100 * row.number('PreemptiveRange', SIGHT) : 0,
      sparesLevelsAbove: numberIn(row, 'PreemptiveCondition1', /;LV;(\d+)/i, 'target;LV;20') ?? UNLIMITED,
    },
    skills: SKILL_COLUMNS.flatMap((column) => {
      const [tid = 0, level = 1] = row.list(column, NATURAL);
      // A cast's packet has one byte for it.
      if (level > CODE.max) row.reject(column, `write it as TID;level, with a level up to ${CODE.max}`);
      if (!isIn(skills, tid, "monsters' skills that are not in the skill tables")) return [];
      const fromHealth = (numberIn(row, `${column}Condition`, /^HP;(\d+)%/i, 'HP;50%') ?? 100) / 100;
      const usesPerLife = numberIn(row, `${column}Count`, /^[^;]+;(\d*)$/, 'times;1') || UNLIMITED;
      return [{ tid, level: Math.max(1, level), fromHealth, usesPerLife }];
    }),
    hate: {
      race: wordIn(row, 'HateRace', RACES),
      racePercent: row.number('HateRacePercent', HATE_PERCENT, 100),
      class: wordIn(row, 'HateClass', CLASSES),
      classPercent: row.number('HateClassPercent', HATE_PERCENT, 100),
    },
    summons: { tids: monsters('SummonTID'), count: row.number('SummonMaxCount', CALLED) },
    followers: {
      tids: monsters('FollowerTID'),
      count: followers,
      min: row.number('Min_UpkeepFollower', CALLED),
      perLife: Math.max(followers, row.number('Max_CumulativeFollower', NATURAL)),
    },
    pinchTid: monsters('PinchMonster')[0] ?? 0,
  };
}

const isBlank = (row: Row<string>, column: string): boolean => ['', '0'].includes(row.text(column));

function numberIn(row: Row<string>, column: string, pattern: RegExp, example: string): number | undefined {
  if (isBlank(row, column)) return undefined;
  const match = pattern.exec(row.text(column));
  if (!match) row.reject(column, `write it like ${example}, or leave it empty`);
  return match ? Number(match[1]) : undefined;
}

function wordIn(row: Row<string>, column: string, words: Readonly<Record<string, number>>): number {
  if (isBlank(row, column)) return 0;
  const word = foldName(row.text(column));
  if (Object.hasOwn(words, word)) return words[word];
  row.reject(column, `write one of ${Object.keys(words).join(', ')}; if it is garbled, ${row.encodingAdvice}`);
  return 0;
}
