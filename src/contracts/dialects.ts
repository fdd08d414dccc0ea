/** The number by which a zone selects each protocol's zone codec. Recordings store these, so they never change. */
export const Dialect = { aupacket: 0, aupacket32: 1, dfc: 2, ffxiv1: 3, aupacketUtf8: 4 } as const;

/** R-QUEST-1: how many running quests the 32-bit client can hold. */
export const JOURNAL_SIZE_32 = 10;
