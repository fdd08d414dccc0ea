import { REPLACEMENT_CHARACTER } from '../base/decode-file.ts';
import { type Body, DEFAULT_BODY, readBodies } from './bodies.ts';
import { type CharacterTemplate, type Content, type ItemStack, PLAYABLE_TIDS } from './content.ts';
import type { SecondaryStats } from './effects.ts';
import { ELEMENTS, NO_SECONDARY_STATS } from './effects.ts';
import type { Folders } from './folders.ts';
import type { ColumnOf } from './formats/headed.ts';
import type { Row } from './formats/row.ts';
import {
  AMOUNT,
  CODE,
  DISTANCE,
  HITS_PER_MINUTE,
  ID,
  LEVEL,
  MAX_SLOTS_PER_KIT_ENTRY,
  NATURAL,
  type Range,
  STAT,
} from './limits.ts';
import type { Problems } from './problems.ts';

const KIT_COLUMNS = ['Weapon', 'Item1', 'Item2', 'Item3', 'Item4'] as const;
const COLUMNS = {
  required: ['TID'],
  optional: [
    'Name',
    'Type',
    'Race',
    'Gender',
    'Class',
    'LVL',
    'MAX_HP',
    'MAX_MP',
    'MAX_SP',
    'AC',
    'AR',
    'DR',
    'Min_Damage',
    'Max_Damage',
    'ATK Speed',
    'Range',
    'Movement Walk',
    'Movement Run',
    'Exp',
    'Geld_Min',
    'Geld_Max',
    'DropRank',
    'DropMeditation',
    'RangeType',
    ...ELEMENTS.flatMap((name) => [`${name} Res.`, `${name} Min_Damage`, `${name} Max_Damage`] as const),
    ...KIT_COLUMNS,
  ],
} as const;

type CharacterRow = Row<ColumnOf<typeof COLUMNS>>;
type References = Pick<Content, 'items' | 'growth' | 'rankShares'>;

/** Traps have only the first of these `Type` bits, so they cannot be fought (T-CHAR-3). */
const ATTACKABLE_AND_TARGETABLE = 0x10000 | 0x20000;
const MULTIPLIER: Range = { ...STAT, fractions: true };
/** The races that have a village to start in (R-CHAR-5). */
const PLAYABLE_RACES = [1, 2, 3, 4];
/** The default attack speed (T-CHAR-4). */
const DEFAULTS = { level: 1, maxHp: 1, attackSpeed: 60, range: 50 } as const;

export function readCharacters(folders: Folders, references: References): Map<number, CharacterTemplate> {
  const { problems } = folders;
  const bodies = readBodies(folders);
  return folders.mergeById('characterdatatable', COLUMNS, ['TID', ID], (row, tid) => {
    const isPlayable = !row.failed && PLAYABLE_TIDS.includes(tid);
    const body = bodies.get(tid) ?? DEFAULT_BODY;
    const name = readName(row, problems) || body.spareName || `#${tid}`;
    const template = readTemplate(row, tid, name, body, readKit(row, references, problems));
    if (isPlayable) checkPlayable(row, template, references, folders);
    if (template.dropRank !== 0 && !references.rankShares.has(template.dropRank)) {
      const kind = 'templates whose DropRank is not in droprankrate, so that they give no group loot';
      problems.tally(row.place, kind, `TID ${tid}, rank ${template.dropRank}`);
    }
    return folders.placed(template, row.place);
  });
}

function readTemplate(row: CharacterRow, tid: number, name: string, body: Body, kit: ItemStack[]): CharacterTemplate {
  const [minDamage, maxDamage] = row.span('Min_Damage', 'Max_Damage', AMOUNT);
  const [minGold, maxGold] = row.span('Geld_Min', 'Geld_Max', AMOUNT);
  return {
    tid,
    name,
    attackable: (row.number('Type', NATURAL) & ATTACKABLE_AND_TARGETABLE) === ATTACKABLE_AND_TARGETABLE,
    race: row.number('Race', CODE),
    gender: row.number('Gender', CODE),
    class: row.number('Class', CODE),
    level: row.number('LVL', LEVEL) || DEFAULTS.level,
    maxHp: row.number('MAX_HP', AMOUNT) || DEFAULTS.maxHp,
    maxMp: row.number('MAX_MP', AMOUNT),
    maxSp: row.number('MAX_SP', AMOUNT),
    defence: row.number('AC', STAT),
    attackRating: row.number('AR', STAT),
    dodgeRating: row.number('DR', STAT),
    minDamage,
    maxDamage,
    attackSpeed: row.number('ATK Speed', HITS_PER_MINUTE) || DEFAULTS.attackSpeed,
    range: row.number('Range', DISTANCE) || DEFAULTS.range,
    hitRange: body.hitRange,
    walkSpeed: row.number('Movement Walk', STAT),
    runSpeed: row.number('Movement Run', STAT),
    secondary: readSecondaryStats(row),
    isRanged: row.number('RangeType', CODE) === 1,
    exp: row.number('Exp', AMOUNT),
    minGold,
    maxGold,
    dropRank: row.number('DropRank', CODE),
    dropMeditation: row.number('DropMeditation', MULTIPLIER, 1),
    faces: body.faces,
    hairs: body.hairs,
    kit,
  };
}

function readSecondaryStats(row: CharacterRow): SecondaryStats | undefined {
  const resistances = ELEMENTS.map((name) => row.number(`${name} Res.`, STAT));
  const elementalDamage = ELEMENTS.flatMap((name, element) => {
    const ends = [row.number(`${name} Min_Damage`, AMOUNT), row.number(`${name} Max_Damage`, AMOUNT)];
    return ends.some((end) => end > 0) ? [{ element, min: Math.min(...ends), max: Math.max(...ends) }] : [];
  });
  const hasAny = elementalDamage.length > 0 || resistances.some((percent) => percent > 0);
  return hasAny ? { ...NO_SECONDARY_STATS, resistances, elementalDamage } : undefined;
}

/** Returns an empty string if a bad conversion destroyed the name (T-CHAR-1). */
function readName(row: CharacterRow, problems: Problems): string {
  if (!row.text('Name').includes(REPLACEMENT_CHARACTER)) return row.name('Name');
  const kind = `templates whose Name has unreadable characters, renamed; retype the names, ${row.encodingAdvice}`;
  problems.tally(row.place, kind, `TID ${row.text('TID')}`);
  return '';
}

function readKit(row: CharacterRow, { items }: References, problems: Problems): ItemStack[] {
  const kit: ItemStack[] = [];
  for (const column of KIT_COLUMNS) {
    const [tid = 0, count = 1, ...surplus] = row.list(column, NATURAL);
    if (tid === 0) continue;
    const item = items.get(tid);
    if (surplus.length > 0 || count === 0) {
      row.reject(column, 'write TID, or TID;count with a count of at least 1');
    } else if (!item) {
      problems.tally(row.place, 'kit items that are not in itemdatatable, left out', `${column} ${tid}`);
    } else if (count > Math.min(item.stack * MAX_SLOTS_PER_KIT_ENTRY, AMOUNT.max)) {
      row.reject(
        column,
        `that is too many for ${MAX_SLOTS_PER_KIT_ENTRY} bag slots; lower the count or raise the item's Stack`,
      );
    } else {
      kit.push({ tid, count });
    }
  }
  return kit;
}

function checkPlayable(row: CharacterRow, template: CharacterTemplate, { growth }: References, folders: Folders): void {
  if (!growth.has(template.tid) && !folders.isUnread('growupfactor')) {
    row.reject('TID', 'players can choose this template, so give it a block in growupfactor.ini');
  }
  if (!PLAYABLE_RACES.includes(template.race)) {
    row.reject('Race', 'players can choose this template, so write a race that has a village, from 1 to 4');
  }
  if (template.runSpeed === 0) {
    folders.problems.tally(
      row.place,
      'playable templates with no Movement Run, which cannot run',
      `TID ${template.tid}`,
    );
  }
}
