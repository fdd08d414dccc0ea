import { patternOf } from '../base/glob.ts';
import type { Progress } from '../contracts/characters.ts';
import type { TitleView } from '../contracts/journal.ts';
import { NpcFunction, type NpcPlacement } from '../tables/content.ts';
import type { NpcMatch, Quest, Title } from '../tables/quest.ts';

/** A name matches with or without its role, such as `<Chief>`. */
export function isNpcMatch(match: NpcMatch, { functions, name }: NpcPlacement): boolean {
  if (typeof match === 'number')
    return functions.some((offer) => offer.function === NpcFunction.quests && offer.value === match);
  const names = [name, name.replace(/^<.*?> */, '')];
  return match.includes('*') ? names.some((one) => patternOf(match).test(one)) : names.includes(match);
}

interface NpcQuests {
  readonly given: readonly Quest[];
  readonly received: readonly Quest[];
}

/** The quests and titles of a world, by TID. A reload of scripts replaces the whole book. */
export class QuestBook {
  readonly quests: ReadonlyMap<number, Quest>;
  readonly titles: ReadonlyMap<number, Title>;
  /** A cache, since a journal lists hundreds of titles and a kill changes few of them. */
  readonly titleViews = new WeakMap<Title | Progress, Partial<Record<TitleView['stage'], TitleView>>>();
  private readonly byNpc = new WeakMap<NpcPlacement, NpcQuests>();

  constructor(quests: Iterable<Quest>, titles: Iterable<Title> = []) {
    this.quests = new Map([...quests].map((quest) => [quest.tid, quest]));
    this.titles = new Map([...titles].map((title) => [title.tid, title]));
  }

  get isEmpty(): boolean {
    return this.quests.size + this.titles.size === 0;
  }

  at(npc: NpcPlacement): NpcQuests {
    const matching = (side: 'givers' | 'receivers'): Quest[] =>
      [...this.quests.values()].filter((quest) => quest[side].some((match) => isNpcMatch(match, npc)));
    const found = this.byNpc.get(npc) ?? { given: matching('givers'), received: matching('receivers') };
    this.byNpc.set(npc, found);
    return found;
  }
}
