import { type Content, NpcFunction, type NpcPlacement } from './content.ts';
import type { Folders } from './folders.ts';
import { headingOf, type Pair, readSections, rowOf, type Section } from './formats/ini.ts';
import type { TextFile } from './formats/text.ts';
import { CODE, ID, NATURAL, type Range } from './limits.ts';

type References = Pick<Content, 'characters' | 'shops'>;
type Offer = NpcPlacement['functions'][number];

const PLACEMENT_KEYS = ['Name', 'TID', 'Position', 'Degree'] as const;
const TRAINER_KEYS = ['SkillRaceType', 'SkillClassType'] as const;

/** NPC ids span 2^28 (R-WORLD-3). */
const SECTION: Range = { min: 0, max: 2 ** 28 - 1 };
/** A race or a class, which travels as a signed byte. 0 is any. */
const PUPILS: Range = { min: 0, max: 127 };
const DEGREES: Range = { min: -3_600, max: 3_600, fractions: true };
/** The key that holds the value of each function that is offered (R-NPC-1). A guild desk and a trainer have none. */
const VALUE_KEYS = new Map<number, string>([
  [NpcFunction.dialog, 'Template'],
  [NpcFunction.shop, 'Template'],
  [NpcFunction.quests, 'QuestGroupID'],
]);

export function readNpcs(folders: Folders, references: References): NpcPlacement[] {
  const npcs = folders.merge<number, NpcPlacement>('npc', (file, layer) => {
    for (const section of readSections(file, [
      ...PLACEMENT_KEYS,
      'Function',
      ...VALUE_KEYS.values(),
      ...TRAINER_KEYS,
    ])) {
      const heading = headingOf(file, section);
      const number = heading.requiredNumber('section', SECTION);
      layer.put(heading, 'section', number, () =>
        folders.placed(readNpc(file, section, number, references), heading.place),
      );
    }
  });
  return [...npcs.values()];
}

function readNpc(file: TextFile, section: Section, number: number, references: References): NpcPlacement {
  const row = rowOf(file, section.line, section.pairs, PLACEMENT_KEYS);
  const tid = row.requiredNumber('TID', ID);
  const template = references.characters.get(tid);
  if (!template && !row.failed) {
    file.problems.tally(row.place, 'NPCs whose TID is not in characterdatatable, placed anyway', `TID ${tid}`);
  }
  const [pitch, yaw] = row.text('Degree') === '' ? [0, 0] : row.tuple('Degree', 'pitch,yaw', DEGREES);
  const functions = readOffers(file, section, references);
  return {
    section: number,
    name: row.name('Name') || (template?.name ?? `#${tid}`),
    tid,
    position: row.point('Position'),
    pitch,
    yaw,
    functions,
    ...(functions.some((offer) => offer.function === NpcFunction.trainer) && { teaches: readPupils(file, section) }),
  };
}

function readPupils(file: TextFile, section: Section): NpcPlacement['teaches'] {
  const row = rowOf(file, section.line, section.pairs, TRAINER_KEYS);
  return { race: row.requiredNumber('SkillRaceType', PUPILS), class: row.requiredNumber('SkillClassType', PUPILS) };
}

function readOffers(file: TextFile, section: Section, { shops }: References): Offer[] {
  const offers: Offer[] = [];
  for (const block of splitFunctions(file, section)) {
    const opening = rowOf(file, block[0].line, block, ['Function']);
    const kind = opening.requiredNumber('Function', CODE);
    const valueKey = VALUE_KEYS.get(kind);
    const needsNoValue = kind === NpcFunction.guild || kind === NpcFunction.trainer;
    if (needsNoValue && offers.every((offer) => offer.function !== kind)) offers.push({ function: kind, value: 0 });
    if (valueKey === undefined) continue;

    const parameters = rowOf(file, block[0].line, block, [valueKey]);
    const value = parameters.requiredNumber(valueKey, NATURAL);
    if (parameters.failed) continue;
    if (offers.some((offer) => offer.function === kind)) {
      opening.reject('Function', 'this NPC already has it; remove one of the two blocks');
    } else if (kind === NpcFunction.shop && !shops.has(value)) {
      file.problems.tally(opening.place, 'NPC shops that are not in npctradelist, not offered', `shop ${value}`);
    } else {
      offers.push({ function: kind, value });
    }
  }
  return offers;
}

/** A value belongs to the `Function` above it (T-NPC-1). */
function splitFunctions(file: TextFile, section: Section): Pair[][] {
  const blocks: Pair[][] = [];
  for (const pair of section.pairs) {
    if (pair.key === 'function') {
      blocks.push([pair]);
    } else if (blocks.length > 0) {
      blocks[blocks.length - 1].push(pair);
    } else if (pair.key === 'template' || pair.key === 'questgroupid') {
      const message = 'this value belongs to no function; put a Function= line above it';
      file.problems.error({ file: file.path, line: pair.line }, message);
    }
  }
  return blocks;
}
