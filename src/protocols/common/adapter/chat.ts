/** R-CHAT-2. The world silently drops a longer line, so adapters that can warn their client check first. */
export const MAX_LINE_LENGTH = 255;
