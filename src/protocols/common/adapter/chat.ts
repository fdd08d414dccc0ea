/** R-CHAT-2. The world drops a longer line in silence, so an adapter whose client can be told checks first. */
export const MAX_LINE_LENGTH = 255;
