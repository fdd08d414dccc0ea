import { defineComponent, time } from '../src/ecs/component.ts';

/** Token buckets for what a player can repeat at others' expense. */
export const Pacing = defineComponent({
  /** Moves that onlookers are told of. */
  movesFullAt: time(),
  /** All else that they are shown: emotes, changes of gear or target, and trades begun. */
  displaysFullAt: time({ saved: 'displays' }),
  ledgerFullAt: time({ saved: 'ledger' }),
});
