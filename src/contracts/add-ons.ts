/** The limits on messages between players' add-ons. The zone enforces them, and adapters announce them. */
export const ADD_ON_LIMITS = { payloadBytes: 255, burst: 20, perSecond: 10 } as const;
