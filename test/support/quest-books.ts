// Quests and titles with every field filled in, for a book that a test sets by hand.
import { NO_GOODS, type Quest, type Title } from '../../src/tables/quest.ts';

const TASK = { text: '', minLevel: 0, maxLevel: 0, races: [], classes: [], after: [], goals: [] };

export const errand = (tid: number, given: Partial<Quest> = {}): Quest => ({
  ...TASK,
  tid,
  name: `Errand ${tid}`,
  needsNoNpc: true,
  givers: [],
  receivers: [],
  doneText: 'Well done.',
  drops: [],
  reward: NO_GOODS,
  choices: [],
  isDaily: false,
  ...given,
});

export const honour = (tid: number, given: Partial<Title> = {}): Title => ({
  ...TASK,
  tid,
  name: `Honour ${tid}`,
  isAutomatic: true,
  attributes: {},
  price: NO_GOODS,
  skills: [],
  stats: {},
  ...given,
});
