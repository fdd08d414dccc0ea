import { defineComponent, denseSet, object, time } from '../src/ecs/component.ts';

/** Fields of a request that only its protocol understands. Systems pass them on to the event unread. */
export type Echo = Readonly<Record<string, number | undefined>>;

/** Token buckets for what a player can repeat at others' expense. */
export const Pacing = defineComponent({
  /** Moves that onlookers are told of. */
  movesFullAt: time(),
  /** Those whose latest move their onlookers have yet to be told of, and that move's echo. */
  unannounced: denseSet(),
  unannouncedEcho: object<Echo | undefined>(),
  /** Everything else that onlookers are shown: emotes, changes of gear or target, and trades begun. */
  displaysFullAt: time({ saved: 'displays' }),
  ledgerFullAt: time({ saved: 'ledger' }),
});
