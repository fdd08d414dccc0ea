// The feature's events, for adapters too.
import type { Dialog } from '../../components/conversation.ts';

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    /** Only for a client with `hasQuestUi`. It answers with the chat line `/NUMBER SERIAL`, counting from 1. */
    dialogs: { readonly kind: 'dialogChanged'; readonly dialog: Dialog | undefined; readonly serial: number };
  }
}
