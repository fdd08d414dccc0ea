import { defineComponent, flag, time } from '../src/ecs/component.ts';

/** What limits a player's chat. The two `…FullAt` are token buckets. */
export const Chatter = defineComponent({
  mutedUntil: time({ handedOff: true }),
  blocksWhispers: flag({ handedOff: true }),
  linesFullAt: time({ saved: 'chat' }),
  addOnsFullAt: time({ saved: 'addOns' }),
});
