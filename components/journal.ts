import type { DoneAt, Progress, WornTitle } from '../src/contracts/characters.ts';
import { defineComponent, denseSet, type Field, object } from '../src/ecs/component.ts';

/** The times are left out of the state hash, because they come from the wall clock. */
const running = (saved: string): Field<(readonly Progress[])[]> =>
  object<readonly Progress[], unknown>({
    initial: () => [],
    saved,
    toSaved: (list) => (list.length > 0 ? list : undefined),
    summarise: (list) => list.map(({ tid, counts }) => ({ tid, counts })),
  });

const done = (saved: string): Field<(DoneAt | undefined)[]> =>
  object<DoneAt | undefined>({ saved, toSaved: (times) => times, summarise: (times) => Object.keys(times ?? {}) });

/** A player's quests and titles. The objects are replaced, never changed. One whose definition has gone is kept. */
export const Journal = defineComponent({
  quests: running('quests'),
  questsDone: done('questsDone'),
  titleGoals: running('titleGoals'),
  titles: done('titles'),
  /** Its TID is 0 once the title is taken off. */
  wornTitle: object<WornTitle | undefined>({ saved: 'wornTitle', summarise: (worn) => worn?.tid }),
  /** Those whose goals must be counted again, and whose client must be told. */
  stale: denseSet(),
  /** Those who have a place to reach. */
  travellers: denseSet(),
  /** By quest TID: the handle of the monster that it escorts. */
  escorts: object<Map<number, number> | undefined>(),
});
