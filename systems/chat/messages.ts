// The feature's requests and events, for adapters too.

export interface ChatRequest {
  readonly kind: 'chat';
  readonly text: string;
  /** Six hex digits. */
  readonly colour?: string;
  /** Present in a whisper. */
  readonly to?: string;
}

/** A message between players' add-ons. Its payload is passed on unread. */
export interface AddOnRequest {
  readonly kind: 'addOn';
  readonly requestId: number;
  readonly prefix: string;
  readonly channel: 'whisper' | 'say' | 'party' | 'guild' | 'unknown';
  readonly to: string;
  readonly payload: Uint8Array;
}

export type AddOnRefusal =
  'forbidden' | 'badPrefix' | 'tooLong' | 'tooFast' | 'offline' | 'notAvailable' | 'notInGroup' | 'recipientUnable';

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    chat:
      | { readonly kind: 'emote'; readonly emote: number }
      | ChatRequest
      | { readonly kind: 'blockWhispers'; readonly isOn: boolean }
      | AddOnRequest;
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    chat:
      | { readonly kind: 'emoted'; readonly emote: number }
      /** Its audience need not see the subject. The same goes for `addOnSent`. */
      | {
          readonly kind: 'spoke';
          readonly channel: 'say' | 'shout' | 'whisper';
          readonly text: string;
          readonly colour?: string;
          readonly to?: string;
        }
      | { readonly kind: 'whisperBlocked'; readonly by: string }
      | { readonly kind: 'blocksWhispers'; readonly isOn: boolean }
      | { readonly kind: 'addOnSent'; readonly message: AddOnRequest }
      | { readonly kind: 'addOnRefused'; readonly requestId: number; readonly reason: AddOnRefusal }
      /** An announcement has no subject. */
      | { readonly kind: 'notice' | 'announcement'; readonly text: string };
  }
}
