import { isAlive } from '../../src/engine/entities.ts';
import type { Feature } from '../../src/engine/feature.ts';
import { requestAddOnMessage } from './add-on.ts';
import { requestChat, requestWhisperBlock } from './chat.ts';

/** Chat, emotes and add-on messages. */
export const chatFeature = {
  requests: {
    chat: requestChat,
    blockWhispers: (world, player, { isOn }) => requestWhisperBlock(world, player, isOn),
    addOn: requestAddOnMessage,
    emote(world, player, { emote }) {
      if (isAlive(world, player)) world.events.toAll(player, { kind: 'emoted', emote });
    },
  },
} satisfies Feature;
